"""The live view: the mat from above, with what was recognised drawn on it."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision import layout
from vision.cards.outlines import Outline
from vision.mat.reader import MatView
from vision.pixels import SQUARE, Floats, Pixels, rectangle, to_colour
from vision.plane.pose import Window
from vision.plane.top_view import HALF_MAT_MM

BORDER_MM = 5.0
DOUBT_RADIUS_MM = 13.0
# Blue, green, red. Each mark has a dark rim, so that it shows on paper and on any art.
RIM = (60, 40, 20)
TOP_CARD = (110, 220, 60)
COVERED_CARD = (245, 215, 130)
DOUBT = (52, 59, 225)
WHITE = (255, 255, 255)

_SUBPIXEL_BITS = 4
_TICK = np.array([(-0.5, 0.02), (-0.14, 0.38), (0.5, -0.36)])
_RING = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 40)])


def draw_mat_view(image: Pixels, view: MatView, width_px: int) -> Pixels:
    """A BGR picture of the mat alone, `width_px` wide and always of the same shape.

    The frame may be newer than the view. With no mat found it is shown whole, for aiming.
    """
    half_width, half_height = (HALF_MAT_MM + BORDER_MM).tolist()
    if view.placement and not view.placement.markers:  # a row on a plain table may be wider
        reach = np.abs([(0, 0), *(c for fan in view.fans for card in fan for c in card.corners())])
        zoom = max(1.0, *(reach.max(axis=0) / HALF_MAT_MM).tolist())
        half_width, half_height = zoom * half_width, zoom * half_height
    window = Window(-half_width, -half_height, half_width, half_height, width_px / 2 / half_width)
    if view.placement is None:
        return to_colour(_letterboxed(image, window.size))

    canvas = _Canvas(to_colour(view.placement.rectify(image, window)), window)
    for fan in view.fans:
        for card, upper in pairwise(fan):
            colour = COVERED_CARD if card.marker.sure else DOUBT
            canvas.stroke(_open_part(card, upper), colour, 1.1)
    for *_, top in view.fans:
        if not top.marker.sure:
            canvas.stroke(top.corners(), DOUBT, 1.4)
            continue
        canvas.stroke(top.corners(), TOP_CARD, 1.4)
        badge = top.to_mat((top.middle, top.bottom))
        canvas.disc(badge, 5.5, TOP_CARD)
        canvas.stroke(badge + 6 * _TICK, RIM, 1.4, closed=False, rim=False)
    for doubt in view.mat.doubts:
        limit = HALF_MAT_MM - DOUBT_RADIUS_MM / 2
        place = np.clip((doubt.x_mm, doubt.y_mm), -limit, limit)
        canvas.stroke(place + DOUBT_RADIUS_MM * _RING, DOUBT, 1.8)
        badge = place + DOUBT_RADIUS_MM * np.array((0.75, -0.75))
        canvas.disc(badge, 6.5, DOUBT)
        for part in ([(0, -3.4), (0, 0.6)], [(0, 3.4), (0, 3.5)]):
            canvas.stroke(badge + part, WHITE, 1.6, closed=False, rim=False)
    return canvas.pixels


def _open_part(card: Outline, upper: Outline) -> Floats:
    """A covered card's marker or, without one, what the next card leaves of it."""
    if not card.by_print:
        return card.to_mat(SQUARE * (layout.STICKER_MM / 2 + 0.5))
    _, ys = card.to_own(upper.corners()).T
    top, bottom = (card.top, ys.min()) if card.step_to(upper) > 0 else (ys.max(), card.bottom)
    return card.to_mat(rectangle(card.left + 2, top + 2, card.right - 2, bottom - 2))


class _Canvas:
    def __init__(self, pixels: Pixels, window: Window) -> None:
        self.pixels = pixels
        self.window = window

    def stroke(
        self,
        points_mm: Floats,
        colour: Sequence[int],
        width_mm: float,
        *,
        closed: bool = True,
        rim: bool = True,
    ) -> None:
        width = max(1, round(width_mm * self.window.px_per_mm))
        line = [self._fixed(points_mm)]
        if rim:
            cv2.polylines(self.pixels, line, closed, RIM, width + 2, cv2.LINE_AA, _SUBPIXEL_BITS)
        cv2.polylines(self.pixels, line, closed, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)

    def disc(self, centre_mm: Floats, radius_mm: float, colour: Sequence[int]) -> None:
        for radius, fill in ((radius_mm + 0.7, RIM), (radius_mm, colour)):
            ring = self._fixed(centre_mm + radius * _RING)
            cv2.fillConvexPoly(self.pixels, ring, fill, cv2.LINE_AA, _SUBPIXEL_BITS)

    def _fixed(self, points_mm: Floats) -> Floats:
        return np.array(self.window.to_px(points_mm) * 2**_SUBPIXEL_BITS, np.int32)


def _letterboxed(image: Pixels, size: tuple[int, int]) -> Pixels:
    height, width = image.shape[:2]
    scale = min(size[0] / width, size[1] / height)
    centred = np.array(
        [(scale, 0, (size[0] - scale * width) / 2), (0, scale, (size[1] - scale * height) / 2)]
    )
    return cv2.warpAffine(image, centred, size, borderValue=RIM)
