"""Printed pages as a printer and a ruler would show them, read with OpenCV's stock detector."""

import tempfile
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
from click.testing import CliRunner

from ui.cli import main

PT_PER_MM = 72 / 25.4
PX_PER_MM = 4
PAPERS_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}


class Seen(NamedTuple):
    id: int
    x: float
    y: float
    side: float
    upright: bool


def markers_in(picture, px_per_mm=PX_PER_MM):
    """Places and sizes in millimetres, from the picture's top left corner."""
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
    grey = np.asarray(picture.convert("L"))
    squares, ids, _ = cv2.aruco.ArucoDetector(dictionary, settings).detectMarkers(grey)
    seen = []
    for square, marker in zip(squares, () if ids is None else ids.ravel(), strict=True):
        corners = (square[0] + 0.5) / px_per_mm
        across, down = corners[1] - corners[0]
        side = cv2.contourArea(corners) ** 0.5
        seen.append(Seen(int(marker), *corners.mean(axis=0), side, across > 10 * abs(down)))
    return sorted(seen)


class Sheet:
    def __init__(self, page):
        self.page = page
        self.size = tuple(side / PT_PER_MM for side in page.get_size())

    @cached_property
    def picture(self):
        return self.page.render(scale=PX_PER_MM / PT_PER_MM).to_pil().convert("RGB")

    @cached_property
    def markers(self):
        return markers_in(self.picture)

    @cached_property
    def text(self):
        return " ".join(self.page.get_textpage().get_text_bounded().split())

    def words_in(self, left, top, width, height):
        foot = self.size[1] - top - height
        edges = (side * PT_PER_MM for side in (left, foot, left + width, foot + height))
        return self.page.get_textpage().get_text_bounded(*edges).split()

    def crop(self, left, top, width, height):
        x, y = round(left * PX_PER_MM), round(top * PX_PER_MM)
        return self.picture.crop(
            (x, y, x + round(width * PX_PER_MM), y + round(height * PX_PER_MM))
        )

    def ink_bounds(self):
        rows, columns = np.nonzero(np.asarray(self.picture.convert("L")) < 250)
        return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / PX_PER_MM


def sheets_of(path):
    return [Sheet(page) for page in pypdfium2.PdfDocument(path.read_bytes())]


@cache
def printed(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.pdf")
        result = CliRunner().invoke(
            main, ["print", *arguments, "-o", str(path)], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return sheets_of(path)


def difference(one, other):
    """How unlike two pictures are, from 0 to 255, forgiving a shift of part of a pixel."""
    a, b = (cv2.blur(np.asarray(p.convert("RGB"), np.float32), (5, 5)) for p in (one, other))
    inner = np.s_[10:-10, 10:-10]
    return float(np.abs(a - b)[inner].mean())
