"""Games from phones, without a browser. Pay is worked out from the rules and the cards' figures."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from companion.commands import Advance
from companion.games import GAME_NAMES, game_named
from companion.high_teas.solo.kept_hand import HAND_MEMO, KeptHand
from companion.match import Match, simulate
from companion.sightings import Mat
from tests.high_teas.test_best_serve import DISHES, TEA
from tests.solo.test_pages import NAME as NAMED_TEA
from tests.solo.test_pages import START as SOLO_START
from tests.support import ROOT, count
from tests.web.tables import MIXED, MIXED_PAYS, hosting, invite, on_game_thread, start
from tools.phones.client import PlainPhone, key_of, request, walk
from tools.phones.drops import sell_through_drops
from tools.phones.photos import as_jpeg, serve_photo, throw_photo
from tools.window.tours.library import BOX, TAPS, stickered
from ui.demo.table import LaidPicture, render_table
from ui.views.phone.presenter import PhonePresenter
from ui.views.settings import SettingsPage
from vision import layout

FIGURES = ("score", "tab-serve", "bounty-6", "dish1-1", "dish2-2", "dish3-3")


@pytest.fixture(autouse=True)
def no_bounces(monkeypatch):
    monkeypatch.setattr("ui.views.presenter.NEXT_REPEAT_S", 0)


def test_two_players_enter_serves_at_once_and_the_table_says_whose_phone(table, ann, bob):
    ann.tap(*FIGURES)
    bob.tap(*FIGURES[:-1], "dish3-5")
    anns, bobs = ann.message("ok"), bob.message("ok")
    assert [ann.send(anns)["status"], bob.send(bobs)["status"]] == ["done", "done"]
    assert table.scores == [12, 14, 0]
    table.tap("resume")
    assert "Bob’s phone" in table.text("undo")
    ann.sees("14")


def test_a_repeat_gets_the_first_reply_and_counts_once(table, ann):
    ann.tap(*FIGURES)
    message = ann.message("ok")
    assert [ann.send(message)["status"] for _ in range(3)] == ["done"] * 3
    assert ann.send(message | {"id": "another"})["status"] == "stale"
    assert table.scores == [12, 0, 0]


def test_sales_through_seeded_drops_and_repeats_each_count_once(table, ann, bob):
    with ThreadPoolExecutor() as threads:
        sales = [*threads.map(sell_through_drops, (ann, bob), [count(ci=15, soak=500)] * 2, (1, 2))]
    ledger = table.station.snapshot.as_json()["game"]["ledger"]
    for seat, sold in enumerate(sales):
        assert sold.drops and sold.repeats
        assert [line["amount"] for line in ledger if line["seat"] == seat] == sold.amounts


def test_next_and_undo_go_stale_at_any_change(table, ann, bob):
    ann.tap("next")
    stale = [ann.message("next"), ann.message("undo")]
    bob.tap("score", "tab-parrot", "amount-2")
    for message in stale:
        assert ann.send(message)["reason"] == "The game has moved on. Look again."
    assert len(table.station.snapshot.session.match.steps) == 2


def test_a_serve_goes_stale_only_when_the_round_has_changed(table, ann, bob):
    bob.tap("next")
    ann.tap(*FIGURES)
    bob.tap("next", "next", "next", "next")
    assert ann.tap("ok")["code"] == "round-changed"
    assert table.scores == [0, 0, 0]
    ann.tap("ok")
    assert table.scores == [12, 0, 0]


def test_a_question_is_its_phones_alone_and_undo_is_for_ones_own_move(table, ann, bob):
    ann.tap(*FIGURES, "ok", *FIGURES, "ok")
    assert "answer-1" in ann.targets()
    assert not {"answer-1", "undo"} & set(bob.look() and bob.targets())
    ann.tap("answer-1")
    assert table.scores == [24, 0, 0]
    ann.tap("undo")
    assert table.scores == [12, 0, 0]


def test_a_photographed_serve_is_shown_and_counts_only_once_confirmed(table, ann, bob):
    path, photo = ann.photo_path(), serve_photo(*MIXED)
    assert [ann.ask(path, photo)[1]["status"] for _ in range(2)] == ["done", "done"]
    ann.sees(f"= {MIXED_PAYS}")
    assert table.scores == [0, 0, 0] and table.station.snapshot.session.proposal is None
    assert [target for target in ann.targets() if "answer" in target] == ["answer-0"]
    ann.tap("answer-0")
    assert table.scores == [MIXED_PAYS, 0, 0] and ann.screen["page"] == "SeatPage"


def test_a_photo_of_no_serve_offers_no_move(ann):
    ann.photograph(as_jpeg(np.full((300, 400, 3), 128, np.uint8)))
    ann.sees("No card or die was found")
    ann.photograph(serve_photo(84, [[14], [34]]))
    ann.sees("dish 3")
    assert "answer-0" not in ann.targets() and "correct" in ann.targets()


def test_cards_under_the_tables_camera_are_scored_once_and_by_their_owner(home):
    photo = ROOT / "docs" / "examples" / "mat.jpg"  # which pays 9 + 2 + 3 + 1
    with hosting(home, str(photo)) as table:
        start(table)
        link = invite(table)
        ann, bob = PlainPhone(link, 0), PlainPhone(link, 1)
        bob.sees("= 15")
        assert all(node["kind"] != "picture" for node in walk(bob.screen["root"])), "no live view"
        bob.tap(*FIGURES, "ok")
        assert table.station.snapshot.session.proposal.cards, "Bob's figures were for other cards"
        ann.photograph(photo.read_bytes())
        ann.tap("answer-0")
        bob.photograph(photo.read_bytes())
        bob.sees("These cards are scored")
        assert table.scores == [15, 12, 0] and "answer-0" not in bob.targets()


def test_unknown_stickers_in_a_photo_are_taught_on_the_phone_and_then_scored(table):
    start(table, card_set="My box")
    ann = PlainPhone(invite(table), 0)
    places = zip(BOX.items(), layout.COLUMN_CENTRES_MM, strict=True)
    cards = [LaidPicture(stickered(card, marker), x_mm, -24, 0) for (marker, card), x_mm in places]
    ann.photograph(as_jpeg(render_table(cards)))
    ann.tap("teach")
    for marker, taps in TAPS.items():
        ann.sees(f"Sticker {marker}")
        ann.wait(lambda: any(node["kind"] == "picture" for node in walk(ann.screen["root"])))
        ann.tap(*taps)
    ann.tap("answer-0")
    # One of each flavour under three different flags is the combo, 7; the dishes add 1, 2 and 4.
    assert table.scores == [14, 0, 0]
    assert table.station.storage.sets.cards("My box") == {str(m): c for m, c in BOX.items()}


def test_a_duel_is_thrown_from_photos(table):
    start(table, "duel", 2)
    link = invite(table)
    ann, bob = PlainPhone(link, 0), PlainPhone(link, 1)
    bob.photograph(throw_photo(6, 6))
    bob.sees("12")
    assert "answer-0" not in bob.targets(), "Ann rolls first"
    bob.tap("back")
    ann.tap("first-0")
    ann.photograph(throw_photo(3, 5))
    ann.sees("Which pair is this roll for?")
    ann.sees("Ann plays Knives")
    ann.tap("back", "kind-0-knife")
    ann.photograph(throw_photo(3, 5))
    ann.tap("answer-0")
    played = table.station.snapshot.session.match.state.last_play
    assert (played.pair.seat, played.pair.action, played.dice) == (0, "knife", (3, 5))
    assert any("draws up to" in call for call in bob.look()["calls"])
    assert {"Crew aboard", "Cannon hits"} <= {one.get("label") for one in walk(bob.screen["root"])}


def test_each_phone_writes_its_own_points_on_the_score_pad_typed_or_thrown(table):
    start(table, "score-pad", 3)
    link = invite(table)
    bob, cy = PlainPhone(link, 1), PlainPhone(link, 2)
    cy.tap("digit-4")
    bob.photograph(throw_photo(3, 5))
    bob.tap("use-roll", "next")
    cy.tap("digit-2", "next")
    assert table.scores == [0, 8, 42]


@pytest.fixture
def no_timed_copies(monkeypatch):
    """The journal's automatic copy would change files at a moment of its own."""
    monkeypatch.setattr("companion.live.backups.Backups.copy_if_due", lambda _self: None)


@pytest.mark.usefixtures("no_timed_copies")
def test_a_hand_reaches_no_other_phone_no_file_and_no_log(table, link, ann, bob, home, caplog):
    caplog.set_level("DEBUG")

    def all_that_is_shared():
        assert table.station.storage.rescue()
        on_game_thread(table, lambda: None)
        files = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
        return request(link, "/api/table", key_of(link)), bob.look(), table.view, files

    table.station.storage.pool.wait()
    before = all_that_is_shared()
    ann.tap("hint")
    ann.photograph(serve_photo(*MIXED))
    ann.sees(f"= {MIXED_PAYS}")
    assert all_that_is_shared() == before
    assert "Dish" not in caplog.text and "fleet" not in caplog.text

    cards = [
        node for node in walk(ann.screen["root"]) if "flag pink, value 3" in node.get("label", "")
    ]
    path = f"/api/pictures/{cards[0]['picture']}"
    assert ann.ask(path)[1].startswith(b"\x89PNG") and bob.ask(path) != ann.ask(path)
    ann.tap("score-it")
    assert table.station.snapshot.session.last_mat is None, "the photo is not the table's to see"
    ann.tap("undo", "more", "change-seat")
    heir = PlainPhone(link, 0)
    for phone in (bob, heir):
        phone.tap("hint")
        assert "flag" not in json.dumps(phone.screen)


def test_a_solo_hand_is_kept_on_its_phone_and_in_no_file(table):
    table.tap(*SOLO_START, *NAMED_TEA)
    phone = PlainPhone(invite(table), seat=0)
    phone.tap("hint")
    phone.sees("Photograph your hand")
    phone.tap(*DISHES, "back", "hint", "score-it", "hint")
    assert table.scores == [9 + 1 + 2 + 3 + 3]
    phone.sees("1 dish.")
    assert table.station.storage.memos.get(HAND_MEMO, KeptHand) is None


def test_a_solo_phone_is_not_offered_the_trophies_that_it_may_not_open(table):
    on_game_thread(table, lambda: table.station.take_up(simulate(game_named("solo"), 1, 0)))
    phone = PlainPhone(invite(table), seat=0)
    phone.sees("Game over")
    assert "trophies" not in phone.targets()


def test_a_hand_on_a_phone_outlasts_next_until_its_player_has_served(ann, bob):
    ann.tap("hint", *DISHES, "back")
    bob.tap("next")
    ann.tap("hint")
    ann.sees("4 dishes")
    ann.tap("back", "score", "total-9", "hint")
    ann.sees("Photograph your hand")


def test_open_forms_follow_the_game_into_the_final_serves(table):
    start(table, captains=True)
    link = invite(table)
    ann, bob = PlainPhone(link, seat=0), PlainPhone(link, seat=1)
    ann.tap(*FIGURES, "jasmine")
    bob.tap("hint", *TEA, *DISHES)
    table.tap("resume", "final-serves")
    ann.sees("HALF PAY")
    bob.sees("half pay 7")
    assert "jasmine" not in ann.targets()
    assert [ann.tap("ok")["status"], ann.tap("ok")["status"]] == ["stale", "done"]
    assert table.scores == [(6 + 1 + 2 + 3) // 2, 0, 0]


def test_a_phone_keeps_its_seat_when_its_player_is_renamed(table, ann, bob):
    key = table.station.stored_game[0].key
    on_game_thread(table, lambda: table.station.follow_names({key: ("Anna", "Bob", "Cy")}))
    ann.sees("Anna")
    assert [ann.look()["seat"], bob.look()["seat"]] == [0, 1]


def test_a_phone_is_not_offered_the_other_duellists_pair_or_dice_to_change(table):
    start(table, "duel", 2)
    link = invite(table)
    ann, bob = PlainPhone(link, seat=0), PlainPhone(link, seat=1)
    ann.tap("first-0", "kind-0-knife")
    bob.sees("Wins on")
    assert "kind-1-bomb" not in bob.targets()
    ann.tap("die1-1", "die2-2")
    bob.sees("draws up to")
    assert "dice" in ann.targets() and "dice" not in bob.targets()


def test_undo_names_no_phone_while_it_would_clear_what_the_table_has_typed(table):
    start(table, "score-pad", 2)
    PlainPhone(invite(table), seat=0).tap("digit-5", "next")
    table.tap("resume")
    assert "Ann’s phone" in table.text("undo")
    table.tap("digit-4")
    assert table.text("undo") == "Undo Clear 4"


def test_a_hand_in_which_nothing_is_found_is_told_so(ann):
    ann.tap("hint")
    ann.photograph(as_jpeg(np.full((300, 400, 3), 128, np.uint8)))
    ann.sees("not in the picture")


def test_calls_name_the_menu_and_an_undo_is_counted(table, ann):
    ann.tap("more", "speak", "done")
    ann.photograph(serve_photo(*MIXED))
    ann.tap("answer-0")
    assert ann.screen["speaks"] and any("Three-seas blend" in call for call in ann.screen["calls"])
    ann.tap("undo")
    assert ann.screen["undos"] == 1


def test_two_windows_of_one_phone_do_not_turn_its_page_to_and_fro(table, ann, monkeypatch):
    monkeypatch.setattr("ui.web.line.HOLD_S", 0.05)
    ann.ask("/api/screen?upright=false")
    on_game_thread(table, lambda: None)
    wide = ann.ask("/api/screen?upright=false")[1]
    assert wide["root"] != ann.screen["root"]
    waiting = f"/api/screen?upright=true&run={wide['run']}&after={wide['revision']}"
    assert ann.ask(waiting)[0] == 204
    on_game_thread(table, lambda: None)
    assert ann.ask(waiting)[0] == 204


def test_a_roll_on_the_dice_page_shows_on_phones(table):
    watcher = PlainPhone(invite(table))
    table.tap("new-dice", "face-4", "face-5", "next")
    watcher.wait(lambda: watcher.words().endswith("| 9"))


def test_a_phone_cannot_be_given_a_page_of_the_tables_or_start_a_game(table, ann):
    presenter = PhonePresenter(table.station, 1, table.station.storage.pool.submit)
    presenter.run(lambda: presenter.stack.open(SettingsPage(presenter.stack))).result()
    assert (presenter.view.page, presenter.stack.refusal.code) == ("SeatPage", "table-only")
    for power in ("start_game", "rematch", "put_game_away", "use_camera", "quit", "phones"):
        assert not hasattr(presenter.stack.station, power)
    for given in (Advance(sender="table"), Mat(found=True)):
        assert presenter.stack.station.apply(given).status == "invalid"


@pytest.mark.parametrize("name", GAME_NAMES)
def test_random_taps_reach_nothing_of_another_seat_or_of_the_machine(table, home, name):
    """Every key has words for a screen reader, too. The fixture fails the test at a fault."""
    game, rng = game_named(name), random.Random(1)
    whole = simulate(game, game.player_counts[-1], 0)
    link = invite(table)
    phone, watcher = PlainPhone(link), PlainPhone(link)
    assert table.station.storage.rescue()
    settings = (home / "settings.toml").read_bytes()
    for share in (0, 0.5, 1):
        match = Match.of(game, whole.setup, whole.entries[: round(share * len(whole.entries))])
        on_game_thread(table, lambda match=match: table.station.take_up(match))
        number = table.station.snapshot.game_number
        if share == 0:
            phone.tap("seat-0")
        for _ in range(count(ci=40, soak=1500)):
            for key in walk(phone.look()["root"]):
                spoken = (part.get("text") or part.get("label") for part in walk(key))
                assert key["kind"] != "key" or any(spoken), key.get("name")
            phone.send(phone.message(rng.choice(sorted({*phone.targets()} - {"change-seat"}))))
        assert watcher.look()["seat"] is None
        now = table.station.snapshot
        assert (
            now.game_number == number and now.session.match.steps[: len(match.steps)] == match.steps
        )
        if name != "duel":  # where a hit is on the other ship
            assert now.session.match.result.scores[1:] == match.result.scores[1:]
    assert (home / "settings.toml").read_bytes() == settings
