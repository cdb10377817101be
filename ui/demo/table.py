"""A virtual table: cards on the mat, as a camera above it would see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin
from random import Random

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from companion.high_teas.cards import CardSet
from companion.high_teas.practice import PRACTICE
from ui.art.pictures import card_picture, mat_picture
from ui.demo.painting import FINGERTIP_MM, HAND_SIZE_MM, hand_sprite, lay, to_bgra, wood
from vision import layout
from vision.pixels import Floats, Pixels, project

Size = tuple[int, int]

FRAME_SIZE = (1280, 720)
IN_VIEW_MM = (312.0, 222.0)  # at least this much of the table is in the picture
SHEET_MM = (297.0, 210.0)
PLANK_MM = 70.0
CARD_PX_PER_MM = 5.0
HAND_PX_PER_MM = 2.0


@dataclass(frozen=True)
class LaidPicture:
    """A picture of a card, with its centre in mat millimetres and its clockwise turn."""

    picture: Image.Image
    x_mm: float
    y_mm: float
    angle_deg: float = 0.0
    width_mm: float = layout.CARD_SIZE_MM[0]


@dataclass(frozen=True)
class ReachingHand:
    """A hand reaching in from the near edge, by its fingertip. Beyond y = 125 it is out of view."""

    x_mm: float
    y_mm: float
    angle_deg: float = -12.0


def render_table(
    cards: Sequence[LaidPicture],
    *,
    game: str = "high-teas",
    size: Size = FRAME_SIZE,
    hand: ReachingHand | None = None,
) -> Pixels:
    """A new BGR frame. Later cards lie on earlier ones."""
    frame = _empty_table(game, size).copy()
    to_frame = mat_to_frame(size)
    px_per_mm = to_frame[0, 0]
    for card in cards:
        sprite = to_bgra(card.picture)
        place = placing(sprite, card.width_mm, (card.x_mm, card.y_mm), card.angle_deg)
        lay(frame, sprite, to_frame @ place, shadow_px=0.6 * px_per_mm, shade=0.35)
    if hand:
        sprite = hand_sprite(HAND_PX_PER_MM)
        at = (hand.x_mm, hand.y_mm)
        place = placing(sprite, HAND_SIZE_MM[0], at, hand.angle_deg, held_mm=FINGERTIP_MM)
        lay(frame, sprite, to_frame @ place, shadow_px=4 * px_per_mm, shade=0.3)
    return frame


def lay_serve(
    tea: int | None, dishes: Sequence[Sequence[int]], cards: CardSet = PRACTICE
) -> list[LaidPicture]:
    """A serve by marker ids, each dish with its top card first, in the order it would be laid.

    The cards lie a little askew, as a person leaves them, and the same way every time.
    """
    laid = []
    columns = [() if tea is None else (tea,), *dishes]
    for x_mm, column in zip(layout.COLUMN_CENTRES_MM, columns, strict=False):
        for place, marker in enumerate(reversed(column)):
            askew = Random(marker)
            y_mm = layout.COLUMN_TOP_MM + layout.CARD_SIZE_MM[1] / 2 + place * (layout.STRIP_MM + 1)
            picture = card_picture(cards.cards[str(marker)], CARD_PX_PER_MM, marker=marker)
            laid.append(
                LaidPicture(picture, x_mm + askew.uniform(-1, 1), y_mm, askew.uniform(-2, 2))
            )
    return laid


def mat_to_frame(size: Size = FRAME_SIZE) -> Floats:
    """The homography from mat millimetres to a frame's pixels."""
    px_per_mm = min(size[0] / IN_VIEW_MM[0], size[1] / IN_VIEW_MM[1])
    return np.array([(px_per_mm, 0, size[0] / 2), (0, px_per_mm, size[1] / 2), (0, 0, 1)])


def frame_px(points_mm: ArrayLike, size: Size = FRAME_SIZE) -> Floats:
    """Where a point of the mat, or an array of them, is in a frame."""
    return project(mat_to_frame(size), points_mm)


def placing(
    sprite: Pixels,
    width_mm: float,
    at_mm: tuple[float, float],
    angle_deg: float,
    held_mm: tuple[float, float] | None = None,
) -> Floats:
    """From a sprite's pixels to the mat, with its centre (or the point held) at a given place."""
    height, width = sprite.shape[:2]
    step = width_mm / width
    x, y = held_mm or (width * step / 2, height * step / 2)
    c, s = cos(radians(angle_deg)), sin(radians(angle_deg))
    turn = np.array([(c, -s, at_mm[0]), (s, c, at_mm[1]), (0, 0, 1)])
    to_mat: Floats = turn @ np.array([(step, 0, step / 2 - x), (0, step, step / 2 - y), (0, 0, 1)])
    return to_mat


@lru_cache(maxsize=1)
def _empty_table(game: str, size: Size) -> Pixels:
    to_frame = mat_to_frame(size)
    px_per_mm = float(to_frame[0, 0])
    frame = wood(size, PLANK_MM * px_per_mm, seed=3)
    sheet = np.full((round(SHEET_MM[1]), round(SHEET_MM[0]), 4), 255, np.uint8)
    lay(frame, sheet, to_frame @ placing(sheet, SHEET_MM[0], (0, 0), 0), px_per_mm, shade=0.45)
    mat = to_bgra(mat_picture(px_per_mm, game))
    lay(frame, mat, to_frame @ placing(mat, layout.MAT_SIZE_MM[0], (0, 0), 0), 0, shade=0)
    # Lamplight: a little warm, and fading toward the corners.
    xs, ys = (np.linspace(-1, 1, side) for side in size)
    for line, y in zip(frame, ys, strict=True):  # by rows, or it would take eight frames' memory
        line[:] = line * (1 - 0.13 * (xs**2 + 0.6 * y**2))[:, None] * (0.95, 0.975, 0.985)
    return frame
