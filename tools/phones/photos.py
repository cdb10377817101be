"""Photos of the virtual table, as a phone would upload them."""

from collections.abc import Sequence

import cv2
import numpy as np

from ui.demo.dice import paint_dice
from ui.demo.duel import place_dice
from ui.demo.table import lay_serve, render_table
from vision.pixels import Pixels


def as_jpeg(picture: Pixels) -> bytes:
    return cv2.imencode(".jpg", picture)[1].tobytes()


def serve_photo(tea: int | None, dishes: Sequence[Sequence[int]]) -> bytes:
    """Practice cards on the mat, by their markers."""
    return as_jpeg(render_table(lay_serve(tea, dishes)))


def throw_photo(*faces: int) -> bytes:
    dice = place_dice(faces, np.random.default_rng(1))
    return as_jpeg(paint_dice(render_table([], game="duel"), dice))
