"""A live picture that shows where the dice lie, and nobody's cards."""

from collections.abc import Iterable

import cv2
import numpy as np

from companion.sightings import Die
from vision.mat.overlay import TOP_CARD
from vision.pixels import Pixels, as_bgr

_COARSE_PX = 48  # the longer side of the picture from which the veil is made
_PRINT_PX = 7  # whatever is darker than its ground, and narrower than this, is wiped out
_BLUR_PX = 1.5
_CONTRAST = 0.5


def veiled(image: Pixels, dice: Iterable[Die], longer_px: int) -> Pixels:
    """Make a BGR picture of vague shapes in the table's colour, with only these dice sharp."""
    image = as_bgr(image)
    zoom = longer_px / max(image.shape[:2])
    sharp = _scaled(image, zoom, cv2.INTER_LINEAR)
    coarse = _scaled(sharp, _COARSE_PX / longer_px, cv2.INTER_AREA)
    grey = cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY)
    square = cv2.getStructuringElement(cv2.MORPH_RECT, (_PRINT_PX, _PRINT_PX))
    shapes = cv2.GaussianBlur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square), (0, 0), _BLUR_PX)
    table = np.median(np.vstack([coarse[0], coarse[-1], coarse[:, 0], coarse[:, -1]]), axis=0)
    shades = _CONTRAST * (shapes - table.mean())
    tinted = np.clip(table + shades[..., None], 0, 255).astype(np.uint8)
    picture: Pixels = cv2.resize(tinted, sharp.shape[1::-1])
    for die in dice:
        left, top, width, height = (round(zoom * value) for value in die.box)
        part = slice(max(0, top), top + height), slice(max(0, left), left + width)
        picture[part] = sharp[part]
        cv2.rectangle(
            picture, (left - 2, top - 2), (left + width + 1, top + height + 1), TOP_CARD, 3
        )
    return picture


def _scaled(image: Pixels, zoom: float, interpolation: int) -> Pixels:
    height, width = (max(1, round(zoom * side)) for side in image.shape[:2])
    return cv2.resize(image, (width, height), interpolation=interpolation)
