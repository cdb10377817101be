"""The mat seen from straight above, and which parts of it are not bare paper."""

import cv2
import numpy as np

from vision import layout
from vision.pixels import SQUARE, Floats, Mask, Pixels, project, rectangle, sample, to_colour
from vision.plane.pose import Placement, Window

PX_PER_MM = 1.5
HALF_MAT_MM = np.array(layout.MAT_SIZE_MM) / 2
BARE_MM = (133.0, 78.0)  # half sizes of the part that has only pale print on it
MAT_CORNERS_MM = SQUARE * HALF_MAT_MM

# Tones are logarithms of brightness against the paper's, so that a shadow moves every channel
# alike. One step is a difference of 1/80, near enough 1.25%.
TONE_STEPS = 80
PAPER_TONE = 215
BLACK_FLOOR = 0.08  # of the paper's brightness; keeps the noise in dark parts small
TINT = 0.15 * TONE_STEPS  # between two channels
INK = 0.33 * TONE_STEPS  # below the surroundings; the mat's own lettering is paler
TRACE = 0.13 * TONE_STEPS  # a card's edge in blur or glare, or the boldest of that lettering
MARK = 0.14 * TONE_STEPS  # just bolder than the mat's guides in the sharpest picture
SHARP = 0.2 * TONE_STEPS
INK_WIDTH_PX = 9  # anything dark and wider may be a shadow
TOO_DARK = PAPER_TONE - 1.3 * TONE_STEPS  # for a shadow
NOISY = PAPER_TONE - 0.9 * TONE_STEPS  # any darker, and noise passes for marks

_MARGIN_MM = layout.MAT_MARKER_MM * (0.5 + 0.6 / layout.MARKER_CELLS)
_MARGIN_PROBES = _MARGIN_MM * np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
_LEVEL_LIGHT = np.eye(2) * 50.0**2  # with markers close together, assume no slope
_SPREAD = np.dstack(np.meshgrid(*[np.linspace(0, 1, 8)] * 2))  # places over a unit picture
_COARSE_PX = 6


class Overhead:
    """One picture, rectified just far enough to take in the mat and the given points.

    `any_art` says that the cards are not practice cards, and may be plain grey.
    """

    def __init__(
        self, image: Pixels, placement: Placement, reach_mm: Floats, *, any_art: bool
    ) -> None:
        self.placement = placement
        points = np.concatenate([MAT_CORNERS_MM, reach_mm.reshape(-1, 2)])
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        self.window = Window(left, top, right, bottom, PX_PER_MM)
        # A hairline may be all that shows of an edge, and must not fall between samples.
        flat = placement.rectify(image, self.window, averaged=any_art)
        self.any_art = any_art
        self.tones = self._against_the_paper(to_colour(flat))
        self.tone = cv2.cvtColor(self.tones, cv2.COLOR_BGR2GRAY)
        self.laid, self.traces, self.marks = self._not_paper(any_art)
        self.cropped = not placement.shows(rectangle(left, top, right, bottom)).all()
        self.unseen: Mask = (
            self._outside_the_picture() if self.cropped else np.zeros_like(self.tone)
        )

    def _against_the_paper(self, flat: Pixels) -> Pixels:
        """Tones, going by the one place known to be bare: the white around the mat's markers."""
        centres = np.array([layout.MAT_MARKER_CENTRES_MM[m.id] for m in self.placement.markers])
        whites = np.log(sample(flat, self.window.to_px(centres[:, None] + _MARGIN_PROBES)) + 1)
        brightness = whites.mean(axis=2, keepdims=True)
        casts = np.sort(whites - brightness, axis=1)[:, 3:5].mean(axis=1)
        level = np.sort(brightness, axis=None)[brightness.size // 2]
        paper = np.exp(casts.mean(axis=0) + level)
        levels = np.arange(256).reshape(256, 1, 1) / paper + BLACK_FLOOR
        table = np.clip(PAPER_TONE + TONE_STEPS * np.log(levels), 0, 255).astype(np.uint8)
        tones = cv2.LUT(flat, table)

        # Between a window and a lamp, the light's colour changes from one side to the other.
        middle = centres.mean(axis=0)
        places = centres - middle
        slopes = np.linalg.solve(places.T @ places + _LEVEL_LIGHT, places.T @ casts)
        drift = (
            (project(self.window.to_mm, _SPREAD * tones.shape[1::-1]) - middle)
            @ slopes
            * TONE_STEPS
        )
        if np.abs(drift).max() < TINT / 6:
            return tones
        drift = cv2.resize(np.clip(128 + drift, 0, 255).astype(np.uint8), tones.shape[1::-1])
        return cv2.addWeighted(tones, 1, drift, -1, 128)

    def _not_paper(self, any_art: bool) -> tuple[Mask, Mask, Mask]:
        """1 where something plainly lies on the paper; that or a faint line; any fine dark mark."""
        blue, green, red = cv2.split(cv2.blur(self.tones, (3, 3)))
        tint = cv2.subtract(cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red))
        tone = cv2.GaussianBlur(self.tone, (3, 3), 0.7)
        window = np.ones((INK_WIDTH_PX,) * 2, np.uint8)
        ink = cv2.morphologyEx(tone, cv2.MORPH_BLACKHAT, window)
        laid: Pixels = (tint > int(TINT)) | (ink > int(INK)) | (tone < int(TOO_DARK))
        sampled = np.sort(ink[::9, ::9], axis=None)
        noise = int(sampled[len(sampled) // 3])
        traces = laid | (ink > int(TRACE) + 2 * noise)
        # A mark is darker than all that is broad near it, unlike a corner or noise in the black.
        ground = cv2.erode(cv2.add(tone, ink), window)
        marks = (cv2.subtract(ground, tone) > int(MARK) + 2 * noise) & (ground > int(NOISY))
        if tint.max() < TINT / 2:  # with no colour to go by, a sharp shadow has to count as well
            window = np.ones((5, 5) if any_art else (3, 3), np.uint8)
            change = cv2.morphologyEx(tone, cv2.MORPH_GRADIENT, window)
            sharp = change > int(SHARP) + 2 * noise
            traces |= sharp
            if any_art:
                laid |= sharp & (self.box(BARE_MM) > 0)
        return laid.view(np.uint8), traces.view(np.uint8), marks.view(np.uint8)

    def _outside_the_picture(self) -> Mask:
        window, (rows, columns) = self.window, self.tone.shape
        xs = window.left_mm + (np.arange(0, columns, _COARSE_PX) + _COARSE_PX / 2) / PX_PER_MM
        ys = window.top_mm + (np.arange(0, rows, _COARSE_PX) + _COARSE_PX / 2) / PX_PER_MM
        coarse = ~self.placement.shows(np.dstack(np.meshgrid(xs, ys)))
        outside: Pixels = cv2.resize(coarse.view(np.uint8), None, fx=_COARSE_PX, fy=_COARSE_PX)
        return outside[:rows, :columns]

    def mask(self, shapes_mm: Floats) -> Mask:
        """1 inside any of these convex shapes."""
        return filled(self.tone.shape, self.window.to_px(shapes_mm.reshape(-1, 4, 2)))

    def box(self, half_size_mm: tuple[float, float]) -> Mask:
        """1 inside an upright rectangle about the mat's centre."""
        first, _, last, _ = np.rint(self.window.to_px(SQUARE * half_size_mm)).astype(int).tolist()
        box = np.zeros(self.tone.shape, np.uint8)
        cv2.rectangle(box, first, last, (1,), cv2.FILLED)
        return box


def filled(shape: tuple[int, ...], shapes_px: Floats) -> Mask:
    mask = np.zeros(shape, np.uint8)
    for corners in np.rint(shapes_px).astype(np.int32):
        cv2.fillConvexPoly(mask, corners, (1,))
    return mask
