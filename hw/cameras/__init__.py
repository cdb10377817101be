"""Pi camera modules, webcams and files behind one interface."""

import os
import re

import cv2

from companion.language import _
from hw.board import is_pi
from hw.cameras.camera import Camera, CameraChoice, CameraFault, Frame
from hw.cameras.feed import CameraFeed, Status
from hw.cameras.pi import PiCamera, pi_cameras
from hw.cameras.usb import UsbCamera, usb_cameras
from hw.mains import MainsSetting, mains_hz
from hw.working_folder import absolute

__all__ = [
    "Camera",
    "CameraChoice",
    "CameraFault",
    "CameraFeed",
    "Frame",
    "Status",
    "is_pi",
    "list_cameras",
    "open_camera",
]

_OPENCV_ERRORS_ONLY = 2


def list_cameras() -> list[CameraChoice]:
    """The cameras to choose from, best first. None of them is opened."""
    return [*(pi_cameras() if is_pi() else []), *usb_cameras()]


def open_camera(spec: str, *, paced: bool = True, mains: MainsSetting = "auto") -> Camera:
    """Open `auto`, `pi`, `usb:N` or the path of a video, photo or folder. Raises CameraFault.

    A paced file plays in real time; otherwise its frames come as fast as they are read.
    """
    if "OPENCV_LOG_LEVEL" not in os.environ:  # each failed attempt would print warnings
        cv2.setLogLevel(_OPENCV_ERRORS_ONLY)
    # A laptop's camera points at its owner, so it is only ever opened by name.
    if spec == "none" or (spec == "auto" and not is_pi()):
        raise CameraFault("not-asked", _("no camera was asked for"))
    if spec == "auto":
        return _first_that_works(mains_hz(mains))
    if spec == "pi":
        return PiCamera(mains_hz(mains))
    if usb := re.fullmatch(r"usb:([0-9]{1,3})", spec):
        return UsbCamera(int(usb[1]), mains_hz(mains))
    path = absolute(spec)
    if not (spec and os.path.exists(path)):  # noqa: PTH110 (Path.exists raises for a long name)
        choices = _("auto, none, pi, usb:N, or a video, photo or folder")
        raise CameraFault(
            "bad-source",
            _("{spec}: no such camera or file; choose {choices}").format(
                spec=spec, choices=choices
            ),
        )
    from hw.cameras.files import FileCamera  # its photo decoders take memory and time to load

    return FileCamera(path, paced=paced)


def _first_that_works(hertz: int | None) -> Camera:
    try:
        return PiCamera(hertz)
    except CameraFault:
        if not usb_cameras():
            raise
    return UsbCamera(0, hertz)
