"""What outline and colour say where the nets have too little to go by.

A sliver at the picture's edge, or half a die under a finger, is judged by the dice beside it.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.dice import net_io
from vision.dice.faces import Look
from vision.pixels import Floats, Pixels

SIZES = (0.4, 1.5)  # of what shows, as shares of a whole die's length
WHOLE = 0.7
FAINT, FAIR, STRONG = 0.02, 0.3, 0.75  # resemblances to a die
CLEAR_FACE = 0.75
SAME_PAINT, OTHER_PAINT = 28, 55  # levels in any one colour
ALIKE_SHARE = 0.35  # of the middle of a thing, in a die's colour
BARE_SHARE = 0.95  # of the table around a sliver
SOLID = 0.7  # the share of its hull that a lump fills
LUMP = (0.17, 1.3)  # of a whole die's area
OTHER_HALF = (0.27, 1.2)  # the same; more of its colour is a table
BEYOND_A_DOMINO = 1.75  # in sizes from the middle of one half
RUNS_ON = 0.1  # of a whole die's area, so far out
SAME_SIZE = 1.1  # the ratio between dice of one set
SAMPLE_PX, SAMPLE_SIZES = 48, 3.0

_PLACES = ((np.arange(SAMPLE_PX) + 0.5) / SAMPLE_PX - 0.5) * SAMPLE_SIZES
_X, _Y = np.meshgrid(_PLACES, _PLACES)
_AWAY = np.hypot(_X, _Y)
_DIE_AREA = (SAMPLE_PX / SAMPLE_SIZES) ** 2


class _Surroundings:
    """The picture around a thing, at the scale of a whole die."""

    def __init__(self, picture: Pixels, look: Look, size: float) -> None:
        height, width = picture.shape[:2]
        spot = look.spot._replace(size=size)
        self.patch = net_io.cut_out(picture, spot, SAMPLE_SIZES, SAMPLE_PX).astype(np.float32)
        self.x, self.y = spot.x + _X * size, spot.y + _Y * size
        self.inside = (np.minimum(self.x, self.y) > 0) & (self.x < width) & (self.y < height)
        self.middle = np.hypot(_X * size / look.width, _Y * size / look.height) < 0.42
        self.middle |= _AWAY < 0.1

    @cached_property
    def body(self) -> Floats:
        return np.asarray(np.median(self.patch[self.middle], axis=0))

    @cached_property
    def table(self) -> Floats:
        return np.asarray(np.median(self.patch[_AWAY > 0.9], axis=0))

    def unlike(self, colour: Floats) -> Floats:
        blue, green, red = np.abs(self.patch - colour).transpose(2, 0, 1)
        differences: Floats = np.maximum(np.maximum(blue, green), red)
        return differences

    def share_of(self, colour: Floats) -> float:
        return float((np.abs(self.patch[self.middle] - colour).max(axis=1) < SAME_PAINT).mean())

    def is_sliver(self) -> bool:
        """Whether a lump lies against the picture's edge, on a table that is otherwise bare."""
        if self.inside[_AWAY < 0.45].all():
            return False
        standing, ring = self.unlike(self.table) > SAME_PAINT, self.inside & (_AWAY > 0.85)
        bare = (ring & ~standing).sum() > BARE_SHARE * ring.sum()
        return bool(bare and self.is_lump(standing))

    def is_lump(self, mask: Floats) -> bool:
        """Whether the mask has a solid shape in the middle that does not run on, as cables do."""
        labels = cv2.connectedComponents((mask * self.inside).astype(np.uint8), connectivity=4)[1]
        votes = np.bincount(labels[self.middle], minlength=2)[1:]
        lump = labels == votes.argmax() + 1
        sized = LUMP[0] < lump.sum() / _DIE_AREA < LUMP[1]
        if not votes.max() or not sized or lump[_AWAY > 1.3].any():
            return False
        outline = cv2.findContours(lump.astype(np.uint8), cv2.RETR_EXTERNAL, 1)[0][0]
        return cv2.contourArea(outline) > SOLID * cv2.contourArea(cv2.convexHull(outline))


def suspects(picture: Pixels, things: Sequence[Look], dice: Sequence[Look]) -> list[Look]:
    """The things that may be dice after all, by their size, their colour and their outline."""
    if not things or not dice:
        return []
    size = float(np.median([die.spot.size for die in dice]))
    sized = [
        thing
        for thing in things
        if any(SIZES[0] < _length(thing) / _length(die) < SIZES[1] for die in dice)
        and (thing.resemblance > FAINT or _is_near_the_edge(picture, thing, size))
    ]
    bodies = [_Surroundings(picture, die, die.spot.size).body for die in dice if sized]
    return [thing for thing in sized if _is_suspect(picture, thing, size, bodies)]


def is_one_of_a_set(thing: Look, dice: Sequence[Look]) -> bool:
    """Whether at least two of the dice have the very size of this thing."""
    return sum(1 / SAME_SIZE < thing.spot.size / die.spot.size < SAME_SIZE for die in dice) >= 2


def is_half_of_a_domino(picture: Pixels, die: Look, plain: Sequence[Look]) -> bool:
    """Whether a die's body runs on beside it, where none of the `plain` dice lies."""
    around = _Surroundings(picture, die, die.spot.size)
    body = around.inside & (_AWAY > 0.62) & (around.unlike(around.body) < SAME_PAINT)
    for x, y, size in (other.spot for other in plain):
        body &= np.hypot(around.x - x, around.y - y) > 0.8 * size
    if body[_AWAY > BEYOND_A_DOMINO].sum() > RUNS_ON * _DIE_AREA and is_one_of_a_set(die, plain):
        return False  # it lies beside a patch of table in its own colour
    on_its_like = np.abs(around.body - around.table).max() < OTHER_PAINT
    return bool(not on_its_like and OTHER_HALF[0] < body.sum() / _DIE_AREA < OTHER_HALF[1])


def _is_suspect(picture: Pixels, thing: Look, size: float, bodies: Sequence[Floats]) -> bool:
    clear = thing.faces.max() > CLEAR_FACE and thing.is_unreadable < 0.5
    around = _Surroundings(picture, thing, size)
    body = max(bodies, key=around.share_of)
    alike = around.share_of(body) > ALIKE_SHARE
    enough = (FAINT if alike else FAIR) if clear else STRONG
    if thing.spot.size > WHOLE * size and thing.resemblance > enough:
        return True
    if around.is_sliver():
        return True
    stands_out = (
        alike and thing.resemblance > FAINT and np.abs(body - around.table).max() > OTHER_PAINT
    )
    return bool(stands_out and around.is_lump(around.unlike(body) < OTHER_PAINT))


def _is_near_the_edge(picture: Pixels, thing: Look, size: float) -> bool:
    x, y, _ = thing.spot
    return bool(min(x, y, picture.shape[1] - x, picture.shape[0] - y) < size / 2)


def _length(look: Look) -> float:
    return max(look.width, look.height)
