"""Watches a camera's frames and reports each roll once, as the dice stop."""

import weakref
from collections import Counter, deque
from dataclasses import replace

from companion.sightings import Die, Roll
from companion.taught_faces import TaughtFaces
from vision.dice import nets
from vision.dice.arrival import spot_of
from vision.dice.faces import apart
from vision.dice.net_io import Spot
from vision.dice.reader import SURE, read
from vision.dice.snapshots import Snapshot, all_changed, hands, only_hands_move
from vision.dice.table import Table
from vision.motion import MotionGate
from vision.pixels import Pixels, as_bgr, rectangle

Box = tuple[int, int, int, int]  # x, y, width and height in pixels

SETTLE_S = 0.1
AGREEING_FRAMES = 3
MAX_READINGS = 5  # if these do not agree, the commonest is reported as unsure
READING_GAP_S = 0.06
BUSY_READING_GAP_S = 0.18  # while a hand moves about
PATIENCE_S = 1.5  # how long a hand that may be hiding a die holds a roll back
PAST_FRAMES = 36
PAST_GAP_S = 0.045
AT_REST = 0.08  # of a die's size, between two readings
TRAY_MARGIN = 0.12  # of the tray's size: a die against its wall has to be seen whole
DARK = 20  # no pixel brighter than this: the lights are off or the camera is still starting
TORN_S, WARM_UP_S = 0.25, 4.0  # from the first frame
USUAL_DIE_SHARE = 1 / 22  # of the frame's longer side, until a die has been seen


class RollWatcher:
    """Feed it every frame, from one thread. A roll holds all the dice in sight, or in the tray.

    When one die is thrown again or after the others, that is a new roll of them all, and `thrown`
    holds the one. A roll of any other number of dice than `expect` is never sure. `lying` has
    the dice as last seen at rest, thrown or not. `tray` and `expect` may be changed at any time.
    """

    def __init__(
        self, tray: Box | None = None, expect: int | None = None, taught: TaughtFaces | None = None
    ) -> None:
        self.taught = taught
        self.tray = tray
        self.expect = expect
        self.lying: tuple[Die, ...] = ()
        self.thrown: tuple[Die, ...] = ()
        self._gate = MotionGate()
        self._view: object = None
        self._table: Table | None = None
        self._past: deque[Snapshot] = deque(maxlen=PAST_FRAMES)
        self._readings: deque[Roll] = deque(maxlen=MAX_READINGS)
        self._read_at_s = self._started_s = 0.0
        self._steady = False  # whether two frames in a row have been alike
        self._held_since_s: float | None = None
        self._resting = False
        self._last_count = 0
        self._die_px: float | None = None
        weakref.finalize(self, nets.release)

    def feed(self, frame: Pixels, time_s: float) -> Roll | None:
        """The roll, on the one frame that settles it. Dice in the very first frame are no roll."""
        frame = as_bgr(frame)
        if (frame.shape, self.tray) != self._view or time_s < self._read_at_s:
            self._view, self._table = (frame.shape, self.tray), None
        self._gate.watch(rectangle(0, 0, *self.tray[2:]) + self.tray[:2] if self.tray else None)
        moved = self._gate.feed(frame, time_s)
        self._steady |= not moved
        if self._table and self._resting and not moved:
            return None
        if frame[::8, ::8].max() < DARK:
            return None
        now = Snapshot.of(frame, time_s)
        if self._table is None:
            self._started_s, self._steady = time_s, False
        elif self._is_warming_up(self._table, now):
            self._table = None
        if self._table is None:
            plain = tuple(die for die in self._read(frame, now).dice if die.confidence >= SURE)
            self._table = Table(now)
            self._rest(self._table, plain, now, thrown=False)
            return None
        before = self._past[-1] if self._past else self._table.last_rest
        if moved:
            self._resting = False
            if not self._past or time_s - self._past[-1].time_s >= PAST_GAP_S:
                self._past.append(now)
        still = self._gate.still_for_s >= SETTLE_S
        hurry = still or self._news()
        if time_s - self._read_at_s < (READING_GAP_S if hurry else BUSY_READING_GAP_S):
            return None
        # Dice that move alone are waited for. A hand may never keep still, so read past it.
        rest = self._table.last_rest
        if not still and not only_hands_move(rest, before, now, self._size_px(now)):
            self._readings.clear()
            return None
        self._readings.append(self._read(frame, now))
        roll = self._agreed()
        return self._judge(self._table, roll, now, still) if roll else None

    def _is_warming_up(self, table: Table, now: Snapshot) -> bool:
        """A camera's first pictures may be blank, torn or glaring, and hide dice that lie there."""
        age_s = now.time_s - self._started_s
        if not self._steady and age_s < TORN_S:
            return True
        return age_s < WARM_UP_S and all_changed(table.last_rest, now, self._size_px(now))

    def _read(self, frame: Pixels, now: Snapshot) -> Roll:
        self._read_at_s = now.time_s
        x, y, width, height = self.tray or (0, 0, frame.shape[1], frame.shape[0])
        margin = round(TRAY_MARGIN * min(width, height))
        left, top = max(0, x - margin), max(0, y - margin)
        part = frame[top : max(0, y + height + margin), left : max(0, x + width + margin)]
        if not part.size:
            return Roll((), sure=False)

        def is_scenery(spot: Spot) -> bool:
            in_frame = Spot(spot.x + left, spot.y + top, spot.size)
            return self._table is not None and self._table.is_scenery(in_frame, now)

        roll = read(part, taught=self.taught, search_closer=False, ignore=is_scenery).roll
        placed = [replace(d, box=(d.box[0] + left, d.box[1] + top, *d.box[2:])) for d in roll.dice]
        inside = [
            die
            for die in placed
            if x <= spot_of(die).x <= x + width and y <= spot_of(die).y <= y + height
        ]
        return Roll(tuple(inside), roll.sure and bool(inside))

    def _news(self) -> bool:
        """Whether the last reading showed dice that were not there before."""
        last = self._readings[-1].dice if self._readings else ()
        return not all(_among(die, self.lying) for die in last)

    def _size_px(self, now: Snapshot) -> float:
        return self._die_px or USUAL_DIE_SHARE * max(now.grey.shape) / now.zoom

    def _agreed(self) -> Roll | None:
        latest = list(self._readings)[-AGREEING_FRAMES:]
        if len(latest) == AGREEING_FRAMES and all(_alike(latest[-1], roll) for roll in latest):
            return Roll(latest[-1].dice, sum(roll.sure for roll in latest) > AGREEING_FRAMES / 2)
        long_still = self._gate.still_for_s >= SETTLE_S + MAX_READINGS * READING_GAP_S
        if long_still and len(self._readings) == MAX_READINGS:
            rolls = {roll.faces: roll for roll in self._readings}
            commonest, _ = Counter(r.faces for r in reversed(self._readings)).most_common(1)[0]
            return Roll(rolls[commonest].dice, sure=False)
        return None

    def _judge(self, table: Table, roll: Roll, now: Snapshot, still: bool) -> Roll | None:
        change = table.change(roll.dice, now, self._past)
        if not change.thrown:
            self._held_since_s = None
            if still:
                self._rest(table, roll.dice, now, thrown=False)
            return None
        whole = roll.sure and len(roll.dice) >= (self.expect or self._last_count)
        if not whole and hands(table.last_rest, now, self._size_px(now)).any():
            if self._held_since_s is None:
                self._held_since_s = now.time_s
            if now.time_s - self._held_since_s < PATIENCE_S:
                return None
        self._rest(table, roll.dice, now, thrown=True)
        self._resting = still
        self.thrown, self._last_count = change.thrown, len(roll.dice)
        return Roll(roll.dice, roll.sure and change.plain and self.expect in (None, len(roll.dice)))

    def _rest(self, table: Table, dice: tuple[Die, ...], now: Snapshot, *, thrown: bool) -> None:
        table.rest(dice, now, thrown=thrown)
        self.lying, self._resting, self._held_since_s = dice, True, None
        self._past.clear()
        self._readings.clear()
        if dice:
            self._die_px = max(spot_of(die).size for die in dice)


def _alike(a: Roll, b: Roll) -> bool:
    return len(a.dice) == len(b.dice) and all(_among(die, b.dice) for die in a.dice)


def _among(die: Die, dice: tuple[Die, ...]) -> bool:
    return any(die.face == d.face and apart(spot_of(die), spot_of(d)) < AT_REST for d in dice)
