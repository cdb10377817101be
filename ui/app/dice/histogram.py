"""Bars for what was rolled, and a line for what fair dice would give."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil
from typing import Unpack

from kivy.graphics import Ellipse, Rectangle, SmoothLine
from kivy.uix.widget import Widget

from companion.dice.logbook import Series
from companion.dice.spread import expected_spread
from ui.app.dice.figures import use, write
from ui.app.history.chart import ticks
from ui.app.theme import DECK, DEEP, MUTED, SMALL, px
from ui.app.widgets import Sizing, Text, column, row
from ui.app.widgets.pictures import Drawing
from ui.art import palette
from ui.text import _
from ui.text.dice import dice_count, roll_count

_BOTTOM, _TOP = 20, 9  # room for the figures
_DIGIT = 8
_FIGURE = 14
_LABEL_APART = 24
_LINES_APART = 34
_DOT = 7
_BAR_SHARE = 0.8


class Histogram(Drawing):
    """How often each total of so many `dice` was seen. The bar of the `latest` total is lit."""

    def __init__(
        self, dice: int, seen: Mapping[int, int], latest: int | None, **sizing: Unpack[Sizing]
    ) -> None:
        super().__init__(**sizing)
        self.seen, self._latest = dict(seen), latest
        self.expected = expected_spread(dice, sum(seen.values()))

    def paint(self) -> None:
        tallest = ceil(max(1, *self.seen.values(), *self.expected.values()))
        height, floor = self.height - px(_BOTTOM + _TOP), self.y + px(_BOTTOM)
        counts = range(
            0, tallest + 1, ticks(0, tallest, max(3, int(height / px(_LINES_APART)))).step
        )
        margin = px(_DIGIT * (len(str(counts[-1])) + 1))
        left, width = self.x + margin, self.width - margin
        rise, slot = height / tallest, width / len(self.expected)
        for count in counts:
            use(DECK)
            Rectangle(pos=(left, round(floor + count * rise) - 1), size=(width, px(1.4)))
            write(str(count), self.x + margin / 2 - px(2), floor + count * rise, _FIGURE, MUTED)
        every = ticks(0, len(self.expected), max(1, int(width / px(_LABEL_APART)))).step
        points = []
        for at, (total, expected) in enumerate(self.expected.items()):
            x, bar = left + (at + 0.5) * slot, slot * _BAR_SHARE
            use(palette.SHALLOWS if total == self._latest else palette.SEA)
            Rectangle(pos=(x - bar / 2, floor), size=(bar, self.seen.get(total, 0) * rise))
            if total % every == 0:
                write(str(total), x, self.y + px(_BOTTOM / 2.4), _FIGURE, palette.CREAM)
            points.append((x, floor + expected * rise))
        if any(self.seen.values()):
            _trace(points, dot=min(px(_DOT), slot * _BAR_SHARE))


def _trace(points: list[tuple[float, float]], dot: float) -> None:
    use(palette.GOLD)
    for start, end in pairwise(points):
        SmoothLine(points=[*start, *end], width=px(1.2))
    for x, y in points:
        Ellipse(pos=(x - dot / 2, y - dot / 2), size=(dot, dot))


def chart(title: str, histogram: Histogram, **sizing: Unpack[Sizing]) -> Widget:
    heading = row(
        Text(title, SMALL, palette.CREAM, "bold", "left", name=f"{histogram.name}-title"),
        Text(_("— fair dice"), SMALL - 1, palette.GOLD, "bold", "right", w=80),
        h=20,
    )
    return column(heading, histogram, gap=2, pad=(8, 5), fill=DEEP, **sizing)


def totals_chart(series: Series, dice: int, latest: int | None = None) -> Widget:
    totals = series.totals[dice]
    title = _("Totals of {dice}, {rolls}")
    return chart(
        title.format(dice=dice_count(dice), rolls=roll_count(totals.total())),
        Histogram(dice, totals, latest, name="totals"),
    )
