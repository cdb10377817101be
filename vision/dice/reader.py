"""Every die in one picture, and whether the whole roll can be trusted."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sightings import Die, Roll
from vision.dice import finder
from vision.dice.faces import Look, apart, examine
from vision.dice.net_io import Spot, chance, log_odds
from vision.pixels import Pixels, checked_picture

SURE = 0.95
COUNTED = 0.6  # the chance from which a spot is reported as a die
STRAY_WEIGHT = 0.25  # a spot that is only a little like a die is seldom one
COVERED_WEIGHT = 2.5  # unless it is partly covered, which makes any die look less like one
EVEN_SCORE = 0.4  # a finder's score that speaks neither for nor against a die
FINDER_WEIGHT = 2.0
FINDER_MOST = 0.5  # it sees too little detail to vouch for a die
USUAL_SIZE_RATIO = 1.5  # dice on one table seldom differ more
ODD_SIZE_WEIGHT = 5.0
HOPELESS = -3.5  # log odds that the face net does not overturn
MAX_SPOTS = 60
SAME_SPOT = 0.35  # in sizes, as are the next two
SAME_DIE = 0.5  # the centres of two dice are never this close
SIDE_OF_A_DIE = 0.62  # something doubtful this close to a die is a part of it
SMALL_PX = 9.5  # to the finder; it begins to miss dice that are smaller
MIN_PICTURE_PX = 12


@dataclass(frozen=True)
class Reading:
    """The dice, and the chance that the least certain thing about them is right."""

    dice: tuple[Die, ...]
    certainty: float

    @property
    def roll(self) -> Roll:
        return Roll(self.dice, sure=bool(self.dice) and self.certainty >= SURE)


def read_dice(image: Pixels) -> Roll:
    """Read the dice in an 8-bit BGR or grey picture, from left to right.

    The roll is `sure` only if there are dice, each is plain, and nothing else might be one.
    Raises BadInput for an array that is not a picture.
    """
    return read(image).roll


def read(
    image: Pixels, *, search_closer: bool = True, ignore: Callable[[Spot], bool] = lambda _: False
) -> Reading:
    """As `read_dice`. Searching closer finds tiny dice, but is slow on a table without any."""
    picture = as_bgr(image)
    if min(picture.shape[:2]) < MIN_PICTURE_PX:
        return Reading((), 0.0)
    zoom = finder.usual_zoom(picture)
    dice, certainty = _search(picture, zoom, ignore)
    small = max(look.spot.size for look in dice) * zoom < SMALL_PX if dice else search_closer
    if small and zoom < 0.75:
        dice, certainty = _search(picture, 2 * zoom, ignore)
    dice.sort(key=lambda look: look.spot)
    return Reading(tuple(_die(look, picture) for look in dice), certainty)


def warm_up(shape: tuple[int, ...]) -> None:
    """Load the nets for pictures of this shape, which the first reading would otherwise do."""
    blank = np.zeros(shape, np.uint8)
    finder.find(blank, finder.usual_zoom(blank))
    examine(blank, Spot(shape[1] / 2, shape[0] / 2, MIN_PICTURE_PX), HOPELESS)


def as_bgr(image: Pixels) -> Pixels:
    picture = np.ascontiguousarray(checked_picture(image))
    return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR) if picture.ndim == 2 else picture


def _search(
    picture: Pixels, zoom: float, ignore: Callable[[Spot], bool]
) -> tuple[list[Look], float]:
    spots = finder.find(picture, zoom)
    looks: list[Look] = []
    for score, spot in spots[:MAX_SPOTS]:
        plain = [look.spot for look in looks if look.confidence > SURE]
        prior = _prior(score, spot, plain)
        new = all(apart(spot, known) > SAME_SPOT for known in plain)
        if new and prior > HOPELESS and not ignore(spot):
            looks.append(examine(picture, spot, prior))
    dice: list[Look] = []
    certainty = 1.0
    for look in sorted(looks, key=lambda look: -look.is_die):
        reach = SAME_DIE if look.is_die > SURE else SIDE_OF_A_DIE
        if any(apart(look.spot, die.spot) < reach for die in dice):
            continue
        if look.is_die > COUNTED:
            dice.append(look)
            certainty = min(certainty, look.confidence)
        else:
            stray = chance(log_odds(look.is_die) + COVERED_WEIGHT * look.is_covered)
            certainty = min(certainty, 1 - STRAY_WEIGHT * stray)
    return dice, certainty


def _prior(score: float, spot: Spot, plain: list[Spot]) -> float:
    """The log odds of a die, from the finder's score and the sizes of the dice already found."""
    oddness = min((abs(math.log(spot.size / known.size)) for known in plain), default=0.0)
    from_finder = min(FINDER_WEIGHT * (log_odds(score) - log_odds(EVEN_SCORE)), FINDER_MOST)
    return from_finder - ODD_SIZE_WEIGHT * max(0.0, oddness - math.log(USUAL_SIZE_RATIO))


def _die(look: Look, picture: Pixels) -> Die:
    height, width = picture.shape[:2]
    x, y, _ = look.spot
    left = min(max(round(x - look.width / 2), 0), width - 1)
    top = min(max(round(y - look.height / 2), 0), height - 1)
    right = min(max(round(x + look.width / 2), left + 1), width)
    bottom = min(max(round(y + look.height / 2), top + 1), height)
    return Die(look.face, (left, top, right - left, bottom - top), round(look.confidence, 3))
