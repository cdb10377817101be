"""The array types and small conversions that the card reader's parts share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.uint8]  # 0 or 1
Pixels = NDArray[Any]  # 8 bits a channel: BGR, or grey where a name says so
Floats = NDArray[Any]


def to_grey(image: Pixels) -> Pixels:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def project(homography: Floats, points: ArrayLike) -> Floats:
    """Map points of any shape (..., 2) through a 3x3 homography."""
    flat = np.asarray(points, np.float64)
    if not flat.size:
        return flat
    return cv2.perspectiveTransform(flat.reshape(-1, 1, 2), homography).reshape(flat.shape)


def sample(image: Pixels, points: Floats) -> Floats:
    """The picture's values at points of shape (count, ..., 2), interpolated."""
    places = points.reshape(len(points), -1, 2).astype(np.float32)
    values = cv2.remap(image, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    shaped: Floats = values.reshape(points.shape[:-1] + image.shape[2:]).astype(np.float32)
    return shaped


def rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    """Four corners, clockwise from the top left."""
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)


SQUARE = rectangle(-1, -1, 1, 1)  # times half a size, a rectangle about the origin
