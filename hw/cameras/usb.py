"""A webcam, through OpenCV."""

import contextlib
import os
import struct
import sys
import time
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.language import _
from hw.board import is_pi
from hw.cameras.camera import FRAME_WAIT_S, FRAMES_PER_S, Camera, CameraChoice, CameraFault, Frame

_V4L2 = sys.platform == "linux"
_DESCRIPTIONS = Path("/sys/class/video4linux")
_NODES = Path("/dev")
_WANTED_SIZE = (1920, 1080)
_SETTLE_FRAMES = 10
_FOCUS_FRAMES = 2 * FRAMES_PER_S
_TORN_FRAMES = 2 * FRAMES_PER_S  # in a row, before the camera counts as frozen
_BRIGHTNESS_TOLERANCE, _COLOUR_TOLERANCE, _SHARPNESS_TOLERANCE = 0.2, 0.1, 0.15
_REPEAT_CHECK_S = 5.0
# OpenCV has no name for V4L2's power line frequency.
_VIDIOC_S_CTRL, _POWER_LINE, _POWER_LINE_ENTRIES = 0xC008561C, 0x00980918, {50: 1, 60: 2}


@dataclass(frozen=True)
class _Automatic:
    """A switch between automatic and manual, and the value that it governs."""

    switch: int
    value: int
    on: int = 1
    off: int = 0


_EXPOSURE = _Automatic(cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_EXPOSURE, on=3, off=1)
_WHITE_BALANCE = _Automatic(cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_WB_TEMPERATURE)
_FOCUS = _Automatic(cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS)
_AUTOMATICS = (_EXPOSURE, _WHITE_BALANCE, _FOCUS)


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

    def __init__(self, place: int, mains_hz: int | None) -> None:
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
            raise CameraFault(
                "busy" if _V4L2 else "none",
                _("{name} gives no picture").format(name=self._device.name),
            )
        self.name = f"{self._device.name} {image.shape[1]}x{image.shape[0]}"
        self.unlock()  # a webcam keeps its settings, also those of a program that crashed
        if _V4L2 and mains_hz:
            _cancel_flicker(self._device.node, mains_hz)

    def read(self) -> Frame:
        image = self._capture()
        if image is None:
            raise self._stopped()
        frame = Frame(image, time.monotonic())
        self._refuse_repeats(frame)
        return frame

    def skip(self) -> bool:
        if not self._grab():
            raise self._stopped()
        return True

    def focus(self) -> None:
        """An unlocked webcam focuses by itself."""
        if self._locked:
            self.unlock()
            for _frame in range(_FOCUS_FRAMES):
                self.skip()
            self.lock()

    def lock(self) -> None:
        self._locked = True
        before = self._settled()
        for automatic in _AUTOMATICS:
            reached = self._video.get(automatic.value)
            if not self._video.set(automatic.switch, automatic.off):
                continue
            self._video.set(automatic.value, reached)
            # Many webcams report a stale value while on automatic. Those are better left on it.
            if not _is_as_good(self._settled(), before):
                self._video.set(automatic.switch, automatic.on)
                before = self._settled()
            elif automatic is _FOCUS:
                self.can_focus = True

    def unlock(self) -> None:
        self._locked = self.can_focus = False
        for automatic in _AUTOMATICS:
            self._video.set(automatic.switch, automatic.on)

    def close(self) -> None:
        if self._locked:
            self.unlock()
        self._video.release()

    def _grab(self) -> bool:
        return self._video.grab() or self._video.grab()  # a slow first frame is not a fault

    def _capture(self) -> NDArray[np.uint8] | None:
        for _attempt in range(_TORN_FRAMES):
            if not self._grab():
                break
            with contextlib.suppress(cv2.error):  # which an empty JPEG raises
                decoded, image = self._video.retrieve()
                if decoded:
                    return np.asarray(image, np.uint8)
        return None

    def _stopped(self) -> CameraFault:
        plugged_in = _V4L2 and self._device.node.exists()
        return CameraFault(
            "frozen" if plugged_in else "unplugged", _("{name} has stopped").format(name=self.name)
        )

    def _settled(self) -> NDArray[np.uint8]:
        for _frame in range(_SETTLE_FRAMES):
            self.skip()
        return self.read().image

    def _refuse_repeats(self, frame: Frame) -> None:
        """A hung webcam can send one picture for ever. A live one has noise, unless it is blind."""
        if frame.time_s - self._checked_at_s < _REPEAT_CHECK_S:
            return
        earlier, self._checksum = self._checksum, zlib.crc32(frame.image.data)
        self._checked_at_s = frame.time_s
        if earlier == self._checksum and np.ptp(frame.image[..., 1]):
            raise CameraFault("frozen", _("{name} repeats one picture").format(name=self.name))


def _is_as_good(after: NDArray[np.uint8], before: NDArray[np.uint8]) -> bool:
    """Whether a picture has kept its brightness, its colour and its sharpness."""
    gains = np.add(cv2.mean(after)[:3], 1) / np.add(cv2.mean(before)[:3], 1)
    gain = float(gains.mean())
    return bool(
        abs(gain - 1) <= _BRIGHTNESS_TOLERANCE
        and np.abs(gains / gain - 1).max() <= _COLOUR_TOLERANCE
        and _sharpness(after) >= (1 - _SHARPNESS_TOLERANCE) * gain * _sharpness(before)
    )


def _sharpness(image: NDArray[np.uint8]) -> float:
    """The steepness of the steepest edges, at half size, where there is less grain."""
    small = cv2.pyrDown(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
    rise = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return float(np.percentile(rise.astype(np.float32), 99.9))


def _cancel_flicker(node: Path, mains_hz: int) -> None:
    import fcntl  # which Windows lacks

    with contextlib.suppress(OSError), node.open("rb", buffering=0) as device:  # not all can
        control = struct.pack("Ii", _POWER_LINE, _POWER_LINE_ENTRIES[mains_hz])
        fcntl.ioctl(device, _VIDIOC_S_CTRL, control)


def _find(place: int) -> _Device:
    devices = _devices()
    if place >= len(devices):
        raise CameraFault("none", _("there is no camera usb:{place}").format(place=place))
    node = devices[place].node
    if node.exists() and not os.access(node, os.R_OK | os.W_OK):
        raise CameraFault("forbidden", _("no permission to open {node}").format(node=node))
    return devices[place]
