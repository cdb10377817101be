"""The cheap check that gates all other camera work: has anything in the picture moved?"""

import cv2
import numpy as np

from vision.pixels import Floats, Pixels, to_grey

CELLS_ACROSS = 96  # a die or a card's marker is two cells wide or more
SAMPLES_PER_CELL = 2  # each way, and each sample averages four pixels
MIN_CHANGE = 0.11  # of a cell's brightness
NOISE_MARGIN = 9.0  # times the median change, which is the sensor's noise
MAX_CHANGE = 0.3  # when most of the picture moves, the median is no longer noise
MIN_CELLS = 2

# On a log scale a change of light adds the same to every cell. The offset calms dark, noisy cells.
_LOG_BRIGHTNESS = np.log(np.arange(256, dtype=np.float32) + 32)


class MotionGate:
    """Feed it every frame, and it says whether the picture has moved.

    A frame is compared with the last one that moved, not the one before it, so the slowest
    creep is noticed in the end, once. Exposure, lamp flicker and noise are not motion.
    """

    def __init__(self) -> None:
        self._anchor: Floats | None = None
        self._frame_shape: tuple[int, ...] = ()
        self._moved_at_s = 0.0
        self._region: Floats | None = None
        self.still_for_s = 0.0

    def watch(self, region_px: Floats | None) -> None:
        """Heed only motion inside this convex outline, or with None in the whole picture."""
        self._region = region_px

    def feed(self, frame: Pixels, time_s: float) -> bool:
        """Whether this frame moved. The first one does, as does one of a new size."""
        cells = _cells(frame)
        if frame.shape != self._frame_shape:
            self._frame_shape, self._anchor, self._region = frame.shape, None, None
        moved = self._anchor is None or self._differs(cells - self._anchor)
        if moved:
            self._anchor = cells
        if moved or time_s < self._moved_at_s:
            self._moved_at_s = time_s
        self.still_for_s = time_s - self._moved_at_s
        return moved

    def _differs(self, change: Floats) -> bool:
        if np.count_nonzero(np.abs(change) > MIN_CHANGE) < MIN_CELLS:
            return False
        # Row by row, because a rolling shutter turns a lamp's flicker into bands.
        middle = change.shape[1] // 2
        change = np.abs(change - np.sort(change, axis=1)[:, middle, None])
        noise = float(np.sort(change[::3, ::3], axis=None)[change[::3, ::3].size // 2])
        changed = change > min(max(MIN_CHANGE, NOISE_MARGIN * noise), MAX_CHANGE)
        if self._region is not None:
            outline = np.rint(self._region * CELLS_ACROSS / self._frame_shape[1]).astype(np.int32)
            changed &= cv2.fillConvexPoly(np.zeros(change.shape, np.uint8), outline, (1,)) > 0
        return bool(np.count_nonzero(changed) >= MIN_CELLS)


def _cells(frame: Pixels) -> Floats:
    height, width = frame.shape[:2]
    rows = max(1, round(CELLS_ACROSS * height / width))
    samples = cv2.resize(frame, (CELLS_ACROSS * SAMPLES_PER_CELL, rows * SAMPLES_PER_CELL))
    cells = cv2.resize(to_grey(samples), (CELLS_ACROSS, rows), interpolation=cv2.INTER_AREA)
    return cv2.LUT(cells, _LOG_BRIGHTNESS)
