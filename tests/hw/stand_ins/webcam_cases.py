"""The real OpenCV capture over a stand-in webcam. `test_real_drivers.py` runs these cases."""

import errno
import sys

import cv2
import pytest

from hw import cameras
from hw.cameras import CameraFeed, feed, open_camera, usb
from tests.hw.stand_ins.devices import device
from tests.hw.stand_ins.webcam import RIGHT, Webcam, describe, manual
from tests.hw.waiting import PATIENCE_S, fault_of, until


@pytest.fixture(autouse=True)
def webcam(monkeypatch, tmp_path):
    describe(tmp_path)
    monkeypatch.setattr(usb, "_DESCRIPTIONS", tmp_path / "sys")
    monkeypatch.setattr(usb, "_NODES", tmp_path)
    monkeypatch.setattr(usb, "_REPEAT_CHECK_S", 1e9)  # the stand-in has only two kinds of grain
    monkeypatch.setitem(sys.modules, "picamera2", None)
    for module in (usb, cameras):
        monkeypatch.setattr(module, "is_pi", lambda: True)
    return Webcam()


def test_the_first_webcam_is_usb_0_whatever_its_node_and_gives_1080p():
    assert [(found.spec, found.name) for found in cameras.list_cameras()] == [("usb:0", "Teacam")]
    for spec in ("usb:0", "auto"):
        with open_camera(spec) as camera:
            assert (camera.name, camera.read().image.shape) == ("Teacam 1920x1080", (1080, 1920, 3))
    assert fault_of(lambda: open_camera("usb:1")) == "none"


def test_busy_frozen_and_unplugged_are_told_apart(tmp_path):
    with open_camera("usb:0") as camera:
        device.stream_error = errno.ENODEV
        assert fault_of(camera.read) == fault_of(camera.skip) == "frozen"
        (tmp_path / "video8").unlink()
        assert fault_of(camera.read) == fault_of(camera.skip) == "unplugged"
    device.stream_error = errno.EBUSY
    assert fault_of(lambda: open_camera("usb:0")) == "busy"


def test_one_picture_over_and_over_is_frozen_but_a_still_table_is_not(webcam, monkeypatch):
    monkeypatch.setattr(usb, "_REPEAT_CHECK_S", 0)
    with open_camera("usb:0") as camera:
        assert all(camera.read() for _frame in range(5))
        webcam.hung = True
        assert fault_of(camera.read) == "frozen"


def test_empty_frames_are_passed_over_unless_they_never_end(webcam):
    webcam.empty_frames = 5
    with open_camera("usb:0") as camera:
        webcam.empty_frames = 10
        assert camera.read().image.any()
        webcam.empty_frames = 1000
        assert fault_of(camera.read) == "frozen"


@pytest.mark.parametrize("stale", [{}, {"focus": 20}, {"exposure": 30}, {"white": 5200}], ids=str)
def test_a_control_is_locked_only_if_the_picture_stays_as_good(stale):
    for name, value in stale.items():
        setattr(device, name, value)
    with open_camera("usb:0") as camera:
        camera.lock()
        assert manual() == RIGHT.keys() - stale
        assert camera.can_focus == ("focus" not in stale)
    assert manual() == set()


def test_a_lock_that_outlived_a_crash_is_let_go():
    device.auto_focus, device.auto_white, device.auto_exposure = 0, 0, 1
    with open_camera("usb:0"):
        assert manual() == set()


@pytest.mark.parametrize(("zone", "entry"), [("Europe/Paris", 1), ("America/Chicago", 2)])
def test_flicker_is_cancelled_for_the_local_mains(monkeypatch, zone, entry):
    monkeypatch.setenv("TZ", zone)
    with open_camera("usb:0"):
        assert device.power_line == entry


def test_nothing_is_decoded_while_nobody_takes_frames(webcam, monkeypatch):
    decoded, real = [], cv2.VideoCapture

    class Counted:
        def __init__(self, *arguments):
            self.capture = real(*arguments)

        def __getattr__(self, name):
            decoded.extend([name] * (name in ("read", "retrieve")))
            return getattr(self.capture, name)

    monkeypatch.setattr(cv2, "VideoCapture", Counted)
    monkeypatch.setattr(feed, "IDLE_AFTER_S", 0, raising=False)
    idle = CameraFeed(lambda: open_camera("usb:0"), lambda _status: None)
    try:
        until(lambda: webcam.frames > 50)
        assert (len(decoded), idle.status) == (1, "ready")
        assert idle.take(PATIENCE_S).image.any()
        device.stream_error = errno.ENODEV
        until(lambda: idle.status != "ready")
    finally:
        idle.close()
