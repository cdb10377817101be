"""Frames into rolls and a live picture, on the vision thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2

from companion.dice.commands import DiceLying, DiceNews, DiceThrown
from companion.dice.rolls import UNREAD, dice_of
from companion.dice.setup import DiceSetup, Tray
from companion.sightings import Die, Roll
from companion.taught_faces import TaughtFaces
from hw.cameras import Frame
from ui.station.consumers.throttle import PictureThrottle
from vision.dice.arrival import spot_of
from vision.dice.colors import color_of
from vision.dice.watcher import TRAY_MARGIN, Box, RollWatcher
from vision.motion import MotionGate
from vision.pixels import Pixels, as_bgr

_PICTURE_PX = 640  # along its longer side
_CLOSE_UP_MARGIN = 1.5  # in sizes of the die
_FRESH_S = 1.0  # how long marks outlast a hand that is still leaving


@dataclass(frozen=True, eq=False)
class Sight:
    """A picture of the `region` of a frame. Boxes are in the frame's pixels."""

    picture: Pixels
    region: Box
    tray: Box | None
    dice: tuple[Die, ...]  # with the unread, and none while they may be moving
    restless: bool = False  # the picture has not come to rest for a long time


@dataclass(frozen=True, eq=False)
class CloseUp:
    """The surroundings of an unread die at full size, and its box within them."""

    picture: Pixels
    box: Box


class DiceConsumer:
    """`report` hears the news with close-ups of its unread dice, by their boxes in the frame.

    `setup`, `taught` and `whole` may be changed at any time. Unless `whole`, the picture is cropped
    to the tray, which enlarges the dice and hides cards.
    """

    def __init__(
        self,
        setup: DiceSetup,
        report: Callable[[DiceNews, Mapping[Box, CloseUp]], None],
        on_picture: Callable[[], None],
        taught: TaughtFaces | None = None,
    ) -> None:
        self.setup, self.taught = setup, taught
        self.whole = False
        self._report, self._on_picture = report, on_picture
        self._begin()

    def _begin(self) -> None:
        self.sight: Sight | None = None
        self._watcher = RollWatcher()
        self._gate = MotionGate()
        self.lying: tuple[Die, ...] = ()  # as last seen at rest
        self._throttle = PictureThrottle()
        self._lying_since_s = float("-inf")
        self._disturbed = False
        self._unread = self._watcher.unread

    def look(self, frame: Frame) -> None:
        height, width = frame.image.shape[:2]
        setup, watcher = self.setup, self._watcher
        watcher.tray = _in_pixels(setup.tray, width, height) if setup.tray else None
        watcher.expect, watcher.taught = setup.expected, self.taught
        roll = watcher.feed(frame.image, frame.time_s)
        if roll:
            dice = _with_colors(frame.image, dice_of(roll))
            news = DiceThrown(dice, watcher.thrown, roll.sure)
            self._report(news, _close_ups(frame.image, dice))
        self._picture(frame, _around(None if self.whole else watcher.tray, width, height))

    def lose_sight(self) -> None:
        self._begin()
        self._report(DiceLying(()), {})
        self._on_picture()

    def _picture(self, frame: Frame, region: Box) -> None:
        """Show the frame only if it has news, so that a still table costs no drawing."""
        left, top, width, height = region
        part = frame.image[top : top + height, left : left + width]
        moved = self._gate.feed(part, frame.time_s)
        dice = self._dice_at_rest(moved, frame.time_s)
        facts = (region, self._watcher.tray, dice, self._watcher.restless)
        last = self.sight
        news = last is None or facts != (last.region, last.tray, last.dice, last.restless)
        if self._throttle.is_due(frame.time_s, moved=moved, news=news):
            zoom = min(1.0, _PICTURE_PX / max(width, height))
            size = (max(1, round(width * zoom)), max(1, round(height * zoom)))
            self.sight = Sight(cv2.resize(part, size), *facts)
            if dice != (last.dice if last else ()):
                self._report(
                    DiceLying(_with_colors(frame.image, dice)), _close_ups(frame.image, dice)
                )
            self._on_picture()

    def _dice_at_rest(self, moved: bool, time_s: float) -> tuple[Die, ...]:
        if self._watcher.lying is not self.lying or self._watcher.unread is not self._unread:
            self._unread = self._watcher.unread
            self.lying, self._lying_since_s, self._disturbed = self._watcher.lying, time_s, False
        elif not self._watcher.disturbed:
            self._disturbed = False
        elif moved and time_s - self._lying_since_s > _FRESH_S:
            self._disturbed = True
        elif self._gate.still_for_s > _FRESH_S:
            self._disturbed = False
        return () if self._disturbed else dice_of(Roll(self.lying, False, self._unread))


def _with_colors(image: Pixels, dice: Sequence[Die]) -> tuple[Die, ...]:
    """The reader names no colour for an unread die, which has one all the same."""
    return tuple(
        die if die.face != UNREAD else replace(die, color=color_of(as_bgr(image), spot_of(die)))
        for die in dice
    )


def _close_ups(image: Pixels, dice: Sequence[Die]) -> dict[Box, CloseUp]:
    def close_up(x: int, y: int, width: int, height: int) -> CloseUp:
        margin = round(_CLOSE_UP_MARGIN * max(width, height))
        left, top = max(0, x - margin), max(0, y - margin)
        picture = image[top : y + height + margin, left : x + width + margin].copy()
        return CloseUp(picture, (x - left, y - top, width, height))

    return {die.box: close_up(*die.box) for die in dice if die.face == UNREAD}


def _in_pixels(tray: Tray, width: int, height: int) -> Box:
    left, top = min(int(tray.left * width), width - 1), min(int(tray.top * height), height - 1)
    right, bottom = round(tray.right * width), round(tray.bottom * height)
    return left, top, max(1, right - left), max(1, bottom - top)


def _around(tray: Box | None, width: int, height: int) -> Box:
    if tray is None:
        return 0, 0, width, height
    x, y, across, down = tray
    margin = round(TRAY_MARGIN * min(across, down))
    left, top = max(0, x - margin), max(0, y - margin)
    return left, top, min(width, x + across + margin) - left, min(height, y + down + margin) - top
