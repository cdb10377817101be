"""Every marker in a picture, with no size known."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import dist

import cv2
import numpy as np

from companion.errors import BadInput
from vision import layout, squares
from vision.pixels import Floats, Pixels, to_grey
from vision.squares import Light

DICTIONARIES: dict[str, int] = {
    name.upper(): getattr(cv2.aruco, name) for name in dir(cv2.aruco) if name.startswith("DICT_")
}
GLANCE_PX = 900  # about the longer side of the copy in which a glance looks for outlines
MIN_PICTURE_PX = 12
MAX_PICTURE_PX = 32_000  # OpenCV cannot sample a longer picture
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


def read_markers(image: Pixels, dictionary: str = layout.DICTIONARY) -> tuple[FoundMarker, ...]:
    """Find the markers in an 8-bit grey or BGR picture, sorted by id. Each copy of an id counts.

    `dictionary` is the name of one of OpenCV's. Raises BadInput for any other, or for an array
    that is not a picture.
    """
    code = dictionary_code(dictionary)
    grey = to_grey(checked_picture(image))
    if min(grey.shape) < MIN_PICTURE_PX:
        return ()
    usual = usual_shrink(grey)
    found = list(glance(grey, usual, dictionary).markers)
    for shrink in sorted({1, usual, 2 * usual}):
        found += glance(grey, shrink, dictionary, Light.HAZE).markers
    found += glance(grey, 1, dictionary, Light.HARD_SHADOW).markers
    # OpenCV's slower search copes better with steep angles and missing margins.
    corners, ids, _ = _detector(code).detectMarkers(grey)
    if ids is not None:
        outlines = np.reshape(corners, (-1, 4, 2))
        real = ~squares.are_blots(grey, outlines, code)
        found += _markers(ids.ravel()[real], outlines[real])
    return tuple(sorted(distinct(found), key=lambda marker: (marker.id, marker.corners)))


def glance(
    grey: Pixels, shrink: int, dictionary: str = layout.DICTIONARY, light: Light = Light.EVEN
) -> Glance:
    """The first and quickest step of `read_markers`, which is all that a clear picture needs."""
    outlines = squares.find_squares(grey, shrink, light)
    if not len(outlines):
        return Glance((), np.empty((0, 4, 2)))
    fitted = squares.fit_edges(grey, squares.fit_edges(grey, outlines))
    decoded = squares.decode(grey, fitted, dictionary_code(dictionary), light)
    read = decoded.ids >= 0
    return Glance(
        distinct(_markers(decoded.ids[read], decoded.corners[read])), decoded.corners[~read]
    )


def usual_shrink(grey: Pixels) -> int:
    return max(1, round(max(grey.shape) / GLANCE_PX))


def distinct(markers: Iterable[FoundMarker]) -> tuple[FoundMarker, ...]:
    """Keep the first reading of each place."""
    markers = list(markers)
    corners = np.array([marker.corners for marker in markers], np.float32).reshape(-1, 4, 2)
    centres, sizes = corners.mean(axis=1), np.ptp(corners, axis=1).max(axis=1)
    near = np.abs(centres[:, None] - centres).max(axis=2) < sizes[:, None] / 2
    repeats = {
        later
        for later, earlier in np.argwhere(np.tril(near, -1)).tolist()
        if cv2.pointPolygonTest(corners[later], centres[earlier].tolist(), False) >= 0
    }
    return tuple(marker for place, marker in enumerate(markers) if place not in repeats)


def dictionary_code(name: str) -> int:
    if name.upper() not in DICTIONARIES:
        raise BadInput(f"no marker dictionary is called {name}: use one such as DICT_4X4_50")
    return DICTIONARIES[name.upper()]


def checked_picture(image: Pixels) -> Pixels:
    """The picture as grey or BGR, or BadInput."""
    if not isinstance(image, np.ndarray) or image.dtype != np.uint8 or not image.size:
        raise BadInput("a picture must be a non-empty array of 8-bit values")
    if image.ndim < 2 or image.shape[2:] not in {(), (1,), (3,), (4,)}:
        raise BadInput(f"a picture must be grey, BGR or BGRA, not of shape {image.shape}")
    if max(image.shape) > MAX_PICTURE_PX:
        raise BadInput(f"a picture may be at most {MAX_PICTURE_PX:,} pixels long")
    if image.ndim == 2:
        return image
    return image[..., 0] if image.shape[2] == 1 else image[..., :3]


def _markers(ids: Floats, corners: Floats) -> list[FoundMarker]:
    return [
        FoundMarker(marker, tuple((x, y) for x, y in square))
        for marker, square in zip(ids.tolist(), corners.tolist(), strict=True)
    ]


@cache
def _detector(code: int) -> cv2.aruco.ArucoDetector:
    dictionary = cv2.aruco.getPredefinedDictionary(code)
    if code == cv2.aruco.DICT_ARUCO_MIP_36h12:
        dictionary.maxCorrectionBits = _SAFE_CORRECTION_BITS
    return cv2.aruco.ArucoDetector(dictionary, cv2.aruco.DetectorParameters())
