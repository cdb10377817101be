"""Wood, a hand, and laying one picture on another: what the virtual table is painted with."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image

from vision.pixels import Floats, Pixels, project, rectangle

OAK = (62, 104, 158)  # blue, green, red
SKIN = (142, 174, 226)
CUFF = (232, 241, 246)
SLEEVE = (58, 48, 160)
HAND_SIZE_MM = (130.0, 420.0)
FINGERTIP_MM = (52.0, 6.0)  # where in its picture the hand holds a card

# From tip to knuckle, and the width, all in millimetres.
_FINGERS = (
    ((52, 14), (52, 82), 17),
    ((71, 12), (68, 80), 17),
    ((89, 22), (84, 84), 16),
    ((106, 44), (98, 92), 14),
    ((16, 72), (46, 126), 19),
)


def wood(size: tuple[int, int], plank_px: float, seed: int, colour: Floats | None = None) -> Pixels:
    """A table of planks that run across the picture."""
    height = size[1]
    random = np.random.default_rng(seed)

    def blotches(columns: int, rows: int, strength: float) -> Floats:
        coarse = strength * random.standard_normal((rows, columns), np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)

    planks = (np.arange(height) / plank_px + random.random()).astype(np.float32)[:, None]
    plank_tones = random.normal(1, 0.05, int(planks.max()) + 1).astype(np.float32)
    tone = blotches(5, 9, 3.5)  # worked on in place, as each copy outweighs the finished picture
    tone += planks * 55 + 40 * np.floor(planks)
    np.sin(tone, out=tone)
    tone *= 0.035
    tone += blotches(14, height // 3 + 2, 0.035)
    tone += plank_tones[planks.astype(int)]
    tone *= 1 - 0.5 * np.exp(-(((planks + 0.5) % 1 - 0.5) ** 2) * 14000)
    channels = OAK if colour is None else colour
    return np.dstack([cv2.convertScaleAbs(tone, alpha=float(level)) for level in channels])


def to_bgra(picture: Image.Image) -> Pixels:
    """With the colours multiplied by the alpha, so that turning it leaves no dark fringe."""
    return cv2.cvtColor(np.asarray(picture.convert("RGBA").convert("RGBa")), cv2.COLOR_RGBA2BGRA)


def lay(frame: Pixels, sprite: Pixels, to_frame: Floats, shadow_px: float, shade: float) -> None:
    """Paint a BGRA sprite through a homography, over a soft shadow to its lower right."""
    corners = project(to_frame, rectangle(0, 0, sprite.shape[1], sprite.shape[0]))
    pad = 3 * shadow_px + 2
    left, top = np.maximum(corners.min(axis=0) - pad, 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + pad, frame.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    size = (int(right - left), int(bottom - top))
    to_box = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)]) @ to_frame
    placed = cv2.warpPerspective(sprite, to_box, size)
    alpha = cv2.extractChannel(placed, 3)
    drop = np.array([(1, 0, 0.6 * shadow_px), (0, 1, shadow_px)])
    softness = (2 * round(shadow_px) + 1,) * 2
    shadow = cv2.blur(cv2.blur(cv2.warpAffine(alpha, drop, size), softness), softness)
    lit = cv2.bitwise_not(cv2.convertScaleAbs(shadow, alpha=shade))
    through = cv2.cvtColor(
        cv2.multiply(lit, cv2.bitwise_not(alpha), scale=1 / 255), cv2.COLOR_GRAY2BGR
    )
    box = frame[top:bottom, left:right]
    box[:] = cv2.add(
        cv2.multiply(box, through, scale=1 / 255), cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR)
    )


@lru_cache(maxsize=2)
def hand_sprite(px_per_mm: float) -> Pixels:
    """A right hand in a frilled cuff, reaching up the picture."""
    shape = tuple(round(side * px_per_mm) for side in HAND_SIZE_MM[::-1])
    sprite = np.zeros((*shape, 4), np.float32)

    def part(colour: tuple[int, ...], *limbs: tuple[tuple[int, int], tuple[int, int], int]) -> None:
        mask = np.zeros(shape, np.uint8)
        for start, end, width in limbs:
            ends = ((round(x * px_per_mm), round(y * px_per_mm)) for x, y in (start, end))
            cv2.line(mask, *ends, (255,), round(width * px_per_mm), cv2.LINE_AA)  # type: ignore[call-overload]
        cover = mask / np.float32(255)
        # Darker toward its outline, as anything round is.
        roundness = 0.6 + 0.4 * cv2.GaussianBlur(cover, (0, 0), 3.5 * px_per_mm)
        for channel, level in enumerate((*colour, 255)):
            lit = roundness * level if channel < len(colour) else level
            sprite[..., channel] += (lit - sprite[..., channel]) * cover

    part(SKIN, *_FINGERS, ((74, 106), (72, 122), 68), ((72, 130), (74, 200), 52))
    part(
        tuple(min(level + 26, 250) for level in SKIN),
        *(((x, y - 1), (x, y + 3), width - 8) for (x, y), _, width in _FINGERS),
    )
    part(CUFF, *(((x, 176), (x, 205), 15) for x in range(44, 106, 12)))
    part(SLEEVE, ((42, 204), (106, 204), 16), *(((x, 220), (x, 440), 42) for x in (56, 74, 92)))
    return sprite.astype(np.uint8)
