"""Sizes, type and colours. Sizes are written for 800x480 and scaled to the real window."""

from dataclasses import dataclass
from functools import cache

from kivy.core.window import Window
from kivy.utils import get_color_from_hex

from ui.art import fonts, palette

DESIGN_LONG, DESIGN_SHORT = 800, 480

TOUCH = 50  # 9 mm on both official Pi displays
GAP = 6
RADIUS = 10

SMALL, BODY, LARGE, HUGE = 16, 20, 26, 46

FONTS: dict[str, str] = {
    "body": fonts.BODY_FILE,
    "bold": fonts.SEMIBOLD_FILE,
    "title": fonts.TITLE_FILE,
}

DEEP = "#0D1B2A"
DECK = "#21405C"
MUTED = "#93AEC4"
DARK_RED = "#A82A24"
DARK_GREEN = "#23703A"


@dataclass(frozen=True)
class Look:
    """The colours of a key: its face, the lip beneath, and what is written on it."""

    face: str
    lip: str
    ink: str


PLAIN = Look(DECK, DEEP, palette.CREAM)  # on the sea
PAPER = Look(palette.CREAM, palette.SAND, palette.INK)  # on parchment
MAIN = Look(palette.GOLD, palette.DARK_GOLD, palette.INK)
CHOSEN = Look(palette.SEA, "#1A5560", palette.WHITE)
DANGER = Look(DARK_RED, "#6B1713", palette.WHITE)
IDLE = Look(MUTED, DECK, palette.INK)


rgb = cache(get_color_from_hex)


def px(size: float) -> int:
    """A design size in real pixels."""
    window = Window.size
    return round(size * float(min(max(window) / DESIGN_LONG, min(window) / DESIGN_SHORT)))


def portrait() -> bool:
    return bool(Window.height > Window.width)
