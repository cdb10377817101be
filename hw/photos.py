"""Photo files as the upright BGR arrays that OpenCV reads."""

import contextlib
import ctypes
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.errors import BadInput
from companion.store.files import open_file

MAX_MEGAPIXELS = 64
_TOO_BIG = f"the photo is over the limit of {MAX_MEGAPIXELS} megapixels"
# Pillow knows many more, among them some that run other programs to decode.
_FORMATS = {"JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF"}
PHOTO_SUFFIXES = frozenset(
    suffix for suffix, name in Image.registered_extensions().items() if name in _FORMATS
)

# libtiff, inside Pillow, prints its own account of a damaged file. One line from us is enough.
with contextlib.suppress(AttributeError, OSError):
    ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)  # type: ignore[attr-defined]


def load_photo(path: Path) -> NDArray[np.uint8]:
    """Decode a photo as it is meant to be seen: turned by its EXIF tag, laid on white if clear."""
    with open_file(path) as file, warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file, formats=sorted(_FORMATS & Image.OPEN.keys()))
            # Rounded, because a camera sold as 64 megapixels takes up to 64.4.
            if round(image.width * image.height / 1e6) > MAX_MEGAPIXELS:
                raise BadInput(f"{_TOO_BIG} ({image.width}x{image.height})")
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
        except BadInput:
            raise
        except Image.DecompressionBombError as error:
            raise BadInput(_TOO_BIG) from error
        except UnidentifiedImageError as error:
            raise BadInput("is not a readable photo (JPEG, PNG, WebP, TIFF or BMP)") from error
        except Exception as error:  # each decoder has its own ways of failing on damaged data
            raise BadInput(f"the photo is truncated or damaged ({error})") from error


def _as_bgr(image: Image.Image) -> NDArray[np.uint8]:
    if image.mode.startswith(("I", "F")):
        image = _as_eight_bits(image)
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", clear.size, "white")
        image.paste(clear, mask=clear)
    if image.mode != "RGB":
        image = image.convert("RGB")
    pixels = np.frombuffer(bytearray(image.tobytes("raw", "BGR")), np.uint8)
    return pixels.reshape(image.height, image.width, 3)


def _as_eight_bits(grey: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep greys to white, so scale by the bits that are in use."""
    levels = np.asarray(grey)
    brightest = float(levels.max())
    white = 1 if brightest <= 1 else 2 ** max(8, int(brightest).bit_length()) - 1
    scaled = levels.astype(np.float32)
    scaled *= 255 / white
    return Image.fromarray(scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8))
