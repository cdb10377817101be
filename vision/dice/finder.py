"""Where in a picture dice may be."""

import math

import cv2
import numpy as np

from vision.dice import net_io, nets
from vision.dice.net_io import Spot
from vision.pixels import Pixels

GLANCE_PIXELS = 512 * 288  # the finder's usual share of a picture, whatever its size
WIDE_SHRINKS = (3.5, 8)  # smaller copies show it large dice, and dice that fill the frame
LEAST_SCORE = 0.1
BLOCK_PX = 16  # the net halves its input four times
MAX_SIDE_PX = 2048
BRIGHT = 200  # a dim picture is brightened until its highlights reach this
MAX_GAIN = 5.0


def usual_zoom(picture: Pixels) -> float:
    return min(math.sqrt(GLANCE_PIXELS / (picture.shape[0] * picture.shape[1])), 1.0)


def find(picture: Pixels, zoom: float) -> list[tuple[float, Spot]]:
    """Spots with their scores, best first, from the picture at this zoom and much smaller ones."""
    near = _resized(picture, picture.shape[1] * zoom, picture.shape[0] * zoom)
    gain = min(BRIGHT / (float(np.max(near[::3, ::3])) + 1), MAX_GAIN)
    if gain > 1:
        near = cv2.convertScaleAbs(near, alpha=gain)
    height, width = near.shape[:2]
    wide = [_resized(near, width / shrink, height / shrink) for shrink in WIDE_SHRINKS]
    found = []
    for copy in (near, *wide):
        across, down = picture.shape[1] / copy.shape[1], picture.shape[0] / copy.shape[0]
        answer = nets.run("finder", net_io.scaled(np.stack(cv2.split(copy)))[None])
        for score, (x, y, size) in net_io.peaks(answer, LEAST_SCORE):
            found.append((score, Spot(x * across, y * down, size * math.sqrt(across * down))))
    return sorted(found, reverse=True)


def _resized(picture: Pixels, width: float, height: float) -> Pixels:
    """To the nearest whole blocks. OpenCV averages exact halves far faster than other ratios."""
    size = [BLOCK_PX * max(1, round(min(side, MAX_SIDE_PX) / BLOCK_PX)) for side in (width, height)]
    while picture.shape[1] >= 1.7 * size[0] and picture.shape[0] >= 1.7 * size[1]:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)
