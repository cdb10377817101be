"""What the app knows of a duel, and the events that change it."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field
from pyrsistent import pvector
from pyrsistent.typing import PVector

from companion.duel.box import CREW_SIZES, BoxFigures
from companion.duel.cards import FACES, Action
from companion.game import Event, Player, Setup
from companion.settings import DuelRules
from companion.values import Record

SEATS = (0, 1)
HAND, GHOST_HAND = 5, 3
HITS_TO_SINK = 4
MAX_PIRATES = 2 * CREW_SIZES[-1]

Seat = Annotated[int, Field(ge=0, le=1)]
_Face = Annotated[int, Field(ge=FACES[0], le=FACES[-1])]
Dice = tuple[_Face, _Face]

Effect = Literal[
    "miss",
    "pirate-lost",
    "pirate-deserted",
    "pirate-raised",
    "ghost-lost",
    "ghost-unmoved",  # desertion, under the house rule that spares the ghost
    "locker-empty",
]
Ending = Literal["sunk", "crew-lost", "ghost-lost", "points"]


def foe_of(seat: int) -> int:
    return 1 - seat


class DuelSetup(Setup):
    """The first player has the left-hand end of the mat."""

    players: Annotated[tuple[Player, ...], Field(min_length=2, max_length=2)]
    box: BoxFigures
    rules: DuelRules = DuelRules()


class Ship(Record):
    crew: int = Field(ge=0, le=MAX_PIRATES)  # the ghost is not counted
    lost: int = Field(0, ge=0, le=MAX_PIRATES)  # the pirates that it has taken, lying beside it
    damage: int = Field(0, ge=0, le=HITS_TO_SINK)
    gold: bool = False
    ghost: bool = False

    @property
    def hand(self) -> int:
        return (GHOST_HAND if self.ghost else HAND) + self.gold


Ships = tuple[Ship, Ship]


class Pair(Record):
    """Whose pair it is, and what it counts as."""

    seat: Seat
    action: Action


class OpeningRolled(Event):
    kind: Literal["opening-rolled"] = "opening-rolled"
    seat: Seat
    dice: Dice


class OpeningTied(Event):
    kind: Literal["opening-tied"] = "opening-tied"


class Began(Event):
    kind: Literal["began"] = "began"
    first: Seat


class PairNamed(Event):
    """A pair was named by a tap, and waits for its roll. With none, it was taken back."""

    kind: Literal["pair-named"] = "pair-named"
    pair: Pair | None = None


class Passed(Event):
    kind: Literal["passed"] = "passed"
    seat: Seat


class Played(Event):
    kind: Literal["played"] = "played"
    pair: Pair
    dice: Dice
    effect: Effect
    raised_from: Seat | None = None
    ghost_boards: bool = False
    gold_from: Literal["middle", "foe"] | None = None
    ships: Ships  # as the turn leaves them
    in_sight: bool = False  # the pair was named by a tap, and the camera saw its cards too


class TableMatched(Event):
    kind: Literal["table-matched"] = "table-matched"
    ships: Ships
    mover: Seat


class Ended(Event):
    kind: Literal["ended"] = "ended"
    how: Ending
    winner: Seat | None = None  # none in a draw


EVENTS = (OpeningRolled, OpeningTied, Began, PairNamed, Passed, Played, TableMatched, Ended)


@dataclass(frozen=True)
class State:
    setup: DuelSetup
    ships: Ships
    opening: Dice | None = None  # the first seat's opening roll, until the second has rolled
    mover: int | None = None  # None until somebody has won the opening roll
    turn: int = 1
    named: Pair | None = None  # by a tap, and waiting for its roll
    last_named: Pair | None = None  # the latest pair, if its cards may have gone unseen
    ended: Ended | None = None
    history: PVector[Event] = field(default_factory=pvector)

    @property
    def opener(self) -> int:
        """Who makes the next opening roll."""
        return SEATS[self.opening is not None]

    @property
    def last_play(self) -> Played | None:
        """The play, if it was the last thing to happen before the present moment or the end."""
        last = next((e for e in reversed(self.history) if not isinstance(e, Ended)), None)
        ended_by_it = self.ended is None or self.ended.how != "points"
        return last if isinstance(last, Played) and ended_by_it else None


def start(setup: Setup) -> State:
    assert isinstance(setup, DuelSetup)
    ship = Ship(crew=setup.box.crew)
    return State(setup, (ship, ship))


def apply(state: State, event: Event) -> State:
    state = replace(state, history=state.history.append(event))
    match event:
        case OpeningRolled():
            return replace(state, opening=event.dice)
        case OpeningTied():
            return replace(state, opening=None)
        case Began():
            return replace(state, opening=None, mover=event.first)
        case PairNamed():
            return replace(state, named=event.pair, last_named=event.pair)
        case Passed():
            return _end_turn(state, event.seat)
        case Played():
            unseen = event.pair if event.pair == state.last_named and not event.in_sight else None
            return replace(_end_turn(state, event.pair.seat), ships=event.ships, last_named=unseen)
        case TableMatched():
            return replace(state, ships=event.ships, mover=event.mover, named=None, ended=None)
        case Ended():
            return replace(state, ended=event, named=None)
    raise TypeError(f"not an event of this game: {event!r}")


def _end_turn(state: State, seat: int) -> State:
    return replace(state, mover=foe_of(seat), turn=state.turn + 1, named=None)
