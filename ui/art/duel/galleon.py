"""A player's galleon, with all that is aboard it and beside it."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageOps

from companion.duel.state import HITS_TO_SINK, Ship
from companion.game import Color
from ui.art import palette
from ui.art.artworks import Artwork
from ui.art.icons import draw_icon
from ui.art.pen import Pen, Size, box, oval, star

_SIZE = (140.0, 112.0)
_MASTS = ((46, 12, 32), (86, 4, 40))  # where each stands, its top, and the width of its sail
_HULL = "M6 52 L30 52 32 68 108 68 112 60 134 56 C128 80 118 94 104 96 L28 96 C14 88 8 72 6 52 Z"
_PORTS_X = (40, 59, 78, 97)
_DECK_X, _SEA_X = (44.0, 100.0), (14.0, 126.0)
_SINKING_DEG, _SINKING_DEPTH = 16, 22


@dataclass(frozen=True)
class GalleonArt(Artwork):
    """A galleon whose bow points at the other seat's."""

    ship: Ship
    color: Color
    seat: int

    @property
    def shape(self) -> Size:
        return _SIZE

    def draw(self, pen: Pen, size: Size) -> None:
        _draw(pen, self.ship, palette.PLAYER_COLORS[self.color])

    def picture(self, room_px: Size, px_per_design_px: float) -> Image.Image:
        picture = super().picture(room_px, px_per_design_px)
        return ImageOps.mirror(picture) if self.seat else picture


def _draw(pen: Pen, ship: Ship, color: str) -> None:
    sunk = ship.damage == HITS_TO_SINK
    with pen.at(*((18, -8 + _SINKING_DEPTH) if sunk else (0, 0)), turn=_SINKING_DEG * sunk):
        _rigging(pen, color)
        for x in _spread(ship.crew, *_DECK_X, step=23):
            draw_icon(pen, "meeple", x, 57, 26, color, rim=True)
        _hull(pen, ship.damage)
        if ship.ghost:
            draw_icon(pen, "ghost", 17, 39, 30, rim=True)
        if ship.gold:
            draw_icon(pen, "gold", 123, 46, 27, rim=True)
    crests = " ".join(f"Q{x + 7} 97 {x + 14} 90" for x in range(0, 140, 14))
    pen.draw(f"M0 90 {crests} L140 106 Q140 112 134 112 L6 112 Q0 112 0 106 Z", palette.SEA)
    for x in _spread(ship.lost, *_SEA_X, step=22):
        with pen.at(x, 101, turn=18):
            draw_icon(pen, "meeple", 0, 0, 20, palette.STEEL)


def _rigging(pen: Pen, color: str) -> None:
    for x, top, width in _MASTS:
        left, right, head, foot = x - width / 2, x + width / 2, top + 8, 41
        pen.draw(box(x - 1.5, top, 3, 70 - top), palette.WOOD, palette.INK, 0.8)
        pen.draw(f"M{x} {top - 3} L{x + 16} {top + 1} {x} {top + 5} Z", color, palette.INK, 0.8)
        sail = (
            f"M{left} {head} L{right} {head} Q{right + 8} {foot - 12} {right} {foot} "
            f"Q{x} {foot - 5} {left} {foot} Q{left + 6} {foot - 12} {left} {head} Z"
        )
        pen.draw(sail, palette.CREAM, palette.INK, 1.2)
    draw_icon(pen, "skull", _MASTS[1][0] + 3, 25, 20)


def _hull(pen: Pen, damage: int) -> None:
    pen.draw(_HULL, palette.WOOD, palette.INK, 1.5)
    pen.draw("M8 59 L30 59 M11 72 L127 72", None, palette.DARK_WOOD, 1.6)
    for hit, x in enumerate(_PORTS_X):
        if hit < damage:
            pen.draw(star(x, 81, 10, 5.5, 8), palette.RED, palette.INK, 1)
            pen.draw(star(x, 81, 5.5, 3, 8), palette.GOLD)
        else:
            pen.draw(oval(x, 81, 4.2), palette.DARK_WOOD, palette.SAND, 1.2)


def _spread(count: int, left: float, right: float, step: float) -> Iterator[float]:
    """Places about the middle, which close up when there are many."""
    step = min(step, (right - left) / max(1, count - 1))
    return ((left + right) / 2 + (at - (count - 1) / 2) * step for at in range(count))
