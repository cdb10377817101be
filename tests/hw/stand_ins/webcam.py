"""What the stand-in webcam sees, and how its controls change the picture."""

import ctypes
import time
from functools import cache

import cv2
import numpy as np

from tests.hw.stand_ins.devices import device, library
from ui.demo.table import render_table

AUTOMATIC = {"auto_focus": 1, "auto_exposure": 3, "auto_white": 1}
RIGHT = {"focus": 30, "exposure": 100, "white": 4000}  # what the automatic modes reach


@cache
def _jpeg(focus, exposure, white, grain):
    picture = cv2.resize(render_table([]), (1920, 1080))
    if focus != RIGHT["focus"]:
        picture = cv2.GaussianBlur(picture, (0, 0), abs(focus - RIGHT["focus"]) / 5)
    gain, warmth = 0.8 * exposure / RIGHT["exposure"], white / RIGHT["white"]
    picture = cv2.multiply(picture, (gain / warmth, gain, gain * warmth, 0))
    noise = np.random.default_rng(grain).integers(0, 9, picture.shape, np.uint8)
    return cv2.imencode(".jpg", cv2.add(picture, noise), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]


class Webcam:
    """Making one plugs it in, with every control on automatic and reporting the right value."""

    def __init__(self, frame_s=0.002):
        self.frames, self.empty_frames, self.hung, self._frame_s = 0, 0, False, frame_s
        for name, value in (AUTOMATIC | RIGHT | {"stream_error": 0, "power_line": 0}).items():
            setattr(device, name, value)
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(self._expose)
        address = ctypes.cast(self._callback, ctypes.c_void_p).value
        ctypes.c_void_p.in_dll(library, "expose").value = address

    def _expose(self, buffer):
        time.sleep(self._frame_s)
        self.frames += not self.hung
        if self.empty_frames:
            self.empty_frames -= 1
            return 0
        reached = {
            name: right if name not in manual() else getattr(device, name)
            for name, right in RIGHT.items()
        }
        jpeg = _jpeg(**reached, grain=self.frames % 2)
        ctypes.memmove(buffer, jpeg.ctypes.data, jpeg.size)
        return jpeg.size


def manual():
    """The controls that are not on automatic."""
    return {name for name in RIGHT if getattr(device, f"auto_{name}") != AUTOMATIC[f"auto_{name}"]}


def describe(folder):
    """Write what a Pi's /sys and /dev would hold: the Pi's own node, the webcam's and its spare."""
    for number, bus, index in [(0, "platform", 0), (8, "usb", 0), (9, "usb", 1)]:
        described = folder / "sys" / f"video{number}"
        (described / "device").mkdir(parents=True)
        (described / "device" / "subsystem").symlink_to(folder / bus)
        (described / "index").write_text(f"{index}\n")
        (described / "name").write_text("Teacam: Teacam\n")
        (folder / f"video{number}").write_text("")
