"""The solo side of the ship: the figures that the rulebook leaves to the board."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.high_teas.serving import Temperature
from companion.high_teas.ships import PANTRY_SLOTS, Compartment, Space
from companion.language import _
from companion.values import Record

SCALLYWAGS = "ABC"
PIRATES = 2
TRACK_SPACES = 4
HOTTEST, COLDEST = 3, -4
MIN_SPACES = len(SCALLYWAGS) + PIRATES
MAX_SPACES = 12
GALLEY_DISHES, GALLEY_GEAR = range(1, 6), range(3)  # what one space may give
COMPARTMENTS: tuple[Compartment, ...] = ("hold", "galley", "quarters")

# Where A, B and C stand, counted from 0 at the left.
Places = tuple[int, int, int]


def apart(places: Places, size: int) -> bool:
    """Whether each scallywag has a place of its own in a row of this size."""
    return len(set(places) & set(range(size))) == len(SCALLYWAGS)


def possible_counts(counts: Mapping[Compartment, int], compartment: Compartment) -> range:
    """How many spaces a compartment may have, leaving one for each that is not yet counted."""
    others = sum(max(1, count) for other, count in counts.items() if other != compartment)
    return range(1, MAX_SPACES - others + 1)


class Board(Record):
    """`spaces` are in the order in which they act, and `temperatures` run from hot to cold.

    A Galley space has no `picks` on a board that was copied before yields were asked for.
    """

    spaces: Annotated[tuple[Space, ...], Field(min_length=MIN_SPACES, max_length=MAX_SPACES)]
    ship_starts: Places
    pantry_starts: Places
    temperatures: tuple[Temperature, Temperature, Temperature, Temperature]

    @property
    def knows_yields(self) -> bool:
        return all(space.picks for space in self.spaces if space.compartment == "galley")

    @model_validator(mode="after")
    def _check(self) -> Self:
        order = [COMPARTMENTS.index(space.compartment) for space in self.spaces]
        if order != sorted(order) or len(set(order)) < len(COMPARTMENTS):
            raise ValueError(_("the spaces must run through the Hold, the Galley and the Quarters"))
        if not (apart(self.ship_starts, len(order)) and apart(self.pantry_starts, PANTRY_SLOTS)):
            raise ValueError(_("each scallywag needs a space and a Pantry slot of its own"))
        return self


# Our own figures, never a real box's. The Galley is lean and the scallywags walk abreast, closing
# the Quarters for two rounds: with kinder figures the bot hardly ever loses.
PRACTICE_BOARD = Board(
    spaces=(
        *(Space("hold"), Space("hold"), Space("hold")),
        *(Space("galley", 1), Space("galley", 1), Space("galley", 1, gear=1)),
        *(Space("quarters"), Space("quarters")),
    ),
    ship_starts=(0, 1, 2),
    pantry_starts=(0, 2, 3),
    temperatures=(3, 1, -1, -4),
)
