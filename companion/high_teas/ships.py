"""The practice set's ship boards and bonus tiles: our own figures, never a real box's."""

from dataclasses import dataclass
from typing import Literal, get_args

Compartment = Literal["hold", "galley", "quarters"]
Gear = Literal["cannon", "monkey", "parrot"]
BonusTile = Literal["dish", "tea", "cannon", "monkey", "parrot", "blank", "serve-twice"]

GEAR: tuple[Gear, ...] = get_args(Gear)
GEAR_STOCK = 12  # of each kind
ROUNDS = 9
PANTRY_SLOTS = 5
TEA_TIN_SLOTS = 3


@dataclass(frozen=True)
class Space:
    """An action space.

    `picks` counts teas or gear in the Hold and dishes in the Galley, where `gear` comes on top.
    In the Quarters, `reward` is the card drawn after serving.
    """

    compartment: Compartment
    picks: int = 0
    gear: int = 0
    reward: Literal["tea", "dish"] | None = None


_QUARTERS = (Space("quarters", reward="tea"), Space("quarters", reward="dish"))
_HOLD = (Space("hold", 2), Space("hold", 3))
_GALLEY = (Space("galley", 2, gear=1), Space("galley", 3), Space("galley", 3, gear=1))

# By number of players, in the order in which the spaces act.
PRACTICE_SHIPS: dict[int, tuple[Space, ...]] = {
    2: (Space("hold", 1), Space("hold", 2), Space("galley", 2), *_GALLEY[:2], *_QUARTERS),
    3: (*_HOLD, *_GALLEY[:2], *_QUARTERS),
    4: (*_HOLD, *_GALLEY, *_QUARTERS),
}

PRACTICE_SERVE_TWICE_ROUND = 6
PRACTICE_BONUS_TILES: tuple[BonusTile, ...] = (
    *("dish", "dish", "dish", "tea", "tea", "cannon", "monkey", "parrot", "blank"),
    *("serve-twice", "serve-twice"),
)
