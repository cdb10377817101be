"""What is written on a score pad, and the events that write it."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field
from pyrsistent import pvector
from pyrsistent.typing import PVector

from companion.game import ALL_COLORS, MAX_NAME_LENGTH, Event, Player, Row, Setup
from companion.values import note

MOST_PLAYERS = len(ALL_COLORS)
MOST_POINTS = 999_999  # on one line, above or below zero
_VERSIONS_SHOWN = 10  # of a corrected line; the log has them all

_Seat = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
_Points = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]


class PadSetup(Setup):
    colors = ALL_COLORS
    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=MOST_PLAYERS)]
    title: Annotated[str, Field(max_length=MAX_NAME_LENGTH)] = ""
    lowest_wins: bool = False


class Scored(Event):
    kind: Literal["scored"] = "scored"
    seat: _Seat
    points: _Points


class Corrected(Event):
    kind: Literal["corrected"] = "corrected"
    line: int = Field(ge=0)
    points: _Points


class RoundEnded(Event):
    kind: Literal["round-ended"] = "round-ended"


class Finished(Event):
    kind: Literal["finished"] = "finished"


EVENTS = (Scored, Corrected, RoundEnded, Finished)


@dataclass(frozen=True)
class State:
    setup: PadSetup
    totals: tuple[int, ...]
    lines: PVector[Row] = field(default_factory=pvector)
    round: int = 1
    written: frozenset[int] = frozenset()  # the seats that have points in this round
    over: bool = False

    @property
    def waiting(self) -> list[int]:
        """The seats that have no points in this round yet, going on from the last that scored."""
        count = len(self.totals)
        first = (self.lines[-1].seat or 0) if self.written else 0
        seats = ((first + step) % count for step in range(count))
        return [seat for seat in seats if seat not in self.written]

    @property
    def leaders(self) -> tuple[int, ...]:
        best = (min if self.setup.lowest_wins else max)(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)

    def points_in(self, round: int) -> dict[int, int]:
        """Add up one round, for each seat that has a line in it."""
        points: dict[int, int] = {}
        for line in reversed(self.lines):
            if line.round < round:
                break
            if line.round == round and line.seat is not None:
                points[line.seat] = points.get(line.seat, 0) + (line.amount or 0)
        return points


def start(setup: Setup) -> State:
    assert isinstance(setup, PadSetup)
    return State(setup, (0,) * len(setup.players))


def apply(state: State, event: Event) -> State:
    match event:
        case Scored(seat=seat, points=points):
            return replace(
                state,
                totals=_plus(state.totals, seat, points),
                lines=state.lines.append(Row(state.round, note("points", seat=seat), seat, points)),
                written=state.written | {seat},
            )
        case Corrected(line=line, points=points):
            old = state.lines[line]
            earlier = (*old.earlier, replace(old, earlier=()))[-_VERSIONS_SHOWN:]
            new = replace(old, amount=points, earlier=earlier)
            totals = _plus(state.totals, old.seat or 0, points - (old.amount or 0))
            return replace(state, totals=totals, lines=state.lines.set(line, new))
        case RoundEnded():
            return replace(state, round=state.round + 1, written=frozenset())
        case Finished():
            return replace(state, over=True)
    raise TypeError(f"not an event of this game: {event!r}")


def _plus(totals: tuple[int, ...], seat: int, points: int) -> tuple[int, ...]:
    return (*totals[:seat], totals[seat] + points, *totals[seat + 1 :])
