"""What room light and a cheap camera do to a scene."""

from functools import cache

import cv2
import numpy as np

from tools.dice import chance
from tools.dice.chance import Array, Rng, happens, spread

COARSE_PX = 64  # light varies slowly, so it is worked out small


def _enlarged(field: Array, picture: Array) -> Array:
    return cv2.resize(cv2.merge([field.astype(np.float32)] * 3), picture.shape[1::-1])


def glare(rng: Rng, picture: Array) -> Array:
    """A lamp mirrored in varnish, which brings out the grain."""
    y, x = np.mgrid[:COARSE_PX, :COARSE_PX] - rng.uniform(0, COARSE_PX, (2, 1, 1))
    spot = np.exp(-((x / spread(rng, 4, 30)) ** 2) - (y / spread(rng, 4, 30)) ** 2)
    return picture + _enlarged(spot * rng.uniform(0.2, 0.8), picture) * (0.5 + picture)


def bloom(rng: Rng, size_px: int, centre: Array, die_px: float) -> Array:
    """The light that a lamp's reflection adds about one place. At 1 it burns the picture out."""
    spreads = die_px * spread(rng, 0.2, 0.6) * rng.uniform(0.75, 1.3, (2, 1))
    across, down = np.exp(-(((np.arange(size_px) - centre[:, None]) / spreads) ** 2))
    light: Array = (np.outer(down, across) * rng.uniform(0.9, 2.5)).astype(np.float32)
    return light


def room_light(rng: Rng, picture: Array) -> Array:
    """Uneven light, and the shadow of whoever leans over the table."""
    field = 1 + chance.noise(rng, COARSE_PX, spread(rng, 30, 100)) * rng.uniform(0, 0.14)
    if happens(rng, 0.3):
        edge = chance.clouds(rng, COARSE_PX, spread(rng, 20, 90)) * spread(rng, 2, 25)
        field *= 1.1 - rng.uniform(0.2, 0.7) * np.clip(edge, 0, 1)
    return picture * _enlarged(field, picture)


@cache
def _grain(size: int) -> Array:
    rng = np.random.default_rng(0)
    shape = (2 * size, 2 * size)
    grain = rng.standard_normal((*shape, 1)) + 0.6 * rng.standard_normal((*shape, 3))
    return cv2.GaussianBlur(grain.astype(np.float32), (0, 0), 0.55) * 1.5


def photograph(rng: Rng, picture: Array, die_px: float) -> Array:
    """Blur, exposure, white balance, noise, sharpening and JPEG. Returns 8-bit BGR."""
    size = len(picture)
    picture = cv2.GaussianBlur(picture, (0, 0), max(0.3, die_px * spread(rng, 0.006, 0.048)))
    if happens(rng, 0.08):  # a shaking hand
        streak = np.zeros((9, 9), np.float32)
        step = np.rint(np.clip(rng.normal(0, 0.04 * die_px, 2), -4, 4)).astype(int)
        cv2.line(streak, (4 - step).tolist(), (4 + step).tolist(), (1,))
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    exposure = rng.uniform(0.7, 1.2) if happens(rng, 0.75) else spread(rng, 0.25, 1.7)
    warmth = rng.normal(0.03, 0.12)
    balance = np.exp(np.array([-warmth, 0, warmth]) + rng.normal(0, 0.035, 3)) * exposure
    saturation = 0.0 if happens(rng, 0.04) else rng.uniform(0.65, 1.25)
    mixing = balance[:, None] * (saturation * np.eye(3) + (1 - saturation) / 3)
    haze = np.full(3, rng.uniform(-0.05, 0.09) * min(exposure, 1))
    picture = cv2.transform(picture, np.c_[mixing, haze] * 255)
    top, left = rng.integers(size, size=2)
    grain = _grain(size)[top : top + size, left : left + size]
    picture = cv2.addWeighted(picture, 1, grain, spread(rng, 0.4, 8) * exposure, 0, dtype=cv2.CV_8U)
    curve = 255 * np.linspace(0, 1, 256) ** spread(rng, 0.75, 1.35)
    picture = cv2.LUT(picture, curve.astype(np.uint8))
    if happens(rng, 0.4):
        amount, soft = rng.uniform(0.3, 1.3), cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if happens(rng, 0.85):
        quality = [cv2.IMWRITE_JPEG_QUALITY, chance.whole(rng, 35 if die_px > 22 else 60, 95)]
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)
    return picture
