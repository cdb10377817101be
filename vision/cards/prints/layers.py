"""Forms of a card's picture in which the light's level and colour have mostly cancelled."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from vision.pixels import Floats, Pixels, rectangle

CELL_PX = 8  # about 2.7 mm of a card; masks and agreement are kept by the cell
FINE = 4  # pixels to a side of the squares in which light is fitted and misfit is measured
THUMB_SHRINK = 4
OPPONENTS = np.array([(0.25, 0.45, 0.3), (0, -1, 1), (0.7, -0.35, -0.35)], np.float32)

_LOG = np.log(np.arange(256, dtype=np.float32) + 30)
_SUM = np.ones((1, 3), np.float32)
_FLAT_TONE = 0.025  # less change than this in log brightness is taken for noise
_LEVELS = 5
_MIN_ROWS = 6

Size = tuple[int, int]


class Photo:
    """A BGR picture at several sizes, so that a card of any size is cut from it cleanly."""

    def __init__(self, image: Pixels) -> None:
        self.size: Size = (image.shape[1], image.shape[0])
        self._levels = [image]

    def cut(self, pose: Floats, size: Size, shrink: int = 1) -> Pixels:
        """The part that a pose points at, `shrink` times smaller than `size`."""
        to_photo = pose @ enlarging(shrink)
        size = (size[0] // shrink, size[1] // shrink)
        area = cv2.contourArea(corners(to_photo, size))
        zoom = max(area / (size[0] * size[1]), 1.0) ** 0.5
        level = min(int(np.log2(zoom * 1.35)), _LEVELS)
        return cv2.warpPerspective(
            self.level(level),
            enlarging(0.5**level) @ to_photo,
            size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(smaller(even, 2) if even.size else last)
        return self._levels[halvings]

    def within(self, side_px: float) -> tuple[Pixels, float]:
        """A copy whose longer side is at most this long, and how many times smaller it is."""
        times = max(max(self.size) / side_px, 1.0)
        level = min(int(np.log2(times)), _LEVELS)
        size = (max(round(self.size[0] / times), 1), max(round(self.size[1] / times), 1))
        return cv2.resize(self.level(level), size, interpolation=cv2.INTER_LINEAR), times


def enlarging(times: float) -> Floats:
    """The homography from a picture's pixels to those of a copy `times` larger."""
    shift = (times - 1) / 2
    return np.array([(times, 0, shift), (0, times, shift), (0, 0, 1)])


def moving(x: float, y: float) -> Floats:
    return np.array([(1, 0, x), (0, 1, y), (0, 0, 1)], np.float64)


@cache
def frame(size: Size) -> Floats:
    """The outer corners of a picture, in its own pixels."""
    return rectangle(-0.5, -0.5, size[0] - 0.5, size[1] - 0.5).astype(np.float32)


def corners(pose: Floats, size: Size) -> Floats:
    quad: Floats = cv2.perspectiveTransform(frame(size)[None], pose)[0]
    return quad


def pose_at(quad: Floats, size: Size) -> Floats:
    return cv2.getPerspectiveTransform(frame(size), np.asarray(quad, np.float32))


def meeting(lines: Floats) -> Floats:
    """The corners of four lines, each given by the a, b and c of ax + by + c = 0."""
    (a, b, c), (next_a, next_b, next_c) = lines[[3, 0, 1, 2]].T, lines.T
    scale = a * next_b - b * next_a + 1e-12
    quad: Floats = np.array([b * next_c - c * next_b, c * next_a - a * next_c]) / scale
    return quad.T.astype(np.float32, order="C")


def outward_of(quad: Floats) -> Floats:
    """For each side of an outline, the direction that leads straight out of it."""
    along = quad[[1, 2, 3, 0]] - quad
    unit: Floats = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    return unit


def sides_of(quad: Floats) -> Floats:
    """An outline's mean width and height, taking its first side for the top."""
    sides: Floats = np.hypot(*(quad[[1, 2, 3, 0]] - quad).T).reshape(2, 2).mean(axis=0)
    return sides


def overlap(one: Floats, other: Floats) -> float:
    """The area that two convex outlines share."""
    return max(cv2.intersectConvexConvex(one, other)[0], 0.0)


def is_among(quad: Floats, others: Sequence[Floats]) -> bool:
    """Whether nearly all of an outline lies within one of the others."""
    return any(overlap(quad, other) > 0.85 * cv2.contourArea(quad) for other in others)


def rows_with(cells: Floats, margin: int) -> slice:
    """The rows of cells that are 1, and a margin. Most of a covered card needs no work."""
    rows = np.flatnonzero(cells.any(axis=1)).tolist() or [0, len(cells)]
    first = max(min(rows[0] - margin, len(cells) - _MIN_ROWS), 0)
    return slice(first, min(max(rows[-1] + margin + 1, first + _MIN_ROWS), len(cells)))


def finer(rows: slice, times: int) -> slice:
    """The same rows in a layer that is `times` larger."""
    return slice(rows.start * times, rows.stop * times)


def smaller(layer: Floats, times: int) -> Floats:
    size = (layer.shape[1] // times, layer.shape[0] // times)
    return cv2.resize(layer, size, interpolation=cv2.INTER_AREA)


def stretched(layer: Floats, like: Floats) -> Floats:
    return cv2.resize(layer, like.shape[1::-1])


def smooth(layer: Floats, sigma: float) -> Floats:
    side = 2 * int(2.5 * sigma + 0.5) + 1
    return cv2.GaussianBlur(layer, (side, side), sigma)


def widely(layer: Floats) -> Floats:
    """In a layer that is FINE times smaller, a mean over about a third of a card's width."""
    return cv2.blur(cv2.blur(layer, (11, 11)), (11, 11))


def dot(one: Floats, other: Floats) -> Floats:
    """Each pixel's sum of products over three channels."""
    return cv2.transform(one * other, _SUM)


def relief(picture: Pixels) -> Floats:
    """Fine changes of brightness, all brought to about one strength. Alignment goes by these."""
    tone = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), _LOG)
    detail = smooth(tone, 0.9) - cv2.blur(tone, (9, 9))
    strength = cv2.sqrt(np.abs(cv2.blur(detail * detail, (11, 11))) + _FLAT_TONE**2)
    even: Floats = detail / strength
    return even


def thumbnail(small: Pixels) -> Floats:
    """Broad changes of brightness and colour in a picture that is THUMB_SHRINK times smaller."""
    tones = cv2.transform(cv2.LUT(small, _LOG), OPPONENTS)
    detail = smooth(tones, 0.8) - cv2.blur(tones, (9, 9))
    strength = cv2.sqrt(np.abs(cv2.blur(dot(detail, detail), (9, 9))) + (2 * _FLAT_TONE) ** 2)
    even: Floats = detail / cv2.merge([strength] * 3)
    return even
