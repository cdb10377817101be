"""Follows the camera's own movement, so that a swaying picture can be compared with itself."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.pixels import Floats, Pixels

# Lengths are in pixels of the small copy that is followed.
SMALL_PX = 320
GRAIN_GAIN = 900  # brings out the grain of a plain table, and clips the edges of what is on it
CELL_PX = 32  # each cell gives one corner, so that dice and hands cannot outvote the table
WINDOW_PX = (21, 21)
LEAST_CORNER, STRONG_CORNER = 1e-4, 1e-2  # as `cornerMinEigenVal` measures them
AGREEING_PX = 0.5
NO_MOVE_PX = 0.1
FAR_PX = 12  # from the key picture, which is then renewed
LEAST_CORNERS, LEAST_SHARE = 8, 0.3  # of the corners, which have to agree
SWAY_PX = 4  # the most that is put down to the camera on the word of a few strong corners
LOST_S = 0.5


@dataclass(frozen=True)
class _Picture:
    grain: Pixels
    pose: Floats  # from its pixels to the table

    @cached_property
    def corners(self) -> tuple[Floats, Floats]:
        """The best corner of each cell that has one, and how strong each is."""
        rows, columns = (side // CELL_PX for side in self.grain.shape)
        top, left = (side % CELL_PX // 2 for side in self.grain.shape)
        strength = cv2.cornerMinEigenVal(self.grain, 11)[top:, left:]
        cells = strength[: rows * CELL_PX, : columns * CELL_PX]
        cells = cells.reshape(rows, CELL_PX, columns, CELL_PX).swapaxes(1, 2)
        cells = cells.reshape(rows, columns, CELL_PX**2)
        best = cells.max(axis=2)
        row, column = np.nonzero(best > LEAST_CORNER)
        y, x = np.divmod(cells.argmax(axis=2)[row, column], CELL_PX)
        corners = np.column_stack([left + column * CELL_PX + x, top + row * CELL_PX + y])
        return corners.astype(np.float32), best[row, column]


class Steadier:
    """Gives each frame a pose: the 3x3 matrix from its pixels to places on the table."""

    def __init__(self) -> None:
        self._key: _Picture | None = None  # frames are matched to this one, so that nothing drifts
        self._last: _Picture | None = None
        self._followed_s = 0.0

    def pose(self, grey: Pixels, zoom: float, time_s: float) -> Floats:
        """`grey` is the frame at `zoom`. Where nothing can be followed, the camera stood still."""
        shrink = min(1.0, SMALL_PX / max(grey.shape))
        grain = _grain(grey, shrink)
        key, last = self._key, self._last
        pose, renew = last.pose if last else np.eye(3), key is None
        if key and last:
            if (move := _follow(key, grain, np.linalg.inv(pose) @ key.pose)) is not None:
                pose, self._followed_s = key.pose @ np.linalg.inv(move), time_s
                renew = _shifts(move, key.corners[0]).max() > FAR_PX
            else:
                renew = time_s - self._followed_s > LOST_S
                if last is not key and (move := _follow(last, grain, np.eye(3))) is not None:
                    pose = pose @ np.linalg.inv(move)
        self._last = _Picture(grain, pose)
        if renew:
            self._key, self._followed_s = self._last, time_s
        scale = np.diag([shrink * zoom, shrink * zoom, 1])
        in_frame: Floats = np.linalg.inv(scale) @ pose @ scale
        return in_frame


def _grain(grey: Pixels, shrink: float) -> Pixels:
    """The fine detail of a small copy, whatever the light."""
    size = [max(1, round(side * shrink)) for side in grey.shape[::-1]]
    small = cv2.GaussianBlur(cv2.resize(grey, size).astype(np.float32), (5, 5), 0)
    gain = GRAIN_GAIN / (cv2.mean(small)[0] + 8)
    return cv2.addWeighted(small, gain, cv2.blur(small, (15, 15)), -gain, 128, dtype=cv2.CV_8U)


def _follow(key: _Picture, grain: Pixels, guess: Floats) -> Floats | None:
    """The move from the key picture to this one, if its corners agree on one."""
    before, strengths = key.corners
    if not len(before):
        return None
    after, seen, _ = cv2.calcOpticalFlowPyrLK(
        key.grain, grain, before, cv2.transform(before[None], guess[:2])[0], winSize=WINDOW_PX,
        maxLevel=2, criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )  # fmt: skip
    found, strong = seen.ravel() > 0, strengths > STRONG_CORNER
    needed = max(LEAST_CORNERS, round(LEAST_SHARE * len(before)))
    move = _table_move(before[found], after[found], needed, min(grain.shape))
    if move is None and (strong & found).any():
        move = _slight_move((after - before)[strong & found], int(strong.sum()))
    return np.eye(3) if move is not None and _shifts(move, before).mean() < NO_MOVE_PX else move


def _table_move(before: Floats, after: Floats, needed: int, side_px: int) -> Floats | None:
    """The shift, turn and zoom that corners all over the picture agree on."""
    if len(before) < needed:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(
        before, after, ransacReprojThreshold=AGREEING_PX, maxIters=100
    )
    if matrix is None or agree.sum() < needed:
        return None
    spread = np.ptp(before[agree.ravel() > 0], axis=0).min() > side_px / 2
    return np.vstack([matrix, (0, 0, 1)]) if spread else None


def _slight_move(shifts: Floats, corners: int) -> Floats | None:
    """On a table with no grain only the dice show a sway, and they might be moving themselves."""
    move = np.eye(3)
    move[:2, 2] = shift = np.median(shifts, axis=0)
    alike = np.count_nonzero(np.hypot(*(shifts - shift).T) < 2 * AGREEING_PX)
    return move if alike > 2 / 3 * corners and np.hypot(*shift) < SWAY_PX else None


def _shifts(move: Floats, points: Floats) -> Floats:
    shifts: Floats = np.hypot(*(points @ move[:2, :2].T + move[:2, 2] - points).T)
    return shifts
