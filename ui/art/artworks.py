"""Artworks as plain values, which a view can name and any front end can turn into pixels."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from PIL import Image

from companion.high_teas.cards import Card
from ui.art import palette
from ui.art.cards import HEIGHT, WIDTH, draw_card
from ui.art.figures import BOX
from ui.art.icons import draw_icon
from ui.art.pen import BOLD, Pen, Size, box, oval
from ui.art.raster import rasterise
from vision.layout import STRIP_MM

_PIPS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))  # in the pairs in which they come
_MOST_SPREAD_MM = 3 * STRIP_MM  # a taller fan is closed up


@dataclass(frozen=True)
class Artwork(ABC):
    """Something that can be drawn at any size. Equal drawings look alike, so they can be cached."""

    @property
    def shape(self) -> Size | None:
        """The size in the drawing's own units. One with none fills its room, in design pixels."""
        return (BOX, BOX)

    @abstractmethod
    def draw(self, pen: Pen, size: Size) -> None: ...

    def picture(self, room_px: Size, px_per_design_px: float) -> Image.Image:
        """Draw it in RGBA, as large as fits."""
        (width, height), size, scale = room_px, self.shape, px_per_design_px
        if size is None:
            size = (width / scale, height / scale)
        else:
            scale = min(width / size[0], height / size[1])
        return rasterise(lambda pen: self.draw(pen, size), size, scale)


@dataclass(frozen=True)
class IconArt(Artwork):
    icon: str
    color: str | None = None

    def draw(self, pen: Pen, size: Size) -> None:
        draw_icon(pen, self.icon, BOX / 2, BOX / 2, BOX, self.color, rim=True)


@dataclass(frozen=True)
class DieArt(Artwork):
    """A die in a colour that the reader names. The face 0, which is unread, is a question mark."""

    face: int
    color: str = ""

    def draw(self, pen: Pen, size: Size) -> None:
        edge = BOX * 0.045
        outline = box(edge / 2, edge / 2, BOX - edge, BOX - edge, BOX / 5.5)
        body, pips = palette.die_paint(self.color)
        pen.draw(outline, body if self.face else palette.GOLD, palette.INK, edge)
        if not self.face:
            pen.text("?", BOX / 2, BOX / 2, BOX * 0.85, BOLD)
        odd = self.face % 2
        for x, y in _PIPS[: self.face - odd] + ((0, 0),) * odd:
            pen.draw(oval(BOX * (2 + x) / 4, BOX * (2 - y) / 4, BOX / 10.8), pips)


@dataclass(frozen=True)
class FanArt(Artwork):
    """One card or a smash, top card first. Fans with the same `depth` have the same shape."""

    cards: tuple[Card, ...]
    depth: int = 1

    @property
    def shape(self) -> Size:
        spread = (max(self.depth, len(self.cards)) - 1) * STRIP_MM
        return (WIDTH, HEIGHT + min(_MOST_SPREAD_MM, spread))

    def draw(self, pen: Pen, size: Size) -> None:
        spread = size[1] - HEIGHT
        step = min(STRIP_MM, spread / max(1, len(self.cards) - 1))
        for depth, card in reversed(list(enumerate(self.cards))):
            with pen.at(0, spread - depth * step):
                draw_card(pen, card, None)
