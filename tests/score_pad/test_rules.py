"""The score pad's rules, its logs and its bots."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game import ALL_COLORS, Next, Player, Question, Refusal
from companion.games import game_named
from companion.match import Match
from companion.score_pad import GAME
from companion.score_pad.rules import Correct, Finish, Score
from companion.score_pad.state import PadSetup
from companion.store.logs import read_log
from tests.support import ROOT


def pad(count, *intents, **choices):
    players = tuple(Player(color=color) for color in ALL_COLORS[:count])
    match = Match.of(GAME, PadSetup(players=players, **choices))
    for intent in intents:
        match = match.play(intent)
    return match


@given(st.integers(1, 8), st.booleans(), st.data())
def test_totals_are_the_sums_of_the_rounds_and_the_best_total_wins(count, lowest, data):
    one_round = st.lists(st.integers(-20, 20), min_size=count, max_size=count)
    rounds = data.draw(st.lists(one_round, min_size=1, max_size=4))
    moves = [Score(seat, points) for line in rounds for seat, points in enumerate(line)]
    match = pad(count, *moves, Finish(), lowest_wins=lowest)
    totals = [sum(column) for column in zip(*rounds, strict=True)]
    best = min(totals) if lowest else max(totals)
    assert [*match.result.scores] == totals
    assert [*match.result.winners] == [seat for seat in range(count) if totals[seat] == best]
    assert [line.round for line in GAME.ledger(match.state)] == [
        number for number in range(1, len(rounds) + 1) for _seat in range(count)
    ]


def test_a_round_waits_for_everybody_and_adds_a_second_entry():
    state = pad(3, Score(1, 4), Score(1, 5)).state
    assert (state.round, state.waiting, state.points_in(1)) == (1, [2, 0], {1: 9})
    assert pad(3, Score(1, 4), Next(True), Next(True)).state.round == 2


def test_a_correction_after_the_end_changes_the_winner_and_keeps_the_old_points():
    match = pad(2, Score(0, 5), Score(1, 8), Finish(), Correct(0, 0, 50))
    assert (match.result.scores, match.result.winners) == ((50, 8), (0,))
    assert [was.amount for was in GAME.ledger(match.state)[0].earlier] == [5]


def test_ending_in_the_middle_of_a_round_is_asked_about():
    question = pad(2, Score(0, 5), Finish())
    assert isinstance(question, Question) and question.note.facts == {"seats": [1]}
    assert pad(2, Score(0, 5), question.answers[0].intent).result.over


@pytest.mark.parametrize(
    "intents",
    [
        [Finish()],
        [Score(2, 1)],
        [Score(-1, 1)],
        [Score(0, 10**6)],
        [Correct(0, 0, 1)],
        [Score(0, 1), Correct(0, 1, 2)],
        [Score(0, 1), Finish(True), Score(1, 1)],
    ],
)
def test_what_makes_no_sense_is_refused(intents):
    assert isinstance(pad(2, *intents), Refusal)


def test_the_frozen_log_opens_whole():
    match = read_log(ROOT / "tests/store/frozen/score-pad/game.jsonl")
    assert (match.result.scores, match.result.winners) == ((3, 7 - 2), (0,))


@pytest.mark.parametrize("players", [1, 8])
def test_a_simulated_game_replays(cli, tmp_path, players):
    log = tmp_path / "pad.jsonl"
    options = ("--game", "score-pad", "--players", players, "--log", log, "--json")
    (played,), (replayed,) = cli("simulate", *options).lines, cli("replay", log, "--json").lines
    assert (len(played["scores"]), played["over"]) == (players, True)
    assert (replayed["scores"], replayed["winners"]) == (played["scores"], played["winners"])


def test_nothing_but_the_two_registries_knows_of_the_pad():
    sources = (p for top in ("companion", "ui") for p in (ROOT / top).rglob("*.py"))
    outside = [p for p in sources if "score_pad" not in p.parts]
    knowing = [p.name for p in outside if re.search("score[-_]pad", p.read_text(encoding="utf-8"))]
    assert sorted(knowing) == ["games.py", "registry.py"]


@pytest.mark.parametrize("game", ["high-teas", "solo", "duel"])
def test_the_pads_extra_colours_stay_out_of_the_other_games(game):
    setup = game_named(game).bots(game_named(game).player_counts[0], 0).setup
    with pytest.raises(ValueError, match="one of red, blue, yellow, white"):
        setup.replace(players=(Player(color="green"), *setup.players[1:]))
