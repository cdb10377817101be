"""What the history screens show: a page of games, one player, and how a game's scores grew."""

from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from typing import Any

from companion.game import Player
from companion.match import Match
from companion.store.careers import Career, Performance
from companion.store.journal import Journal, Summary


@dataclass(frozen=True)
class HistorySlice:
    game_count: int
    deleted_count: int
    games: list[Summary]
    careers: list[Career]


def read_page(journal: Journal, number: int, rows: int) -> HistorySlice:
    """Read one screenful of games, at a cost that does not grow with the journal."""
    count, games = journal.game_count(), journal.summaries(rows, number * rows)
    return HistorySlice(count, journal.last_number() - count, games, journal.careers())


@dataclass(frozen=True)
class Profile:
    performances: dict[Career, Performance]  # one for each kind of game
    others: list[Player]  # everybody else who has a record, those with most games first


def read_profile(journal: Journal, identity: str) -> Profile:
    careers = sorted(journal.careers(), key=lambda career: -career.games)
    own = (career for career in careers if career.player.identity == identity)
    others = {c.player.identity: c.player for c in careers if c.player.identity != identity}
    return Profile({career: journal.performance(career) for career in own}, [*others.values()])


@dataclass(frozen=True)
class RunningTotals:
    """Everyone's score at the start, and then after each round up to the last one written in."""

    totals: tuple[tuple[int, ...], ...]
    paid: bool  # amounts from a ledger, as opposed to points that rise and fall with the play


def running_totals(match: Match[Any]) -> RunningTotals:
    """An amended payment counts in the round that it belongs to, not in that of its amendment."""
    game = match.game
    rows = game.ledger(match.state)
    rounds = range(max((row.round for row in rows), default=0) + 1)
    seats = range(len(match.setup.players))
    paid = [[0] * len(seats) for _round in rounds]
    for row in rows:
        if row.seat is not None:
            paid[row.round][row.seat] += row.amount or 0
    totals = tuple(zip(*(accumulate(column) for column in zip(*paid, strict=True)), strict=True))
    if totals[-1] == match.result.scores:
        return RunningTotals(totals, paid=True)

    state = game.start(match.setup)
    after = {0: game.result(state).scores}
    for step in match.steps:
        state = reduce(game.apply, step, state)
        after[max((row.round for row in game.ledger(state)), default=0)] = game.result(state).scores
    return RunningTotals(
        tuple(after[max(r for r in after if r <= upto)] for upto in rounds), paid=False
    )
