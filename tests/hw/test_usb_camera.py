import itertools

import cv2
import numpy as np
import pytest

from hw import cameras
from hw.cameras import CameraFault, open_camera, pi, usb


class Webcam:
    """What cv2.VideoCapture gives: a noisy grey picture that depends on the exposure."""

    def __init__(self):
        self.settings = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTOFOCUS: 1}
        self.settings[cv2.CAP_PROP_EXPOSURE] = 100
        self.noise = itertools.count()
        self.working = True
        self.released = False

    def read(self):
        automatic = self.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
        image = np.full(
            (72, 128, 3), 100 if automatic else self.get(cv2.CAP_PROP_EXPOSURE), "uint8"
        )
        image[0, 0] = next(self.noise) % 50
        return (True, image) if self.working else (False, None)

    def get(self, setting):
        return self.settings.get(setting, 0)

    def set(self, setting, value):
        self.settings[setting] = value

    def release(self):
        self.released = True


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    """A Pi whose webcam is /dev/video8, after the Pi's own nodes and before its spare one."""
    for number, bus, index in [(0, "platform", 0), (8, "usb", 0), (9, "usb", 1)]:
        folder = tmp_path / "sys" / f"video{number}"
        (folder / "device").mkdir(parents=True)
        (folder / "device" / "subsystem").symlink_to(tmp_path / bus)
        (folder / "index").write_text(f"{index}\n")
        (folder / "name").write_text("Teacam: Teacam\n")
        (tmp_path / f"video{number}").touch()
    webcam = Webcam()
    for name, value in [("_DESCRIPTIONS", tmp_path / "sys"), ("_NODES", tmp_path), ("_V4L2", True)]:
        monkeypatch.setattr(usb, name, value)
    for module in (usb, cameras):
        monkeypatch.setattr(module, "is_pi", lambda: True)
    monkeypatch.setattr(pi, "_modules", list)
    monkeypatch.setattr(cv2, "VideoCapture", lambda number, _api: {8: webcam}[number])
    return webcam


def fault_of(action):
    with pytest.raises(CameraFault) as raised:
        action()
    return raised.value.code


def test_the_first_webcam_is_usb_0_whatever_its_node(webcam):
    assert [(found.spec, found.name) for found in cameras.list_cameras()] == [("usb:0", "Teacam")]
    assert open_camera("usb:0").name == open_camera("auto").name == "Teacam 128x72"
    assert fault_of(lambda: open_camera("usb:1")) == "none"


def test_busy_frozen_and_unplugged_are_told_apart(webcam, tmp_path):
    camera = open_camera("usb:0")
    webcam.working = False
    assert fault_of(lambda: open_camera("usb:0")) == "busy"
    assert webcam.released
    assert fault_of(camera.read) == "frozen"
    (tmp_path / "video8").unlink()
    assert fault_of(camera.read) == "unplugged"


def test_one_picture_over_and_over_is_frozen_but_a_still_table_is_not(webcam, monkeypatch):
    monkeypatch.setattr(usb, "_REPEAT_CHECK_S", 0)
    camera = open_camera("usb:0")
    assert all(camera.read() for _frame in range(20))
    webcam.noise = itertools.repeat(0)
    camera.read()
    assert fault_of(camera.read) == "frozen"


@pytest.mark.parametrize(("reported", "mode"), [(100, 1), (30, 3)])
def test_exposure_stays_locked_only_if_the_picture_stays_as_bright(webcam, reported, mode):
    webcam.set(cv2.CAP_PROP_EXPOSURE, reported)
    with open_camera("usb:0") as camera:
        camera.lock()
        assert webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE) == mode
        assert webcam.get(cv2.CAP_PROP_AUTOFOCUS) == 0
    assert (webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE), webcam.get(cv2.CAP_PROP_AUTOFOCUS)) == (3, 1)
