"""What a table can ask of a duel. Next passes the turn."""

from dataclasses import dataclass

from companion.duel.state import Dice, Pair, Ships
from companion.game import Intent


@dataclass(frozen=True)
class RollForFirst(Intent):
    dice: Dice


@dataclass(frozen=True)
class GoFirst(Intent):
    """The table has settled who begins."""

    seat: int


@dataclass(frozen=True)
class NamePair(Intent):
    """Say what the next roll is for, or with None take that back."""

    pair: Pair | None


@dataclass(frozen=True)
class Play(Intent):
    pair: Pair
    dice: Dice
    raise_from: int | None = None  # the ship beside which the Locker's pirate lies
    by_tap: bool = False  # the pair is named in this same move, and the camera has not seen it
    in_sight: bool = False  # the pair was named by a tap, and the camera sees its cards too


@dataclass(frozen=True)
class EndEarly(Intent):
    pass


@dataclass(frozen=True)
class MatchTable(Intent):
    ships: Ships
    mover: int
    any_count: bool = False  # the table insists, though pirates have come or gone
