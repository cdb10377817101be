"""Little pictures as data: layers of outlines in a box 100 units square."""

from typing import NamedTuple

from ui.art.palette import CREAM, INK
from ui.art.pen import Pen

BOX = 100
LINE = 4
_RIM = 5  # a pale rim keeps the ink outline visible on a dark ground


class Layer(NamedTuple):
    outline: str
    fill: str | None
    line: str | None = INK
    width: float = LINE


Figure = tuple[Layer, ...]


def patch(outline: str, color: str = INK) -> Layer:
    """A filled shape with no line round it."""
    return Layer(outline, color, None, 0)


def stroke(outline: str, color: str = INK, width: float = LINE) -> Layer:
    return Layer(outline, None, color, width)


def rope(outline: str, color: str, width: float, edge: float = 3.5) -> Figure:
    """A thick coloured line with ink on both sides."""
    return stroke(outline, INK, width + 2 * edge), stroke(outline, color, width)


def draw_figure(
    pen: Pen, figure: Figure, x: float, y: float, size: float, *, rim: bool = False
) -> None:
    """Draw a figure centred on (x, y)."""
    with pen.at(x - size / 2, y - size / 2, size / BOX):
        if rim:
            for layer in figure:
                pen.draw(layer.outline, None, CREAM, layer.width + _RIM)
        for layer in figure:
            pen.draw(*layer)
