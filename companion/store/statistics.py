"""What the history screens show: a page of stored games, and how the scores of one grew."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from companion.match import Match
from companion.store.careers import Career
from companion.store.journal import Journal, Summary


@dataclass(frozen=True)
class Page:
    game_count: int
    games: list[Summary]
    careers: list[Career]


def read_page(journal: Journal, number: int, rows: int) -> Page:
    """Its cost does not grow with the journal."""
    return Page(journal.game_count(), journal.summaries(rows, number * rows), journal.careers())


@dataclass(frozen=True)
class Progress:
    """Everyone's score at the start, and then after each round up to the last one written in."""

    totals: tuple[tuple[int, ...], ...]
    paid: bool  # doubloons from a ledger, as opposed to points that rise and fall with the play


def progress(match: Match[Any]) -> Progress:
    """An amended payment counts in the round that it belongs to, not in that of its amendment."""
    game = match.game
    rows = game.ledger(match.state)
    rounds = range(max((row.round for row in rows), default=0) + 1)
    seats = range(len(match.setup.players))
    totals = tuple(
        tuple(sum(r.amount or 0 for r in rows if r.seat == s and r.round <= upto) for s in seats)
        for upto in rounds
    )
    if totals[-1] == match.result.scores:
        return Progress(totals, paid=True)

    state = game.start(match.setup)
    after = {0: game.result(state).scores}
    for step in match.steps:
        state = reduce(game.apply, step, state)
        after[max((row.round for row in game.ledger(state)), default=0)] = game.result(state).scores
    return Progress(tuple(after[max(r for r in after if r <= upto)] for upto in rounds), paid=False)
