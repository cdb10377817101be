"""The colour of a die's body, and its name."""

import colorsys
from bisect import bisect

import cv2
import numpy as np

from vision.dice import net_io
from vision.dice.net_io import Spot
from vision.pixels import Floats, Pixels

BODY_REACH = 0.42  # in sizes from the centre; so much of any die's outline is the die itself
SAMPLE_PX = 24
# Each name holds up to its hue, in degrees.
HUES = (
    (14, "red"), (36, "orange"), (68, "yellow"), (176, "green"), (252, "blue"), (305, "purple"),
    (338, "pink"), (361, "red"),
)  # fmt: skip
# Under another lamp, a die may be given the next name along one of these.
NEIGHBOURS = (
    ("black", "grey", "white", "yellow", "orange", "brown", "red"),
    ("yellow", "green", "blue", "purple", "pink", "red", "orange"),
)

_PLACES = (np.arange(SAMPLE_PX) + 0.5) / SAMPLE_PX - 0.5
_BODY = np.hypot(*np.meshgrid(_PLACES, _PLACES)) < BODY_REACH


def color_of(picture: Pixels, spot: Spot) -> str:
    """One of `DIE_COLORS`."""
    pixels = net_io.cut_out(picture, spot, 1.0, SAMPLE_PX)[_BODY].astype(np.float32)
    away = np.abs(pixels - np.median(pixels, axis=0)).sum(axis=1)
    by_likeness = pixels[np.argsort(away)]
    body, ink = by_likeness[: len(pixels) // 2], by_likeness[-len(pixels) // 30 :]
    return _name(body.mean(axis=0), np.median(ink, axis=0))


def are_alike(one: str, other: str) -> bool:
    places = [(row.index(one), row.index(other)) for row in NEIGHBOURS if {one, other} <= set(row)]
    return any(abs(a - b) <= 1 for a, b in places)


def _name(body: Floats, ink: Floats) -> str:
    """The pips tell the exposure: a dull body is white under dark pips, and black under pale."""
    hue, saturation, level = colorsys.rgb_to_hsv(*body[::-1].tolist())
    degrees, chroma = 360 * hue, saturation * level
    lightness = float(cv2.mean(body)[0] / (cv2.mean(ink)[0] + 1))
    if lightness > 1 and level > 45:
        # Ivory and lamplight are both warm, so a warm tint has to be strong to count.
        if saturation < (0.45 if 15 < degrees < 65 else 0.22):
            return "white"
    elif saturation < 0.25 or chroma < 24:
        return "white" if level > 190 else "grey" if level > 105 else "black"
    name = HUES[bisect([end for end, _ in HUES], degrees)][1]
    if name == "red" and saturation < 0.5 and level > 150:
        return "pink"
    return "brown" if name == "orange" and level < 140 else name
