"""Every die in one picture, and whether the whole roll can be trusted."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from companion.sightings import Die, Roll, Unread
from companion.taught_faces import TaughtFaces
from vision.dice import finder
from vision.dice.colors import color_of
from vision.dice.company import is_half_of_a_domino, is_one_of_a_set
from vision.dice.faces import Look, apart, examine
from vision.dice.net_io import Spot, chance, log_odds
from vision.dice.suspects import suspects
from vision.dice.teaching import taught_value
from vision.pixels import Pixels, as_bgr

SURE = 0.95
COUNTED = 0.6  # the chance from which a spot is reported as a die
UNREADABLE = 0.45  # the chance from which a die is listed as unread
SUSPECT = 0.5  # the chance given to a thing that resembles the dice beside it
UNLIKE_A_DOMINO = 0.65  # a resemblance to a die
MAYBE_A_DOMINO = 0.7  # the chance of a die whose body runs on beside it
STRAY_WEIGHT = 0.25  # a spot that is only a little like a die is seldom one
EVEN_SCORE = 0.4  # a finder's score that speaks neither for nor against a die
FINDER_WEIGHT = 2.0
FINDER_MOST = 0.5  # it sees too little detail to vouch for a die
USUAL_SIZE_RATIO = 1.5  # dice on one table seldom differ more
ODD_SIZE_WEIGHT = 5.0
ONE_OF_A_SET = 0.5  # log odds for a die that has the very size of two sure ones
HOPELESS = -3.5  # log odds that the face net does not overturn
MAX_SPOTS = 160
HUGE = 0.55  # of the picture's shorter side
SAME_SPOT = 0.35  # in sizes, as are the next two
SAME_DIE = 0.5  # the centres of two dice are never this close
SIDE_OF_A_DIE = 0.62  # something doubtful this close to a die is a part of it
SMALL_PX = 9.5  # to the finder; it begins to miss dice that are smaller
MIN_PICTURE_PX = 12
TAUGHT_CONFIDENCE = 0.97


@dataclass(frozen=True)
class DiceReading:
    """What lies in a picture, and the chance that the least certain thing about it is right."""

    dice: tuple[Die, ...]
    unread: tuple[Unread, ...]
    certainty: float

    @property
    def roll(self) -> Roll:
        sure = bool(self.dice) and not self.unread and self.certainty >= SURE
        return Roll(self.dice, sure, self.unread)


def read_dice(image: Pixels, taught: TaughtFaces | None = None) -> Roll:
    """Read the dice in an 8-bit BGR or grey picture, from left to right.

    The roll is `sure` only if there are dice, each is plain, and nothing else might be one.
    Raises BadInput for an array that is not a picture.
    """
    return read(image, taught=taught).roll


def read(
    image: Pixels,
    *,
    taught: TaughtFaces | None = None,
    search_closer: bool = True,
    ignore: Callable[[Spot], bool] = lambda _: False,
) -> DiceReading:
    """As `read_dice`. Searching closer finds tiny dice, but is slow on a table without any."""
    picture = as_bgr(image)
    if min(picture.shape[:2]) < MIN_PICTURE_PX:
        return DiceReading((), (), 0.0)
    zoom = finder.usual_zoom(picture)
    looks = _search(picture, zoom, ignore)
    sizes = [look.spot.size for look in looks if look.is_die > COUNTED]
    if zoom < 0.75 and (max(sizes) * zoom < SMALL_PX if sizes else search_closer):
        looks = _search(picture, 2 * zoom, ignore)
    return _judge(picture, sorted(looks, key=lambda look: look.spot), taught)


@lru_cache(maxsize=1)
def warm_up(shape: tuple[int, ...]) -> None:
    """Load the nets for pictures of this shape, which the first reading would otherwise do."""
    blank = np.zeros((*shape[:2], 3), np.uint8)
    finder.find(blank, finder.usual_zoom(blank))
    examine(blank, Spot(shape[1] / 2, shape[0] / 2, MIN_PICTURE_PX), HOPELESS)


def _search(picture: Pixels, zoom: float, ignore: Callable[[Spot], bool]) -> list[Look]:
    """One look for each thing that may be a die."""
    scored: list[tuple[float, Look]] = []
    plain: list[Spot] = []
    found = finder.find(picture, zoom)[:MAX_SPOTS]
    # A tray with dice in it passes for one huge die, unless the dice have been found first.
    for score, spot in sorted(found, key=lambda one: one[1].size > HUGE * min(picture.shape[:2])):
        prior = _prior(score, spot, plain)
        new = all(apart(spot, known) > SAME_SPOT for known in plain)
        if new and prior > HOPELESS and not ignore(spot):
            look = examine(picture, spot, prior)
            scored.append((score, look))
            if look.confidence > SURE:
                plain.append(look.spot)
    looks = [look for _, look in scored]
    dice = [look for look in looks if look.is_die > COUNTED]
    doubtful = [(score, look) for score, look in scored if look.is_die < SUSPECT]
    looks += [replace(look, is_die=SUSPECT) for look in suspects(picture, doubtful, dice)]
    things: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.is_die - look.confidence):
        reach = SAME_DIE if look.is_die > SURE else SIDE_OF_A_DIE
        if all(apart(look.spot, thing.spot) >= reach for thing in things):
            things.append(look)
    sure = [thing for thing in things if thing.confidence > SURE]
    return _without_dominoes(picture, [_vouched_for(picture, thing, sure) for thing in things])


def _vouched_for(picture: Pixels, thing: Look, sure: list[Look]) -> Look:
    """The thing, with more trust if it is nearly sure and matches the `sure` dice.

    Half a domino may have their size too, so whatever might be one must also have their colour.
    """
    if not COUNTED < thing.is_die <= SURE:
        return thing
    if thing.resemblance <= UNLIKE_A_DOMINO:
        color = color_of(picture, thing.spot)
        sure = [die for die in sure if color_of(picture, die.spot) == color]
    if not is_one_of_a_set(thing, sure):
        return thing
    return replace(thing, is_die=chance(log_odds(thing.is_die) + ONE_OF_A_SET))


def _without_dominoes(picture: Pixels, things: list[Look]) -> list[Look]:
    plain = [thing for thing in things if thing.resemblance > UNLIKE_A_DOMINO]
    return [
        replace(thing, is_die=MAYBE_A_DOMINO)
        if thing.is_die > MAYBE_A_DOMINO
        and thing.resemblance <= UNLIKE_A_DOMINO
        and is_half_of_a_domino(picture, thing, plain)
        else thing
        for thing in things
    ]


def _prior(score: float, spot: Spot, plain: list[Spot]) -> float:
    """The log odds of a die, from the finder's score and the sizes of the dice already found."""
    oddness = min((abs(math.log(spot.size / known.size)) for known in plain), default=0.0)
    from_finder = min(FINDER_WEIGHT * (log_odds(score) - log_odds(EVEN_SCORE)), FINDER_MOST)
    return from_finder - ODD_SIZE_WEIGHT * max(0.0, oddness - math.log(USUAL_SIZE_RATIO))


def _judge(picture: Pixels, looks: list[Look], taught: TaughtFaces | None) -> DiceReading:
    dice, unread, certainty = [], [], 1.0
    beside_dice = any(look.is_die > COUNTED for look in looks)
    for look in looks:
        box = _box(look, picture)
        if taught and (value := taught_value(taught, picture, look)):
            dice.append(Die(value, box, TAUGHT_CONFIDENCE, color_of(picture, look.spot)))
            certainty = min(certainty, TAUGHT_CONFIDENCE)
        elif look.is_die > COUNTED and look.is_unreadable < UNREADABLE:
            dice.append(
                Die(look.face, box, round(look.confidence, 3), color_of(picture, look.spot))
            )
            certainty = min(certainty, look.confidence)
        else:
            harmless = 1 - STRAY_WEIGHT * look.is_die
            certainty = min(certainty, harmless)
            if beside_dice and harmless < SURE:
                unread.append(Unread(box))
    return DiceReading(tuple(dice), tuple(unread), certainty)


def _box(look: Look, picture: Pixels) -> tuple[int, int, int, int]:
    height, width = picture.shape[:2]
    x, y, _ = look.spot
    left = min(max(round(x - look.width / 2), 0), width - 1)
    top = min(max(round(y - look.height / 2), 0), height - 1)
    right = min(max(round(x + look.width / 2), left + 1), width)
    bottom = min(max(round(y + look.height / 2), top + 1), height)
    return left, top, right - left, bottom - top
