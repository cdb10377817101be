"""A QR code, for a phone to scan from the screen."""

from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image

from ui.art import palette
from ui.art.artworks import Artwork
from ui.art.pen import Pen, Size, box
from ui.art.raster import rasterise

MOST_BYTES = 2953  # that the largest QR code holds
_QUIET_CELLS = 4  # the white margin that the standard asks for


@dataclass(frozen=True)
class QrArt(Artwork):
    """A screen has no stains to correct for, so the code has the fewest and largest cells."""

    text: str = field(repr=False)  # which may be a secret

    @property
    def shape(self) -> None:
        return None

    def draw(self, pen: Pen, size: Size) -> None:
        rows = self._rows
        # One outline for all the cells, since separate squares would show hairlines between them.
        dark = (box(x, y, 1, 1) for y, row in enumerate(rows) for x, on in enumerate(row) if on)
        pen.draw(box(0, 0, *size), palette.WHITE)
        with pen.at(0, 0, size[0] / len(rows)):
            pen.draw("".join(dark), palette.BLACK)

    def picture(self, room_px: Size, px_per_design_px: float) -> Image.Image:
        """Give each cell a whole number of pixels, as blurred cells do not scan."""
        side = len(self._rows)
        cell_px = max(1, int(min(room_px) // side))
        return rasterise(lambda pen: self.draw(pen, (side, side)), (side, side), cell_px)

    @cached_property
    def _rows(self) -> list[tuple[int, ...]]:
        import segno  # on first use, so that the app starts sooner

        code = segno.make_qr(self.text, error="l")
        return [tuple(row) for row in code.matrix_iter(border=_QUIET_CELLS)]
