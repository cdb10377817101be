"""The ledger's amounts add up to the victory points, in new duels and in released ones."""

from pathlib import Path

import pytest

from companion.duel import GAME
from companion.duel.intents import MatchTable
from companion.duel.state import SEATS, Ship
from companion.match import Match, simulate
from companion.store.logs import read_log
from tests.duel.duels import BLUE, DOUBLE_HIT, RED, VOICE, duel, play
from tests.support import count

FROZEN = Path(__file__).parents[1] / "store" / "frozen"


def sums(match):
    rows = GAME.ledger(match.state)
    assert all(VOICE.say(row.note) for row in rows)
    return tuple(sum(row.amount or 0 for row in rows if row.seat == seat) for seat in SEATS)


def test_a_play_leaves_a_line_for_each_thing_that_it_does_to_the_other_ship():
    match = duel({"crew": 3}, {"crew": 1, "gold": True}).play(play(RED, "knife", DOUBLE_HIT))
    assert [
        (row.seat, VOICE.say(row.note), row.amount) for row in GAME.ledger(match.state)[-4:]
    ] == [
        (RED, "Knives, 4 + 4 = 8: takes a pirate, and takes the gold", 1 + 1),
        (BLUE, "Loses a pirate", -2),
        (BLUE, "Takes the ghost aboard", 2),
        (BLUE, "Loses the gold", -1),
    ]
    assert sums(match) == match.result.scores == (3 * 2 + 1 + 1, 2)


@pytest.mark.parametrize("ghost_scores", [True, False])
def test_matching_the_table_books_the_difference(ghost_scores):
    ships = (Ship(crew=0, ghost=True, lost=1), Ship(crew=2, lost=3, gold=True))
    match = duel(ghost_scores=ghost_scores).play(MatchTable(ships, BLUE))
    assert sums(match) == (2 * ghost_scores + 1, 2 * 2 + 3 + 1)


def test_the_ledger_adds_up_after_every_step_of_whole_duels():
    for seed in range(count(ci=20, soak=500)):
        match = simulate(GAME, 2, seed)
        while match.steps:
            assert sums(match) == match.result.scores, seed
            match = match.undo()


@pytest.mark.parametrize("log", ["v1/rare/duel.jsonl", "log-v2/duel.jsonl"])
def test_the_ledger_of_a_stored_duel_adds_up(log):
    stored = read_log(FROZEN / log)
    for end in range(len(stored.entries) + 1):
        match = Match.of(GAME, stored.setup, stored.entries[:end])
        assert sums(match) == match.result.scores
