"""What a solo player can ask for, beside Next, Adjust and Amend."""

from dataclasses import dataclass

from companion.game import Intent
from companion.high_teas.cards import Tea
from companion.high_teas.serving import Bounty, Payout, Serve
from companion.high_teas.ships import Gear
from companion.high_teas.solo.state import Challenge, HoldChoice, Layout


@dataclass(frozen=True)
class MarkTeaRound(Intent):
    """A round has a Take a Tea tile. Marking it again takes that back."""

    round: int


@dataclass(frozen=True)
class Begin(Intent):
    """Start round 1 with these Take a Tea rounds, once the player says that they are all."""

    tea_rounds: tuple[int, ...] = ()
    complete: bool = False


@dataclass(frozen=True)
class PlacePirate(Intent):
    space: int


@dataclass(frozen=True)
class LiftPirate(Intent):
    space: int


@dataclass(frozen=True)
class UseHold(Intent):
    space: int
    choice: HoldChoice
    cup: int | None = None  # the one to reheat; None leaves it to the game to ask


@dataclass(frozen=True)
class NameTea(Intent):
    cup: int
    tea: Tea | None
    guessed: bool = False


@dataclass(frozen=True)
class ScoreServe(Intent):
    """Pay a serve, given as cards or as printed figures.

    The other fields hold the answers to the game's questions, so that nothing is entered twice.
    """

    meal: Serve | Payout
    cup: int | None = None
    off_track: int | None = None  # the track space of a tea that the app does not have
    pays_as: Bounty | None = None
    over_limit: bool = False


@dataclass(frozen=True)
class AmendTea(Intent):
    """The serve in this ledger line was of another tea."""

    line: int
    cup: int


@dataclass(frozen=True)
class TickGear(Intent):
    """A kind of gear has been spent. Ticking it again takes that back."""

    gear: Gear


@dataclass(frozen=True)
class ChooseChallenge(Intent):
    challenge: Challenge


@dataclass(frozen=True)
class EndRound(Intent):
    """End the round although a pirate has not been deployed."""


@dataclass(frozen=True)
class Finish(Intent):
    gear_used: tuple[Gear, ...] | None


@dataclass(frozen=True)
class MatchTable(Intent):
    layout: Layout


@dataclass(frozen=True)
class Both(Intent):
    """Two moves as one step: what the table had forgotten, then what it asked for."""

    first: Intent
    then: Intent
