"""The mat seen from straight above, and which parts of it are not bare paper."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import cv2
import numpy as np

from vision import layout
from vision.outlines import Outline
from vision.pixels import Floats, Pixels, rectangle, sample
from vision.placement import Placement, Window

PX_PER_MM = 1.5
HALF_MAT_MM = np.array(layout.MAT_SIZE_MM) / 2
MAT_CORNERS_MM = rectangle(-1, -1, 1, 1) * HALF_MAT_MM

# Tones are logarithms of brightness against the paper's, so that a shadow moves every channel
# alike. One step is a difference of 1/80, near enough 1.25%.
TONE_STEPS = 80
PAPER_TONE = 215
BLACK_FLOOR = 0.08  # of the paper's brightness; keeps the noise in dark parts small
TINT = 0.15 * TONE_STEPS  # between two channels
INK = 0.33 * TONE_STEPS  # below the surroundings; the mat's own lettering is paler
TRACE = 0.13 * TONE_STEPS  # a card's edge in blur or glare, or the boldest of that lettering
SHARP = 0.2 * TONE_STEPS
INK_WIDTH_PX = 9  # anything dark and wider may be a shadow
TOO_DARK = PAPER_TONE - 1.3 * TONE_STEPS  # for a shadow

_MARGIN_MM = layout.MAT_MARKER_MM * (0.5 + 0.6 / layout.MARKER_CELLS)
_MARGIN_PROBES = _MARGIN_MM * np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
_SUBPIXEL_BITS = 4


class Overhead:
    """One picture, rectified just far enough to take in the mat and the given points."""

    def __init__(self, image: Pixels, placement: Placement, reach_mm: Floats) -> None:
        self.placement = placement
        points = np.concatenate([MAT_CORNERS_MM, reach_mm.reshape(-1, 2)])
        self.window = Window(*points.min(axis=0), *points.max(axis=0), PX_PER_MM)  # type: ignore[call-arg]
        flat = placement.rectify(image, self.window)
        if flat.ndim == 2:
            flat = cv2.cvtColor(flat, cv2.COLOR_GRAY2BGR)
        levels = np.arange(256).reshape(256, 1, 1) / self._paper_colour(flat) + BLACK_FLOOR
        tones = np.clip(PAPER_TONE + TONE_STEPS * np.log(levels), 0, 255).astype(np.uint8)
        self.tones = cv2.LUT(flat, tones)
        self.tone = cv2.cvtColor(self.tones, cv2.COLOR_BGR2GRAY)
        self.laid, self.traces = self._not_paper()

    def _paper_colour(self, flat: Pixels) -> Floats:
        """The white around the mat's markers is the one place known to be bare."""
        centres = np.array([layout.MAT_MARKER_CENTRES_MM[m.id] for m in self.placement.markers])
        whites = sample(flat, self.window.to_px(centres[:, None] + _MARGIN_PROBES)).reshape(-1, 3)
        whites = np.maximum(whites, 1)
        brightness = whites.mean(axis=1, keepdims=True)
        middle = len(whites) // 2
        colour: Floats = np.sort(whites / brightness, axis=0)[middle]
        return colour * float(np.sort(brightness, axis=0)[middle, 0])

    def _not_paper(self) -> tuple[Pixels, Pixels]:
        """1 where something plainly lies on the paper; and the same with faint lines too."""
        blue, green, red = cv2.split(cv2.blur(self.tones, (3, 3)))
        tint = cv2.subtract(cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red))
        tone = cv2.GaussianBlur(self.tone, (3, 3), 0.7)
        ink = cv2.morphologyEx(tone, cv2.MORPH_BLACKHAT, np.ones((INK_WIDTH_PX,) * 2, np.uint8))
        laid: Pixels = (tint > int(TINT)) | (ink > int(INK)) | (tone < int(TOO_DARK))
        sampled = np.sort(ink[::9, ::9], axis=None)
        noise = int(sampled[len(sampled) // 3])
        traces = laid | (ink > int(TRACE) + 2 * noise)
        if tint.max() < TINT / 2:  # with no colour to go by, a sharp shadow has to count as well
            traces |= cv2.morphologyEx(tone, cv2.MORPH_GRADIENT, None) > int(SHARP) + 2 * noise
        return laid.view(np.uint8), traces.view(np.uint8)

    @cached_property
    def unseen(self) -> Pixels:
        """1 where the window reaches outside the picture."""
        window = self.window
        corners = rectangle(window.left_mm, window.top_mm, window.right_mm, window.bottom_mm)
        if self.placement.shows(corners).all():
            return np.zeros_like(self.tone)
        rows, columns = self.tone.shape
        xs = np.linspace(window.left_mm, window.right_mm, columns // 4)
        ys = np.linspace(window.top_mm, window.bottom_mm, rows // 4)
        coarse = ~self.placement.shows(np.dstack(np.meshgrid(xs, ys)))
        return cv2.resize(coarse.view(np.uint8), (columns, rows))

    def mask(self, shapes_mm: Iterable[Floats]) -> Pixels:
        """1 inside any of these convex shapes."""
        return _fill(self.tone.shape, (self.window.to_px(shape) for shape in shapes_mm))


class Patch:
    """A rectangle in one card's own frame, cut from an overhead picture."""

    def __init__(self, overhead: Overhead, card: Outline, box_mm: Sequence[float]) -> None:
        self.card = card
        left, top, right, bottom = box_mm
        self.window = Window(left, top, right, bottom, PX_PER_MM)
        around = overhead.window
        to_mat = card.frame @ self.window.to_mm
        self._to_overhead = (
            to_mat[:2] - [(0, 0, around.left_mm), (0, 0, around.top_mm)]
        ) * PX_PER_MM

    def of(self, layer: Pixels) -> Pixels:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            layer, self._to_overhead, self.window.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def mask(self, shapes_mm: Floats) -> Pixels:
        """1 inside any of these convex shapes on the mat."""
        return _fill(self.window.size[::-1], self.window.to_px(self.card.to_own(shapes_mm)))


def _fill(shape: tuple[int, ...], shapes_px: Iterable[Floats]) -> Pixels:
    mask = np.zeros(shape, np.uint8)
    for corners in shapes_px:
        fixed = (corners * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillConvexPoly(mask, fixed, (1,), shift=_SUBPIXEL_BITS)
    return mask
