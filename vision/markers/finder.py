"""Every marker in a picture, with no size known."""

from bisect import bisect, insort
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import dist

import cv2
import numpy as np

from companion.errors import BadInput
from companion.language import _
from vision import layout
from vision.markers import decode
from vision.markers.decode import Light
from vision.pixels import Floats, Pixels, checked_picture, shrunk, to_grey

DICTIONARIES: dict[str, int] = {
    name.upper(): getattr(cv2.aruco, name) for name in dir(cv2.aruco) if name.startswith("DICT_")
}
GLANCE_PX = 900  # about the longer side of the copy in which a glance looks for outlines
MIN_PICTURE_PX = 12
MIN_THICKNESS_PX = 7.5  # a little more than one for each cell
MAX_SLANT = 6.0  # a diagonal, in thicknesses: a marker seen from 80 degrees aside
_SAFE_CORRECTION_BITS = 5  # older OpenCV allows 36h12 twelve, and then invents markers

Point = tuple[float, float]


@dataclass(frozen=True)
class FoundMarker:
    """A marker's id, and its black square's corners in pixels, clockwise from its own top left."""

    id: int
    corners: tuple[Point, ...]

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.corners, strict=True)
        return sum(xs) / 4, sum(ys) / 4

    @property
    def side_px(self) -> float:
        return sum(dist(self.corners[i - 1], self.corners[i]) for i in range(4)) / 4


@dataclass(frozen=True)
class Glance:
    """What one quick look found. `unread` has the corners of squares that look like markers."""

    markers: tuple[FoundMarker, ...]
    unread: Floats


NOTHING = Glance((), np.empty((0, 4, 2)))


def read_markers(image: Pixels, dictionary: str = layout.DICTIONARY) -> tuple[FoundMarker, ...]:
    """Find the markers in an 8-bit grey or BGR picture, sorted by id. Each copy of an id counts.

    `dictionary` is the name of one of OpenCV's. Raises BadInput for any other, or for an array
    that is not a picture.
    """
    code = dictionary_code(dictionary)
    grey = to_grey(checked_picture(image))
    if min(grey.shape) < MIN_PICTURE_PX:
        return ()
    usual, finest = usual_shrink(grey), decode.finest_shrink(grey)
    found = list(glance(grey, usual, dictionary).markers)
    for shrink in sorted({finest, usual, 2 * usual}):
        found += glance(grey, shrink, dictionary, Light.HAZE).markers
    found += glance(grey, finest, dictionary, Light.HARD_SHADOW).markers
    # OpenCV's slower search copes better with steep angles and missing margins.
    corners, ids = _detector(code).detectMarkers(shrunk(grey, finest))[:2]
    if ids is not None:
        outlines = (np.reshape(corners, (-1, 4, 2)) + 0.5) * finest - 0.5
        real = ~decode.are_blots(grey, outlines, code)
        found += _markers(ids.ravel()[real], outlines[real])
    return tuple(sorted(distinct(found), key=lambda marker: (marker.id, marker.corners)))


def read_either_way(image: Pixels, dictionary: str) -> tuple[tuple[FoundMarker, ...], bool]:
    """The markers, and whether the picture is mirrored. If so, they are those of its flipped copy.

    A few codes read as other codes in a mirror, so the way that gives more markers is the true one.
    """
    found, grey = read_markers(image, dictionary), to_grey(checked_picture(image))
    flipped = cv2.flip(grey, 1)
    if found and len(glance(flipped, usual_shrink(grey), dictionary).markers) <= len(found):
        return found, False
    mirrored = read_markers(flipped, dictionary)
    return (mirrored, True) if len(mirrored) > len(found) else (found, False)


def glance(
    grey: Pixels, shrink: int, dictionary: str = layout.DICTIONARY, light: Light = Light.EVEN
) -> Glance:
    """The first and quickest step of `read_markers`, which is all that a clear picture needs."""
    outlines = decode.find_squares(grey, shrink, light)
    if not len(outlines):
        return NOTHING
    fitted = decode.fit_edges(grey, decode.fit_edges(grey, outlines))
    decoded = decode.decode(grey, fitted, dictionary_code(dictionary), light)
    read = decoded.ids >= 0
    return Glance(
        distinct(_markers(decoded.ids[read], decoded.corners[read])), decoded.corners[~read]
    )


def usual_shrink(grey: Pixels) -> int:
    return max(1, round(max(grey.shape) / GLANCE_PX))


def distinct(markers: Iterable[FoundMarker]) -> tuple[FoundMarker, ...]:
    """Keep the first reading of each place."""
    kept = []
    centres: list[Point] = []  # of all so far, from left to right
    for marker in markers:
        xs, ys = zip(*marker.corners, strict=True)
        top, bottom = min(ys), max(ys)
        near = centres[bisect(centres, (min(xs),)) : bisect(centres, (max(xs),))]
        if not any(
            cv2.pointPolygonTest(np.array(marker.corners, np.float32), centre, False) >= 0
            for centre in near
            if top <= centre[1] <= bottom
        ):
            kept.append(marker)
        insort(centres, marker.centre)
    return tuple(kept)


def dictionary_code(name: str) -> int:
    if name.upper() not in DICTIONARIES:
        fault = _("no marker dictionary is called {name}: use one such as DICT_4X4_50")
        raise BadInput(fault.format(name=name))
    return DICTIONARIES[name.upper()]


def _markers(ids: Floats, corners: Floats) -> list[FoundMarker]:
    """A sliver, such as a printed letter, has too few pixels across it to hold a code."""
    return [
        FoundMarker(marker, tuple((x, y) for x, y in square))
        for marker, square in zip(ids.tolist(), corners.tolist(), strict=True)
        if _thickness_px(square) > max(MIN_THICKNESS_PX, dist(square[0], square[2]) / MAX_SLANT)
    ]


def _thickness_px(corners: list[list[float]]) -> float:
    longest = max(dist(corners[side - 1], corners[side]) for side in range(4))
    return cv2.contourArea(np.array(corners, np.float32)) / max(longest, 1)


@cache
def _detector(code: int) -> cv2.aruco.ArucoDetector:
    dictionary = cv2.aruco.getPredefinedDictionary(code)
    if code == cv2.aruco.DICT_ARUCO_MIP_36h12:
        dictionary.maxCorrectionBits = _SAFE_CORRECTION_BITS
    return cv2.aruco.ArucoDetector(dictionary, cv2.aruco.DetectorParameters())
