"""Design sizes and colours as the real window needs them."""

from functools import cache

from kivy.core.window import Window
from kivy.utils import get_color_from_hex

from ui.views.theme import DESIGN_LONG, DESIGN_SHORT

rgb = cache(get_color_from_hex)


def scale() -> float:
    """The real pixels in one design pixel."""
    window = Window.size
    return float(min(max(window) / DESIGN_LONG, min(window) / DESIGN_SHORT))


def px(size: float) -> int:
    """A design size in real pixels."""
    return round(size * scale())
