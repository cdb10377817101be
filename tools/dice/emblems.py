"""What a face shows in place of pips: logos, lettering and numerals. Each is a square of ink."""

from functools import cache

import cv2
import numpy as np

from tools.dice import chance
from tools.dice.chance import Array, Rng, happens, whole
from ui.art.icons import ICON_NAMES
from ui.art.pictures import icon_picture

MAP_PX = 64
MIDDLE = (MAP_PX // 2, MAP_PX // 2)


def _blank() -> Array:
    return np.zeros((MAP_PX, MAP_PX), np.uint8)


def lettering(rng: Rng, length: int) -> Array:
    decal = _blank()
    size = rng.uniform(18, 46)
    x, y = 32 + rng.uniform(-0.5, 0.5, 2) * (46 - size)
    chance.write(rng, decal, chance.word(rng, length), (x, y, size * 1.2, size), 255)
    return decal


def numeral(rng: Rng) -> Array:
    decal, size = _blank(), rng.uniform(22, 44)
    digit = str(whole(rng, 1, 6) if happens(rng, 0.85) else whole(rng, 0, 20))
    chance.write(rng, decal, digit, (32, 31, size, size), 255)
    if digit in "69" and happens(rng, 0.4):
        cv2.circle(decal, (int(34 + size / 2), int(29 + size / 2)), 2, (255,), -1)
    elif digit in "69" and happens(rng, 0.5):
        cv2.rectangle(decal, (24, int(35 + size / 2), 16, 3), (255,), -1)
    return cv2.dilate(decal, np.ones((whole(rng, 1, 3),) * 2, np.uint8))


def _head(rng: Rng) -> Array:
    """A solid shape with holes, alike on both sides, such as a skull, a paw or a shield."""
    decal, size = _blank(), rng.uniform(14, 24)
    axes = (int(size * rng.uniform(0.65, 1)), int(size * rng.uniform(0.6, 0.9)))
    cv2.ellipse(decal, (32, 32 - whole(rng, 0, 5)), axes, 0, 0, 360, (255,), -1)
    for ink, reach, radii in ((255, 0.85, (0.2, 0.45)), (0, 0.5, (0.1, 0.27))):
        for _ in range(whole(rng, 1, 3)):
            bearing = rng.uniform(0, np.pi)
            x, y = np.array([np.sin(bearing), np.cos(bearing)]) * size * reach * rng.uniform(0.6, 1)
            radius = round(size * rng.uniform(*radii))
            for side in (-1, 1):
                cv2.circle(decal, (int(32 + side * x), int(32 + y)), radius, (ink,), -1)
    return decal


def _star(rng: Rng) -> Array:
    decal, points = _blank(), whole(rng, 3, 8)
    angles = np.arange(2 * points) * np.pi / points
    radii = rng.uniform(16, 27) * np.tile([1, rng.uniform(0.25, 0.55)], points)
    outline = np.c_[np.sin(angles), np.cos(angles)] * radii[:, None] + 32
    cv2.fillPoly(decal, [outline.astype(np.int32)], (255,), cv2.LINE_AA)
    return decal


def _strokes(rng: Rng) -> Array:
    """Swords, arrows, runes and signs."""
    decal = _blank()
    for _ in range(whole(rng, 1, 4)):
        start = rng.uniform(-20, 20, 2)
        start *= max(1, 13 / np.abs(start).max())
        path = np.array([start, rng.normal(0, 7, 2), rng.normal(-start, 5)]) + 32
        cv2.polylines(decal, [path.astype(np.int32)], happens(rng, 0.2), (255,), whole(rng, 2, 8))
    return np.maximum(decal, decal[:, ::-1]) if happens(rng, 0.5) else decal


def _blot(rng: Rng) -> Array:
    """A crest or a beast, too fine to make out."""
    pattern = chance.noise(rng, MAP_PX, rng.uniform(4, 12)) > rng.uniform(-0.6, 0.4)
    outline = cv2.circle(_blank(), MIDDLE, whole(rng, 17, 27), (255,), -1)
    blot: Array = outline * pattern
    return blot


@cache
def _icon_ink(name: str) -> Array:
    return np.asarray(icon_picture(name, MAP_PX).convert("RGBA").convert("RGBa").convert("L"))


def _icon(rng: Rng) -> Array:
    shades = _icon_ink(ICON_NAMES[whole(rng, 0, len(ICON_NAMES) - 1)])
    ink = cv2.threshold(shades, 0, 255, cv2.THRESH_OTSU)[1]
    shrink = cv2.getRotationMatrix2D(MIDDLE, 0, rng.uniform(0.6, 0.9))
    return cv2.warpAffine(ink, shrink, (MAP_PX, MAP_PX))


def _name(rng: Rng) -> Array:
    return lettering(rng, whole(rng, 1, 6))


def logo(rng: Rng) -> Array:
    kinds = {_head: 4, _star: 1.5, _strokes: 2, _blot: 2, _icon: 2, _name: 2, numeral: 1}
    decal = chance.weighted(rng, kinds)(rng)
    if happens(rng, 0.12):
        cv2.circle(decal, MIDDLE, whole(rng, 22, 27), (255,), whole(rng, 2, 4))
    return decal
