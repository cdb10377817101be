"""A QR code, for a phone to scan from the screen."""

from dataclasses import dataclass, field

import segno

from ui.art import palette
from ui.art.artworks import Artwork
from ui.art.pen import Pen, Size, box

_QUIET_CELLS = 4  # the white margin that the standard asks for


@dataclass(frozen=True)
class QrArt(Artwork):
    text: str = field(repr=False)  # which may be a secret

    def draw(self, pen: Pen, size: Size) -> None:
        rows = list(segno.make_qr(self.text, error="m").matrix_iter(border=_QUIET_CELLS))
        # One outline for all the cells, since separate squares would show hairlines between them.
        dark = (box(x, y, 1, 1) for y, row in enumerate(rows) for x, on in enumerate(row) if on)
        pen.draw(box(0, 0, *size), palette.WHITE)
        with pen.at(0, 0, size[0] / len(rows)):
            pen.draw("".join(dark), palette.BLACK)
