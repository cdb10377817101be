"""Charts for a dark ground: scores by round, and dice against their expected spread."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from companion.game import Color
from ui.art import palette
from ui.art.artworks import Artwork
from ui.art.icons import draw_icon
from ui.art.pen import BOLD, Pen, Size, box, oval

_FIGURE = 15
_DIGIT = 8
_FOOT = 22  # room for the figures under the axis
_MOST_SCORE_STEPS, _MOST_ROUND_STEPS = 5, 12
_MEEPLE = 26
_SEATS_APART = 2  # lines are nudged by seat, so that equal scores do not hide each other
_LABELS_APART, _LINES_APART = 24, 34
_BAR_SHARE = 0.8


def ticks(low: int, high: int, most_steps: int) -> range:
    """Round figures that reach from `low` to `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most_steps)
    first = floor(low / step) * step
    return range(first, max(ceil(high / step) * step, first + step) + 1, step)


class _Plot:
    """The area inside a chart's axes, whose lines and figures are drawn as it is made."""

    def __init__(self, pen: Pen, size: Size, levels: range, high: float, margin: float) -> None:
        self._pen, self._low, self._high = pen, levels[0], high
        self.left = _DIGIT * (max(len(str(level)) for level in levels) + 1.5)
        self.width, self._foot = size[0] - self.left - margin, size[1] - _FOOT
        self._height = self._foot - max(margin, _FIGURE / 2 + 1)
        for level in levels:
            pen.draw(box(self.left, self.y(level) - 0.7, self.width, 1.4), palette.DECK)
            pen.text(
                str(level), self.left - 6, self.y(level), _FIGURE, BOLD, palette.MUTED, "right"
            )

    def y(self, value: float) -> float:
        return self._foot - self._height * (value - self._low) / (self._high - self._low)

    def label(self, figure: int, x: float, color: str) -> None:
        self._pen.text(str(figure), x, self._foot + _FOOT * 0.62, _FIGURE, BOLD, color)

    def trace(self, points: Sequence[Size], color: str, weight: float, dot: float) -> None:
        if len(points) > 1:
            first, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
            self._pen.draw(f"M{first} L{' '.join(rest)}", None, color, weight)
        for x, y in points if dot else ():
            self._pen.draw(oval(x, y, dot / 2), color)


@dataclass(frozen=True)
class ScoreChart(Artwork):
    """A line for each player. `totals` has everyone's score for each round, from round 0."""

    colors: tuple[Color, ...]
    totals: tuple[tuple[int, ...], ...]

    @property
    def shape(self) -> None:
        return None

    def draw(self, pen: Pen, size: Size) -> None:
        totals, last = self.totals, max(1, len(self.totals) - 1)
        levels = ticks(min(0, *map(min, totals)), max(map(max, totals)), _MOST_SCORE_STEPS)
        plot = _Plot(pen, size, levels, levels[-1], margin=_MEEPLE * 0.7)
        xs = [plot.left + plot.width * number / last for number in range(last + 1)]
        every = ticks(0, last, _MOST_ROUND_STEPS).step
        for number in range(every, last + 1, every):
            plot.label(number, xs[number], palette.MUTED)
        ends = []
        for seat in sorted(range(len(self.colors)), key=lambda seat: totals[-1][seat]):
            nudge = _SEATS_APART * (seat - (len(self.colors) - 1) / 2)
            points = [(xs[at] + nudge, plot.y(row[seat]) - nudge) for at, row in enumerate(totals)]
            color = palette.MEEPLE_COLORS[self.colors[seat]]
            plot.trace(points, color, 3.2, dot=8 if every == 1 else 0)
            ends.append((*points[-1], color))
        for x, y, color in ends:
            draw_icon(pen, "meeple", x, y, _MEEPLE, color, rim=True)


@dataclass(frozen=True)
class Histogram(Artwork):
    """Bars for what was rolled, and a line for what fair dice would give.

    Each of `bars` is a total, how often it was seen, and how often it was to be expected.
    """

    bars: tuple[tuple[int, int, float], ...]

    @property
    def shape(self) -> None:
        return None

    def draw(self, pen: Pen, size: Size) -> None:
        tallest = ceil(max(1, *(max(seen, expected) for _total, seen, expected in self.bars)))
        step = ticks(0, tallest, max(3, int((size[1] - _FOOT) / _LINES_APART))).step
        plot = _Plot(pen, size, range(0, tallest + 1, step), tallest, margin=0)
        slot = plot.width / len(self.bars)
        every = ticks(0, len(self.bars), max(1, int(plot.width / _LABELS_APART))).step
        width, points = slot * _BAR_SHARE, []
        for at, (total, seen, expected) in enumerate(self.bars):
            x, top = plot.left + (at + 0.5) * slot, plot.y(seen)
            if seen:
                pen.draw(box(x - width / 2, top, width, plot.y(0) - top), palette.SEA)
            if total % every == 0:
                plot.label(total, x, palette.CREAM)
            points.append((x, plot.y(expected)))
        if any(seen for _total, seen, _expected in self.bars):
            plot.trace(points, palette.GOLD, 2.4, dot=min(7, width))
