"""What the camera has told us of the real table, and which cards on it have had their turn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.sightings import Mat, Roll, SeenCard

# A group of cards, such as those that were scored together, by the names that their game gave them.
CardNames = frozenset[str]

# In a group, this stands for cards that could not be read, or had yet to be laid.
UNSEEN = "?"

MAX_THROWS = 8


@dataclass(frozen=True)
class Throw:
    """A roll that no move has used yet, and how the mat stood when it stopped."""

    roll: Roll
    mat: Mat | None
    lying: frozenset[str]
    spent: frozenset[str]
    cards: tuple[SeenCard, ...] = ()  # as last seen
    waits: bool = False  # it has been undone or passed over, so it counts only if somebody says so

    def over(self, cards: CardNames) -> bool:
        """Whether these cards lay there, with their turn still to come."""
        return bool(cards) and cards <= self.lying - self.spent

    def repeated_by(self, other: Self) -> bool:
        """Whether nothing but the dice changed between the two."""
        return (self.lying, self.spent, self.waits) == (other.lying, other.spent, other.waits)


@dataclass(frozen=True)
class OnMat:
    mat: Mat | None = None
    lying: frozenset[str] = frozenset()
    cards: tuple[SeenCard, ...] = ()  # as last seen, even if the camera has since been lost
    scored: frozenset[CardNames] = frozenset()
    throws: tuple[Throw, ...] = ()  # oldest first
    faces: Mapping[str, Any] = field(default_factory=dict)  # the taught cards, by key

    @property
    def spent(self) -> frozenset[str]:
        return frozenset().union(*self.scored)

    def with_mat(self, mat: Mat, lying: frozenset[str]) -> Self:
        """Take in a settled picture, and forget the scored cards that have plainly left the mat.

        A missing marker may only be hidden, so a group stays while any of its cards shows, and
        while something unreadable might be one of them.
        """
        scored = frozenset(
            group | (lying - self.spent) if UNSEEN in group and group & lying else group
            for group in self.scored
            if group & lying or not _plain(mat)
        )
        return replace(self, mat=mat, lying=lying, cards=mat.cards, scored=scored)

    def with_roll(self, roll: Roll) -> Self:
        throw = Throw(roll, self.mat, self.lying, self.spent & self.lying, self.cards)
        return replace(self, throws=(*self.throws, throw)[-MAX_THROWS:])

    def throws_for(self, cards: CardNames) -> tuple[Throw, ...]:
        """The throws that a move with these cards settles.

        Play may run on while a question is open, and throws over later cards keep for later moves.
        """
        last = next((t for t in self.throws if t.over(cards) and not t.waits), None)
        if last is None:
            return self.throws
        end = self.throws.index(last) + 1
        while end < len(self.throws) and last.repeated_by(self.throws[end]):
            end += 1
        return self.throws[:end]

    def without(self, throws: Collection[Throw]) -> Self:
        return replace(self, throws=tuple(t for t in self.throws if t not in throws))

    def holding_throws(self) -> Self:
        return replace(self, throws=tuple(replace(t, waits=True) for t in self.throws))

    def spending(self, group: CardNames) -> Self:
        """Cards that have plainly left the mat already are not remembered."""
        kept = group & self.lying or (group and not _plain(self.mat))
        throws = tuple(replace(t, spent=t.spent | (group & t.lying)) for t in self.throws)
        return replace(self, scored=self.scored | {group} if kept else self.scored, throws=throws)

    def restoring(self, group: CardNames, throws: tuple[Throw, ...]) -> Self:
        """Put back what a move took, in place of whatever an earlier undo put back."""
        since = (replace(t, spent=t.spent - group) for t in self.throws if not t.waits)
        scored = frozenset(kept for kept in self.scored if not kept & group - {UNSEEN})
        return replace(self, scored=scored, throws=(*throws, *since))


def _plain(mat: Mat | None) -> bool:
    return mat is not None and mat.found and not mat.doubts and all(c.sure for c in mat.cards)
