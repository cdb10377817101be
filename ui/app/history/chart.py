"""Each player's score, round by round."""

from collections.abc import Sequence
from itertools import count, pairwise
from math import ceil, floor
from typing import Unpack

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Ellipse, Rectangle, SmoothLine
from kivy.utils import get_color_from_hex

from companion.game import Player
from ui.app.theme import DECK, FONTS, MUTED, px
from ui.app.widgets.boxes import Sizing
from ui.app.widgets.pictures import Drawing, icon_texture
from ui.art.palette import PLAYER_COLORS

_LEFT, _BOTTOM, _RIGHT, _TOP = 38, 24, 20, 16  # room for the figures and the meeples
_MOST_SCORE_STEPS = 5
_MOST_ROUND_STEPS = 12
_MEEPLE = 26
_DOT = 8
_APART = 2  # lines are nudged by seat, so that equal scores do not hide each other


def ticks(low: int, high: int, most_steps: int) -> range:
    """Round figures that reach from `low` to `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most_steps)
    first = floor(low / step) * step
    return range(first, max(ceil(high / step) * step, first + step) + 1, step)


class Chart(Drawing):
    """`totals` has everyone's score for each round, from round 0. Draw it on a dark ground."""

    def __init__(
        self, players: Sequence[Player], totals: Sequence[Sequence[int]], **sizing: Unpack[Sizing]
    ) -> None:
        super().__init__(**sizing)
        self.totals = totals
        self._players = players
        self._last_round = max(1, len(totals) - 1)
        self._scores = ticks(min(0, *map(min, totals)), max(map(max, totals)), _MOST_SCORE_STEPS)
        self._labels: list[CoreLabel] = []  # kept, as each fills its texture lazily

    def paint(self) -> None:
        self._labels = []
        for score in self._scores:
            (left, y), (right, _) = self._at(0, score), self._at(self._last_round, score)
            Color(*get_color_from_hex(DECK))
            Rectangle(pos=(left, round(y)), size=(right - left, px(1.4)))
            self._write(score, left - px(_LEFT / 2), y)
        step = ticks(0, self._last_round, _MOST_ROUND_STEPS).step
        for number in range(step, self._last_round + 1, step):
            self._write(number, self._at(number, 0)[0], self.y + px(_BOTTOM / 3))
        seats = sorted(range(len(self._players)), key=lambda seat: self.totals[-1][seat])
        ends = [self._line(seat, dotted=step == 1) for seat in seats]
        Color(1, 1, 1)
        side = px(_MEEPLE)
        for seat, (x, y) in zip(seats, ends, strict=True):
            texture = icon_texture("meeple", side, PLAYER_COLORS[self._players[seat].color])
            corner = (round(x - side / 2), round(y - side / 2))
            Rectangle(texture=texture, pos=corner, size=(side, side))

    def _line(self, seat: int, dotted: bool) -> tuple[float, float]:
        nudge = px(_APART) * (seat - (len(self._players) - 1) / 2)
        places = (self._at(number, scores[seat]) for number, scores in enumerate(self.totals))
        points = [(x + nudge, y + nudge) for x, y in places]
        Color(*get_color_from_hex(PLAYER_COLORS[self._players[seat].color]))
        for start, end in pairwise(points):
            SmoothLine(points=[*start, *end], width=px(1.6))
        dot = px(_DOT)
        for x, y in points[1:] if dotted else ():
            Ellipse(pos=(x - dot / 2, y - dot / 2), size=(dot, dot))
        return points[-1]

    def _at(self, number: int, score: int) -> tuple[float, float]:
        low, high = self._scores[0], self._scores[-1]
        width, height = self.width - px(_LEFT + _RIGHT), self.height - px(_BOTTOM + _TOP)
        return (
            self.x + px(_LEFT) + width * number / self._last_round,
            self.y + px(_BOTTOM) + height * (score - low) / (high - low),
        )

    def _write(self, figure: int, x: float, y: float) -> None:
        label = CoreLabel(text=str(figure), font_size=px(15), font_name=FONTS["bold"])
        label.refresh()
        self._labels.append(label)
        width, height = label.texture.size
        Color(*get_color_from_hex(MUTED))
        corner = (round(x - width / 2), round(y - height / 2))
        Rectangle(texture=label.texture, pos=corner, size=(width, height))
