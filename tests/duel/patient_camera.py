"""Imported inside the app under test, so that a busy machine misses no frame of a throw."""

import time
from dataclasses import replace

import hw.cameras
from hw.cameras.camera import FRAMES_PER_S
from ui.demo.virtual_camera import VirtualCamera


class PatientReel:
    """Gives the test webcam's next frame once the last has been taken, by the film's own clock."""

    def __init__(self, feed):
        self._feed = feed
        self._webcam = hw.cameras.UsbCamera(0)
        self._clock_s = time.monotonic()
        self._webcam.reel = self

    def read(self):
        give_up_s = time.monotonic() + 1
        while self._feed._newest is not None and time.monotonic() < give_up_s:
            time.sleep(0.005)
        self._clock_s += 1 / FRAMES_PER_S
        return replace(VirtualCamera.read(self._webcam), time_s=self._clock_s)


def slow_down(runtime):
    PatientReel(runtime.eyes.feed)
