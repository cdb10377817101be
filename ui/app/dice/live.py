"""The live picture, with its dice marked and its tray outlined."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import dist
from typing import Any, Unpack

from kivy.graphics import Ellipse, Line

from companion.dice.rolls import LoggedRoll
from companion.sightings import Die
from ui.app.dice.figures import use, write
from ui.app.theme import TOUCH, px
from ui.app.widgets import Picture, Sizing
from ui.art import palette
from ui.runtime.dice_viewer import Sight
from vision.dice.arrival import spot_of
from vision.dice.faces import apart
from vision.dice.table import NUDGE
from vision.dice.watcher import Box

Point = tuple[float, float]

_SURE, _UNSURE, _CHOSEN, _IDLE = "#6FDC8C", palette.GOLD, palette.WHITE, palette.STEEL
_TAG = 20
_CLEARANCE = 3


@dataclass(frozen=True)
class Mark:
    """`at` is the die's place in the roll on show; None if it is no part of it."""

    box: Box
    face: int
    at: int | None


def marks(lying: tuple[Die, ...], roll: LoggedRoll | None) -> Iterator[Mark]:
    """Each die in the picture, with the face that the roll gives it if it has been corrected."""
    unclaimed = dict(enumerate(lying))
    for at, logged in enumerate(roll.dice if roll else ()):
        if (seen := logged.seen) is None:
            continue
        twins = [
            (apart(spot_of(seen), spot_of(die)), place)
            for place, die in unclaimed.items()
            if die.face in (seen.face, logged.face)
        ]
        if twins and min(twins)[0] < NUDGE:
            yield Mark(unclaimed.pop(min(twins)[1]).box, logged.face, at)
    yield from (Mark(die.box, die.face, None) for die in unclaimed.values())


class LiveView(Picture):
    def __init__(self, sight: Sight, **sizing: Unpack[Sizing]) -> None:
        super().__init__(sight.picture, **sizing)
        self._sight = sight

    def see(self, sight: Sight) -> None:
        self._sight = sight
        self.show(sight.picture)

    def tapped(self, point: Point) -> None:
        raise NotImplementedError

    def on_touch_down(self, touch: Any) -> bool:
        if inside := bool(self.collide_point(*touch.pos) and touch.button == "left"):
            self.tapped(touch.pos)
        return inside

    def paint(self) -> None:
        super().paint()
        if self._sight.tray:
            _outline(self.placed(self._sight.tray), palette.SHALLOWS, 1.4)

    def placed(self, box: Box) -> tuple[float, float, float, float]:
        """A box of the frame as left, bottom, width and height in the window."""
        left, bottom, width, height = self.area()
        region_x, region_y, region_width, _ = self._sight.region
        x, y, across, down = (side * width / region_width for side in box)
        zoom = width / region_width
        return (
            left + x - region_x * zoom,
            bottom + height - y - down + region_y * zoom,
            across,
            down,
        )


class MarkedView(LiveView):
    """A tap on or near a die of the roll picks it."""

    def __init__(
        self,
        sight: Sight,
        roll: LoggedRoll | None,
        chosen: int | None,
        pick: Callable[[int], object],
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(sight, **sizing)
        self._roll, self._chosen, self._pick = roll, chosen, pick

    @property
    def marks(self) -> list[Mark]:
        return list(marks(self._sight.dice, self._roll))

    def centre(self, mark: Mark) -> Point:
        left, bottom, width, height = self.placed(mark.box)
        return left + width / 2, bottom + height / 2

    def tapped(self, point: Point) -> None:
        near = [
            (away, mark.at)
            for mark in self.marks
            for away in [dist(point, self.centre(mark))]
            if mark.at is not None and away < max(px(TOUCH), self.placed(mark.box)[2]) * 0.7
        ]
        if near:
            self._pick(min(near)[1])

    def paint(self) -> None:
        super().paint()
        unsure = self._roll is not None and self._roll.status == "unsure"
        tags = []
        for mark in self.marks:
            x, y, width, height = self.placed(mark.box)
            gap = px(_CLEARANCE)
            around = (x - gap, y - gap, width + 2 * gap, height + 2 * gap)
            if mark.at is None:
                _outline(around, _IDLE, 1)
                continue
            color = _CHOSEN if mark.at == self._chosen else _UNSURE if unsure else _SURE
            _outline(around, color, 2.6 if mark.at == self._chosen else 1.5)
            label = f"{mark.face}?" if unsure else str(mark.face)
            tags.append((label, (x + width + gap, y + height + gap), color))
        for tag in tags:  # last, so that no outline crosses a figure
            self._tag(*tag)

    def _tag(self, label: str, corner: Point, color: str) -> None:
        left, bottom, width, height = self.area()
        side = px(_TAG)
        x, y = min(corner[0], left + width - side / 2), min(corner[1], bottom + height - side / 2)
        for fill, size in ((palette.INK, side + px(2)), (color, side)):
            use(fill)
            Ellipse(pos=(x - size / 2, y - size / 2), size=(size, size))
        write(label, x, y, 16, palette.INK)


class CornerView(LiveView):
    """Reports each tap in shares of the picture, from its top left, and shows a first `corner`."""

    def __init__(
        self,
        sight: Sight,
        corner: Point | None,
        pick: Callable[[Point], object],
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(sight, **sizing)
        self._corner, self._pick = corner, pick

    def tapped(self, point: Point) -> None:
        left, bottom, width, height = self.area()
        x, y = (point[0] - left) / width, 1 - (point[1] - bottom) / height
        self._pick((min(max(x, 0), 1), min(max(y, 0), 1)))

    def paint(self) -> None:
        super().paint()
        if self._corner:
            left, bottom, width, height = self.area()
            x, y = left + self._corner[0] * width, bottom + (1 - self._corner[1]) * height
            for line in ((left, y, left + width, y), (x, bottom, x, bottom + height)):
                for color, weight in ((palette.INK, 2.4), (palette.GOLD, 1.4)):
                    use(color)
                    Line(points=line, width=px(weight), cap="none")


def _outline(box: tuple[float, float, float, float], color: str, weight: float) -> None:
    """Edged with ink, so that it shows on any table."""
    for shade, width in ((palette.INK, px(weight) + 1), (color, px(weight))):
        use(shade)
        Line(rectangle=box, width=width + 0.1)
