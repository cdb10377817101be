"""What lies at one spot: a die or not, and which face is up."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import net_io, nets
from vision.dice.net_io import Spot
from vision.pixels import Floats, Pixels

PLAIN = 0.97  # views that all reach this need no more beside them
BEYOND_DOUBT = 0.999  # one such view is enough
NOTHING = 0.05
TOP_REACH = 0.25  # in sizes; a die with its centre nearer the picture's edge may have pips beyond
# Further views, as whether mirrored and how much wider.
FURTHER_VIEWS = ((True, 1.0), (False, 0.88), (True, 1.14))


@dataclass(frozen=True)
class Look:
    """The face net's opinion of a spot. All but the lengths are chances from 0 to 1."""

    spot: Spot  # corrected by the net
    width: float
    height: float
    top: Spot  # the same, but centred on the top face
    is_die: float
    is_unreadable: float  # covered, cut off, dazzling, too faint, or marked
    is_marked: float  # with a logo or a numeral that shows whole
    faces: Floats

    @property
    def face(self) -> int:
        return int(self.faces.argmax()) + 1

    @property
    def confidence(self) -> float:
        return min(self.is_die, 1 - self.is_unreadable, float(self.faces.max()))


def examine(picture: Pixels, spot: Spot, prior: float) -> Look:
    """Look once at what is plain, and up to four times at what is doubtful.

    `prior` is what else is known for or against a die here, as the logarithm of odds.
    """
    first = _look(picture, spot, prior, mirrored=False)
    if first.is_die < NOTHING or first.confidence > BEYOND_DOUBT:
        return first
    looks: list[Look] = []
    centred = first.spot
    for mirrored, wider in FURTHER_VIEWS:
        looks.append(_look(picture, centred._replace(size=centred.size * wider), prior, mirrored))
        agreed = _mean([first, *looks])
        if agreed.confidence > PLAIN or max(look.is_die for look in looks) < NOTHING:
            break
    return agreed


def _look(picture: Pixels, spot: Spot, prior: float, mirrored: bool) -> Look:
    close_up = net_io.close_up(picture, spot)
    answer = nets.run(
        "faces", net_io.face_input((cv2.flip(close_up, 1) if mirrored else close_up)[None])
    )
    places = np.clip([answer[net_io.SHIFT], answer[net_io.SHIFT]], -0.6, 0.6) * spot.size
    (x, y), (top_x, top_y) = (places * (-1 if mirrored else 1, 1) + spot[:2]).tolist()
    lengths = np.exp(np.clip([answer[net_io.SIZE], *answer[net_io.EXTENT]], -1.2, 0.7))
    size, width, height = (lengths * spot.size).tolist()
    odds = np.exp(answer[net_io.FACES] - answer[net_io.FACES].max())
    cut_off = min(x, y, picture.shape[1] - x, picture.shape[0] - y) < TOP_REACH * size
    return Look(
        Spot(x, y, size),
        width,
        height,
        Spot(top_x, top_y, size),
        is_die=net_io.chance(answer[net_io.IS_DIE] + prior),
        is_unreadable=max(net_io.chance(answer[net_io.IS_COVERED]), cut_off),
        is_marked=net_io.chance(-answer[net_io.IS_DIE]) * (not cut_off),
        faces=odds / odds.sum(),
    )


def _mean(looks: list[Look]) -> Look:
    columns = zip(*(vars(look).values() for look in looks), strict=True)
    spot, width, height, top, die, unreadable, marked, faces = (
        np.mean(column, axis=0).tolist() for column in columns
    )
    return Look(Spot(*spot), width, height, Spot(*top), die, unreadable, marked, np.array(faces))


def apart(a: Spot, b: Spot) -> float:
    """The distance between two spots, in sizes of the larger."""
    return math.hypot(a.x - b.x, a.y - b.y) / max(a.size, b.size)
