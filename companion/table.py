"""What the camera has told us of the real table, and which cards on it have had their turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.sightings import Mat, Roll

# Cards that were scored together, by the names that their game gave them.
Lot = frozenset[str]

MAX_THROWS = 8


@dataclass(frozen=True)
class Throw:
    """A roll that no move has used yet, and what lay on the mat when it stopped."""

    roll: Roll
    lying: frozenset[str]


@dataclass(frozen=True)
class Table:
    mat: Mat | None = None
    lying: frozenset[str] = frozenset()
    lots: frozenset[Lot] = frozenset()
    throws: tuple[Throw, ...] = ()  # oldest first
    faces: Mapping[int, Any] = field(default_factory=dict)  # the stickered cards, by marker id

    @property
    def spent(self) -> frozenset[str]:
        return frozenset().union(*self.lots)

    def with_mat(self, mat: Mat, lying: frozenset[str]) -> Self:
        """Take in a settled picture, and forget the lots that have plainly left the mat.

        A missing marker may only be hidden, so a lot stays while any of its cards shows, and
        while something unreadable might be one of them.
        """
        plain = mat.found and not mat.doubts
        lots = frozenset(lot for lot in self.lots if lot & lying or not plain)
        return replace(self, mat=mat, lying=lying, lots=lots)

    def with_roll(self, roll: Roll) -> Self:
        return replace(self, throws=(*self.throws, Throw(roll, self.lying))[-MAX_THROWS:])
