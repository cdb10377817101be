"""Where the mat lies in a picture, worked out from its own markers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import layout
from vision.lens import PLAIN_LENS, Lens, Size
from vision.markers.finder import FoundMarker
from vision.pixels import SQUARE, Floats, Pixels, project, rectangle

MIN_MARKERS = 2
MIN_MARKERS_FOR_LENS = 4
GOOD_FIT_MM = 0.3  # root mean square; worse than this, and the lens is suspected
STRAY_MM = 3.0  # a marker this far from its place belongs to something else
BEND_RANGE = (-0.5, 0.2)
_GRID_PX = 16  # a lens bends too gently to be worked out for every pixel

MAT_MARKER_CORNERS_MM = SQUARE * layout.MAT_MARKER_MM / 2


@dataclass(frozen=True)
class Window:
    """An upright part of the mat's plane, as a picture."""

    left_mm: float
    top_mm: float
    right_mm: float
    bottom_mm: float
    px_per_mm: float

    @property
    def size(self) -> Size:
        width, height = self.right_mm - self.left_mm, self.bottom_mm - self.top_mm
        return round(width * self.px_per_mm), round(height * self.px_per_mm)

    @property
    def to_mm(self) -> Floats:
        """The homography from this window's pixels to mat millimetres."""
        step = 1 / self.px_per_mm
        return np.array([(step, 0, self.left_mm), (0, step, self.top_mm), (0, 0, 1)])

    def to_px(self, points_mm: ArrayLike) -> Floats:
        points: Floats = np.subtract(points_mm, (self.left_mm, self.top_mm)) * self.px_per_mm
        return points


@dataclass(frozen=True, eq=False)
class Placement:
    """The mapping between mat millimetres and one camera's pictures.

    `homography` leads to pixels as a plain lens would show them, and `lens` on from there.
    """

    homography: Floats
    lens: Lens
    size: Size
    markers: tuple[FoundMarker, ...]  # the mat's markers that it rests on; none on a plain table
    error_mm: float

    def to_px(self, points_mm: ArrayLike) -> Floats:
        return self.lens.distort(project(self.homography, points_mm), self.size)

    def to_mm(self, points_px: ArrayLike) -> Floats:
        straight = self.lens.straighten(np.asarray(points_px), self.size)
        return project(np.linalg.inv(self.homography), straight)

    @cached_property
    def px_per_mm(self) -> float:
        """The picture's scale at the middle of the mat."""
        return float(cv2.contourArea(self.to_px(rectangle(0, 0, 10, 10)).astype("f")) ** 0.5 / 10)

    def rectify(self, image: Pixels, window: Window, *, averaged: bool = False) -> Pixels:
        """A window of the mat as seen from straight above. The picture may be of any scale.

        Thin lines can fall between the samples, unless these are `averaged`, which is slower.
        """
        scale = image.shape[1] / self.size[0]
        while scale * self.px_per_mm > (1.8 if averaged else 4) * window.px_per_mm:
            image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            scale /= 2
        shift = (scale - 1) / 2
        if self.lens == PLAIN_LENS:
            resized = np.array([(scale, 0, shift), (0, scale, shift), (0, 0, 1)])
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            to_image = resized @ self.homography @ window.to_mm
            return cv2.warpPerspective(
                image, to_image, window.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
            )
        width, height = window.size
        xs, ys = ((np.arange(-1, n // _GRID_PX + 2) + 0.5) * _GRID_PX - 0.5 for n in window.size)
        grid = self.to_px(project(window.to_mm, np.dstack(np.meshgrid(xs, ys)))) * scale + shift
        places = cv2.resize(grid.astype(np.float32), None, fx=_GRID_PX, fy=_GRID_PX)
        xs, ys = cv2.split(places[_GRID_PX : _GRID_PX + height, _GRID_PX : _GRID_PX + width])
        return cv2.remap(image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def shows(self, points_mm: Floats) -> Floats:
        """Which of these points are in the picture."""
        points = self.to_px(points_mm)
        return ((points >= 0) & (points < self.size)).all(axis=-1)  # type: ignore[return-value]


def place_mat(markers: Sequence[FoundMarker], size: Size, lens: Lens | None) -> Placement | None:
    """Fit the mat to its markers. With no lens given, one is fitted too if the picture needs it."""
    own = [marker for marker in markers if marker.id in layout.MAT_MARKER_CENTRES_MM]
    placement = _fit(own, size, lens or PLAIN_LENS)
    if placement is None or placement.error_mm <= GOOD_FIT_MM:
        return placement
    if lens is None and len(own) >= MIN_MARKERS_FOR_LENS:
        bent = _fit(own, size, fit_lens(own, size))
        if bent is not None and bent.error_mm < 0.6 * placement.error_mm:
            placement = bent
    if placement.error_mm > STRAY_MM / 2:
        placement = _fit(_agreeing(own, placement), size, placement.lens)
    return placement if placement and placement.error_mm <= STRAY_MM / 2 else None


def fit_lens(mat_markers: Sequence[FoundMarker], size: Size) -> Lens:
    """The lens through which these markers of the mat lie flattest. More markers fit better."""

    def error_mm(bend: float) -> float:
        placement = _fit(mat_markers, size, Lens(bend))
        return placement.error_mm if placement else np.inf

    low, high = BEND_RANGE
    for _ in range(4):
        bends = np.linspace(low, high, 7).tolist()
        best = min(bends, key=error_mm)
        low, high = best - (high - low) / 6, best + (high - low) / 6
    return Lens(round(best, 4))


def _pairs(markers: Sequence[FoundMarker], size: Size, lens: Lens) -> tuple[Floats, Floats]:
    """Each marker's corners on the mat, and in the straightened picture."""
    centres = np.array([layout.MAT_MARKER_CENTRES_MM[marker.id] for marker in markers])
    seen = lens.straighten(np.array([marker.corners for marker in markers]), size)
    return (centres[:, None] + MAT_MARKER_CORNERS_MM).reshape(-1, 2), seen.reshape(-1, 2)


def _fit(markers: Sequence[FoundMarker], size: Size, lens: Lens) -> Placement | None:
    if len({marker.id for marker in markers}) < MIN_MARKERS:
        return None
    printed, seen = _pairs(markers, size, lens)
    to_mm, _ = cv2.findHomography(seen, printed)
    if to_mm is None or abs(np.linalg.det(to_mm)) < 1e-12:
        return None
    error_mm = float(np.sqrt(((project(to_mm, seen) - printed) ** 2).sum(axis=1).mean()))
    return Placement(np.linalg.inv(to_mm), lens, size, tuple(markers), error_mm)


def _agreeing(markers: Sequence[FoundMarker], rough: Placement) -> list[FoundMarker]:
    """The most markers that can belong to one flat mat."""
    printed, seen = _pairs(markers, rough.size, rough.lens)
    _, fits = cv2.findHomography(seen, printed, cv2.RANSAC, STRAY_MM)
    if fits is None:
        return []
    return [marker for marker, fit in zip(markers, fits.reshape(-1, 4), strict=True) if fit.all()]
