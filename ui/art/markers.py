"""The markers that the camera reads, as sharp vector squares."""

from functools import cache

import cv2

from ui.art.palette import BLACK, WHITE
from ui.art.pen import Pen, box
from vision import layout


@cache
def _black_cells(marker: int) -> str:
    """One outline for all the cells, since separate squares would show hairlines between them."""
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, layout.DICTIONARY))
    cells = dictionary.generateImageMarker(marker, layout.MARKER_CELLS)
    return "".join(box(x, y, 1, 1) for y, x in zip(*(cells == 0).nonzero(), strict=True))


def draw_marker(pen: Pen, marker: int, x: float, y: float, side_mm: float) -> None:
    """Draw an upright marker centred on (x, y), with a quiet zone of one white cell all round."""
    cells = layout.MARKER_CELLS
    with pen.at(x - side_mm / 2, y - side_mm / 2, side_mm / cells):
        pen.draw(box(-1, -1, cells + 2, cells + 2), WHITE)
        pen.draw(_black_cells(marker), BLACK)
