"""Cuts scenes into examples for the two nets."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from tools.dice.chance import Array, Rng, happens, spread, whole
from tools.dice.scenes import SIZE_PX, Scene, Truth
from vision.dice import net_io
from vision.dice.net_io import Spot

PATCH_PX = 128
FINDABLE_PX = (7.5, 76)  # the finder is neither praised nor blamed for dice of other sizes
_CELLS = PATCH_PX // net_io.STRIDE_PX
_ROWS, _COLUMNS = np.mgrid[:_CELLS, :_CELLS].astype(np.float32) + 0.5


def _recoloured(rng: Rng, picture: Array) -> Array:
    """New colours for a scene that has been seen before."""
    order = rng.permutation(3) if happens(rng, 0.25) else np.arange(3)
    return cv2.transform(picture, np.eye(3)[order] * rng.uniform(0.9, 1.1, (3, 1)))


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
        x, y = (die.x - left) * zoom / net_io.STRIDE_PX, (die.y - top) * zoom / net_io.STRIDE_PX
        x, size = _CELLS - x if mirrored else x, die.size * zoom
        squared = (_COLUMNS - x) ** 2 + (_ROWS - y) ** 2
        inside = 0 <= x < _CELLS and 0 <= y < _CELLS
        if (
            not inside
            or not die.legible
            or die.hidden > 6
            or not FINDABLE_PX[0] < size < FINDABLE_PX[1]
        ):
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


def _face_example(rng: Rng, scene: Scene, spot: Spot, jitter: float) -> tuple[Array, Array]:
    dx, dy, growth = rng.normal(0, jitter, 3).tolist()
    x, y = spot.x + dx * spot.size, spot.y + dy * spot.size
    spot = Spot(
        min(max(x, 0), SIZE_PX), min(max(y, 0), SIZE_PX), spot.size * math.exp(1.4 * growth)
    )
    spot = spot._replace(size=min(spot.size, SIZE_PX))
    target = np.full(net_io.ANSWERS, np.nan, np.float32)
    die = min(scene.dice, key=lambda die: miss(spot, die), default=None)
    if die is None or miss(spot, die) > 1.5:
        target[net_io.IS_DIE] = 0
    elif miss(spot, die) < 1:
        target[net_io.IS_DIE] = 1 if die.legible and die.hidden < 7 else np.nan
        target[net_io.IS_COVERED] = np.nan if die.hidden == 1 else die.hidden > 1
        target[net_io.FACES] = (np.arange(1, 7) == die.face) * (die.hidden < 2)
        target[net_io.SHIFT] = (die.x - spot.x) / spot.size, (die.y - spot.y) / spot.size
        target[net_io.SIZE] = math.log(die.size / spot.size)
        target[net_io.EXTENT] = math.log(die.width / spot.size), math.log(die.height / spot.size)
    picture = net_io.close_up(scene.picture, spot)
    for axis in (0,) if scene.upright else (0, 1):
        if happens(rng, 0.5):
            picture = cv2.flip(picture, 1 - axis)
            target[net_io.SHIFT][axis] *= -1
    if not scene.upright and happens(rng, 0.5):
        picture = cv2.transpose(picture)
        for pair in (net_io.SHIFT, net_io.EXTENT):
            target[pair] = target[pair][::-1]
    return _recoloured(rng, picture), target


class CloseUps:
    """Every spot worth showing to the face net."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        dice = [(scene, Spot(*die[:3])) for scene in scenes for die in scene.dice]
        decoys = [(scene, Spot(*decoy)) for scene in scenes for decoy in scene.decoys]
        lures = [(scene, Spot(*lure)) for scene in scenes for lure in scene.lures]
        # Each kind with its share of a batch and its jitter. Far off a die are the gaps and sides.
        self._kinds = [
            (dice, 0.62, 0.07), (dice, 0.05, 0.55), (decoys, 0.08, 0.1),
            (lures or decoys, 0.25, 0.05),
        ]  # fmt: skip

    def batch(self, rng: Rng, count: int) -> tuple[Array, Array]:
        examples = [
            _face_example(rng, spots[k][0], spots[k][1], jitter)
            for spots, share, jitter in self._kinds
            for k in rng.integers(len(spots), size=round(share * count))
        ]
        pictures, targets = zip(*examples, strict=True)
        return net_io.face_input(np.stack(pictures)), np.stack(targets)
