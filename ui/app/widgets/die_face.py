"""One face of a die."""

from typing import Unpack

from kivy.graphics import Color, Ellipse, RoundedRectangle
from kivy.utils import get_color_from_hex

from ui.app.widgets.boxes import Sizing
from ui.app.widgets.pictures import Drawing
from ui.art import palette

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_SIDES = ((-1, 0), (1, 0))


class DieFace(Drawing):
    def __init__(self, face: int, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self._pips = (*_CORNERS, *_SIDES)[: face - face % 2] + ((0, 0),) * (face % 2)

    def paint(self) -> None:
        side = min(self.size)
        for color, size in ((palette.INK, side), (palette.WHITE, side * 0.91)):
            Color(*get_color_from_hex(color))
            RoundedRectangle(pos=self._corner(0, 0, size), size=(size, size), radius=[size / 5])
        Color(*get_color_from_hex(palette.INK))
        for x, y in self._pips:
            Ellipse(
                pos=self._corner(x * side / 4, y * side / 4, side / 5.4), size=(side / 5.4,) * 2
            )

    def _corner(self, x: float, y: float, size: float) -> tuple[float, float]:
        return self.center_x + x - size / 2, self.center_y + y - size / 2
