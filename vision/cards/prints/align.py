"""Moving a pose until a face and the photo lie on each other, by Gauss-Newton steps."""

from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.cards.prints.faces import Face
from vision.cards.prints.layers import (
    CELL_PX,
    Photo,
    Size,
    corners,
    finer,
    moving,
    relief,
    rows_with,
    smaller,
    smooth,
)
from vision.pixels import Floats, Pixels

# The motions allowed: shift, turn and zoom; those and stretch; those and perspective.
RIGID, STRETCHED, TILTED = 4, 6, 8
_DAMPING = np.array([0.002, 0.002, 0.002, 0.002, 0.004, 0.004, 0.004, 0.004])
_SETTLED_PX = 0.12  # of the size that is being aligned
_MAX_BEND_PX = 2.5
_MIN_AREA_PX = 1200


@dataclass(frozen=True)
class _Target:
    """A face's relief at one size, with its slopes and their products summed in each cell."""

    relief: Floats
    across: Floats
    down: Floats
    energy: Floats
    xx: Floats
    xy: Floats
    yy: Floats

    def within(self, rows: slice) -> "_Target":
        """The part in these rows of cells."""
        pixels = finer(rows, len(self.relief) // len(self.energy))
        by_cell = (part[rows] for part in (self.energy, self.xx, self.xy, self.yy))
        return _Target(self.relief[pixels], self.across[pixels], self.down[pixels], *by_cell)


# Weak, as lining a box up makes a hundred faces that are each used once.
_SMALL_TARGETS: WeakKeyDictionary[Face, dict[int, _Target]] = WeakKeyDictionary()


def _small_target(face: Face, shrink: int) -> _Target:
    targets = _SMALL_TARGETS.setdefault(face, {})
    if shrink not in targets:
        targets[shrink] = _target(smaller(face.picture, shrink), shrink)
    return targets[shrink]


def _target(picture: Pixels, shrink: int) -> _Target:
    own = relief(picture)
    across = cv2.Sobel(own, -1, 1, 0, ksize=1, scale=0.5)
    down = cv2.Sobel(own, -1, 0, 1, ksize=1, scale=0.5)
    pairs = ((own, own), (across, across), (across, down), (down, down))
    energy, xx, xy, yy = (smaller(a * b, CELL_PX // shrink) for a, b in pairs)
    return _Target(own, across, down, smooth(energy, 0.8), xx, xy, yy)


def align(
    photo: Photo, face: Face, pose: Floats, cells: Floats, shrink: int, steps: int, motions: int
) -> Floats | None:
    """A better pose, going by the given cells at one size, or None if it is no card's any more."""
    size: Size = (face.picture.shape[1], face.picture.shape[0])
    rows = rows_with(cells, shrink)
    target = (_small_target(face, shrink) if shrink > 1 else _target(face.picture, 1)).within(rows)
    across, down = (basis[finer(rows, cells.shape[1]), :motions] for basis in _motions(cells.shape))
    to_rows, part = moving(0, rows.start * CELL_PX), (size[0], len(target.energy) * CELL_PX)
    for _ in range(steps):
        seen = relief(photo.cut(pose @ to_rows, part, shrink))
        weights, pull_x, pull_y = _pulls(target, seen, shrink)
        weights *= cells[rows]
        xx, xy, yy = ((weights * part).reshape(-1, 1) for part in (target.xx, target.xy, target.yy))
        normal = across.T @ (xx * across + xy * down) + down.T @ (xy * across + yy * down)
        normal += np.diag(_DAMPING[:motions]) * (normal[0, 0] + normal[1, 1]) / 4
        pull = across.T @ (weights * pull_x).ravel() + down.T @ (weights * pull_y).ravel()
        step = np.zeros(TILTED)
        step[:motions] = np.linalg.solve(normal + 1e-3 * np.eye(motions), pull)
        pose = pose @ _homography(step * shrink, size)
        if not np.abs(step).max() < max(size) / 4:
            return None
        if np.abs(step).max() < _SETTLED_PX:
            break
    return pose if is_card_like(pose, size) else None


def bend(taught: Pixels, cut: Pixels, cells: Floats) -> Floats:
    """For each cell, how far a bent card or a lens has shifted the print, in pixels."""
    target = _target(taught, 1)
    weights, pull_x, pull_y = _pulls(target, relief(cut), 1)
    weights *= cells
    parts = (target.xx, target.xy, target.yy, pull_x, pull_y)
    xx, xy, yy, x, y = (smooth(weights * part, 1.6) for part in parts)
    xx, yy = xx + 0.002, yy + 0.002
    shifts = cv2.merge([yy * x - xy * y, xx * y - xy * x]) / (xx * yy - xy * xy)[..., None]
    bent: Floats = np.clip(shifts, -_MAX_BEND_PX, _MAX_BEND_PX)
    return bent


def _pulls(target: _Target, seen: Floats, shrink: int) -> tuple[Floats, Floats, Floats]:
    """For each cell, how well it already agrees, and how it pulls across and down."""
    cell = CELL_PX // shrink
    together = smooth(smaller(seen * target.relief, cell), 0.8)
    energy = smooth(smaller(seen * seen, cell), 0.8)
    agreement = np.maximum(together / np.sqrt(energy * target.energy + 1e-3) + 0.1, 0)
    error = target.relief - seen
    pulls = (smaller(error * slope, cell) for slope in (target.across, target.down))
    return agreement * agreement * agreement, next(pulls), next(pulls)


@cache
def _motions(cells: tuple[int, int]) -> tuple[Floats, Floats]:
    """How far each of the eight motions moves each cell, across and down."""
    rows, columns = np.indices(cells).reshape(2, -1)
    x, y = (np.array([columns - (cells[1] - 1) / 2, rows - (cells[0] - 1) / 2]) * 2) / max(cells)
    one, none = np.ones_like(x), np.zeros_like(x)
    across = np.column_stack([one, none, x, -y, x, y, x * x, x * y])
    down = np.column_stack([none, one, y, x, -y, x, x * y, y * y])
    return across.astype(np.float32), down.astype(np.float32)


def _homography(step_px: Floats, size: Size) -> Floats:
    half = max(size) / 2
    x, y, zoom, turn, stretch, shear, tilt_x, tilt_y = (step_px / half).tolist()
    moved = np.array(
        [
            (1 + zoom + stretch, shear - turn, x),
            (shear + turn, 1 + zoom - stretch, y),
            (-tilt_x, -tilt_y, 1),
        ]
    )
    middle_x, middle_y = (size[0] - 1) / 2, (size[1] - 1) / 2
    to_px = np.array([(half, 0, middle_x), (0, half, middle_y), (0, 0, 1)])
    from_px = np.array([(1, 0, -middle_x), (0, 1, -middle_y), (0, 0, half)]) / half
    homography: Floats = to_px @ moved @ from_px
    return homography


def is_card_like(pose: Floats, size: Size) -> bool:
    """Whether a camera could see a card like that, and large enough to read."""
    quad = corners(pose, size)
    if not np.abs(quad).max() < 1e6 or not cv2.isContourConvex(quad):
        return False
    area = cv2.contourArea(quad, oriented=True)
    zooms = np.hypot(*(quad - quad[[3, 0, 1, 2]]).T) / (size[1], size[0], size[1], size[0])
    square = zooms.mean() ** 2 * size[0] * size[1]
    return bool(area > max(_MIN_AREA_PX, 0.7 * square) and zooms.max() < 2.2 * zooms.min())
