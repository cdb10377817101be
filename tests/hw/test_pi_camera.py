import os
import re
import subprocess
import sys

import pytest

from hw import cameras
from hw.cameras import CameraFault, open_camera
from tests.hw.picamera2_double import REACHED, double
from tests.install.registry import uv
from tests.support import ROOT


@pytest.fixture
def plug_in(monkeypatch):
    def plug(model):
        monkeypatch.setitem(sys.modules, "picamera2", double(model))
        return sys.modules["picamera2"].Picamera2

    return plug


def code_of(action):
    with pytest.raises(CameraFault) as raised:
        action()
    return raised.value.code


@pytest.mark.parametrize(
    ("model", "size", "bits"),
    [("imx219", (1640, 1232), 10), ("imx708_wide", (2304, 1296), 10), ("imx477", (2028, 1520), 12)],
)
def test_each_sensor_gives_its_whole_view_in_bgr(plug_in, model, size, bits):
    picamera2 = plug_in(model)
    camera = open_camera("pi")
    asked = picamera2.return_value.camera_configuration()
    picamera2.assert_called_once_with(1)
    assert asked["sensor"] == {"output_size": size, "bit_depth": bits}
    assert asked["main"] == {"format": "RGB888", "size": size}
    assert camera.name == f"{model} {size[0]}x{size[1]}"
    assert camera.read().image.shape == (size[1], size[0], 3)


@pytest.mark.parametrize(
    ("model", "focus"), [("imx219", {}), ("imx708", {"AfMode": 0, "LensPosition": 2.5})]
)
def test_locking_holds_what_the_camera_reached(plug_in, model, focus):
    held = plug_in(model).return_value.held
    camera = open_camera("pi", mains_hz=60)
    camera.lock()
    assert held == {"AeFlickerMode": 1, "AeFlickerPeriod": 8333, **REACHED, **focus}
    camera.unlock()
    assert (held["ExposureTime"], held["AnalogueGain"], held["ColourGains"]) == (0, 0, (0, 0))


def test_a_silent_camera_is_frozen_and_is_flushed_before_it_is_closed(plug_in):
    device = plug_in("imx708").return_value
    device.capture_array.side_effect = TimeoutError
    with open_camera("pi") as camera:
        assert code_of(camera.read) == "frozen"
    assert [call[0] for call in device.method_calls[-2:]] == ["cancel_all_and_flush", "close"]


def test_a_busy_or_absent_camera_says_which(plug_in):
    picamera2 = plug_in("imx708")
    picamera2.side_effect = RuntimeError("Camera __init__ sequence did not complete.")
    picamera2.side_effect.__cause__ = RuntimeError("Failed to acquire: Device or resource busy")
    assert code_of(lambda: open_camera("pi")) == "busy"
    picamera2.global_camera_info.return_value = []
    assert code_of(lambda: open_camera("pi")) == "none"


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("raise ValueError('numpy.dtype size changed')", "numpy-clash"),
        ("import libcamera_that_is_absent", "no-picamera2"),
    ],
)
def test_an_import_that_fails_names_its_cause(monkeypatch, tmp_path, source, code):
    (tmp_path / "picamera2.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    assert code_of(lambda: open_camera("pi")) == code


def test_auto_opens_a_camera_only_on_a_pi(plug_in, monkeypatch):
    picamera2 = plug_in("imx219")
    monkeypatch.setattr(cameras, "is_pi", lambda: False)
    assert code_of(lambda: open_camera("auto")) == "not-asked"
    assert not picamera2.mock_calls
    monkeypatch.setattr(cameras, "is_pi", lambda: True)
    assert cameras.list_cameras()[0].spec == "pi"
    assert open_camera("auto").name == "imx219 1640x1232"


@pytest.mark.parametrize("version", ["0.3.31", "0.3.38"])
def test_every_call_fits_the_real_picamera2(tmp_path, version):
    uv("pip", "install", "--no-deps", "--target", tmp_path, f"picamera2=={version}")
    checked = subprocess.check_output(
        [sys.executable, "-m", "tests.hw.picamera2_double"],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        text=True,
    )
    called = re.findall(r"self\._camera\.(\w+)\(", (ROOT / "hw/cameras/pi.py").read_text())
    assert set(checked.split()) == set(called)
