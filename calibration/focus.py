"""When a camera should focus again: a lens stays where its last scan left it, right or wrong."""

import cv2
import numpy as np

from vision.pixels import Floats, Pixels, to_grey

SAMPLE_EVERY_S = 0.5
STEADY_SAMPLES = 3
FIRST_WAIT_S, LONGEST_WAIT_S = 10.0, 300.0  # between scans, during which no frames come
LEAST_CONTRAST = 30  # grey levels; a bare table gives nothing to focus on
SHARP_RISE = 0.6  # the share of an edge's rise that two pixels of the small picture hold
SAME_THINGS = 0.7  # of the contrast that was once sharp; a fainter soft edge is only a shadow

_SMALL_WIDTH_PX = 1024
_PATCHES = (16, 12)
_STIR, _STIRRED_PATCHES = 0.1, 0.02


class FocusWatch:
    """The watch takes every frame, and asks for a scan when a steady picture is blurred."""

    def __init__(self) -> None:
        self._sampled_at_s = float("-inf")
        self._resting: Floats | None = None
        self._steady_samples = 0
        self._judged = False
        self._sharp_contrast = 0.0
        self._not_before_s, self._wait_s = float("-inf"), FIRST_WAIT_S

    def wants_a_scan(self, frame: Pixels, time_s: float) -> bool:
        if abs(time_s - self._sampled_at_s) < SAMPLE_EVERY_S:
            return False
        self._sampled_at_s = time_s
        self._follow(_layout(frame))
        if self._judged or self._steady_samples < STEADY_SAMPLES or time_s < self._not_before_s:
            return False
        contrast, rise = _strongest_edges(frame)
        if contrast < max(LEAST_CONTRAST, SAME_THINGS * self._sharp_contrast):
            self._judged = True
        elif rise >= SHARP_RISE:
            self._judged, self._sharp_contrast, self._wait_s = True, contrast, FIRST_WAIT_S
        else:
            self._not_before_s = time_s + self._wait_s
            self._wait_s = min(2 * self._wait_s, LONGEST_WAIT_S)
        return not self._judged

    def _follow(self, layout: Floats) -> None:
        resting = self._resting
        if resting is None or (np.abs(layout - resting) > _STIR).mean() > _STIRRED_PATCHES:
            self._resting, self._steady_samples, self._judged = layout, 0, False
        self._steady_samples += 1


def _layout(frame: Pixels) -> Floats:
    """Each patch's brightness against its row's, which a flickering lamp's bands leave alone."""
    samples = to_grey(cv2.resize(frame, (8 * _PATCHES[0], 8 * _PATCHES[1])))
    patches = np.log(cv2.resize(samples, _PATCHES, interpolation=cv2.INTER_AREA) + np.float32(8))
    layout: Floats = patches - np.median(patches, axis=1, keepdims=True)
    return layout


def _strongest_edges(frame: Pixels) -> tuple[float, float]:
    """Give the edges' contrast in grey levels, and the share that the sharpest gain in 2 pixels."""
    scale = min(1.0, _SMALL_WIDTH_PX / max(frame.shape))
    small = cv2.resize(to_grey(frame), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    near, far = (
        cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((reach, reach), np.uint8))
        for reach in (3, 15)
    )
    contrast = float(np.percentile(far[::2, ::2], 99.9))
    edges = far >= max(1.0, 0.7 * contrast)
    return contrast, float(np.percentile(near[edges] / far[edges], 95)) if edges.any() else 0.0
