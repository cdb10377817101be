"""A stand-in for picamera2, with the traps of the real one.

Run as a script with the real package on the path, it checks every call against its signatures.
"""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, create_autospec

import numpy as np

from hw.cameras import open_camera

FIXED_FOCUS = ["ExposureTime", "AnalogueGain", "ColourGains", "AwbEnable", "FrameRate"]
FLICKER = ["AeFlickerMode", "AeFlickerPeriod"]
REACHED = {"ExposureTime": 20_000, "AnalogueGain": 2.0, "ColourGains": (1.8, 1.6)}
HQ_MODES = [
    {"size": (1332, 990), "bit_depth": 10, "crop_limits": (696, 528, 2664, 1980)},
    {"size": (2028, 1080), "bit_depth": 12, "crop_limits": (0, 440, 4056, 2160)},
    {"size": (2028, 1520), "bit_depth": 12, "crop_limits": (0, 0, 4056, 3040)},
    {"size": (4056, 3040), "bit_depth": 12, "crop_limits": (0, 0, 4056, 3040)},
]


def double(model, real=None):
    """A Picamera2 class with one camera of that model, behind a webcam. `real` enforces its API."""
    picamera2 = create_autospec(real) if real else MagicMock()
    picamera2.global_camera_info.return_value = [
        {"Model": "Webcam", "Id": "/base/axi/pcie/rp1/usb@200000-1:1.0", "Num": 0},
        {"Model": model, "Id": f"/base/axi/pcie/rp1/i2c@88000/{model}@1a", "Num": 1},
    ]
    camera = picamera2.return_value
    has_motor = model.startswith("imx708")
    controls = FIXED_FOCUS + FLICKER + ["AfMode", "LensPosition"] * has_motor
    for name, value in [("camera_controls", dict.fromkeys(controls)), ("sensor_modes", HQ_MODES)]:
        assert hasattr(camera, name)
        setattr(camera, name, value)
    camera.held = {}

    def set_controls(wanted):
        if unknown := wanted.keys() - controls:
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        camera.held.update(wanted)

    def capture_array(_stream, wait=None):
        assert wait, "this would wait for ever on a loose cable"
        width, height = camera.camera_configuration()["main"]["size"]
        return np.zeros((height, width, 3), np.uint8)

    camera.set_controls.side_effect = set_controls
    camera.create_preview_configuration.side_effect = dict
    camera.camera_configuration.side_effect = lambda: camera.configure.call_args.args[0]
    camera.capture_array.side_effect = capture_array
    camera.capture_metadata.return_value = REACHED | ({"LensPosition": 2.5} if has_motor else {})
    return SimpleNamespace(Picamera2=picamera2)


if __name__ == "__main__":
    native = "libcamera kms prctl av simplejpeg piexif pidng.camdefs pidng.core videodev2"
    for module in [*native.split(), "OpenEXR", "Imath"]:
        sys.modules[module] = MagicMock()
    from picamera2 import Picamera2

    for sensor in ("imx708", "imx477"):
        sys.modules["picamera2"] = double(sensor, Picamera2)
        with open_camera("pi") as opened:
            opened.lock()
            opened.read()
            opened.unlock()
        print(*{call[0] for call in sys.modules["picamera2"].Picamera2.return_value.method_calls})
