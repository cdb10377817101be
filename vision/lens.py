"""Radial distortion: how a wide-angle lens bends straight lines."""

from dataclasses import dataclass
from math import hypot

import numpy as np

from vision.pixels import Floats

Size = tuple[int, int]  # width and height in pixels


@dataclass(frozen=True)
class Lens:
    """Distortion about the picture's centre, in one figure that holds at any resolution.

    A point r half-diagonals from the centre belongs at r / (1 + bend * r²). Wide-angle (barrel)
    lenses have a negative `bend`; a plain lens has 0.
    """

    bend: float = 0.0

    def straighten(self, points_px: Floats, size: Size) -> Floats:
        """Where points of a picture would be through a plain lens."""
        if not self.bend:
            return points_px
        centre, offsets, reach = _about_centre(points_px, size)
        straight: Floats = centre + offsets / (1 + self.bend * reach)
        return straight

    def distort(self, points_px: Floats, size: Size) -> Floats:
        """The inverse of `straighten`."""
        if not self.bend:
            return points_px
        centre, offsets, reach = _about_centre(points_px, size)
        bent: Floats = centre + 2 * offsets / (
            1 + np.sqrt(np.maximum(1 - 4 * self.bend * reach, 0))
        )
        return bent


PLAIN_LENS = Lens()


def _about_centre(points_px: Floats, size: Size) -> tuple[Floats, Floats, Floats]:
    centre = (np.array(size) - 1) / 2
    offsets = points_px - centre
    return centre, offsets, (offsets**2).sum(axis=-1, keepdims=True) / (hypot(*size) / 2) ** 2
