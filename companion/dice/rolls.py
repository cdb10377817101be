"""One roll in the log, and the ways that a person can put it right."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Self

from companion.sightings import Die, Roll

FACES = range(1, 7)
MOST_DICE = 10  # to enter or expect; whatever the camera sees is logged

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
    seen: Die | None = None  # where it is in the picture, which is not stored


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
        return tuple(die.face for die in self.dice)

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def miscounted(self) -> bool:
        return self.expected not in (None, len(self.dice))

    def as_seen(self, roll: Roll, thrown: Collection[Die]) -> Self:
        """With the camera's dice, of which those not `thrown` were kept."""
        dice = tuple(LoggedDie(die.face, die not in thrown, die) for die in roll.dice)
        sure = roll.sure and self.expected in (None, len(dice))
        read = tuple(die.face for die in dice)
        return replace(self, dice=dice, read=read, status="sure" if sure else "unsure")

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
        """A correction settles an unsure roll, unless it still has the wrong number of dice."""
        changed = replace(self, dice=(*self.dice[:at], *dice, *self.dice[at + 1 :]))
        waits = self.status == "unsure" and changed.miscounted
        return changed if waits or self.status == "entered" else changed.confirmed()
