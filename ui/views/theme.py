"""Sizes and colours. Sizes are written for 800x480, and a front end scales them to its window."""

from contextvars import ContextVar
from dataclasses import dataclass

from ui.art import palette

DESIGN_LONG, DESIGN_SHORT = 800, 480

TOUCH = 50  # 9 mm on both official Pi displays
GAP = 6
RADIUS = 10

SMALL, BODY, LARGE, HUGE = 16, 20, 26, 46

DEEP, DECK, MUTED = palette.DEEP, palette.DECK, palette.MUTED
DARK_RED = "#A82A24"
DARK_GREEN = "#23703A"


@dataclass(frozen=True)
class KeyColors:
    """The colours of a key: its face, the lip beneath, and what is written on it."""

    face: str
    lip: str
    ink: str


PLAIN = KeyColors(DECK, DEEP, palette.CREAM)  # on the sea
PAPER = KeyColors(palette.CREAM, palette.SAND, palette.INK)  # on parchment
MAIN = KeyColors(palette.GOLD, palette.DARK_GOLD, palette.INK)
CHOSEN = KeyColors(palette.SEA, "#1A5560", palette.WHITE)
DANGER = KeyColors(DARK_RED, "#6B1713", palette.WHITE)
IDLE = KeyColors(MUTED, DECK, palette.INK)

UPRIGHT: ContextVar[bool] = ContextVar("upright", default=False)


def portrait() -> bool:
    """Say whether the screen for which a view is being built is taller than it is wide."""
    return UPRIGHT.get()
