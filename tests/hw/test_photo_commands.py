"""However a photo was saved, each command that reads photos answers as for a plain one."""

import struct
import subprocess
import sys

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image

from tests.support import ROOT
from ui.demo.dice import PaintedDie, paint_dice

FELT = np.full((360, 640, 3), (60, 105, 50), np.uint8)
DICE = [PaintedDie(6, 170, 150, 36, 10), PaintedDie(1, 470, 210, 36, 50)]


def stored_as(turn, orientation):
    def save(image, path):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        image.transpose(turn).save(path, exif=exif, quality=95)

    return save


def deep(pixels, path):
    path.write_bytes(cv2.imencode(path.suffix, pixels.astype(np.uint16) * 257)[1].tobytes())


def on_clear_black(image, path):
    """Only the transparency makes it a picture: its colour is black throughout."""
    black = Image.new("RGBA", image.size)
    black.putalpha(image.convert("L").point(lambda level: 255 - level))
    black.save(path, compress_level=1)


def turned_with_an_odd_tag(image, path):
    """Orientation 6, and a resolution that is text."""
    tags = struct.pack("<HHHIIHHI4sI", 2, 274, 3, 1, 6, 282, 2, 3, b"72", 0)
    exif = b"Exif\0\0II*\0\x08\0\0\0" + tags
    image.transpose(Image.Transpose.ROTATE_90).save(path, quality=95, exif=exif)


def as_a_phone_saves_it(image, path):
    """HEIC, lying on its side, with the turn that sets it upright."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo = pillow_heif.from_pillow(image.transpose(Image.Transpose.ROTATE_90))
    photo.save(path, quality=70, exif=exif.tobytes(), enc_params={"preset": "ultrafast"})


KINDS = {
    "IMG_0001.HEIC": as_a_phone_saves_it,
    "odd-tag.jpg": turned_with_an_odd_tag,
    "bad-exif.webp": lambda image, path: image.save(path, quality=95, method=0, exif=b"no tags"),
    "pair.mpo": lambda image, path: image.save(
        path, quality=95, save_all=True, append_images=[image.reduce(8)]
    ),
    "turned.jpg": stored_as(Image.Transpose.ROTATE_90, 6),
    "mirrored.jpg": stored_as(Image.Transpose.FLIP_LEFT_RIGHT, 2),
    "turned.webp": stored_as(Image.Transpose.ROTATE_270, 8),
    "grey.jpg": lambda image, path: image.convert("L").save(path, quality=95),
    "alpha.png": on_clear_black,
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path, quality=95),
    "sixteen.tif": lambda image, path: deep(np.asarray(image)[..., ::-1], path),
    "sixteen-grey.png": lambda image, path: deep(np.asarray(image.convert("L")), path),
    "thé 茶 🍵.JPG": lambda image, path: image.save(path, quality=95),
}


@pytest.mark.parametrize("name", KINDS)
def test_the_mat_reads_the_same_however_its_photo_was_saved(cli, tmp_path, name):
    plain = ROOT / "docs" / "examples" / "mat.jpg"
    with Image.open(plain) as image:
        KINDS[name](image, tmp_path / name)
    expected, served = cli("serve", plain, tmp_path / name, "--json").lines
    assert (served["doubloons"], served["serve"]) == (9 + 2 + 3 + 1, expected["serve"])
    expected, marked = cli("markers", plain, tmp_path / name, "--json").lines
    assert marked["ids"] == expected["ids"] and marked["ids"][:12] == list(range(12))
    assert served["file"] == marked["file"] == str(tmp_path / name)


@pytest.mark.parametrize("name", KINDS)
def test_dice_read_the_same_however_their_photo_was_saved(cli, tmp_path, name):
    KINDS[name](Image.fromarray(paint_dice(FELT, DICE)[..., ::-1]), tmp_path / name)
    (line,) = cli("dice", tmp_path / name, "--json").lines
    assert ([die["face"] for die in line["dice"]], line["sure"]) == ([6, 1], True)
    boxes = [die["box"] for die in line["dice"]]
    centres = [(x + width / 2, y + height / 2) for x, y, width, height in boxes]
    assert np.abs(np.subtract(centres, [(170, 150), (470, 210)])).max() < 8


@pytest.mark.parametrize("name", ["mat", "mat.json", "mat.txt"])
def test_serve_knows_a_photo_by_its_content(cli, tmp_path, name):
    (tmp_path / name).write_bytes((ROOT / "docs/examples/mat.jpg").read_bytes())
    assert cli("serve", tmp_path / name, "--json").lines[0]["doubloons"] == 9 + 2 + 3 + 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_serve_knows_json_by_its_content(cli, tmp_path, encoding):
    plain = ROOT / "docs/examples/serve.json"
    (tmp_path / "serve.jpg").write_text(f"\n {plain.read_text()}", encoding)
    expected, served = cli("serve", plain, tmp_path / "serve.jpg", "--json").lines
    assert served == expected and served["legal"]


def test_a_photo_that_cannot_be_read_is_not_taken_for_a_serve_file(cli, tmp_path):
    (tmp_path / "mat.HEIC").write_bytes(b"\0\0\0\x18ftypheic" + bytes(40))
    assert "not a readable photo" in cli("serve", tmp_path / "mat.HEIC").stderr


SHORT_OF_MEMORY = """
import resource, sys
import hw.photos, vision.mat.reader
from ui.cli import main
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 40_000_000,) * 2)
main(["serve", *sys.argv[1:]])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_sound_photo_is_not_blamed_when_memory_runs_out(tmp_path):
    photos = [tmp_path / name for name in ("big.jpg", "big.png", "big.webp")]
    for photo in photos:
        Image.new("RGB", (4000, 3000)).save(photo, progressive=True, method=0, compress_level=1)
    command = [sys.executable, "-c", SHORT_OF_MEMORY, *photos]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 2
    assert ["ran out of memory" in line for line in done.stderr.splitlines()] == [True] * 3


def test_memory_that_runs_out_in_opencv_is_named_too(cli, monkeypatch):
    monkeypatch.setattr(
        "vision.mat.reader.read_mat", lambda photo, library: cv2.resize(photo, (2**24, 2**24))
    )
    result = cli("serve", ROOT / "docs/examples/mat.jpg")
    assert result.exit_code == 2 and "ran out of memory" in result.stderr
