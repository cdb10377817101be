"""The parts of the view from above that are looked at for one card's sake."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.outlines import SLACK_MM, Outline
from vision.pixels import Floats, Mask, Pixels, rectangle
from vision.plane.pose import Window
from vision.plane.top_view import PX_PER_MM, Overhead, filled

OVERHANG_MM = (126.0, 86.0)  # past this a card's end is over the mat's markers, or beyond them
FURTHER_CARD_MM = 29.0  # as far as the edge of one more card would be


class Patch:
    """A rectangle in one card's own frame, cut from an overhead picture."""

    def __init__(self, overhead: Overhead, card: Outline, box_mm: Sequence[float]) -> None:
        self.card = card
        left, top, right, bottom = box_mm
        self.window = Window(left, top, right, bottom, PX_PER_MM)
        self.size = self.window.size
        (c, s), (x, y), whole = card.turn, card.point(left, top), overhead.window
        x, y = (x - whole.left_mm) * PX_PER_MM, (y - whole.top_mm) * PX_PER_MM
        self._to_overhead = np.array([(c, -s, x), (s, c, y)])

    def of(self, layer: Pixels) -> Pixels:
        return self._cut(layer, cv2.INTER_LINEAR)

    def where(self, mask: Mask) -> Mask:
        """As `of`, but quicker, for a mask of broad shapes."""
        return self._cut(mask, cv2.INTER_NEAREST)

    def _cut(self, layer: Pixels, method: int) -> Pixels:
        flags = method | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            layer, self._to_overhead, self.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def mask(self, shapes_mm: Floats) -> Mask:
        """1 inside any of these convex shapes on the mat."""
        own = self.card.to_own(shapes_mm.reshape(-1, 4, 2))
        return filled(self.size[::-1], self.window.to_px(own))


def reach(card: Outline) -> Floats:
    """The part of the mat's plane that is looked at for this card's sake."""
    far = SLACK_MM + FURTHER_CARD_MM
    above, below = (far * overhangs(card, end) for end in (card.top, card.bottom))
    return card.to_mat(rectangle(card.left, card.top - above, card.right, card.bottom + below))


def overhangs(card: Outline, end: float) -> bool:
    """Whether an end of a card leaves too little mat beyond it to judge by the paper."""
    x, y = card.point(card.middle, end)
    return abs(x) > OVERHANG_MM[0] or abs(y) > OVERHANG_MM[1]
