"""The array types and small conversions that the readers' parts share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.errors import BadInput
from companion.language import _
from companion.sightings import MAX_PICTURE_PX

Mask = NDArray[np.uint8]  # 0 or 1
Pixels = NDArray[Any]  # 8 bits a channel: BGR, or grey where a name says so
Floats = NDArray[Any]


def checked_picture(image: Pixels) -> Pixels:
    """The picture as grey or BGR, or BadInput."""
    if not isinstance(image, np.ndarray) or image.dtype != np.uint8 or not image.size:
        raise BadInput(_("a picture must be a non-empty array of 8-bit values"))
    if image.ndim < 2 or image.shape[2:] not in {(), (1,), (3,), (4,)}:
        raise BadInput(
            _("a picture must be grey, BGR or BGRA, not of shape {shape}").format(shape=image.shape)
        )
    if max(image.shape) > MAX_PICTURE_PX:
        raise BadInput(
            _("a picture may be at most {max_picture_px:,} pixels long").format(
                max_picture_px=MAX_PICTURE_PX
            )
        )
    if image.ndim == 2:
        return image
    return image[..., 0] if image.shape[2] == 1 else image[..., :3]


def as_bgr(image: Pixels) -> Pixels:
    picture = np.ascontiguousarray(checked_picture(image))
    return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR) if picture.ndim == 2 else picture


def to_grey(image: Pixels) -> Pixels:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def to_colour(image: Pixels) -> Pixels:
    return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image


def to_jpeg(image: Pixels) -> bytes:
    """A picture encoded for keeping, with its colours as sharp as its brightness."""
    sampling = (cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 93, *sampling))[1].tobytes()


def from_jpeg(data: bytes) -> Pixels:
    """A kept picture, which may also be a PNG, as BGR. A damaged one raises BadInput."""
    return checked_picture(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))


def grown(mask: Pixels, side_px: int) -> Mask:
    """A mask with each of its pixels grown to a square."""
    wider: Pixels = cv2.dilate(mask, np.ones((side_px, side_px), np.uint8))
    return wider


def resized_mask(mask: Pixels, like: Pixels) -> Mask:
    resized: Pixels = cv2.resize(mask, like.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return resized


def shrunk(grey: Pixels, times: int) -> Pixels:
    if times == 1:
        return grey
    whole = grey[: grey.shape[0] // times * times, : grey.shape[1] // times * times]
    return cv2.resize(whole, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)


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
