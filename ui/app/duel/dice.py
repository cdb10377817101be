"""Dice as they were read, and the keys that enter them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

from kivy.graphics import Color, Ellipse, RoundedRectangle
from kivy.uix.widget import Widget
from kivy.utils import get_color_from_hex

from companion.duel.cards import FACES
from ui.app.theme import CHOSEN, PAPER, TOUCH
from ui.app.widgets import Key, Sizing, column, row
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


def dice_pad(picked: Sequence[int | None], pick: Callable[[int, int], object]) -> Widget:
    """A row of faces for each die."""

    def key(die: int, face: int) -> Key:
        look = CHOSEN if picked[die] == face else PAPER
        return Key(DieFace(face), partial(pick, die, face), look, name=f"die{die + 1}-{face}")

    rows = (row(*(key(die, face) for face in FACES), gap=3) for die in range(len(picked)))
    return column(*rows, gap=3, h=2 * TOUCH + 7)
