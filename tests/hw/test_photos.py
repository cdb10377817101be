import io
import os

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from companion.errors import BadInput
from hw.photos import load_photo

RGB = np.full((48, 64, 3), 255, np.uint8)
RGB[:16, :32] = (200, 40, 40)
RGB[32:, 48:] = (0, 0, 0)
RGB[16:32, 16:32] = (128, 128, 128)
GREY = np.asarray(Image.fromarray(RGB).convert("L"))


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(Image.fromarray(np.rot90(RGB)), "JPEG", exif=exif, quality=95, subsampling=0)


def on_clear_black():
    alpha = np.where(GREY == 255, 0, 255).astype(np.uint8)
    return saved(Image.fromarray(np.dstack([RGB * (alpha[..., None] // 255), alpha])), "PNG")


COLOUR = {
    "plain.png": saved(Image.fromarray(RGB), "PNG"),
    "turned.jpg": turned(),
    "clear.png": on_clear_black(),
    "cmyk.jpg": saved(Image.fromarray(RGB).convert("CMYK"), "JPEG", quality=95),
    "deep.png": cv2.imencode(".png", RGB[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
    "palette.gif": saved(Image.fromarray(RGB), "GIF"),
    "thé 茶.webp": saved(Image.fromarray(RGB), "WEBP", lossless=True),
    "packed.tif": saved(Image.fromarray(RGB), "TIFF", compression="tiff_lzw"),
    "phone.heic": saved(Image.fromarray(RGB), "HEIF", quality=-1, chroma=444),
    "misnamed.jpg": saved(Image.fromarray(RGB), "BMP"),
}
GREYS = {
    "eight.png": saved(Image.fromarray(GREY), "PNG"),
    "sixteen.png": saved(Image.fromarray(GREY.astype(np.uint16) * 257), "PNG"),
    "twelve.tif": saved(Image.fromarray(GREY.astype(np.uint16) * 16), "TIFF"),
    "float.tif": saved(Image.fromarray(GREY.astype(np.float32) / 255), "TIFF"),
}


@pytest.mark.parametrize("name", COLOUR | GREYS)
def test_a_photo_reads_the_same_however_it_was_saved(tmp_path, name):
    (tmp_path / name).write_bytes((COLOUR | GREYS)[name])
    expected = RGB[..., ::-1] if name in COLOUR else np.dstack([GREY] * 3)
    photo = load_photo(tmp_path / name)
    assert photo.dtype == np.uint8 and photo.flags.c_contiguous and photo.flags.writeable
    assert np.abs(photo.astype(int) - expected).max() <= 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"tea": 1}', "not a readable photo"),
        (COLOUR["turned.jpg"][:-40], "truncated"),
        (COLOUR["plain.png"][:-60], "truncated"),
        (COLOUR["phone.heic"][:-20], "truncated"),
        (b"P5 9000 9000 255 \0", "limit of 64 megapixels"),
        (b"P5 90000 90000 255 \0", "limit of 64 megapixels"),
        (b"P5 9248 6936 255 \0", "truncated"),  # a phone's "64 megapixels" is within the limit
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_photo_is_refused_by_its_cause(tmp_path, capfd, data, cause):
    (tmp_path / "bad.jpg").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        load_photo(tmp_path / "bad.jpg")
    assert capfd.readouterr().err == ""


def test_only_a_regular_file_is_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("pipe", "regular"), (".", "folder"), ("absent", "no such file")]:
        with pytest.raises(BadInput, match=cause):
            load_photo(tmp_path / name)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(name=st.sampled_from(sorted(COLOUR)), data=st.data())
def test_a_damaged_photo_is_read_or_refused_in_silence(tmp_path, capfd, name, data):
    damaged = bytearray(COLOUR[name])
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    (tmp_path / name).write_bytes(damaged[: data.draw(st.none() | st.integers(1, len(damaged)))])
    try:
        assert load_photo(tmp_path / name).shape[2] == 3
    except BadInput as error:
        assert "\n" not in str(error)
    assert capfd.readouterr().err == ""
