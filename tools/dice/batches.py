"""Cuts scenes into examples for the two nets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tools.dice.chance import Array, Rng, happens, spread, whole
from tools.dice.scenes import LEAST_SHOWN, LEGIBLE_LEVELS, SIZE_PX, Scene, Truth
from tools.dice.tracer import DECAL
from vision.dice import net_io
from vision.dice.net_io import Spot

PATCH_PX = 128
MAP_CELLS = 16  # in training, the face net also draws the die and its top pips on such a square
EASY_WEIGHT, HARD_WEIGHT = 0.2, 1.0  # how often a spot is shown, by its last loss
CROPPED_SHARE = 0.08
FINDABLE_PX = (7.5, 76)  # the finder is neither praised nor blamed for dice of other sizes
_CELLS = PATCH_PX // net_io.STRIDE_PX
_ROWS, _COLUMNS = np.mgrid[:_CELLS, :_CELLS].astype(np.float32) + 0.5


def _recoloured(rng: Rng, picture: Array) -> Array:
    """New colours for a scene that has been seen before."""
    order = rng.permutation(3) if happens(rng, 0.35) else np.arange(3)
    return cv2.transform(picture, np.eye(3)[order] * rng.uniform(0.85, 1.15, (3, 1)))


def _finder_example(rng: Rng, scene: Scene) -> tuple[Array, Array]:
    side = SIZE_PX if happens(rng, 0.4) else int(spread(rng, 0.85 * PATCH_PX, SIZE_PX))
    left, top, zoom = whole(rng, 0, SIZE_PX - side), whole(rng, 0, SIZE_PX - side), PATCH_PX / side
    part = scene.picture[top : top + side, left : left + side]
    method = cv2.INTER_AREA if side == SIZE_PX else cv2.INTER_LINEAR
    patch = cv2.resize(part, (PATCH_PX, PATCH_PX), interpolation=method)
    mirrored = happens(rng, 0.5)
    target = np.zeros((5, _CELLS, _CELLS), np.float32)
    heat, counted = target[0], target[4]
    counted[:] = 1
    for die in scene.dice:
        low = np.array([die.x - die.width / 2 - left, die.y - die.height / 2 - top])
        low, high = np.clip([low, np.add(low, (die.width, die.height))], 0, side)
        shown = die.shown * (high - low).prod() / (die.width * die.height)
        if not shown:
            continue
        x, y = (low + high) / 2 * zoom / net_io.STRIDE_PX
        x, size = _CELLS - x if mirrored else x, die.size * zoom
        squared = (_COLUMNS - x) ** 2 + (_ROWS - y) ** 2
        if shown < LEAST_SHOWN or not die.visible or not FINDABLE_PX[0] < size < FINDABLE_PX[1]:
            counted[squared < (0.4 * size / net_io.STRIDE_PX + 0.5) ** 2] = 0
            continue
        bell = np.exp(-squared / (2 * (0.35 + 0.11 * size / net_io.STRIDE_PX) ** 2))
        bell[int(y), int(x)] = 1
        mine = (bell > heat) & (bell > 0.01)
        heat[mine] = bell[mine]
        target[1, mine], target[2, mine] = x - _COLUMNS[mine], y - _ROWS[mine]
        target[3, mine] = math.log(size / net_io.USUAL_SIZE_PX)
    return _recoloured(rng, cv2.flip(patch, 1) if mirrored else patch), target


def finder_batch(rng: Rng, scenes: Sequence[Scene], count: int) -> tuple[Array, Array]:
    examples = [_finder_example(rng, scenes[k]) for k in rng.integers(len(scenes), size=count)]
    patches, targets = zip(*examples, strict=True)
    return net_io.finder_input(np.stack(patches)), np.stack(targets)


def miss(spot: Spot, die: Truth) -> float:
    """How far a spot is from a die: under 1 is on it, and over 1.5 is plainly not."""
    away = math.hypot(spot.x - die.x, spot.y - die.y) / die.size
    return max(away / 0.33, abs(math.log(spot.size / die.size)) / 0.45)


@dataclass
class Lesson:
    """A spot worth showing to the face net. Those that it gets wrong are shown more often."""

    scene: Scene
    spot: Spot
    jitter: float  # in sizes
    weight: float

    def note(self, loss: float) -> None:
        self.weight = (self.weight + 2 * min(EASY_WEIGHT + loss, HARD_WEIGHT)) / 3


def lessons(rng: Rng, scene: Scene, found: Sequence[Spot]) -> list[Lesson]:
    """The dice, the gaps and sides beside them, the decoys, and what the finder took for dice."""
    dice = [Spot(*die[:3]) for die in scene.dice if die.visible]
    x, y = rng.uniform(0, SIZE_PX, 2)
    anywhere = Spot(x, y, spread(rng, 12, 90))
    decoys = [Spot(*decoy) for decoy in scene.decoys if happens(rng, 0.5)]
    others = [
        spot
        for spot in (*found, *decoys, *[anywhere] * happens(rng, 0.3))
        if min(spot) > 0 and max(spot) < SIZE_PX and all(miss(spot, d) > 1.5 for d in scene.dice)
    ]
    return [
        *(Lesson(scene, spot, 0.06, HARD_WEIGHT) for spot in dice),
        *(Lesson(scene, spot, 0.5, HARD_WEIGHT / 2) for spot in dice if happens(rng, 0.12)),
        *(Lesson(scene, spot, 0.05, HARD_WEIGHT / 2) for spot in others),
    ]


def _target(spot: Spot, die: Truth) -> Array:
    target = np.full(net_io.ANSWERS, np.nan, np.float32)
    if not die.visible:
        return target
    readable = die.face != DECAL and die.pip_levels > LEGIBLE_LEVELS / 2 and die.hidden < 2
    arguable = readable and (die.hidden or not die.legible)
    target[net_io.IS_DIE] = 1
    target[net_io.IS_UNREADABLE] = np.nan if arguable else not readable
    marked = die.face == DECAL and die.legible and die.hidden < 2
    target[net_io.IS_MARKED] = np.nan if marked and die.hidden else marked
    if die.hidden < 2:
        target[net_io.TOP] = np.subtract(die.top, spot[:2]) / spot.size
    target[net_io.FACES] = (np.arange(1, 7) == die.face) * readable
    target[net_io.SHIFT] = (die.x - spot.x) / spot.size, (die.y - spot.y) / spot.size
    target[net_io.SIZE] = math.log(die.size / spot.size)
    target[net_io.EXTENT] = math.log(die.width / spot.size), math.log(die.height / spot.size)
    return target


def _maps(scene: Scene, spot: Spot, die: Truth) -> Array:
    """Where in the close-up the die is, and where the pips on its top are."""
    side = spot.size * net_io.CLOSE_UP_SIZES
    step = side / net_io.CLOSE_UP_PX
    corner = np.array(spot[:2]) - side / 2 + step / 2 - 0.5
    owners: Array = cv2.warpAffine(
        scene.owners,
        np.c_[np.eye(2) * step, corner],
        (net_io.CLOSE_UP_PX,) * 2,
        flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
    )
    maps = np.dstack([owners >> 1 == die.owner, owners == 2 * die.owner + 1]).astype(np.float32)
    return cv2.resize(maps, (MAP_CELLS, MAP_CELLS), interpolation=cv2.INTER_AREA)


def _cropped(rng: Rng, close_up: Array, target: Array) -> Array:
    """The close-up as it is where the picture ends just beyond the thing in it."""
    centre, extent = np.nan_to_num(target[net_io.SHIFT]), np.nan_to_num(target[net_io.EXTENT])
    reach = np.exp(extent) / 2 + rng.uniform(0.02, 0.35, (2, 2))
    edges = 0.5 + (centre + reach * [[-1], [1]]) / net_io.CLOSE_UP_SIZES
    (left, top), (right, bottom) = np.rint(edges * (len(close_up) - 1)).astype(int)
    places = np.arange(len(close_up))
    rows, columns = places.clip(top, bottom), places.clip(left, right)
    cropped: Array = close_up.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    return cropped


def _face_example(rng: Rng, lesson: Lesson) -> tuple[Array, Array]:
    scene, spot = lesson.scene, lesson.spot
    dx, dy, growth = rng.normal(0, lesson.jitter, 3).tolist()
    x, y = spot.x + dx * spot.size, spot.y + dy * spot.size
    size = min(spot.size * math.exp(1.5 * growth), SIZE_PX)
    spot = Spot(min(max(x, 0), SIZE_PX), min(max(y, 0), SIZE_PX), size)
    target = np.full(net_io.ANSWERS, np.nan, np.float32)
    maps: Array = np.full((MAP_CELLS, MAP_CELLS, 2), np.nan, np.float32)
    die = min(scene.dice, key=lambda die: miss(spot, die), default=None)
    if die is None or miss(spot, die) > 1.5:
        target[net_io.IS_DIE] = 0
    elif miss(spot, die) < 1:
        target, maps = _target(spot, die), _maps(scene, spot, die)
    picture = net_io.close_up(scene.picture, spot)
    if happens(rng, CROPPED_SHARE):
        picture = _cropped(rng, picture, target)
    for axis in (0,) if scene.upright else (0, 1):
        if happens(rng, 0.5):
            picture, maps = cv2.flip(picture, 1 - axis), cv2.flip(maps, 1 - axis)
            target[net_io.SHIFT][axis] *= -1
            target[net_io.TOP][axis] *= -1
    if not scene.upright and happens(rng, 0.5):
        picture, maps = cv2.transpose(picture), cv2.transpose(maps)
        for pair in (net_io.SHIFT, net_io.EXTENT, net_io.TOP):
            target[pair] = target[pair][::-1]
    return _recoloured(rng, picture), np.concatenate([target, maps.transpose(2, 0, 1).ravel()])


def face_batch(rng: Rng, chosen: Sequence[Lesson]) -> tuple[Array, Array]:
    pictures, targets = zip(*(_face_example(rng, lesson) for lesson in chosen), strict=True)
    return net_io.face_input(np.stack(pictures)), np.stack(targets)
