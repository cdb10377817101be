"""Cards that are learned, doubted and corrected while a game is played."""

import io
import json
import zipfile

import numpy as np

from companion.duel.box import PRACTICE_BOX
from companion.store.card_sets import Sets
from companion.store.choices import BOX_MEMO
from tests.pages import at_the_table
from tests.teaching.boxes import DECK, SERVE, SERVE_SUM, box_of, drawn, photo, under_the_camera
from tests.web.tables import hosting, invite, start
from tools.phones.client import PlainPhone, walk
from tools.phones.photos import as_jpeg
from tools.scenes.owner import form_taps
from ui.demo.table import LaidPicture, frame_px
from ui.station.teaching.in_sight import CardsInSight
from ui.station.teaching.reports import reading_report
from ui.views.widgets import Art
from vision.cards.library import Library
from vision.mat.reader import read_mat
from vision.pixels import from_jpeg

KNOWN = (*SERVE, *(f"dish-{number}" for number in (2, 3, 5, 6, 7, 8, 9, 10, 12, 15, 17, 19, 20)))


def offered(table, name):
    (art,) = (part for part in table.find(name).walk() if isinstance(part, Art))
    return art.artwork.cards[0]


def test_an_untaught_twin_is_offered_as_it_reads_with_its_twin_as_the_runner_up(home):
    with under_the_camera(home, box_of(*KNOWN)) as table:
        table.tap("new-high-teas", "start")
        table.show(photo("tea-0", "dish-1", drawn("dish-16", value=2), "dish-4"))
        assert [offered(table, f"guess-{at}").value for at in (0, 1)] == [2, 4]
        table.tap("guess-0")
        table.sees("Combo 7 + 7 + 2 + 9 = 25")
        table.show(photo("tea-0", "dish-16", "dish-1", "dish-4"))  # one figure alone is no motion
        table.sees("Combo 7 + 4 + 7 + 9 = 27")
        assert len(table.box().cards) == len(KNOWN) + 1


def test_a_card_that_was_taught_wrong_is_put_right_from_the_serve(home):
    wrong = box_of(*SERVE).with_card("dish-4", DECK["dish-4"].replace(value=3))
    with under_the_camera(home, wrong) as table:
        table.tap("new-high-teas", "start")
        table.show(photo(*SERVE))
        table.sees("= 21")
        table.tap("correct", "read-3", "value-more", "digit-9", "ok", "ok", "same-card", "back")
        table.sees(SERVE_SUM)
        assert table.box() == box_of(*SERVE)


def test_a_solo_game_teaches_a_card_or_just_scores_it(home):
    with under_the_camera(home) as table:
        table.tap("new-solo", "board-practice", "start")
        table.show(photo("dish-16"))
        table.find("in-doubt")
        assert table.text("correct") == "Just score it"
        table.tap("teach", *form_taps(DECK["dish-16"]))
        assert [*table.box().cards.values()] == [DECK["dish-16"].replace(parrot=None)]


def test_a_duel_learns_a_kind_from_one_card_of_a_pair(home):
    with under_the_camera(home) as table:
        table.station.storage.memos.keep(BOX_MEMO, PRACTICE_BOX.replace(practice=False))
        table.tap("new-duel", "start-box", "first-0")
        pair = [LaidPicture(drawn("dish-20"), -92, y_mm, 90) for y_mm in (-36, 36)]
        table.show(photo(*pair, game="duel"))
        table.tap("teach", "kind-bomb")
        assert "Bombs" in table.text("pair")
        assert [*table.box().pictures] == ["duel-bomb"]


def test_a_phones_photo_teaches_a_card_and_is_then_scored(home, monkeypatch):
    monkeypatch.setattr("hw.network.local_address", lambda: "127.0.0.1")
    Sets(home / "sets").save(box_of(*SERVE[:1], *SERVE[2:]))
    with hosting(home) as table:
        start(table, card_set="My box")
        ann = PlainPhone(invite(table), 0)
        ann.photograph(as_jpeg(photo(*SERVE)))
        ann.tap("teach", "kind-dish")
        while any(
            node.get("name") == "erase" and "target" in node for node in walk(ann.screen["root"])
        ):
            ann.tap("erase")
        ann.tap(*form_taps(DECK["dish-1"]), "ok", "answer-0")
        assert table.scores == [27, 0, 0]
        assert len(table.station.storage.sets.load("My box").pictures) == 4


def test_a_fanned_hand_is_read_for_the_best_serve_and_stays_out_of_the_game(home):
    with under_the_camera(home, box_of(*KNOWN)) as table:
        table.tap("new-high-teas", "start", "hint", "hand-0")
        fan = [LaidPicture(drawn(key), 34, y_mm) for key, y_mm in (("dish-1", -28), ("dish-4", -6))]
        table.show(photo("tea-0", "dish-16", *fan))
        table.sees("= 27")
        table.tap("done")
        table.wait(lambda: table.station.game_consumer.hand_in_view, "the hand to be noticed")
        table.tap("more")
        assert table.find("misread").target is None


def test_a_name_lasts_while_its_card_lies_there_and_never_passes_to_a_twin():
    def read(picture):
        noise = np.random.default_rng(len(seen)).normal(0, 3, picture.shape)
        seen.append(
            read_mat(np.clip(picture * 0.9 + noise, 0, 255).astype("u1"), library=Library({}))
        )
        cards.see(seen[-1])
        return [card.key if card.sure else None for card in cards.view.mat.cards]

    cards, seen = CardsInSight(), []
    assert read(photo(drawn("dish-14", value=8))) == [None]
    cards.name(seen[0], seen[0].mat.cards[0], "named")
    assert read(photo(drawn("dish-14", value=8), "dish-15")) == ["named", None]
    assert read(photo(drawn("dish-14", value=6))) == [None]


def test_a_wrong_reading_is_saved_as_one_file_with_its_set(home):
    with under_the_camera(home, box_of(*SERVE)) as table:
        table.tap("new-high-teas", "start")
        table.show(photo(*SERVE))
        table.sees(SERVE_SUM)
        table.tap("more", "misread", "report", "save-here")
        table.sees("wrong-reading.zip")
    with zipfile.ZipFile(home / "exports" / "wrong-reading.zip") as report:
        assert report.namelist() == ["picture.png", "reading.json", "card-set.zip"]
        assert [*json.loads(report.read("reading.json"))["faces"]] == [*SERVE]
        assert read_mat(from_jpeg(report.read("picture.png"))).on_mat


def test_a_report_shows_no_card_that_is_held_beside_the_mat():
    view = read_mat(photo("dish-1", LaidPicture(drawn("dish-2"), 180, 0)), library=Library({}))
    with zipfile.ZipFile(io.BytesIO(reading_report(view, box_of()))) as report:
        picture = from_jpeg(report.read("picture.png"))
    left = round(frame_px((147, 0), (1600, 900))[0])
    assert view.image[:, left:].std(axis=(0, 1)).min() > 10
    assert picture[:, left:].std(axis=(0, 1)).max() == 0


def test_the_demo_learns_a_card_with_one_tap_and_keeps_nothing(home):
    with at_the_table(home, demo=True) as table:
        table.tap("lay-print")
        assert offered(table, "guess-0").replace(parrot=1) == DECK["dish-16"]
        table.tap("guess-0")
        # All fruit under three different flags is the combo, 7; the top cards add 9, 4 and 1.
        table.sees("Combo 7 + 9 + 4 + 1 = 21")
        table.tap("home", "cards")
        assert not table.has("progress")
    assert not [*home.glob("sets/*.json")]
