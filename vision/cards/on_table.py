"""What lies on a table with no mat, whose own look is unknown."""

from functools import lru_cache

import cv2
import numpy as np

from vision.cards.prints.layers import OPPONENTS, smaller, smooth
from vision.pixels import Floats, Mask, grown, resized_mask
from vision.plane.surface import Surface
from vision.plane.top_view import PX_PER_MM

SHADOW, SHEEN = 0.75, 0.4  # how much darker or brighter bare table may be, in log brightness
TINT = 0.12
EDGE = 0.14  # a change over two millimetres that no glare or soft shadow makes

_LOG = np.log(np.arange(256, dtype=np.float32) + 20)


@lru_cache(maxsize=1)
def things_on(surface: Surface) -> Mask:
    """1 where something sharp-edged differs from the table, in a copy of the close view."""
    times = round(surface.close_window.px_per_mm / PX_PER_MM)
    tones = smooth(cv2.transform(cv2.LUT(smaller(surface.close_view, times), _LOG), OPPONENTS), 0.8)
    in_view = _in_view(surface, tones)
    usual, spread = _table_tones(tones[::4, ::4][in_view[::4, ::4] > 0])
    light, a, b = cv2.split(tones - usual)
    tinted = np.maximum(np.abs(a) - 3 * spread[1], np.abs(b) - 3 * spread[2]) > TINT
    other = (tinted | (light > SHEEN + 3 * spread[0]) | (light < -SHADOW - 3 * spread[0])) & in_view
    other = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))  # gaps, grain
    change = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    change = np.maximum.reduce(cv2.split(change))
    sharp = (change > EDGE + 2 * np.median(change[::4, ::4])).view(np.uint8)
    # Edges run both ways on a card, and only one way in wood.
    slopes = [np.abs(cv2.Sobel(light, -1, *order)) for order in ((1, 0), (0, 1))]
    near = round(24 * PX_PER_MM)
    upright = grown(sharp & (slopes[0] > slopes[1]), near)
    level = grown(sharp & (slopes[1] > slopes[0]), near)
    things: Mask = (upright | level) * other * grown(upright & level, near)
    return things


def _table_tones(tones: Floats) -> tuple[Floats, Floats]:
    """The commonest colour, and how far it varies."""
    if not len(tones):
        return np.zeros(3, np.float32), np.zeros(3, np.float32)
    tried = tones[:: max(len(tones) // 40, 1)]
    near = (np.abs(tones[::5, None] - tried) < (0.3, 0.08, 0.08)).all(axis=2)
    table = tones[::5][near[:, near.sum(axis=0).argmax()]]
    return np.median(table, axis=0), table.std(axis=0)


def _in_view(surface: Surface, like: Floats) -> Mask:
    window, shape = surface.close_window, like.shape
    xs = np.linspace(window.left_mm, window.right_mm, shape[1] // 4)
    ys = np.linspace(window.top_mm, window.bottom_mm, shape[0] // 4)
    shown = surface.placement.shows(np.dstack(np.meshgrid(xs, ys))).view(np.uint8)
    return resized_mask(shown, like)
