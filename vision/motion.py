"""The cheap check that gates all other camera work: has anything in the picture moved?"""

import cv2
import numpy as np

from vision.pixels import Floats, Pixels, to_grey

CELLS_ACROSS = 96  # a die or a card's marker is two cells wide or more
SAMPLES_PER_CELL = 2  # each way, and each sample averages four pixels
MIN_CHANGE = 0.11  # of a cell's brightness
DARK_LEVELS = 32  # added to that brightness, since a camera's blacks are not true
NOISE_MARGIN = 8.0  # times the median change, which is the sensor's noise
MAX_NOISE_LEVELS = 40.0  # when most of the picture moves, the median is no longer noise
GAIN_RANGE = (0.5, 2.0)  # a greater change of light is worth a new look
MIN_CELLS = 2
DOZE_AFTER_S = 2.0
DOZING_GAP_S = 0.12  # between looks; no hand or throw comes and goes so quickly


class MotionGate:
    """Feed it every frame, and it says whether the picture has moved.

    A frame is compared with the last one that moved, not the one before it, so the slowest
    creep is noticed in the end, once. Exposure, lamp flicker and noise are not motion.
    """

    def __init__(self) -> None:
        self._anchor: Floats | None = None
        self._frame_shape: tuple[int, ...] = ()
        self._moved_at_s = self._looked_at_s = 0.0
        self._region: Floats | None = None
        self.still_for_s = 0.0

    def watch(self, region_px: Floats | None) -> None:
        """Heed only motion inside this convex outline, or with None in the whole picture."""
        self._region = region_px

    def feed(self, frame: Pixels, time_s: float) -> bool:
        """Whether this frame moved. The first one does, as does one of a new size."""
        if frame.shape != self._frame_shape:
            self._frame_shape, self._anchor, self._region = frame.shape, None, None
        elif self.still_for_s >= DOZE_AFTER_S and 0 < time_s - self._looked_at_s < DOZING_GAP_S:
            return False
        cells, self._looked_at_s = _cells(frame), time_s
        moved = self._anchor is None or self._differs(cells, self._anchor)
        if moved:
            self._anchor = cells
        if moved or time_s < self._moved_at_s:
            self._moved_at_s = time_s
        self.still_for_s = time_s - self._moved_at_s
        return moved

    def _differs(self, cells: Floats, anchor: Floats) -> bool:
        least = MIN_CHANGE * (anchor + DARK_LEVELS)
        if np.count_nonzero(np.abs(cells - anchor) > least) < MIN_CELLS:
            return False
        # The light is evened out row by row, as a rolling shutter turns flicker into bands.
        gains = np.sort((cells + 1) / (anchor + 1), axis=1)[:, CELLS_ACROSS // 2, None]
        change = np.abs(cells / np.clip(gains, *GAIN_RANGE) - anchor)
        sampled = np.sort(change[::3, ::3], axis=None)
        noise = min(NOISE_MARGIN * float(sampled[len(sampled) // 2]), MAX_NOISE_LEVELS)
        changed = change > np.maximum(least, noise)
        if self._region is not None:
            outline = np.rint(self._region * CELLS_ACROSS / self._frame_shape[1]).astype(np.int32)
            changed &= cv2.fillConvexPoly(np.zeros(change.shape, np.uint8), outline, (1,)) > 0
        return bool(np.count_nonzero(changed) >= MIN_CELLS)


def _cells(frame: Pixels) -> Floats:
    height, width = frame.shape[:2]
    rows = max(1, round(CELLS_ACROSS * height / width))
    samples = cv2.resize(frame, (CELLS_ACROSS * SAMPLES_PER_CELL, rows * SAMPLES_PER_CELL))
    cells = cv2.resize(to_grey(samples), (CELLS_ACROSS, rows), interpolation=cv2.INTER_AREA)
    return cells.astype(np.float32)
