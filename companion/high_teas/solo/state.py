"""What the app knows of a solo game, and the events that change it."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from pydantic import Field
from pyrsistent import pmap
from pyrsistent.typing import PMap

from companion.game import Event, Player, Setup
from companion.high_teas.cards import SoloDeck, Tea, same_tea
from companion.high_teas.ledger import Amended, Ledger, LineNumber, Paid, Payment, Round
from companion.high_teas.ships import PANTRY_SLOTS, Compartment, Gear
from companion.high_teas.solo.board import (
    MAX_SPACES,
    PRACTICE_BOARD,
    TRACK_SPACES,
    Board,
    Places,
    apart,
)
from companion.values import Record, note

TEAS = 10
TEAS_TO_WIN = 5
CARD_LIMIT = 7
GEAR_LIMIT = 5
# The rulings that allow a serve with no pirate to make it, and one of a tea that is not there.
LIMITS = ("serve-limit", "not-begun")
OFF_TRACK = "tea-not-on-track"

Phase = Literal["setup", "play", "over"]
HoldChoice = Literal["pour", "reheat", "gear"]
Challenge = Literal[
    "win",
    "teas-6", "teas-7", "teas-8", "teas-9",
    "no-reheat",
    "doubloons-50", "doubloons-65", "doubloons-80",
    "doubloons-100", "doubloons-110", "doubloons-120",
    "no-cannon", "no-monkey", "no-parrot", "no-gear",
]  # fmt: skip
TrackSpace = Annotated[int, Field(ge=0, lt=TRACK_SPACES)]


class SoloSetup(Setup):
    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=1)]
    deck: SoloDeck = "hearts"
    own_board: Board | None = None  # copied from a real box; without one, the practice board


class Cup(Record):
    """A tea on the track. Teas are numbered as they are poured, and keep their numbers."""

    number: int
    space: TrackSpace = 0
    tea: Tea | None = None
    guessed_in: Round | None = None  # when the camera last took a lone tea to be this one


Track = Annotated[tuple[Cup, ...], Field(max_length=TEAS)]


class TeaRoundsMarked(Event):
    kind: Literal["tea-rounds-marked"] = "tea-rounds-marked"
    rounds: tuple[Round, ...]


class RoundBegan(Event):
    """`track` is what is left of the teas once they have cooled."""

    kind: Literal["round-began"] = "round-began"
    round: Round
    ship: Places
    pantry: Places
    track: Track


class Poured(Event):
    kind: Literal["poured"] = "poured"
    cup: int


class PiratePlaced(Event):
    kind: Literal["pirate-placed"] = "pirate-placed"
    space: Annotated[int, Field(ge=0)]


class PirateLifted(Event):
    kind: Literal["pirate-lifted"] = "pirate-lifted"
    space: int


class HoldUsed(Event):
    kind: Literal["hold-used"] = "hold-used"
    space: int
    choice: HoldChoice


class Reheated(Event):
    kind: Literal["reheated"] = "reheated"
    cup: int
    to: TrackSpace


class TeaNamed(Event):
    kind: Literal["tea-named"] = "tea-named"
    cup: int
    tea: Tea | None = None
    guessed: bool = False


class TeaServed(Event):
    """A tea was served. With no cup, it is one that the app did not have on the track."""

    kind: Literal["tea-served"] = "tea-served"
    cup: int | None = None


class TeaExchanged(Event):
    """The serve in a ledger line was of this tea, and `track` is what follows from that."""

    kind: Literal["tea-exchanged"] = "tea-exchanged"
    line: LineNumber
    cup: Cup
    track: Track


class GearTicked(Event):
    """The player has ticked all the kinds of gear that are `spent` so far."""

    kind: Literal["gear-ticked"] = "gear-ticked"
    spent: tuple[Gear, ...]


class ChallengeChosen(Event):
    kind: Literal["challenge-chosen"] = "challenge-chosen"
    challenge: Challenge


class Layout(Record):
    """All that the app tracks and the table can see."""

    round: Round
    ship: Places
    pantry: Places
    track: Track
    deck: Annotated[int, Field(ge=0, le=TEAS)]
    tea_rounds: tuple[Round, ...]
    reheated: bool


class TableMatched(Event):
    kind: Literal["table-matched"] = "table-matched"
    layout: Layout


class Ended(Event):
    kind: Literal["ended"] = "ended"
    gear_used: tuple[Gear, ...] | None = None  # None if nobody has said


EVENTS = (
    *(TeaRoundsMarked, RoundBegan, Poured, PiratePlaced, PirateLifted, HoldUsed, Reheated),
    *(TeaNamed, TeaServed, TeaExchanged, GearTicked, ChallengeChosen),
    *(TableMatched, Ended, Paid, Amended),
)


@dataclass(frozen=True)
class Serving:
    """How things stood at a serve, so that it can be amended later."""

    round: int
    cup: Cup | None  # None for a tea that the app did not have
    track: tuple[Cup, ...]
    pirates: int  # in the Quarters
    from_deck: bool  # whether the app took it for a tea that was poured without its knowing

    @property
    def numbers(self) -> set[int]:
        return {cup.number for cup in self.track}


@dataclass(frozen=True)
class State:
    setup: SoloSetup
    ship: Places
    pantry: Places
    ledger: Ledger
    phase: Phase = "setup"
    round: int = 1
    tea_rounds: tuple[int, ...] = ()  # those with a Take a Tea tile
    track: tuple[Cup, ...] = (Cup(number=1),)  # oldest first; set-up pours one
    deck: int = TEAS - 1
    gone: int = 0  # served or lost
    gone_teas: tuple[Tea, ...] = ()  # those of them that had been named
    last_cup: int = 1
    pirates: tuple[int, ...] = ()  # their spaces, left to right
    hold_uses: tuple[HoldUsed, ...] = ()
    just_lost: tuple[int, ...] = ()  # the numbers of the teas that this round began by losing
    just_poured: int = 0  # and how many it began by pouring
    reheated: bool = False
    gear_ticked: tuple[Gear, ...] = ()
    gear_used: tuple[Gear, ...] | None = None  # as declared at the end
    challenge: Challenge = "win"
    servings: PMap[int, Serving] = field(default_factory=pmap)  # by ledger line
    lines_matched: int = 0  # ledger lines from before the table was last matched

    @property
    def board(self) -> Board:
        return self.setup.own_board or PRACTICE_BOARD

    @property
    def doubloons(self) -> int:
        return self.ledger.totals[0]

    @property
    def served(self) -> int:
        return self.ledger.serve_count

    @property
    def lost(self) -> int:
        return max(0, self.gone - self.served)

    @property
    def won(self) -> bool:
        return self.phase == "over" and self.served >= TEAS_TO_WIN

    @property
    def serves_this_round(self) -> list[Payment]:
        return [paid for paid in self.ledger.standing("serve").values() if paid.round == self.round]

    @property
    def layout(self) -> Layout:
        return Layout(**{name: getattr(self, name) for name in Layout.model_fields})

    def cup(self, number: int | None) -> Cup | None:
        return next((cup for cup in self.track if cup.number == number), None)

    def temperature(self, cup: Cup) -> int:
        return self.board.temperatures[cup.space]

    def pirates_in(self, compartment: Compartment) -> list[int]:
        return [at for at in self.pirates if self.board.spaces[at].compartment == compartment]

    def free_spaces(self, compartment: Compartment | None = None) -> list[int]:
        return [
            at
            for at, space in enumerate(self.board.spaces)
            if at not in (*self.ship, *self.pirates) and compartment in (None, space.compartment)
        ]

    @property
    def pirate_waits_to_serve(self) -> bool:
        return len(self.pirates_in("quarters")) > len(self.serves_this_round)

    def hold_choice(self, space: int) -> HoldChoice | None:
        return next((use.choice for use in self.hold_uses if use.space == space), None)

    def serve_from(self, space: int) -> Payment | None:
        """Serves are credited to the pirates in the Quarters from left to right."""
        return dict(zip(self.pirates_in("quarters"), self.serves_this_round, strict=False)).get(
            space
        )


AnyState = TypeVar("AnyState", bound=State)
_Piece = TypeVar("_Piece")


def start(setup: Setup) -> State:
    assert isinstance(setup, SoloSetup)
    board = setup.own_board or PRACTICE_BOARD
    return State(setup, board.ship_starts, board.pantry_starts, Ledger((0,)))


def apply(state: AnyState, event: Event) -> AnyState:
    match event:
        case Paid() | Amended():
            return replace(state, ledger=state.ledger.book(event))
        case TeaRoundsMarked():
            return replace(state, tea_rounds=event.rounds)
        case RoundBegan():
            return _begin(state, event)
        case Poured():
            return replace(
                _drawing(state),
                track=(*state.track, Cup(number=event.cup)),
                last_cup=event.cup,
                just_poured=state.just_poured + (not state.pirates),
            )
        case PiratePlaced():
            space = range(len(state.board.spaces))[event.space]
            pirates = _at_most(MAX_SPACES, (*state.pirates, space))
            return replace(state, pirates=tuple(sorted(pirates)))
        case PirateLifted():
            return replace(state, pirates=tuple(at for at in state.pirates if at != event.space))
        case HoldUsed():
            return replace(state, hold_uses=_at_most(MAX_SPACES, (*state.hold_uses, event)))
        case Reheated():
            return replace(_changing(state, event.cup, space=event.to), reheated=True)
        case TeaNamed():
            guessed_in = state.round if event.guessed else None
            return _changing(state, event.cup, tea=event.tea, guessed_in=guessed_in)
        case TeaServed():
            return _serve(state, event.cup)
        case TeaExchanged():
            return _exchange(state, event)
        case GearTicked():
            return replace(state, gear_ticked=event.spent)
        case ChallengeChosen():
            return replace(state, challenge=event.challenge)
        case TableMatched():
            return _match(state, event.layout)
        case Ended():
            return replace(state, phase="over", gear_used=event.gear_used)
    raise TypeError(f"not an event of this game: {event!r}")


def _at_most(count: int, pieces: tuple[_Piece, ...]) -> tuple[_Piece, ...]:
    """No rule, but what a table has room for. Without it, a log could slow every later event."""
    if len(pieces) > count:
        raise LookupError("there are not that many pieces")
    return pieces


def _drawing(state: AnyState) -> AnyState:
    if not state.deck:
        raise LookupError("the Tea deck is empty")
    return replace(state, deck=state.deck - 1)


def _changing(state: AnyState, number: int, **changes: object) -> AnyState:
    track = (cup.replace(**changes) if cup.number == number else cup for cup in state.track)
    return replace(state, track=tuple(track))


def _leaving(state: State, track: tuple[Cup, ...]) -> list[Cup]:
    staying = {cup.number for cup in track}
    return [cup for cup in state.track if cup.number not in staying]


def _keeping(state: AnyState, track: tuple[Cup, ...]) -> AnyState:
    """The teas that are not on this track leave the game."""
    leaving = _leaving(state, track)
    named = _at_most(TEAS, (*state.gone_teas, *(cup.tea for cup in leaving if cup.tea)))
    return replace(state, track=track, gone=state.gone + len(leaving), gone_teas=named)


def _serve(state: AnyState, number: int | None) -> AnyState:
    """An unknown tea was taken for lost or, failing that, was poured without the app's knowing."""
    from_deck = number is None and not state.lost
    pirates = len(state.pirates_in("quarters"))
    serving = Serving(state.round, state.cup(number), state.track, pirates, from_deck)
    state = replace(state, servings=state.servings.set(len(state.ledger.lines), serving))
    if from_deck:
        return replace(_drawing(state), gone=state.gone + 1)
    return _keeping(state, tuple(cup for cup in state.track if cup.number != number))


def _exchange(state: AnyState, event: TeaExchanged) -> AnyState:
    serving = state.servings[event.line]
    undrawn = serving.from_deck and event.line >= state.lines_matched
    gone = [
        tea
        for tea in dict.fromkeys((*state.gone_teas, event.cup.tea))
        if tea and not any(same_tea(cup.tea, tea) for cup in event.track)
    ]
    return replace(
        state,
        servings=state.servings.set(event.line, replace(serving, cup=event.cup, from_deck=False)),
        track=event.track,
        deck=state.deck + undrawn,
        gone=state.gone + len(state.track) - len(event.track) - undrawn,
        gone_teas=tuple(gone[-(TEAS - len(event.track)) :]),
    )


def _with_scallywags_at(state: AnyState, ship: Places, pantry: Places) -> AnyState:
    if not (apart(ship, len(state.board.spaces)) and apart(pantry, PANTRY_SLOTS)):
        raise LookupError("a scallywag has no place of its own")
    return replace(state, phase="play", ship=ship, pantry=pantry)


def _begin(state: AnyState, event: RoundBegan) -> AnyState:
    lost = tuple(cup.number for cup in _leaving(state, event.track))
    ledger = state.ledger.remark(state.round, note("teas-lost", count=len(lost)))
    return replace(
        _with_scallywags_at(_keeping(state, event.track), event.ship, event.pantry),
        ledger=ledger if lost else state.ledger,
        round=event.round,
        pirates=(),
        hold_uses=(),
        just_lost=lost,
        just_poured=0,
    )


def _match(state: AnyState, layout: Layout) -> AnyState:
    same_round = layout.round == state.round
    pirates = tuple(at for at in state.pirates if same_round and at not in layout.ship)
    return replace(
        _with_scallywags_at(state, layout.ship, layout.pantry),
        ledger=state.ledger.remark(layout.round, note("table-matched", round=layout.round)),
        round=layout.round,
        track=layout.track,
        deck=layout.deck,
        gone=TEAS - layout.deck - len(layout.track),
        gone_teas=(),
        lines_matched=len(state.ledger.lines),
        last_cup=max([state.last_cup, *(cup.number for cup in layout.track)]),
        tea_rounds=layout.tea_rounds,
        reheated=layout.reheated,
        pirates=pirates,
        hold_uses=tuple(use for use in state.hold_uses if use.space in pirates),
        just_lost=(),
        just_poured=0,
        gear_used=None,
    )
