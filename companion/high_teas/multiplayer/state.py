"""What the app knows of a game for two to four, and the events that change it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from companion.game import Event, Player, Seat, Setup
from companion.high_teas.ledger import Amended, Ledger, Paid, Round
from companion.high_teas.serving import Guest
from companion.settings import HighTeasRules
from companion.values import note

Pace = Literal["guided", "brisk"]  # a Next for each phase, or one for each round
# At the brisk pace, the phase "round" stands for all four phases of a round.
Phase = Literal["setup", "bonus", "deploy", "actions", "cleanup", "round", "final"]
ROUND_PHASES: tuple[Phase, ...] = ("bonus", "deploy", "actions", "cleanup")


class HighTeasSetup(Setup):
    """Players are in their order on the Upper Deck."""

    players: Annotated[tuple[Player, ...], Field(min_length=2, max_length=4)]
    captains: bool = False
    rules: HighTeasRules = HighTeasRules()
    pace: Pace | None = None  # None for a first game, which is guided

    def for_rematch(self) -> Self:
        """The next player goes first, and a table that has chosen no pace speeds up."""
        first, *others = super().for_rematch().players
        pace = self.pace or usual_pace(self.rules, has_played=True)
        return self.replace(players=(*others, first), pace=pace)


def usual_pace(rules: HighTeasRules, has_played: bool) -> Pace | None:
    """Pick the pace of a table that has chosen none. Turns are called only at the guided one."""
    return "brisk" if has_played and not rules.call_turns else None


class PhaseBegan(Event):
    kind: Literal["phase-began"] = "phase-began"
    round: Round
    phase: Phase


class PiratePlaced(Event):
    kind: Literal["pirate-placed"] = "pirate-placed"
    seat: Seat


class TurnBegan(Event):
    kind: Literal["turn-began"] = "turn-began"
    turn: Annotated[int, Field(ge=0)]


class CaptainsNamed(Event):
    kind: Literal["captains-named"] = "captains-named"
    cards: tuple[str, ...]


class PaceChosen(Event):
    kind: Literal["pace-chosen"] = "pace-chosen"
    pace: Pace


class TableMatched(Event):
    kind: Literal["table-matched"] = "table-matched"
    round: Round
    phase: Phase
    captains: bool
    captain_cards: tuple[str, ...]


class Ended(Event):
    kind: Literal["ended"] = "ended"
    winners: tuple[Seat, ...]


EVENTS = (
    PhaseBegan,
    PiratePlaced,
    TurnBegan,
    CaptainsNamed,
    PaceChosen,
    TableMatched,
    Ended,
    Paid,
    Amended,
)


@dataclass(frozen=True)
class State:
    setup: HighTeasSetup
    ledger: Ledger
    captains: bool
    deck_order: tuple[int, ...]  # the Upper Deck, left to right; empty if nobody has told us
    pace: Pace = "guided"
    round: int = 1
    phase: Phase = "setup"
    captain_cards: tuple[str, ...] = ()  # the four in play, once we have been told
    ship_order: tuple[int, ...] = ()
    turn: int = 0
    lines_seen: int = 0  # ledger lines from before this phase or turn
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.setup.players))

    @property
    def pirates(self) -> tuple[int, ...]:
        """Whose each pirate is, in the order of round 1: two players line up A-B-B-A."""
        return (0, 1, 1, 0) if len(self.seats) == 2 else tuple(self.seats)

    @property
    def acting_order(self) -> tuple[int, ...]:
        return self.ship_order if len(self.ship_order) == len(self.pirates) else ()

    @property
    def acting(self) -> int | None:
        """Whose turn it is, if turns are being called."""
        called = self.phase == "actions" and self.turn < len(self.acting_order)
        return self.acting_order[self.turn] if called else None

    @property
    def guest(self) -> Guest:
        return "crew" if self.phase == "final" else "captain"

    @property
    def captains_reward(self) -> bool:
        """Whether a serve made now could earn a captain's reward."""
        return self.captains and self.guest == "captain"

    @property
    def acting_phase(self) -> Phase:
        """The phase in which serves are made, at this pace."""
        return "round" if self.pace == "brisk" else "actions"

    @property
    def serves_allowed(self) -> int:
        return self.serves_allowed_in(self.round)

    def serves_allowed_in(self, round: int) -> int:
        """Per player and round: one for each of two pirates, or two under Serve Twice."""
        return 2 if len(self.seats) == 2 or round >= self.setup.rules.serve_twice_round else 1

    @property
    def setup_now(self) -> HighTeasSetup:
        """The set-up with what has been chosen during the game, for a rematch."""
        unchanged = self.pace == (self.setup.pace or "guided")
        pace = self.setup.pace if unchanged else self.pace
        return self.setup.replace(pace=pace, captains=self.captains)

    @property
    def won_by_tie_break(self) -> bool:
        return 0 < len(self.winners) < len(self.leaders)

    @property
    def leaders(self) -> tuple[int, ...]:
        totals = self.ledger.totals
        return tuple(seat for seat in self.seats if totals[seat] == max(totals))

    def may_serve(self, seat: int) -> bool:
        """Whether a player has a serve left in this round. The crew takes any number."""
        served = self.paid_this_round("serve").count(seat)
        return self.guest == "crew" or served < self.serves_allowed

    def paid_this_round(self, reason: str) -> list[int]:
        return self.paid_in(self.round, reason)

    def paid_in(self, round: int, reason: str, but_line: int | None = None) -> list[int]:
        """The seat of each such payment in a round. The crew's do not count."""
        return [
            payment.seat
            for line, payment in self.ledger.standing(reason).items()
            if payment.round == round and payment.counts_for_round and line != but_line
        ]


def start(setup: Setup) -> State:
    assert isinstance(setup, HighTeasSetup)
    state = State(setup, Ledger((0,) * len(setup.players)), setup.captains, deck_order=())
    return replace(state, deck_order=state.pirates, pace=setup.pace or "guided")


def apply(state: State, event: Event) -> State:
    match event:
        case Paid() | Amended():
            return replace(state, ledger=state.ledger.book(event))
        case PhaseBegan():
            return _enter(state, event.round, event.phase)
        case PiratePlaced():
            if state.acting_order:
                raise LookupError("every pirate has been placed")
            return replace(state, ship_order=(*state.ship_order, state.seats[event.seat]))
        case TurnBegan():
            return replace(state, turn=event.turn, lines_seen=len(state.ledger.lines))
        case CaptainsNamed():
            return replace(state, captains=True, captain_cards=event.cards)
        case PaceChosen():
            return replace(state, pace=event.pace)
        case TableMatched():
            remark = note("table-matched", round=event.round, phase=event.phase)
            return replace(
                _enter(state, event.round, event.phase),
                ledger=state.ledger.remark(event.round, remark),
                captains=event.captains,
                captain_cards=event.captain_cards,
            )
        case Ended():
            return replace(state, winners=tuple(state.seats[seat] for seat in event.winners))
    raise TypeError(f"not an event of this game: {event!r}")


def _enter(state: State, round: int, phase: Phase) -> State:
    if round != state.round:
        # Pirates return to the Upper Deck in the order in which they acted.
        order = state.acting_order if round == state.round + 1 else ()
        state = replace(state, deck_order=order, ship_order=())
    seen = len(state.ledger.lines)
    return replace(state, round=round, phase=phase, turn=0, lines_seen=seen, winners=())
