"""The art as pictures, for the screen and the virtual table. Any thread may ask for one."""

from collections.abc import Iterable

from PIL import Image

from companion.duel.cards import Kind
from companion.high_teas.cards import Card
from ui.art.cards import draw_card
from ui.art.duel.cards import draw_duel_card
from ui.art.figures import BOX
from ui.art.icons import draw_icon
from ui.art.mat import draw_mat
from ui.art.palette import WHITE
from ui.art.pen import Pen, box
from ui.art.raster import rasterise
from vision.layout import CARD_SIZE_MM, MAT_SIZE_MM


def icon_picture(name: str, px: int, color: str | None = None) -> Image.Image:
    """A square RGBA icon. `color`, a hex string, is for the meeple and the plain glyphs."""

    def draw(pen: Pen) -> None:
        draw_icon(pen, name, BOX / 2, BOX / 2, BOX, color, rim=True)

    return rasterise(draw, (BOX, BOX), px / BOX)


def card_picture(card: Card, px_per_mm: float, marker: int | None = None) -> Image.Image:
    """An RGBA card: with a marker the printed practice card, without one the screen's face."""
    return rasterise(lambda pen: draw_card(pen, card, marker), CARD_SIZE_MM, px_per_mm)


def duel_card_picture(
    kind: Kind, totals: Iterable[int], px_per_mm: float, marker: int | None = None
) -> Image.Image:
    """A duel card with its winning totals, printed or for the screen as `card_picture` is."""
    shown = tuple(sorted(totals))
    return rasterise(lambda pen: draw_duel_card(pen, kind, shown, marker), CARD_SIZE_MM, px_per_mm)


def mat_picture(px_per_mm: float, game: str = "high-teas") -> Image.Image:
    """The mat in RGB, without the paper's margins."""
    width, height = MAT_SIZE_MM

    def draw(pen: Pen) -> None:
        pen.draw(box(-1, -1, width + 2, height + 2), WHITE)
        with pen.at(width / 2, height / 2):
            draw_mat(pen, game)

    return rasterise(draw, MAT_SIZE_MM, px_per_mm).convert("RGB")
