"""A card's picture as a set keeps it: a small, upright JPEG or PNG with something on it."""

import io
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from companion.errors import BadInput
from companion.language import _
from companion.store.files import MEGABYTE, open_file

LONGEST_SIDE_PX = 800  # 9 pixels to the millimetre, which is more than a camera sees of a card

_FORMATS = ("JPEG", "PNG")
_SIDES_PX = range(12, 2049)
_KEPT_AS_IT_IS_BYTES = MEGABYTE // 2
_PLAIN_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe\0")
_THUMBNAIL_PX = (96, 96)
_FAINTEST_DETAIL = 8  # of 255; below it is the noise of a photo of plain paper


def check_picture(picture: bytes) -> Image.Image:
    """Decode a picture, or raise BadInput for one that no card could be known by."""
    with warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(io.BytesIO(picture), formats=_FORMATS)
            fits = image.width in _SIDES_PX and image.height in _SIDES_PX
            small = image.convert("RGB").resize(_THUMBNAIL_PX) if fits else None
        except Exception as error:  # each decoder has its own ways of failing on damaged data
            raise BadInput(_("is damaged, or is not a JPEG or PNG picture")) from error
    if small is None:
        raise BadInput(
            _("must be {least} to {most} pixels on each side").format(
                least=_SIDES_PX[0], most=_SIDES_PX[-1]
            )
        )
    detail = ImageChops.difference(small, small.filter(ImageFilter.BoxBlur(4)))
    if max(detail.tobytes()) < _FAINTEST_DETAIL:
        raise BadInput(_("is blank"))
    return image


def picture_from(path: Path, decode: Callable[[Path], Image.Image]) -> bytes:
    """Any photo as a set keeps it. `decode` gives a file as an upright RGB image.

    A file that is fit already keeps its bytes, so that an export comes back unchanged. The others
    lose their metadata, which may say where the owner lives.
    """
    with open_file(path) as file:
        data = file.read(_KEPT_AS_IT_IS_BYTES + 1)
    if len(data) <= _KEPT_AS_IT_IS_BYTES:
        with suppress(BadInput):
            if _is_plain(check_picture(data)):
                return data
    image = decode(path)
    image.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX), Image.Resampling.LANCZOS)
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=92, subsampling=0)
    check_picture(encoded.getvalue())
    return encoded.getvalue()


def _is_plain(image: Image.Image) -> bool:
    """Whether a picture is small and opaque, and holds nothing but its pixels and their colours."""
    segments = getattr(image, "applist", ())  # of a JPEG, even those that Pillow cannot read
    tagged = (
        image.info.keys() & {"exif", "xmp", "transparency"}
        or getattr(image, "text", None)  # of a PNG
        or any(not body.startswith(_PLAIN_SEGMENTS) for _marker, body in segments)
    )
    return image.mode in ("RGB", "L") and max(image.size) <= LONGEST_SIDE_PX and not tagged
