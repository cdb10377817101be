"""The solo pages by touch, with no window."""

from contextlib import closing

import pytest

from companion.high_teas.ledger import Adjust
from companion.store.codec import encode_entry
from companion.store.home import Home
from companion.store.journal import GameHeader, Journal
from tests.high_teas.test_best_serve import DISHES
from tests.pages import at_the_table
from tests.solo.test_challenges import ended, finished, served

START = ("new-solo", "board-practice", "start", "tea-round-9", "next")
NAME = ("tea-1", "tab-name", "tea-all-salt", "tea-pink", "bounty-9", "ok")


@pytest.fixture
def table(tmp_path):
    with at_the_table(tmp_path) as player:
        yield player


def skip(table, rounds=1):
    for _ in range(rounds):
        table.press("next", held=True)


def hand(table):
    """Count the dishes under “Best serve?”."""
    table.tap("hint")
    count = int(table.text("hand").split()[0]) if table.has("hand") else 0
    table.tap("back")
    return count


def win(table, total):
    """Serve each of the first five teas at +3, having spent a cannon."""
    for tea in range(1, 6):
        table.tap(f"tea-{tea}", f"total-{total}")
        skip(table)
    skip(table, 4)
    table.tap("answer-1")


def test_both_forms_ask_for_the_combo_bounty_and_the_app_adds_the_temperature(table):
    table.tap(*START, "tea-1")
    assert "Combo bounty" in table.words()
    table.tap("tab-serve")
    assert "Combo bounty" in table.words()
    assert "Bounty" not in table.words()
    table.tap("tab-total", "total-15")
    assert table.scores == [15 + 3]


def test_a_tea_keeps_its_number_when_an_older_one_leaves(table):
    table.tap(*START)
    skip(table, 2)
    table.tap("tea-1", "total-15")
    assert [table.text(f"tea-{number}") for number in (2, 3)] == ["Tea 2 +1", "Tea 3 +3"]
    assert not table.has("tea-1")


def test_a_number_on_an_own_boards_space_is_its_yield(table):
    table.tap("new-solo", "board-own", *["hold-plus"] * 3, *["galley-plus"] * 2, "quarters-plus")
    table.tap("heat2-plus", "heat3-minus", "ship-0", "ship-1", "ship-2")
    table.tap("pantry-0", "pantry-1", "pantry-2", "ok", *["yield-dish-0"] * 3)
    assert not table.find("ok").target
    table.tap("back", "back", "board-own", "ok")  # nothing that was typed is lost
    table.tap(*["yield-dish-1"] * 2, "yield-chest-1", "ok", "start", "tea-round-9", "next")
    assert [table.text(f"space-{at}") for at in (3, 4, 5)] == ["3", "2 +1", ""]
    table.tap("space-3", "space-4")
    assert table.text("action-4") == "Take 2 dishes and 1 gear"


def test_a_named_tea_takes_one_tap_in_a_later_game_of_that_deck(tmp_path):
    with at_the_table(tmp_path) as table:
        table.tap(*START, *NAME)
    with at_the_table(tmp_path) as table:
        table.tap("home", *START, "tea-1", "tab-name", "known-0", "tea-1", "tab-serve")
        table.tap("dish1-1", "dish2-2", "dish3-3", "ok")
        assert table.scores == [9 + 1 + 2 + 3 + 3]
        table.tap("home", "new-solo", "deck-stars", *START[1:], "tea-1", "tab-name")
        assert table.has("tea-all-salt") and not table.has("known-0")


def test_the_hand_is_kept_all_game_drops_what_is_served_and_gets_it_back_by_undo(tmp_path):
    with at_the_table(tmp_path) as table:
        table.tap(*START, *NAME, "hint", *DISHES, "back")
        skip(table)
    with at_the_table(tmp_path) as table:
        table.tap("hint", "score-it")
        assert (table.scores, hand(table)) == ([9 + 1 + 2 + 3 + 1], 1)
        table.tap("undo")
        assert (table.scores, hand(table)) == ([0], 4)
        table.press("undo", held=True)
        assert hand(table) == 1
        table.tap("home", *START)
        assert hand(table) == 0


def test_a_demo_neither_sees_nor_changes_the_real_games_hand(table):
    table.tap(*START, "hint", *DISHES, "back", "home", "try-it", "try-solo", "hint")
    table.sees("3 dishes")
    table.tap("back", "home", "resume")
    assert hand(table) == 4


def test_a_serve_by_its_total_leaves_the_hand_with_a_warning(table):
    table.tap(*START, "hint", *DISHES, "back", "tea-1", "total-15", "hint")
    assert "The cards of a serve are not known" in table.words()


def test_after_a_total_no_serve_is_advised_until_the_hand_has_been_checked(table):
    table.tap(*START, "hint", *DISHES, "back", "tea-1", "total-15")
    skip(table)
    table.tap("tea-2", *NAME[1:], "hint", "tab-dish", "icon-fruit", "flag-green", "value-4", "ok")
    table.tap("back", "hint")  # a new card says nothing of those that were served
    assert table.has("served-which") and not table.has("score-it")
    table.tap("card-0", "card-0", "card-0", "hand-checked")
    table.sees("These cards make no serve")
    table.tap("back", "hint")
    assert table.text("hand").startswith("2 dishes") and not table.has("served-which")
    table.tap("back", "undo", "undo", "undo")
    assert (table.scores, hand(table)) == ([0], 4 + 1)


def test_a_hand_that_is_first_entered_after_a_total_needs_no_check(table):
    table.tap(*START, "tea-1", "total-15", "hint", *DISHES, "back", "hint")
    assert table.text("hand").startswith("4 dishes") and not table.has("served-which")


def test_back_keeps_the_choice_of_deck_and_board(table):
    table.tap("new-solo", "deck-stars", "board-practice", "back", "new-solo", "start")
    assert table.text("board") == "Stars · Practice board"


def test_a_tea_that_has_gone_cold_is_no_longer_offered_from_the_hand(table):
    table.tap(*START, "hint", *DISHES, "tab-tea", *NAME[2:], "back", *NAME)
    skip(table, 4)
    table.tap("hint")
    assert table.text("best").startswith("No tea is known")


def test_back_and_go_back_throw_nothing_typed_away(table):
    table.tap(*START, "hint", "tab-dish", "icon-salt", "flag-pink", "back")
    table.tap("hint", "tab-dish", "value-2", "ok", "back")
    assert hand(table) == 1
    table.tap("space-3", "space-4", "tea-1", "tab-serve", "bounty-9", "dish1-1", "dish2-2", "back")
    table.tap("tea-1", "tab-serve", "dish3-3", "ok")
    assert table.text("answer-2") == "Go back"
    table.tap("answer-2")
    assert table.text("sum") == "Combo 9 + 1 + 2 + 3, heat +3 = 18"


def test_a_serve_is_amended_to_another_tea_from_the_ledger(table):
    table.tap(*START)
    skip(table)
    table.tap("tea-1", "total-15", "ledger", "line-0", "tab-tea", "tea-2")
    assert table.scores == [15 + 3]


def test_the_chosen_challenge_shows_its_progress(table):
    table.tap(*START[:3], "challenge", "challenge-doubloons-65", *START[3:], "tea-1", "total-15")
    assert table.text("progress") == "18 of 65 doubloons"
    table.tap("more", "challenge", "challenge-no-monkey")
    assert table.text("progress") == "No monkeys so far"
    table.tap("gear", "spent-monkey")
    assert table.text("progress") == "No monkeys: missed"


def test_an_overruled_serve_counts_towards_the_win_but_not_the_challenge(table):
    table.tap(*START[:3], "challenge", "challenge-doubloons-50", *START[3:], "space-3", "space-4")
    table.tap("tea-1", "total-15", "answer-1")
    assert (table.text("served"), table.text("progress")) == ("1 of 5 teas", "0 of 50 doubloons")


def test_only_a_better_win_is_a_new_best(table):
    heard = []
    for total in (10, 10, 11):
        table.tap(*(["home"] if heard else []), *START)
        win(table, total)
        table.tap("trophies")
        table.sees(f"Won {len(heard) + 1} of")
        table.tap("back")
        heard.append(table.has("new-best") and table.text("new-best"))
    assert heard == ["A new best: 65!", False, "A new best: 70!"]


def test_the_rules_are_those_of_solo(table):
    table.tap(*START, "open-rules", "topic-gear")
    assert "Parrot: take the top two discards" in table.words()


def store_as_released(home, *games):
    """The first release judged trophies by the score, and stored no count of what was earned."""
    with closing(Journal(Home(home).journal)) as journal:
        for at, (match, challenges) in enumerate(games):
            feats = {**match.result.feats, "challenges": challenges}
            del feats["earned"]
            journal.add(
                GameHeader(
                    f"game-{at}", "solo", "2025-01-01T12:00:00", match.setup.model_dump_json()
                ),
                [encode_entry(match.game, entry) for entry in match.entries],
                match.result.replace(feats=feats),
            )


def test_stored_games_keep_their_fair_trophies_and_lose_the_rest(tmp_path):
    padded = served(5, 45)
    padded.play(Adjust(0, 25))
    store_as_released(
        tmp_path,
        (finished(6, 52).match, ["win", "teas-6", "doubloons-50"]),
        (ended(padded).match, ["win", "doubloons-50", "doubloons-65"]),
        (finished(4, 90).match, []),
    )
    with at_the_table(tmp_path) as table:
        table.tap("new-solo", "trophies")
        assert table.text("record-hearts") == "Won 2 of 3, best 52"
        won = {one.name for one in table.view.root.walk() if str(one.name).startswith("won-")}
        assert won == {f"won-hearts-{name}" for name in ("win", "teas-6", "doubloons-50")}


@pytest.mark.parametrize(("wins", "best"), [((), None), ((52,), 52)])
def test_a_lost_game_is_no_players_high_score(tmp_path, wins, best):
    games = [finished(4, 90), *(finished(5, score) for score in wins)]
    store_as_released(tmp_path, *((game.match, []) for game in games))
    with closing(Journal(Home(tmp_path).journal)) as journal:
        (career,) = journal.careers()
        assert journal.performance(career).best_score == best
