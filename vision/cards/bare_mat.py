"""Where the mat itself shows. Its own print can pass for a plain strip with an icon on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import layout
from vision.cards.naming import Named
from vision.cards.prints.layers import CELL_PX, overlap
from vision.pixels import Floats, project, sample
from vision.plane.pose import MAT_MARKER_CORNERS_MM
from vision.plane.surface import Surface
from vision.plane.top_view import Overhead

ON_A_MARKER = 0.25  # of one, which could not be read with so much of it covered
# The share of what shows of a card that is unlike the mat's paper.
NOT_PAPER, PAPER = 0.9, 0.5


class BareMat:
    """Outlines and poses are in the pixels of the surface's close view."""

    def __init__(self, surface: Surface, view: Overhead) -> None:
        window, self._view = surface.close_window, view
        self._to_mm = window.to_mm
        centres = (layout.MAT_MARKER_CENTRES_MM[marker.id] for marker in surface.placement.markers)
        squares = (MAT_MARKER_CORNERS_MM + centre for centre in centres)
        self._markers = [window.to_px(square).astype(np.float32) for square in squares]

    def has_marker_within(self, quad: Floats) -> bool:
        """Whether a marker that was read lies where this card would hide it."""
        return any(overlap(quad, one) > ON_A_MARKER * cv2.contourArea(one) for one in self._markers)

    def shows_in_place_of(self, card: Named, others: Sequence[Named]) -> bool:
        """Whether a card is mostly paper, in a box whose sure cards look nothing like paper."""
        sure = [other for other in others if other.sure]
        return (
            self._unlike_paper(card) < PAPER
            and bool(sure)
            and all(self._unlike_paper(other) > NOT_PAPER for other in sure)
        )

    def _unlike_paper(self, card: Named) -> float:
        middles = (np.argwhere(card.cells)[:, ::-1] + 0.5) * CELL_PX
        if not len(middles):
            return 0.0
        places = self._view.window.to_px(project(self._to_mm @ card.pose, middles))
        return float(sample(self._view.laid, places[None]).mean())
