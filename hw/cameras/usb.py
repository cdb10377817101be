"""A webcam, through OpenCV."""

import os
import sys
import time
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from hw.board import is_pi
from hw.cameras.camera import FRAME_WAIT_S, FRAMES_PER_S, Camera, CameraChoice, CameraFault, Frame

_V4L2 = sys.platform == "linux"
_DESCRIPTIONS = Path("/sys/class/video4linux")
_NODES = Path("/dev")
_WANTED_SIZE = (1920, 1080)
_MANUAL_EXPOSURE, _AUTO_EXPOSURE = 1, 3  # V4L2's menu entries
_SETTLE_FRAMES = 10
_LOCK_BRIGHTNESS_TOLERANCE = 0.2
_REPEAT_CHECK_S = 5.0


@dataclass(frozen=True)
class _Device:
    number: int
    name: str

    @property
    def node(self) -> Path:
        return _NODES / f"video{self.number}"


def _devices() -> list[_Device]:
    """Webcams by node number. Each has a spare node, and a Pi has dozens for its own hardware."""
    found = []
    for folder in _DESCRIPTIONS.glob("video*"):
        try:
            on_usb = (folder / "device" / "subsystem").resolve().name == "usb"
            if (folder / "index").read_text().strip() == "0" and (on_usb or not is_pi()):
                name = (folder / "name").read_text(errors="replace").split(":")[0].strip()
                found.append(_Device(int(folder.name.removeprefix("video")), name))
        except OSError:  # unplugged while we looked
            continue
    return sorted(found, key=lambda device: device.number)


def usb_cameras() -> list[CameraChoice]:
    """Opens nothing. Only Linux lists cameras that way, so elsewhere we offer the first two."""
    names = [device.name for device in _devices()] if _V4L2 else ["Camera 1", "Camera 2"]
    return [CameraChoice(f"usb:{place}", name) for place, name in enumerate(names)]


class UsbCamera(Camera):
    """`place` counts webcams from 0. Node numbers would not do: they move when one is replugged."""

    def __init__(self, place: int) -> None:
        self._device = _find(place) if _V4L2 else _Device(place, f"Camera {place + 1}")
        self._locked = False
        self._checked_at_s, self._checksum = float("-inf"), -1
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", f"{FRAME_WAIT_S:.0f}")
        self._video = cv2.VideoCapture(self._device.number, cv2.CAP_V4L2 if _V4L2 else cv2.CAP_ANY)
        # Uncompressed 1080p does not fit through USB 2, and the format must be set before the size.
        self._video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
        self._video.set(cv2.CAP_PROP_FPS, FRAMES_PER_S)
        image = self._capture()
        if image is None:
            self._video.release()
            raise CameraFault("busy" if _V4L2 else "none", f"{self._device.name} gives no picture")
        self.name = f"{self._device.name} {image.shape[1]}x{image.shape[0]}"

    def read(self) -> Frame:
        image = self._capture()
        if image is None:
            plugged_in = _V4L2 and self._device.node.exists()
            raise CameraFault("frozen" if plugged_in else "unplugged", f"{self.name} has stopped")
        frame = Frame(image, time.monotonic())
        self._refuse_repeats(frame)
        return frame

    def lock(self) -> None:
        before = self._settled_brightness()
        self._locked = True
        for automatic, value, off in [
            (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS, 0),
            (cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_WB_TEMPERATURE, 0),
            (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_EXPOSURE, _MANUAL_EXPOSURE),
        ]:
            reached = self._video.get(value)
            self._video.set(automatic, off)
            self._video.set(value, reached)
        # Many webcams report a stale exposure while on automatic. Those are better left on it.
        if abs(self._settled_brightness() - before) > _LOCK_BRIGHTNESS_TOLERANCE * before:
            self._video.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTO_EXPOSURE)

    def unlock(self) -> None:
        self._locked = False
        self._video.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._video.set(cv2.CAP_PROP_AUTO_WB, 1)
        self._video.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTO_EXPOSURE)

    def close(self) -> None:
        if self._locked:  # a webcam keeps its settings for the next program
            self.unlock()
        self._video.release()

    def _capture(self) -> NDArray[np.uint8] | None:
        for _attempt in range(2):  # one torn JPEG, or a slow first frame, is not a fault
            captured, image = self._video.read()
            if captured:
                return np.asarray(image, np.uint8)
        return None

    def _settled_brightness(self) -> float:
        for _frame in range(_SETTLE_FRAMES):
            image = self.read().image
        return float(image.mean())

    def _refuse_repeats(self, frame: Frame) -> None:
        """A hung webcam can send one picture for ever. A live one has noise, unless it is blind."""
        if frame.time_s - self._checked_at_s < _REPEAT_CHECK_S:
            return
        earlier, self._checksum = self._checksum, zlib.crc32(frame.image.data)
        self._checked_at_s = frame.time_s
        if earlier == self._checksum and np.ptp(frame.image[..., 1]):
            raise CameraFault("frozen", f"{self.name} repeats one picture")


def _find(place: int) -> _Device:
    devices = _devices()
    if place >= len(devices):
        raise CameraFault("none", f"there is no camera usb:{place}")
    node = devices[place].node
    if node.exists() and not os.access(node, os.R_OK | os.W_OK):
        raise CameraFault("forbidden", f"no permission to open {node}")
    return devices[place]
