"""Whether several readings of a film show the same dice, each of them lying still."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.sightings import Die, Roll, Unread
from vision.dice.arrival import spot_of
from vision.dice.faces import apart
from vision.dice.frame_diff import Shot, likeness
from vision.dice.net_io import Spot
from vision.dice.reader import SURE
from vision.dice.throws import NO_FACE, Sighted

AGREEING_READINGS = 3
MAX_READINGS = 5
AT_REST = 0.08  # of a die's size, between two readings
UNTURNED = 0.88  # the correlation of a lying die with itself a moment before


@dataclass(frozen=True)
class FrameReading:
    roll: Roll
    seen: Shot

    @property
    def things(self) -> tuple[Die, ...]:
        """The dice, and then whatever is unread as dice with no face."""
        return (*self.roll.dice, *(Die(NO_FACE, unread.box, 0.0) for unread in self.roll.unread))

    def shows(self, die: Die, now: Shot) -> bool:
        """Whether this reading has a die of `now` at the same place, with the same face."""
        spot, mine = spot_of(die), (Sighted(d, self.seen).at(now) for d in self.roll.dice)
        return any(d.face == die.face and apart(spot_of(d), spot) < AT_REST for d in mine)

    def unsure(self, unread: Sequence[Spot] = ()) -> "FrameReading":
        """The same dice, in doubt, perhaps with more that is unread."""
        boxes = (
            (max(0, round(x - size / 2)), max(0, round(y - size / 2)), round(size), round(size))
            for x, y, size in unread
        )
        roll = Roll(self.roll.dice, False, (*self.roll.unread, *map(Unread, boxes)))
        return FrameReading(roll, self.seen)


def agreed(readings: Sequence[FrameReading], least: int = AGREEING_READINGS) -> FrameReading | None:
    """The last reading if those before bear it out. It is sure if most of them are."""
    *earlier, last = list(readings)[-least:]
    dice, now = last.roll.dice, last.seen
    if len(earlier) + 1 < least or not all(
        len(other.roll.dice) == len(dice) and all(other.shows(die, now) for die in dice)
        for other in earlier
    ):
        return None
    if not all(_unturned(other, last) for other in earlier):
        return None
    sure = [reading for reading in (*earlier, last) if reading.roll.sure]
    if len(sure) > least / 2 and not last.roll.unread:
        return FrameReading(Roll(dice, True), now)
    return last.unsure()


def fullest(readings: Sequence[FrameReading], part: FrameReading) -> FrameReading | None:
    """An earlier reading with more dice than `part`, from before a hand came to gather them.

    A quick hand may leave no time for all the dice to agree at once, so each is borne out by
    itself: another reading has it at the same place with the same face.
    """
    for reading in sorted(readings, key=lambda r: (-len(r.roll.dice), not r.roll.sure)):
        dice, others = reading.roll.dice, [other for other in readings if other is not reading]
        if (
            len(dice) > len(part.roll.dice)
            and all(reading.shows(die, part.seen) for die in part.roll.dice)
            and all(any(other.shows(die, reading.seen) for other in others) for die in dice)
            and all(die.confidence >= SURE or part.shows(die, reading.seen) for die in dice)
        ):
            return reading
    return None


def commonest(readings: Sequence[FrameReading]) -> FrameReading | None:
    """For dice that lie still but are read now one way and now another: the usual way, unsure."""
    if len(readings) < MAX_READINGS or not _unturned(readings[-AGREEING_READINGS], readings[-1]):
        return None
    latest = list(readings)[: -MAX_READINGS - 1 : -1]
    faces, _ = Counter(reading.roll.faces for reading in latest).most_common(1)[0]
    return next(reading for reading in latest if reading.roll.faces == faces).unsure()


def _unturned(earlier: FrameReading, last: FrameReading) -> bool:
    then = earlier.seen.seen_from(last.seen)
    return all(likeness(last.seen, then, spot_of(die)) > UNTURNED for die in last.roll.dice)
