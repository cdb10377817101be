"""Setting up, scoring and amending High Teas by touch, with no window."""

import json

import pytest

from companion.store.choices import TableChoices
from tests.pages import at_the_table

START = ("new-high-teas", "start")


@pytest.fixture
def table(tmp_path):
    with at_the_table(tmp_path) as player:
        yield player


def state(table):
    return table.station.snapshot.session.match.state


def colors(table):
    return [player.color for player in state(table).setup.players]


def test_a_first_game_is_guided_later_ones_are_brisk_and_a_choice_is_remembered(table):
    table.tap(*START, "next")
    assert table.text("headline") == "Round 1 of 9 · Bonus"
    table.tap("player-0", "total-8", "final-serves", "next", "home", "new-high-teas")
    table.wait(lambda: table.find("pace-brisk").colors == table.find("players-3").colors)
    table.tap("start", "next")
    assert table.text("headline") == "Round 1 of 9"
    table.tap("more", "change-pace", "home", *START, "next")
    assert table.text("headline") == "Round 1 of 9 · Bonus"


def test_a_game_of_stray_taps_has_no_winner_and_leaves_the_first_game_guided(table):
    table.tap(*START, "final-serves", "next", "answer-0")
    assert table.text("winners") == "Nothing was scored"
    table.tap("home", "new-high-teas")
    table.station.storage.games.look_up(lambda _journal: None).result()  # the page's came first
    table.tap("start", "next")
    assert table.text("headline") == "Round 1 of 9 · Bonus"


def test_choices_from_the_first_release_are_written_as_version_2():
    old = TableChoices.model_validate_json('{"version": 1, "players": 2, "captains": true}')
    written = json.loads(old.replace(pace="brisk").model_dump_json())
    assert written == {"version": 2, "players": 2, "captains": True, "pace": "brisk"}


def test_seats_are_reordered_and_a_drawn_first_player_keeps_the_order_round_the_table(
    table, monkeypatch
):
    table.tap("new-high-teas", "earlier-2", "start")
    assert colors(table) == ["red", "yellow", "blue"]
    monkeypatch.setattr("ui.views.multiplayer.new_game.randrange", lambda count: count - 1)
    table.tap("home", "new-high-teas", "draw-first")
    assert table.text("order") == "Blue is drawn to go first."
    table.tap("start")
    assert colors(table) == ["blue", "red", "yellow"]


def test_one_name_cannot_take_two_seats(table):
    table.tap("new-high-teas", "name-0")
    table.type("Ada\n")
    table.tap("name-1")
    table.type(" ada \n")
    assert table.text("objection") == "Ada already has a seat."
    table.type("B\n")
    assert table.text("name-1") == "ada B"


def test_captains_are_drawn_at_set_up_stay_in_view_and_can_be_changed(table):
    table.tap("new-high-teas", "captains", "start", "draw-captains", "next")
    assert [table.has(f"in-play-{card}") for card in state(table).captain_cards] == [True] * 4
    table.tap("captain-cards", "b-no-pink", "c-two-salt", "ok")
    assert state(table).captain_cards[1:3] == ("b-no-pink", "c-two-salt")
    table.tap("player-1", "jasmine", "total-12")
    assert (table.scores, table.text("undo")) == ([0, 15, 0], "Undo Blue +15")
    table.tap("ledger", "line-1", "tab-captain", "captain-d")
    assert (table.scores, "Bartholomew" in table.text("line-1")) == ([0, 12, 0], True)


def test_every_topic_of_the_rules_is_there(table):
    table.tap(*START, "next", "open-rules", "topic-serving")
    assert "the first Quarters space draws a tea" in table.text("rules")
    for topic in ("setup", "round", "patterns", "smashing", "gear", "captains"):
        table.tap(f"topic-{topic}")
        assert any(widget.kind == "art" for widget in table.find("rules").walk())


def test_back_throws_away_nothing_that_was_typed(table):
    table.tap("new-high-teas", "players-2", "name-0")
    table.type("Ad")
    table.tap("back", "name-0")
    table.type("a\n")
    table.tap("back", *START)
    assert [player.name for player in state(table).setup.players] == ["Ada", ""]

    table.tap("player-0", "tab-serve", "bounty-more", "digit-2", "back", "bounty-more", "digit-1")
    table.tap("ok", "dish1-1", "dish2-2", "back", "player-1")
    assert table.has("total-0")
    table.tap("tab-check", "tea-all-salt", "tea-pink", "icon-salt")
    table.press("undo")
    table.tap("final-serves", "player-0", "dish3-3", "ok", "player-1")
    assert table.scores == [(21 + 1 + 2 + 3) // 2, 0]
    assert table.text("sum").startswith("Dish 1")
    table.tap("back", "player-0")
    assert table.text("sum") == "Tap the figures as they are printed."


def test_an_amendments_question_is_seen_at_once_and_leads_back_to_the_ledger(table):
    table.tap(*START, "player-0", "total-10", "player-1", "total-7")
    table.tap("ledger", "line-0", "player-1")
    assert table.text("question") == "Blue has already served in round 1."
    table.tap("answer-0")
    assert table.page == "AmendPage"
    sounds = table.view.cue
    table.tap("player-1", "answer-1")
    assert (table.page, table.scores) == ("LedgerPage", [0, 17, 0])
    table.tap("total-0")
    assert table.text("moved-0-0") == "R1 +10 moved to Blue"
    table.tap("back", "ledger", "line-0", "tab-total", "total-20", "back")
    assert (table.scores, table.view.cue[1], sounds[1]) == ([0, 27, 0], "refusal", "refusal")


def test_a_rematch_keeps_its_rules_though_the_settings_have_changed(table):
    table.tap(*START, "player-0", "total-8", "final-serves", "next")
    table.tap("home", "settings", "twice-5", "back", "resume", "rematch")
    assert colors(table) == ["blue", "yellow", "red"]
    assert (state(table).setup.rules.serve_twice_round, state(table).pace) == (6, "brisk")


def test_next_accepts_match_the_table(table):
    table.tap("new-high-teas", "pace-brisk", "start", "more", "match-table", "round-7")
    table.press("next")
    assert table.text("headline") == "Round 7 of 9"


def test_after_a_late_next_round_9s_serves_are_shown_and_one_tap_halves_one(tmp_path):
    with at_the_table(tmp_path) as table:
        table.tap("new-high-teas", "pace-brisk", "start", *["next"] * 9)
        table.tap("player-0", "total-12", "player-1", "total-15", "next")
        assert table.text("was-it-crew").startswith("Paid in full in round 9.")
        table.tap("to-crew-1")
        assert table.scores == [12, 15 // 2, 0]
        assert table.has("to-crew-0") and not table.has("to-crew-1")
