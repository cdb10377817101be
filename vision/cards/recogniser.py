"""What every way of knowing cards offers to the mat reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from companion.sightings import Doubt
from vision.cards.outlines import Outline
from vision.plane.surface import Surface


@dataclass(frozen=True)
class Recognised:
    """The cards that one recogniser found, and whatever it saw that it could not place."""

    cards: Sequence[Outline] = ()
    doubts: Sequence[Doubt] = ()


class Recogniser(Protocol):
    """Recognisers run in turn. The reader then sorts all their cards into fans."""

    def recognise(self, surface: Surface, known: Sequence[Outline]) -> Recognised:
        """The cards on a surface other than those that are `known` already."""
