"""Random sizes, colours and noise. Colours are BGR, from 0 to 1."""

import colorsys
import math
import string
from collections.abc import Mapping
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator
T = TypeVar("T")

FONTS = (0, 1, 2, 3, 4, 6, 7)  # OpenCV's Hershey fonts
LETTERS = list(string.ascii_letters + string.ascii_uppercase + string.digits * 3 + "#%&+=?")


def happens(rng: Rng, probability: float) -> bool:
    return rng.random() < probability


def spread(rng: Rng, low: float, high: float) -> float:
    """A size between two bounds, each doubling as likely as the next."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def whole(rng: Rng, low: int, high: int) -> int:
    """A whole number, both bounds included."""
    return int(rng.integers(low, high + 1))


def weighted(rng: Rng, weights: Mapping[T, float]) -> T:
    shares = np.cumsum(list(weights.values()))
    return list(weights)[int(np.searchsorted(shares, rng.random() * shares[-1]))]


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def white(rng: Rng) -> Array:
    return hsv(rng.uniform(0.08, 0.18), 0.4 * rng.random() ** 3, rng.uniform(0.78, 1))


def black(rng: Rng) -> Array:
    return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.18))


def vivid(rng: Rng) -> Array:
    hue = rng.normal(0, 0.02) if happens(rng, 0.25) else rng.random()
    return hsv(hue, 1 - 0.7 * rng.random() ** 2, rng.uniform(0.25, 1))


def muted(rng: Rng) -> Array:
    return hsv(rng.random(), 0.4 * rng.random() ** 2, rng.uniform(0.15, 0.9))


def brown(rng: Rng) -> Array:
    return hsv(rng.uniform(0.02, 0.12), rng.uniform(0.2, 0.9), rng.uniform(0.3, 0.95))


def colour(rng: Rng) -> Array:
    return weighted(rng, {white: 2, black: 2, vivid: 3, muted: 3, brown: 1.5})(rng)


def noise(rng: Rng, size: int, grain_x: float, grain_y: float | None = None) -> Array:
    """A square of smooth noise, about -2 to 2, with features of the given size in pixels."""
    shape = (int(size / (grain_y or grain_x)) + 2, int(size / grain_x) + 2)
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Rng, size: int, grain: float, grain_y: float | None = None) -> Array:
    """Noise with finer noise on it."""
    fine = rng.uniform(0.2, 0.7)
    return sum(
        (noise(rng, size, max(grain / 2.5**k, 1)) * fine**k for k in (1, 2)),
        noise(rng, size, grain, grain_y),
    )


def word(rng: Rng, length: int) -> str:
    return "".join(LETTERS[k] for k in rng.integers(len(LETTERS), size=length))


def write(rng: Rng, picture: Array, text: str, box: tuple[float, ...], ink: Any) -> None:
    """Letter `text` as large as fits a box given by its centre, width and height."""
    x, y, width, height = box
    font = FONTS[whole(rng, 0, len(FONTS) - 1)]
    (natural_width, natural_height), _ = cv2.getTextSize(text, font, 1, 1)
    scale = min(width / natural_width, height / natural_height)
    corner = (int(x - scale * natural_width / 2), int(y + scale * natural_height / 2))
    weight = max(1, round(scale * rng.uniform(1.2, 4)))
    cv2.putText(picture, text, corner, font, scale, ink, weight, cv2.LINE_AA)


def turn(angle: float) -> Array:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
