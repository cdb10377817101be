"""A duel on the virtual table: a pair at a player's end, and two dice thrown between the ends."""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.duel.cards import PRACTICE_IDS, PRACTICE_TOTALS, Kind
from ui.art.pictures import duel_card_picture
from ui.demo.dice import RED, PaintedDie, scatter, throw
from ui.demo.table import CARD_PX_PER_MM, LaidPicture, frame_px, render_table
from vision import layout
from vision.pixels import Pixels

_DIE_MM = 16.0
_ROLLING_AREA_MM = ((-56.0, -56.0), (56.0, 56.0))
_FAN = ((-20.0, -2.0), (14.0, 3.0))  # how far down the mat each card lies, and how far askew


def lay_pair(seat: int, kinds: Sequence[Kind]) -> list[LaidPicture]:
    """Practice cards, fanned at this player's end."""
    x_mm = layout.COLUMN_CENTRES_MM[-seat]
    pictures = (
        duel_card_picture(kind, totals, CARD_PX_PER_MM, PRACTICE_IDS[kind])
        for kind in kinds
        for totals in [() if kind == "doubloon" else PRACTICE_TOTALS[kind]]
    )
    return [
        LaidPicture(picture, x_mm, *place) for picture, place in zip(pictures, _FAN, strict=False)
    ]


def place_dice(faces: Sequence[int], rng: np.random.Generator) -> list[PaintedDie]:
    """Where dice with these faces come to rest in the rolling area."""
    (left, top), (right, bottom) = frame_px(_ROLLING_AREA_MM).tolist()
    side_px = (right - left) * _DIE_MM / (_ROLLING_AREA_MM[1][0] - _ROLLING_AREA_MM[0][0])
    return scatter(faces, (left, top, right - left, bottom - top), side_px, rng, paints=(RED,))


def throw_over(
    cards: Sequence[LaidPicture], faces: Sequence[int], rng: np.random.Generator
) -> Iterator[Pixels]:
    """The frames of a throw beside these cards. Nothing is drawn until they are asked for."""
    yield from throw(render_table(cards, game="duel"), place_dice(faces, rng), rng)
