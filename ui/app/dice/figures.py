"""Figures written straight onto a canvas."""

from functools import lru_cache

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle
from kivy.utils import get_color_from_hex

from ui.app.theme import FONTS, px


def use(color: str) -> None:
    Color(*get_color_from_hex(color))


def write(text: str, x: float, y: float, size: float, color: str) -> None:
    """Centred on (x, y)."""
    texture = _label(text, px(size)).texture
    use(color)
    corner = (round(x - texture.width / 2), round(y - texture.height / 2))
    Rectangle(texture=texture, pos=corner, size=texture.size)


@lru_cache(maxsize=200)  # which also keeps each label alive until it has filled its texture
def _label(text: str, size_px: int) -> CoreLabel:
    label = CoreLabel(text=text, font_size=size_px, font_name=FONTS["bold"])
    label.refresh()
    return label
