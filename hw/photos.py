"""Photo files as the upright BGR arrays that OpenCV reads."""

import contextlib
import ctypes
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from companion.errors import BadInput
from companion.language import _
from companion.sightings import MAX_PICTURE_PX
from companion.store.files import open_file
from hw.memory import OutOfMemory, has_room_for, is_out_of_memory

MAX_MEGAPIXELS = 64
_STRIP_ROWS = 128
_DECODING_BYTES_PER_PX = 12  # of the hungriest decoder
# Pillow knows many more, among them some that run other programs to decode.
_FORMATS = {"JPEG", "MPO", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF", "HEIF"}
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
PHOTO_SUFFIXES = frozenset(
    suffix for suffix, name in Image.registered_extensions().items() if name in _FORMATS
)

# libtiff, inside Pillow, prints its own account of a damaged file. One line from us is enough.
with contextlib.suppress(AttributeError, OSError):
    ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)  # type: ignore[attr-defined]


def has_too_many_pixels(width: float, height: float) -> bool:
    """The size is rounded, because a camera sold as 64 megapixels takes up to 64.4."""
    return round(width * height / 1e6) > MAX_MEGAPIXELS


def begins_like_a_photo(head: bytes) -> bool:
    """Whether a file's first bytes are those of a kind that `load_photo` reads."""
    checks = (check for name, (_open, check) in Image.OPEN.items() if name in _FORMATS)
    return any(check(head) for check in checks if check)


def load_photo(path: Path) -> NDArray[np.uint8]:
    """Read a photo file, as `decode_photo` does."""
    with open_file(path) as file:
        return decode_photo(file)


def decode_photo(file: BinaryIO) -> NDArray[np.uint8]:
    """Decode a photo as it is meant to be seen: turned by its EXIF tag, laid on white if clear."""
    pixels = MAX_MEGAPIXELS * 1_000_000  # until the size is known
    with warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file, formats=sorted(_FORMATS & Image.OPEN.keys()))
            if has_too_many_pixels(*image.size):
                raise BadInput(f"{_too_big()} ({image.width}x{image.height})")
            if max(image.size) > MAX_PICTURE_PX:  # before decoding: each row costs memory
                raise BadInput(
                    _("the photo is over the limit of {max_picture_px:,} pixels a side").format(
                        max_picture_px=MAX_PICTURE_PX
                    )
                )
            pixels = image.width * image.height
            image.load()
            _turn_upright(image)
            return _as_bgr(image)
        except BadInput:
            raise
        except Image.DecompressionBombError as error:
            raise BadInput(_too_big()) from error
        except UnidentifiedImageError as error:
            raise BadInput(
                _("is not a readable photo (JPEG, HEIC, PNG, WebP, TIFF or BMP)")
            ) from error
        except Exception as error:  # each decoder has its own ways of failing on damaged data
            # Several decoders report a failed allocation as they do broken data.
            if is_out_of_memory(error) or not has_room_for(pixels * _DECODING_BYTES_PER_PX):
                raise OutOfMemory from error
            cause = " ".join(str(error).split())
            raise BadInput(
                _("the photo is truncated or damaged ({cause})").format(cause=cause)
            ) from error


def _turn_upright(image: Image.Image) -> None:
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except MemoryError:
        raise
    except Exception:  # once the photo is turned, Pillow may trip over any other tag
        return


def _as_bgr(image: Image.Image) -> NDArray[np.uint8]:
    white = _white_level(image) if image.mode.startswith(("I", "F")) else None
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for rows, strip in _strips(image):
        plain = _as_rgb(_as_eight_bits(strip, white) if white else strip)
        pixels[rows].reshape(-1)[:] = np.frombuffer(plain.tobytes("raw", "BGR"), np.uint8)
    return pixels


def _strips(image: Image.Image) -> Iterator[tuple[slice, Image.Image]]:
    """Each conversion makes a copy, and a copy of the largest photo is 256 MB."""
    for top in range(0, image.height, _STRIP_ROWS):
        bottom = min(top + _STRIP_ROWS, image.height)
        yield slice(top, bottom), image.crop((0, top, image.width, bottom))


def _as_rgb(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image.convert("RGBA")
    paper = Image.new("RGB", clear.size, "white")
    paper.paste(clear, mask=clear)
    return paper


def _white_level(grey: Image.Image) -> int:
    """Pillow's own conversion clips deep greys to white, so go by the bits that are in use."""
    brightest = max(float(np.asarray(strip).max()) for _, strip in _strips(grey))
    return 1 if brightest <= 1 else (1 << max(8, int(brightest).bit_length())) - 1


def _as_eight_bits(grey: Image.Image, white: int) -> Image.Image:
    scaled = np.asarray(grey).astype(np.float32) * (255 / white)
    return Image.fromarray(scaled.clip(0, 255).round().astype(np.uint8))


def _too_big() -> str:
    return _("the photo is over the limit of {max_megapixels} megapixels").format(
        max_megapixels=MAX_MEGAPIXELS
    )
