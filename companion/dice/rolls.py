"""One roll in the log, and the ways that a person can put it right."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import dist
from typing import Literal, Self

from companion.sightings import Die, Roll

FACES = range(1, 7)
UNREAD = 0  # the face of something like a die, until a person says what it shows
MOST_DICE = 40  # to enter or expect; whatever the camera sees is logged
MOST_LOGGED_DICE = 400  # more than the reader reports
_UNMOVED = 0.15  # of a die's width

Status = Literal[
    "sure",  # as the camera read it
    "unsure",  # in no statistic until a person has looked
    "confirmed",
    "corrected",
    "entered",  # by touch
]


@dataclass(frozen=True, slots=True)
class LoggedDie:
    """A `kept` die lay still while others were thrown, so its face is no fresh chance."""

    face: int
    kept: bool = False
    color: str = ""  # one of DIE_COLORS, if the camera saw it
    # How and where the camera saw it, which is not stored.
    seen: Die | None = field(default=None, compare=False)


def dice_of(roll: Roll) -> tuple[Die, ...]:
    """The dice of a sighting, and then whatever is unread as dice with the face `UNREAD`."""
    return (*roll.dice, *(Die(UNREAD, unread.box, 0.0) for unread in roll.unread))


@dataclass(frozen=True, slots=True)
class LoggedRoll:
    key: str
    series: int
    time: datetime  # for display only, as a Pi's clock may jump
    dice: tuple[LoggedDie, ...]
    status: Status
    read: tuple[int, ...] = ()  # the camera's faces, before any correction
    expected: int | None = None  # how many dice there should have been
    removed: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces that are known."""
        return tuple(die.face for die in self.dice if die.face != UNREAD)

    @property
    def unread(self) -> tuple[int, ...]:
        """The places of the dice whose faces are not known. Such a roll is always unsure."""
        return tuple(at for at, die in enumerate(self.dice) if die.face == UNREAD)

    @property
    def kept_count(self) -> int:
        return sum(die.kept for die in self.dice)

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def miscounted(self) -> bool:
        return self.expected not in (None, len(self.dice))

    def as_seen(
        self, roll: Roll, thrown: Collection[Die], before: "LoggedRoll | None" = None
    ) -> Self:
        """Take the camera's dice, of which those not `thrown` were kept.

        An unread die is never among the thrown. It was kept if it lies where one lay `before`.
        """
        lay = [die.seen.box for die in before.dice if die.seen] if before else []

        def kept(die: Die) -> bool:
            if die.face != UNREAD:
                return die not in thrown
            return any(dist(die.box[:2], box[:2]) < _UNMOVED * box[2] for box in lay)

        dice = tuple(LoggedDie(die.face, kept(die), die.color, die) for die in dice_of(roll))
        read = tuple(die.face for die in dice if die.face != UNREAD)
        sure = roll.sure and len(read) == len(dice) and self.expected in (None, len(dice))
        return replace(self, dice=dice, read=read, status="sure" if sure else "unsure")

    def as_lying(self, lying: Sequence[Die]) -> Self:
        """Take dice that were not seen being thrown. Nothing vouches for them but a person."""
        dice = tuple(LoggedDie(die.face, False, die.color, die) for die in lying)
        roll = replace(self, dice=dice, status="unsure")
        return replace(roll, read=roll.faces)

    def as_entered(self, faces: Sequence[int]) -> Self:
        return replace(self, dice=tuple(map(LoggedDie, faces)), status="entered")

    def confirmed(self) -> Self:
        return replace(self, status="confirmed" if self.faces == self.read else "corrected")

    def taken_back(self) -> Self:
        return replace(self, removed=True)

    def with_face(self, at: int, face: int) -> Self:
        """Correct a die or, at the place after the last, add one."""
        die = replace(self.dice[at], face=face) if at < len(self.dice) else LoggedDie(face)
        return self._with(at, die)

    def with_kept(self, at: int, kept: bool) -> Self:
        return self._with(at, replace(self.dice[at], kept=kept))

    def without(self, at: int) -> Self:
        return self._with(at) if len(self.dice) > 1 else self.taken_back()

    def _with(self, at: int, *dice: LoggedDie) -> Self:
        """A correction settles an unsure roll, unless a die is unread or their number is wrong."""
        changed = replace(self, dice=(*self.dice[:at], *dice, *self.dice[at + 1 :]))
        waits = self.status == "unsure" and (changed.miscounted or changed.unread)
        return changed if waits or self.status == "entered" else changed.confirmed()
