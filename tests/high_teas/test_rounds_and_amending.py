"""Paces, captains, amendments and rematches. TEN pays 10, and FOR_JASMINE 6 before her 3."""

import pytest

from companion.game import Next, Player, Refusal
from companion.high_teas.ledger import Adjust, Amend
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.intents import (
    BeginFinalServes,
    ChoosePace,
    NameCaptains,
    ScoreServe,
)
from companion.high_teas.multiplayer.prompts import recent
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.high_teas.serving import Payout
from companion.settings import HighTeasRules
from companion.store.logs import log_text, read_log
from tests.engine.test_multiplayer import FOR_JASMINE, IN_PLAY, TEN, Sitting, with_captains
from tests.support import ROOT
from ui.text.results import outcome

FROZEN = ROOT / "tests" / "store" / "frozen"


def test_the_brisk_pace_takes_one_next_a_round_and_can_be_left():
    sitting = Sitting(round=0).play(ChoosePace("brisk"))
    places = [sitting.play(Next()).place for _ in range(10)]
    assert places == [(round, "round") for round in range(1, 10)] + [(9, "final")]
    sitting = Sitting(round=5).play(ChoosePace("brisk"), Next())
    assert "Serve Twice" in sitting.todo
    assert sitting.play(ChoosePace("guided"), Next()).place == (7, "bonus")


def test_the_last_brisk_round_warns_of_the_crew_even_after_a_serve():
    sitting = Sitting(round=8).play(ChoosePace("brisk"), Next())
    assert "before anybody serves the crew" in sitting.todo
    assert "before anybody serves the crew" in sitting.play(ScoreServe(0, TEN)).todo


def test_a_table_that_never_presses_next_is_asked_for_the_round():
    sitting = Sitting(round=0).play(ScoreServe(0, TEN), ScoreServe(0, TEN))
    assert not isinstance(sitting.asked, Refusal)
    assert sitting.say(sitting.asked.note).startswith("Which round is it?")
    sitting.choose("Round 7").play(ScoreServe(0, TEN))
    assert (sitting.asked, sitting.place[0], sitting.scores) == (None, 7, (30, 0, 0))
    assert "overruled" not in str(sitting.ledger)
    assert sitting.play(ScoreServe(0, TEN)).choose("Final serves").scores[0] == 35


def test_a_total_is_paid_as_a_serve_and_halved_for_the_crew():
    total = ScoreServe(0, Payout.total(15))
    sitting = Sitting().play(total, BeginFinalServes(), total)
    assert sitting.ledger == [(0, 15, "Total 15"), (0, 7, "Total 15, half pay 7")]


def test_captain_cards_named_at_set_up_are_not_asked_for_and_can_be_changed():
    sitting = Sitting(round=0).play(NameCaptains(IN_PLAY), ScoreServe(0, FOR_JASMINE))
    changed = (IN_PLAY[0], "b-no-pink", *IN_PLAY[2:])
    assert sitting.play(NameCaptains(changed), ScoreServe(1, FOR_JASMINE)).scores == (9, 6, 0)
    assert sitting.play(NameCaptains(IN_PLAY[:3])).asked.note.code == "one-card-each"


@pytest.mark.parametrize("line", [1, 2], ids=["serve", "reward"])
def test_a_rewards_captain_can_be_changed_from_either_line(line):
    sitting = with_captains().play(ScoreServe(0, FOR_JASMINE))
    scores = [sitting.play(Amend(line, captain=one)).scores[0] for one in ("a", "b", "none", "b")]
    assert (scores, len(sitting.ledger)) == ([6, 9, 6, 9], 3)


@pytest.mark.parametrize(
    ("moves", "amendment"),
    [
        ([ScoreServe(1, TEN)], Amend(0, seat=1)),
        ([Amend(0, strike=True), ScoreServe(0, TEN)], Amend(0, doubloons=10)),
        ([Amend(0, strike=True), ScoreServe(0, TEN)], Amend(0, meal=TEN)),
        ([Amend(0, to="crew"), ScoreServe(0, TEN)], Amend(0, to="captain")),
    ],
)
def test_amending_obeys_the_serve_limit_of_the_lines_own_round(moves, amendment):
    sitting = Sitting().play(ScoreServe(0, TEN), *moves, *[Next(whole_round=True)] * 6)
    before = sitting.scores
    assert (sitting.play(amendment).asked.note.code, sitting.scores) == ("serve-limit", before)
    assert sum(sitting.choose("Score it anyway").scores) == 20
    assert "overruled" in sitting.play(Amend(0, meal=Payout.total(9))).ledger[0][2]
    assert "overruled" not in sitting.play(Amend(0, seat=2)).ledger[0][2]


def test_amending_brings_back_no_second_reward_unasked():
    rewarded = ScoreServe(0, TEN, captain="b")
    sitting = Sitting(captains=True, round=6).play(rewarded, Amend(1, strike=True), rewarded)
    for amendment in (Amend(1, doubloons=3), Amend(0, captain="a")):
        assert sitting.play(amendment).asked.note.code == "captain-limit"
    assert sitting.scores[0] == 23


def test_an_amendment_never_shows_an_old_serve_as_new():
    sitting = Sitting(captains=True).play(ScoreServe(0, TEN), Next(whole_round=True))
    sitting.play(Amend(0, jasmine=True))
    assert (sitting.scores[0], recent(sitting.match.state)) == (13, [])
    assert sitting.say(GAME.describe(sitting.match.steps[-1])) == "Amendment"
    sitting.play(ScoreServe(1, TEN), ScoreServe(2, TEN), Amend(3, strike=True))
    assert recent(sitting.match.state) == []


def test_undo_names_the_whole_amount():
    sitting = with_captains().play(ScoreServe(0, FOR_JASMINE))
    assert sitting.say(GAME.describe(sitting.match.steps[-1])) == "Red +9"


def test_a_tie_break_win_says_so_and_a_shared_win_does_not():
    def tied():
        return Sitting().play(Adjust(0, 5), Adjust(2, 5), BeginFinalServes(), Next())

    won = tied().choose("Yellow")
    assert won.todo == "Yellow wins the tie-break!"
    assert outcome(won.match.setup.players, won.match.result) == "Yellow won the tie-break"
    assert tied().choose("Red and Yellow equally").todo == "Red and Yellow share the win!"


def test_a_rematch_keeps_the_house_rules_moves_the_first_player_on_and_seats_a_name_once():
    names = {"red": "Ada", "blue": "Bo", "white": "ADA"}
    players = tuple(Player(color=color, name=name) for color, name in names.items())
    rules = HighTeasRules(serve_twice_round=5)
    again = HighTeasSetup(players=players, rules=rules).for_rematch()
    seated = [(player.color, player.name) for player in again.players]
    assert seated == [("blue", "Bo"), ("white", ""), ("red", "Ada")]
    assert (again.rules, again.pace) == (rules, "brisk")
    assert HighTeasSetup(players=players, pace="guided").for_rematch().pace == "guided"


def test_a_released_game_plays_on_phase_by_phase():
    match = read_log(FROZEN / "v1" / "game.jsonl")
    phases = {(match := match.play(Next())).state.phase for _ in range(4)}
    assert phases == {"bonus", "deploy", "actions", "cleanup"}


def test_a_version_2_log_opens_whole():
    match = read_log(FROZEN / "log-v2" / "high-teas.jsonl")
    assert (match.result.scores, match.state.pace) == ((14 + 3, 0), "guided")
    assert '"version": 2' in log_text(match)


def test_a_serve_that_the_quarters_cannot_hold_in_brisk_round_9_is_asked_about():
    sitting = Sitting(round=8).play(ChoosePace("brisk"), Next())
    sitting.play(ScoreServe(0, TEN), ScoreServe(1, TEN), ScoreServe(2, TEN))
    assert sitting.scores == (10, 10, 0)
    assert "final serve, to the crew?" in sitting.say(sitting.asked.note)
    assert sitting.choose(sitting.answers[0]).scores == (10, 10, 10 // 2)
