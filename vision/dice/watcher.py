"""Watches a camera's frames and reports each roll once, as the dice stop."""

import weakref
from collections import deque
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.sightings import Die, Roll, Unread
from companion.taught_faces import TaughtFaces
from vision.dice import nets
from vision.dice.agreement import MAX_READINGS, FrameReading, agreed, commonest, fullest
from vision.dice.arrival import spot_of
from vision.dice.frame_diff import Shot, all_changed, hands, under_a_hand
from vision.dice.net_io import Spot
from vision.dice.reader import SURE, read
from vision.dice.steadying import Steadier
from vision.dice.stirring import SPIN_S, Box, Stir, Stirring
from vision.dice.strangers import overlooked, strangers
from vision.dice.throws import NO_FACE, LastRest, ThrowVerdict
from vision.motion import MotionGate
from vision.pixels import Pixels, as_bgr, rectangle

__all__ = ["TRAY_MARGIN", "Box", "RollWatcher"]

READING_GAP_S = 0.06
BUSY_READING_GAP_S = 0.18  # while a hand moves about, or a die spins
IDLE_READING_GAP_S = 3.0  # while only the camera or the scenery moves
QUIET_S = 0.1  # since anything that may be a die last moved
PATIENCE_S = 1.5  # how long a hand that may be hiding a die holds a roll back
RESTLESS_S = 10.0
KEPT_READINGS = 24
PAST_FRAMES = 48
PAST_GAP_S = 0.045
SLOW_PAST_GAP_S = 0.4  # while nothing travels
TRAY_MARGIN = 0.12  # of the tray's size: a die against its wall has to be seen whole
DARK, BURNT = 20, 240  # with no pixel between these, the picture shows nothing
TORN_S, WARM_UP_S = 0.25, 4.0  # from the first frame
USUAL_DIE_SHARE = 1 / 22  # of the frame's longer side, until a die has been seen

_Boxed = TypeVar("_Boxed", Die, Unread)


@dataclass(frozen=True)
class _Throw:
    reading: FrameReading
    verdict: ThrowVerdict


class _Scene:
    """All that is known of one view of the table."""

    def __init__(self, plain: tuple[Die, ...], now: Shot, started_s: float) -> None:
        self.started_s = started_s
        self.rest = LastRest(plain, now)
        self.stirring = Stirring(now)
        self.past: deque[Shot] = deque(maxlen=PAST_FRAMES)
        self.readings: deque[FrameReading] = deque(maxlen=KEPT_READINGS)
        self.woke_s: float | None = None  # None while the table is at rest
        self.calm_since_s = self.loose_s = now.time_s
        self.held: _Throw | None = None
        self.held_since_s = 0.0
        self.spin_since_s: float | None = None

    def before(self, now: Shot) -> list[Shot]:
        return [shot for shot in self.past if shot.time_s < now.time_s]


class RollWatcher:
    """Feed it every frame, from one thread. A roll holds all the dice in sight, or in the tray.

    When one die is thrown again or after the others, that is a new roll of them all, and `thrown`
    holds the one. A roll of any other number of dice than `expect` is never sure. `lying` has
    the dice as last seen at rest, thrown or not. `restless` is true while the picture has not come
    to rest for `RESTLESS_S`. `tray`, `expect` and `taught` may be changed at any time.
    """

    def __init__(
        self, tray: Box | None = None, expect: int | None = None, taught: TaughtFaces | None = None
    ) -> None:
        self.taught = taught
        self.tray = tray
        self.expect = expect
        self.lying: tuple[Die, ...] = ()
        self.unread: tuple[Unread, ...] = ()  # beside the dice that are `lying`
        self.thrown: tuple[Die, ...] = ()
        self.restless = False
        self._gate = MotionGate()
        self._steadier = Steadier()
        self._view: object = None
        self._scene: _Scene | None = None
        self._read_at_s = 0.0
        self._steady = False  # whether two frames in a row have been alike
        self._last_count = 0
        self._die_px: float | None = None
        weakref.finalize(self, nets.release)

    @property
    def disturbed(self) -> bool:
        """Whether the table has changed since `lying` was seen. A sway or a blink is no change."""
        return self._scene is None or self._scene.woke_s is not None

    def feed(self, frame: Pixels, time_s: float) -> Roll | None:
        """The roll, on the one frame that settles it. Dice in the very first frame are no roll."""
        frame = as_bgr(frame)
        if (frame.shape, self.tray) != self._view or time_s < self._read_at_s:
            self._view, self._scene = (frame.shape, self.tray), None
            self._steadier, self._steady, self.restless = Steadier(), False, False
        self._gate.watch(rectangle(0, 0, *self.tray[2:]) + self.tray[:2] if self.tray else None)
        moved, scene = self._gate.feed(frame, time_s), self._scene
        self._steady |= scene is not None and not moved
        if scene and scene.woke_s is None and not moved:
            return None
        if (sample := frame[::8, ::8]).max() < DARK or sample.min() > BURNT:
            return None
        now = Shot.of(frame, time_s, self._steadier)
        # A camera's first pictures may be torn, and hide dice that lie there.
        if scene is None or (not self._steady and time_s - scene.started_s < TORN_S):
            self._scene = None
            first = self._read(frame, now).roll
            self.lying = tuple(die for die in first.dice if die.confidence >= SURE)
            self.unread = first.unread
            self._scene = _Scene(self.lying, now, scene.started_s if scene else time_s)
            return None
        return self._watch(scene, frame, now)

    def finish(self) -> Roll | None:
        """The roll that was still being held back or checked when the film ended."""
        scene = self._scene
        if scene is None:
            return None
        throw = scene.held
        if throw is None and scene.readings and (reading := agreed(scene.readings, 2)):
            throw = _Throw(reading.unsure(), self._verdict(scene, reading))
        return self._report(scene, throw) if throw and throw.verdict.thrown else None

    def _watch(self, scene: _Scene, frame: Pixels, now: Shot) -> Roll | None:
        rest = scene.rest.shot.seen_from(now)
        stir = scene.stirring.look(rest, now, self._size_px(now), self.tray)
        unread_s = now.time_s - self._read_at_s
        if scene.woke_s is None:
            due = unread_s > IDLE_READING_GAP_S
            if not (stir.changed or due or scene.rest.has_turned(now)):
                return None
            scene.woke_s = now.time_s
        self.restless = now.time_s - scene.woke_s > RESTLESS_S
        gap_s = PAST_GAP_S if stir.travelling else SLOW_PAST_GAP_S
        if not scene.past or now.time_s - scene.past[-1].time_s >= gap_s:
            scene.past.append(now)
        if not stir.calm:
            scene.calm_since_s = now.time_s
        if stir.loose:
            scene.loose_s = scene.held_since_s = now.time_s
        hurry = (stir.calm or self._news(scene)) and scene.spin_since_s is None
        if unread_s < (READING_GAP_S if hurry else BUSY_READING_GAP_S):
            return None
        scene.readings.append(self._read(frame, now))
        if now.time_s - scene.loose_s < QUIET_S:  # a die may still be rolling
            return None
        reading = agreed(scene.readings)
        if reading is None and now.time_s - scene.calm_since_s >= MAX_READINGS * READING_GAP_S:
            reading = commonest(scene.readings)
        return self._judge(scene, reading, stir) if reading else None

    def _judge(self, scene: _Scene, reading: FrameReading, stir: Stir) -> Roll | None:
        now, roll = reading.seen, reading.roll
        rest, size_px = scene.rest.shot.seen_from(now), self._size_px(now)
        spins, unread = self._overlooked(scene, reading, rest)
        if not spins:
            scene.spin_since_s = None
        elif scene.spin_since_s is None:
            scene.spin_since_s = now.time_s
        if stir.endless or spins or unread:
            reading = reading.unsure(unread)
        spinning = scene.spin_since_s is not None and now.time_s - scene.spin_since_s < SPIN_S
        throw, held = _Throw(reading, self._verdict(scene, reading)), scene.held
        waited = held is not None and now.time_s - scene.held_since_s >= PATIENCE_S
        if not spinning and (gathered := self._gathered(scene, reading)):
            throw, reading = gathered, gathered.reading
        if not throw.verdict.thrown:
            scene.held = None
            if stir.calm and not spinning:
                scene.rest.note_rest(reading.things, now)
                self._settle(scene, roll)
            return None
        whole = reading.roll.sure and len(roll.dice) >= (self.expect or self._last_count)
        hidden = stir.by_a_hand or (not whole and hands(rest, now, size_px).any())
        if spinning or (hidden and not waited):
            scene.held, scene.held_since_s = throw, scene.held_since_s if held else now.time_s
            return None
        return self._report(scene, throw)

    def _overlooked(
        self, scene: _Scene, reading: FrameReading, rest: Shot
    ) -> tuple[bool, list[Spot]]:
        now, spun = reading.seen, scene.spin_since_s is not None
        plain = [d for d in reading.roll.dice if d.confidence >= SURE or (d.face == 1 and not spun)]
        vacated = [now.place(spot_of(die), scene.rest.shot) for die in self.lying]
        spots = strangers(rest, now, self._size_px(now), [spot_of(die) for die in plain], vacated)
        spots = [spot for spot in spots if self._in_tray(spot.x, spot.y)]
        past = [shot.seen_from(now) for shot in scene.before(now)] if spots else []
        return overlooked(reading.things, spots, now, [rest, *past], spun=spun)

    def _gathered(self, scene: _Scene, left: FrameReading) -> _Throw | None:
        """A throw of more dice than are `left` in sight, which has yet to be reported."""
        fuller = fullest(scene.readings, left)
        if fuller is None or not (verdict := self._verdict(scene, fuller)).thrown:
            return None
        then, now = fuller.seen, left.seen
        gone = [spot_of(die) for die in fuller.roll.dice if not left.shows(die, then)]
        since = [s.seen_from(then) for s in (*scene.past, now) if s.time_s > then.time_s]
        taken = all(any(under_a_hand(then, later, spot) for later in since) for spot in gone)
        return _Throw(fuller if taken else fuller.unsure(), verdict)

    def _verdict(self, scene: _Scene, reading: FrameReading) -> ThrowVerdict:
        now, rest = reading.seen, scene.rest.shot.seen_from(reading.seen)
        warming_up = now.time_s - scene.started_s < WARM_UP_S + PATIENCE_S
        warming_up &= (scene.woke_s or 0) - scene.started_s < WARM_UP_S
        blind = warming_up and all_changed(rest, now, self._size_px(now))
        return scene.rest.judge(reading.things, now, scene.before(now), blind=blind)

    def _report(self, scene: _Scene, throw: _Throw) -> Roll:
        roll, now = throw.reading.roll, throw.reading.seen
        sure = roll.sure and throw.verdict.plain and self.expect in (None, len(roll.dice))
        scene.rest.note_roll(throw.reading.things, now, sure=sure)
        self._settle(scene, roll)
        scene.woke_s = now.time_s  # a hand may still be there, so the table is looked at again
        self.thrown = tuple(die for die in throw.verdict.thrown if die.face != NO_FACE)
        self._last_count = len(roll.dice)
        return replace(roll, sure=sure)

    def _settle(self, scene: _Scene, roll: Roll) -> None:
        self.lying, self.unread, self.restless = roll.dice, roll.unread, False
        scene.woke_s = scene.held = scene.spin_since_s = None
        scene.past.clear()
        scene.readings.clear()

    def _read(self, frame: Pixels, now: Shot) -> FrameReading:
        self._read_at_s = now.time_s
        x, y, width, height = self.tray or (0, 0, frame.shape[1], frame.shape[0])
        margin = round(TRAY_MARGIN * min(width, height))
        left, top = max(0, x - margin), max(0, y - margin)
        part = frame[top : max(0, y + height + margin), left : max(0, x + width + margin)]
        if not part.size:
            return FrameReading(Roll((), sure=False), now)
        last = self._scene.rest if self._scene else None
        rest = last.shot.seen_from(now) if last else now

        def is_scenery(spot: Spot) -> bool:
            in_frame = Spot(spot.x + left, spot.y + top, spot.size)
            return last is not None and last.is_scenery(in_frame, now, rest)

        def inside(things: tuple[_Boxed, ...]) -> tuple[_Boxed, ...]:
            placed = []
            for thing in things:
                box = (thing.box[0] + left, thing.box[1] + top, thing.box[2], thing.box[3])
                if self._in_tray(box[0] + box[2] / 2, box[1] + box[3] / 2):
                    placed.append(replace(thing, box=box))
            return tuple(placed)

        roll = read(part, taught=self.taught, search_closer=False, ignore=is_scenery).roll
        dice = inside(roll.dice)
        if sizes := [spot_of(die).size for die in dice if die.confidence >= SURE]:
            self._die_px = max(sizes)
        return FrameReading(Roll(dice, roll.sure and bool(dice), inside(roll.unread)), now)

    def _in_tray(self, x: float, y: float) -> bool:
        left, top, width, height = self.tray or (x, y, 0, 0)
        return left <= x <= left + width and top <= y <= top + height

    def _news(self, scene: _Scene) -> bool:
        """Whether the last reading showed dice that were not there before."""
        if not scene.readings:
            return False
        last = scene.readings[-1]
        lying = FrameReading(Roll(self.lying, sure=False), scene.rest.shot)
        return not all(lying.shows(die, last.seen) for die in last.roll.dice)

    def _size_px(self, now: Shot) -> float:
        return self._die_px or USUAL_DIE_SHARE * max(now.grey.shape) / now.zoom
