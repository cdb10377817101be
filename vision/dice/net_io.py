"""What the two nets are shown and what they answer. Training and reading share all of it."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.pixels import Floats, Pixels

STRIDE_PX = 4  # the finder answers once for each square of this side
USUAL_SIZE_PX = 24  # the finder gives sizes as the logarithm of a multiple of this
CLOSE_UP_PX = 48
CLOSE_UP_SIZES = 1.7  # wide enough to show the sides, which tell which face is on top
SAMPLES_PER_PX = 3  # each way; averaging every pixel of a huge spot takes longer than the nets
NOISE_FLOOR = 4.0  # grey levels; keeps a blank patch from being stretched into a pattern

# The face net's answer: logits, then the die's box and the centre of its top, both relative to the
# spot that it was shown. A marked die shows a whole logo or numeral, and is unreadable too.
IS_DIE, IS_UNREADABLE, IS_MARKED, FACES = 0, 1, 2, slice(3, 9)
SHIFT, SIZE, EXTENT, TOP = slice(9, 11), 11, slice(12, 14), slice(14, 16)
ANSWERS = 16

_ROOTS = np.sqrt(np.arange(256, dtype=np.float32)) / 4 - 2.5

Point = tuple[float, float]


class Spot(NamedTuple):
    """Where a die may be. Its size is the side of a square as large as its outline."""

    x: float
    y: float
    size: float


def as_face_answer(pips: Floats) -> Floats:
    """The pip net's answer in the face net's layout. It knows no logos, nor where a top lies."""
    answer: Floats = np.concatenate([pips[:2], [-9], pips[2:], pips[8:10]], dtype=np.float32)
    return answer


def finder_input(pictures: Pixels) -> Floats:
    """A stack of pictures, scaled and with their colours first."""
    return scaled(pictures).transpose(0, 3, 1, 2)


def scaled(levels: Pixels) -> Floats:
    """For the finder. The root spreads out the shadows, where dark dice hide."""
    roots: Floats = cv2.LUT(levels.reshape(len(levels), -1), _ROOTS)
    return roots.reshape(levels.shape)


def peaks(answer: Floats, least: float) -> list[tuple[float, Spot]]:
    """The finder's spots with a score above `least`, best first."""
    heat = np.ascontiguousarray(answer[0])
    highest = heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))
    found = []
    for row, column in np.argwhere(highest & (heat > log_odds(least))).tolist():
        logit, shift_x, shift_y, log_size = answer[:, row, column].tolist()
        x, y = (column + 0.5 + shift_x) * STRIDE_PX, (row + 0.5 + shift_y) * STRIDE_PX
        found.append((chance(logit), Spot(x, y, USUAL_SIZE_PX * float(np.exp(log_size)))))
    return sorted(found, reverse=True)


def chance(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def log_odds(probability: float) -> float:
    return math.log((probability + 1e-9) / (1 - probability + 1e-9))


def close_up(picture: Pixels, spot: Spot) -> Pixels:
    return cut_out(picture, spot, CLOSE_UP_SIZES, CLOSE_UP_PX)


def cut_out(picture: Pixels, spot: Spot, sizes: float, side_px: int) -> Pixels:
    """The square around a spot that is so many of its sizes wide, scaled to `side_px`."""
    side = max(2, round(spot.size * sizes))
    height, width = picture.shape[:2]
    centre = (min(max(spot.x - 0.5, 0), width - 1), min(max(spot.y - 0.5, 0), height - 1))
    if side > SAMPLES_PER_PX * side_px:
        picture, centre = _thinned(picture, centre, side, SAMPLES_PER_PX * side_px / side)
        side = SAMPLES_PER_PX * side_px
    patch = cv2.getRectSubPix(picture, (side, side), centre)
    method = cv2.INTER_AREA if side > side_px else cv2.INTER_CUBIC
    return cv2.resize(patch, (side_px, side_px), interpolation=method)


def _thinned(picture: Pixels, centre: Point, side: int, zoom: float) -> tuple[Pixels, Point]:
    """A small copy of the square around `centre`, and where that centre lies in it."""
    x, y = centre
    left, top = max(0, int(x - side / 2)), max(0, int(y - side / 2))
    part = picture[top : int(y + side / 2) + 2, left : int(x + side / 2) + 2]
    height, width = part.shape[:2]
    across, down = math.ceil(width * zoom), math.ceil(height * zoom)
    moved = (x - left + 0.5) * across / width - 0.5, (y - top + 0.5) * down / height - 0.5
    return cv2.resize(part, (across, down)), moved


def face_input(close_ups: Pixels) -> Floats:
    """Scale a stack of close-ups, each by the contrast of its middle, where the pips are."""
    values, margin = close_ups.astype(np.float32), CLOSE_UP_PX // 4
    for value in values:
        mean, spread = cv2.meanStdDev(value[margin:-margin, margin:-margin].reshape(margin, -1))
        value -= mean.item()
        value /= spread.item() + NOISE_FLOOR
    return values.clip(-4, 4, out=values).transpose(0, 3, 1, 2)
