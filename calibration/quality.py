"""Measuring a picture's light, glare and focus. Each function looks at one grey picture."""

from collections.abc import Sequence
from math import pi, sqrt

import cv2
import numpy as np

from vision import layout
from vision.markers.finder import FoundMarker
from vision.pixels import Floats, Pixels, rectangle, sample
from vision.plane.pose import Placement, Window
from vision.plane.top_view import HALF_MAT_MM

CLIPPED = 250
WASHED_OUT = 0.55  # a marker's black, as a share of its white
SPOT_ABOVE_PAPER = 20  # grey levels
SPOT_MM = (10, 110)  # a sticker's margin is narrower, and a lamp's pool of light is wider
SOFT_EDGE = 0.62  # the share of an edge's rise that two pixels of the small picture hold

_MAT = Window(*-HALF_MAT_MM, *HALF_MAT_MM, 0.5)  # type: ignore[call-arg]
_SMALL_WIDTH_PX = 640
_ALONG_EDGE = np.linspace(0.25, 0.75, 9)
_ACROSS_EDGE_CELLS = np.linspace(-0.75, 0.75, 25)


def white_level(grey: Pixels) -> float:
    """How bright the brightest things are, a few specks aside. With the mat in view, its paper."""
    return float(np.percentile(_small(grey), 98))


def noise_level(grey: Pixels) -> float:
    """The grain in grey levels. In the dark a camera raises its gain, and only this shows it."""
    detail = cv2.filter2D(grey[::3, ::3], cv2.CV_32F, np.outer((1, -2, 1), (1, -2, 1)) / 6)
    return 1.48 * float(np.median(np.abs(detail[::2, ::2])))


def blur_px(grey: Pixels, markers: Sequence[FoundMarker]) -> float:
    """The width of the markers' edges, as the sigma of a Gaussian blur."""
    widths = []
    for marker in markers:
        profiles = _edge_profiles(grey, np.array(marker.corners))
        step_px = marker.side_px / layout.MARKER_CELLS * np.diff(_ACROSS_EDGE_CELLS)[0]
        steepest = np.abs(np.diff(profiles, axis=1)).max(axis=1) / step_px
        widths += (np.ptp(profiles, axis=1) / np.maximum(steepest, 1e-6) / sqrt(2 * pi)).tolist()
    return float(np.median(widths))


def has_only_soft_edges(grey: Pixels) -> bool:
    """Whether a picture with no readable marker is blurred. A bare table never counts as so."""
    small = _small(grey)
    near, far = (
        cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((reach, reach), np.uint8))
        for reach in (3, 13)
    )
    edges = far > 0.4 * white_level(grey)
    if edges.mean() < 0.01:
        return False
    return float(np.percentile(near[edges] / far[edges], 98)) < SOFT_EDGE


def has_glare(grey: Pixels, placement: Placement, markers: Sequence[FoundMarker]) -> bool:
    """Glare lifts black toward white. Paper that is merely bright leaves the print alone."""
    centres = np.array(list(layout.MAT_MARKER_CENTRES_MM.values()))
    printed = centres[:, None] + rectangle(-0.5, -0.5, 0.5, 0.5) * layout.MAT_MARKER_MM
    squares = [
        *placement.to_px(printed[placement.shows(printed).all(axis=1)]),
        *(np.array(marker.corners) for marker in markers),
    ]
    sides = np.array([_edge_profiles(grey, square) for square in squares])
    whites, blacks = sides.mean(axis=1).max(axis=1), sides.mean(axis=1).min(axis=1)
    if ((whites >= CLIPPED) & (blacks > WASHED_OUT * whites)).any():
        return True
    # By contrast, which more light raises and a reflection does not: a gap in a shadow is no glare.
    paper = float(np.ptp(sides, axis=2).max())
    return paper < CLIPPED - SPOT_ABOVE_PAPER and _has_hot_spot(placement.rectify(grey, _MAT))


def _has_hot_spot(mat: Pixels) -> bool:
    narrowest, widest = (np.ones((round(mm * _MAT.px_per_mm),) * 2, np.uint8) for mm in SPOT_MM)
    stands_out = cv2.morphologyEx(mat, cv2.MORPH_TOPHAT, widest) > SPOT_ABOVE_PAPER
    return bool(cv2.erode((stands_out & (mat >= CLIPPED)).astype(np.uint8), narrowest).any())


def _edge_profiles(grey: Pixels, corners: Floats) -> Floats:
    """The mean brightness across each side of a marker, from its black border out to white."""
    sides = np.roll(corners, -1, axis=0) - corners
    cell_outward = (corners - np.roll(corners, 1, axis=0)) / layout.MARKER_CELLS
    along = corners[:, None] + _ALONG_EDGE[:, None] * sides[:, None]
    points = along[:, :, None] + _ACROSS_EDGE_CELLS[:, None] * cell_outward[:, None, None]
    profiles: Floats = sample(grey, points).mean(axis=1)
    return profiles


def _small(grey: Pixels) -> Pixels:
    scale = min(1.0, _SMALL_WIDTH_PX / max(grey.shape))
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
