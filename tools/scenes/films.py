"""Short films of the virtual table, as (frame, time) pairs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from tools.scenes.camera import add_noise
from ui.demo.table import FRAME_SIZE, LaidPicture, ReachingHand, render_table
from vision.lens import Size
from vision.pixels import Pixels

HAND_GONE_MM = 135.0
NOISE = 3.0
_DIFFERENT_FRAMES = 4


def still(picture: Pixels, frames: int, noise: float = NOISE) -> list[Pixels]:
    """A picture in which nothing moves but the sensor's noise."""
    random = np.random.default_rng(frames)
    noisy = [add_noise(picture, noise, random) for _ in range(min(frames, _DIFFERENT_FRAMES))]
    return list(islice(cycle(noisy), frames))


def hand_leaving(
    cards: Sequence[LaidPicture], frames: int, size: Size = FRAME_SIZE
) -> list[Pixels]:
    """A hand draws back from the cards, and is last seen in the last frame."""
    places = np.linspace(-60, HAND_GONE_MM, frames + 1)[:-1].tolist()
    return [render_table(cards, size=size, hand=ReachingHand(30, min(y, 95))) for y in places]


def timed(frames: Iterable[Pixels], fps: float) -> Iterator[tuple[Pixels, float]]:
    return ((frame, number / fps) for number, frame in enumerate(frames))
