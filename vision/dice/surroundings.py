"""The colours and outlines around a thing, for where the nets have too little to go by."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.dice import net_io
from vision.dice.faces import Look
from vision.pixels import Floats, Pixels

SAME_PAINT, OTHER_PAINT = 28, 55  # levels in any one colour
BARE_SHARE = 0.95  # of the table around a sliver
LUMP = (0.17, 1.3)  # of a whole die's area
SOLID = 0.7  # the share of its hull that a lump fills
SQUARE = 0.8  # the share of the square around it that a die fills
LEAST_SQUARE = 0.7  # of a whole die's area
DISC = 0.75  # the share of the circle around it that a disc fills
COVER = (0.06, 0.45)  # the share of the rim that a finger or a card crosses
TUCKED = 0.2  # the share of a lump's outline that lies against its cover
SAMPLE_PX, SAMPLE_SIZES = 48, 3.0
DIE_AREA = (SAMPLE_PX / SAMPLE_SIZES) ** 2

_PLACES = ((np.arange(SAMPLE_PX) + 0.5) / SAMPLE_PX - 0.5) * SAMPLE_SIZES
_X, _Y = np.meshgrid(_PLACES, _PLACES)
AWAY = np.hypot(_X, _Y)  # each pixel's distance from the middle, in sizes
_RIM = (AWAY > 1.2) & (AWAY < 1.5)
_SPECK = np.ones((3, 3), np.uint8)
_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))  # over half a die wide


class Surroundings:
    """The picture around a thing, at the scale of a whole die."""

    def __init__(self, picture: Pixels, look: Look, size: float) -> None:
        height, width = picture.shape[:2]
        spot = look.spot._replace(size=size)
        self.patch = net_io.cut_out(picture, spot, SAMPLE_SIZES, SAMPLE_PX).astype(np.float32)
        self.x, self.y = spot.x + _X * size, spot.y + _Y * size
        self.inside = (np.minimum(self.x, self.y) > 0) & (self.x < width) & (self.y < height)
        self.middle = np.hypot(_X * size / look.width, _Y * size / look.height) < 0.42
        self.middle |= AWAY < 0.1

    @cached_property
    def body(self) -> Floats:
        return _median(self.patch[self.middle])

    @cached_property
    def table(self) -> Floats:
        return _median(self.patch[AWAY > 0.9])

    def stands_out(self, colour: Floats) -> bool:
        return bool(np.abs(colour - self.table).max() > OTHER_PAINT)

    def unlike(self, colour: Floats) -> Floats:
        blue, green, red = np.abs(self.patch - colour).transpose(2, 0, 1)
        differences: Floats = np.maximum(np.maximum(blue, green), red)
        return differences

    def share_of(self, colour: Floats) -> float:
        return float((np.abs(self.patch[self.middle] - colour).max(axis=1) < SAME_PAINT).mean())

    def away_from(self, dice: Sequence[Look], sizes: float) -> Floats:
        free: Floats = self.inside.copy()
        for x, y, size in (die.spot for die in dice):
            free &= np.hypot(self.x - x, self.y - y) > sizes * size
        return free

    def is_sliver(self) -> bool:
        """Whether a lump lies against the picture's edge, on a table that is otherwise bare."""
        if self.inside[AWAY < 0.45].all():
            return False
        standing, ring = self.unlike(self.table) > SAME_PAINT, self.inside & (AWAY > 0.85)
        bare = (ring & ~standing).sum() > BARE_SHARE * ring.sum()
        return bool(bare and self.lump(standing) is not None)

    def peeps_out(self, dice: Sequence[Look], *, only_skin: bool) -> bool:
        """Whether a lump shows from under something long and plain, as a die does by a finger."""
        standing = (self.unlike(self.table) > SAME_PAINT) & self.away_from(dice, 0.65)
        if not COVER[0] < standing[_RIM].mean() < COVER[1]:
            return False
        blue, green, red = colour = _median(self.patch[standing & _RIM])
        if only_skin and red < max(blue + SAME_PAINT, green):
            return False
        unlike_cover = self.unlike(colour)
        cover = _opened(standing & (unlike_cover < SAME_PAINT), _FINGER)
        lump = self.lump(_opened(standing & (unlike_cover > OTHER_PAINT), _SPECK))
        if lump is None or cover[_RIM].mean() < COVER[0]:
            return False
        beside = cv2.dilate(cover, _SPECK, iterations=2)
        columns, rows = lump.reshape(-1, 2).astype(int).T
        return bool(beside[rows, columns].mean() > TUCKED)

    def lump(self, mask: Floats) -> MatLike | None:
        """The outline of a solid shape in the mask's middle that does not run on, as cables do."""
        labels = cv2.connectedComponents((mask * self.inside).astype(np.uint8), connectivity=4)[1]
        votes = np.bincount(labels[self.middle], minlength=2)[1:]
        lump = (labels == votes.argmax() + 1).astype(np.uint8)
        sized = LUMP[0] < lump.sum() / DIE_AREA < LUMP[1]
        if not votes.max() or not sized or lump[AWAY > 1.3].any():
            return None
        outline = cv2.findContours(lump, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0]
        is_solid = cv2.contourArea(outline) > SOLID * cv2.contourArea(cv2.convexHull(outline))
        return outline if is_solid else None


def is_disc(outline: MatLike) -> bool:
    """Whether an outline is that of a counter or a screw, rather than of a half-hidden die."""
    return cv2.contourArea(outline) > DISC * math.pi * cv2.minEnclosingCircle(outline)[1] ** 2


def is_square(outline: MatLike) -> bool:
    """Whether an outline is that of a whole die, seen from above."""
    long_side = max(cv2.minAreaRect(outline)[1])
    return cv2.contourArea(outline) > SQUARE * max(long_side**2, LEAST_SQUARE * DIE_AREA)


def _opened(mask: Floats, shape: MatLike) -> MatLike:
    """The parts of a mask into which the shape fits."""
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, shape)


def _median(colours: Floats) -> Floats:
    """The middle level of each colour. On so few pixels a sort is far quicker than `np.median`."""
    middle: Floats = np.sort(colours.T)[:, len(colours) // 2]
    return middle
