"""When to lock a camera's focus, exposure and white balance, and when to let go again."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.pixels import Floats, Pixels

SAMPLE_EVERY_S = 0.5
# Counted, not timed: no frames come while a camera is being locked.
STEADY_SAMPLES = 4
STIR = 0.1  # a patch that changes by this share of its brightness has changed
STIRRED_PATCHES = 0.1
RELIT = 0.25
RELIT_PATCHES = 0.7  # more of the picture than cards and hands ever cover

_PATCHES = (16, 12)
_CLIPPED = np.log(250 + 8)


class LightWatch:
    """The watch takes every frame, and says whether the camera should be `locked`.

    The lock begins once the picture is steady and `is_good`, and ends once it is steady under
    another light. `is_good` may be slow: it is asked only when the picture has come to rest anew.
    """

    def __init__(self, is_good: Callable[[Pixels], bool]) -> None:
        self.locked = False
        self._is_good = is_good
        self._sampled_at_s = float("-inf")
        self._resting: Floats | None = None
        self._steady_samples = 0
        self._when_locked: Floats | None = None

    def feed(self, frame: Pixels, time_s: float) -> None:
        if abs(time_s - self._sampled_at_s) < SAMPLE_EVERY_S:
            return
        self._sampled_at_s = time_s
        light = _light(frame)
        if self._resting is None or (np.abs(light - self._resting) > STIR).mean() > STIRRED_PATCHES:
            self._resting, self._steady_samples = light, 0
        self._steady_samples += 1
        if self._steady_samples != STEADY_SAMPLES:
            return
        if not self.locked:
            if self._is_good(frame):
                self.lock()
        elif self._when_locked is None:
            self._when_locked = light
        elif _relit(self._when_locked, light):
            self.release()

    def lock(self) -> None:
        self.locked, self._resting, self._when_locked = True, None, None

    def look_again(self) -> None:
        """Judge the picture anew once it is steady, as after a change of focus."""
        self._resting = None

    def release(self) -> None:
        self.locked, self._resting = False, None


def _light(frame: Pixels) -> Floats:
    """Each patch's blue, green and red, on a scale where a change of light adds the same to all."""
    samples = cv2.resize(frame, (8 * _PATCHES[0], 8 * _PATCHES[1]))
    patches = cv2.resize(samples, _PATCHES, interpolation=cv2.INTER_AREA)
    light: Floats = np.log(patches.astype(np.float32) + 8)
    return light


def _relit(before: Floats, after: Floats) -> bool:
    """Whether most patches went the same way, in any one colour. White paper can only clip."""
    change = after - before
    brighter = (change > RELIT) | ((after >= _CLIPPED) & (change > STIR))
    return any(way.mean(axis=(0, 1)).max() > RELIT_PATCHES for way in (brighter, change < -RELIT))
