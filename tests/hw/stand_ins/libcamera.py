"""A stand-in for libcamera's Python bindings, with as much as the real picamera2 asks of them.

A test plugs a `Camera` into `CameraManager.singleton().cameras`, and then sets what it sees.
"""

import mmap
import os
import queue
import sys
import threading
import time
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cache
from types import SimpleNamespace

import numpy as np

_libcamera = sys.modules[__name__]

StreamRole = Enum("StreamRole", "Raw StillCapture VideoRecording Viewfinder")
ControlType = Enum("ControlType", "Number Rectangle Size")
Orientation = Enum(
    "Orientation", [f"Rotate{turn}{how}" for turn in (0, 90, 180, 270) for how in ("", "Mirror")]
)
AfMode = IntEnum("AfMode", "Manual Auto Continuous", start=0)
AfState = IntEnum("AfState", "Idle Scanning Focused Failed", start=0)
FrameMetadata = SimpleNamespace(Status=Enum("Status", "Success Error"))
PixelFormat, SensorConfiguration = str, SimpleNamespace


@dataclass
class Size:
    width: int = 0
    height: int = 0


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, other=None, **flips):
        vars(self).update(
            vars(other) if other else {"hflip": 0, "vflip": 0, "transpose": 0} | flips
        )

    def __str__(self):
        return str(vars(self))


class ColorSpace:
    YcbcrEncoding, Range = SimpleNamespace(Null=0), SimpleNamespace(Full=0)
    Raw = Rec709 = Smpte170m = Sycc = classmethod(lambda kind: kind())
    primaries = transferFunction = ycbcrEncoding = range = 0

    def __init__(self, _other=None):
        pass

    def __str__(self):
        return "sYCC"


@dataclass(frozen=True)
class ControlId:
    name: str

    @property
    def type(self):
        return ControlType.Rectangle if self.name == "ScalerCrop" else ControlType.Number


class _Controls:
    AfModeEnum, AfStateEnum = AfMode, AfState
    AfTriggerEnum = IntEnum("AfTrigger", "Start Cancel", start=0)
    draft = SimpleNamespace(NoiseReductionModeEnum=IntEnum("Noise", "Fast HighQuality Minimal"))

    def __getattr__(self, name):
        return ControlId(name)


controls = _Controls()


def _by_id(values):
    return {ControlId(name): value for name, value in values.items()}


class FrameBuffer:
    Plane = SimpleNamespace

    def __init__(self, planes):
        self.planes, self.shows = planes, None
        self.metadata = SimpleNamespace(status=FrameMetadata.Status.Success)


class Request:
    Status = Enum("Status", "Pending Complete")

    def __init__(self, cookie):
        self.cookie, self.buffers = cookie, {}
        self.reuse()

    def reuse(self):
        self.status, self.asked, self.metadata = self.Status.Pending, {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.asked[control.name] = value


class Stream:
    configuration = None


class CameraConfiguration(list):
    Status = Enum("Status", "Valid Adjusted Invalid")
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for part in self:
            if part.role is StreamRole.Raw:
                part.size = self.sensor_config.output_size
            pixel_bytes = {"RGB888": 3, "XBGR8888": 4}.get(part.pixel_format, 2)
            part.stride = (part.size.width * pixel_bytes + 63) // 64 * 64  # rows are padded
            part.frame_size = part.stride * part.size.height
            part.stream.configuration = part
        return self.Status.Valid


# Each sensor's modes, and how much of the sensor each one sees.
SENSORS = {
    "imx219": {(640, 480): (1280, 960), (1640, 1232): (3280, 2464), (3280, 2464): (3280, 2464)},
    "imx708": {(1536, 864): (3072, 1728), (2304, 1296): (4608, 2592), (4608, 2592): (4608, 2592)},
    "imx477": {(2028, 1080): (4056, 2160), (2028, 1520): (4056, 3040), (4056, 3040): (4056, 3040)},
}
_CONTROLS = """AeFlickerMode AeFlickerPeriod AnalogueGain AnalogueGainMode AwbEnable ColourGains
    ExposureTime ExposureTimeMode FrameDurationLimits NoiseReductionMode"""
_FOCUS_CONTROLS = " AfMode AfTrigger LensPosition"
METERED = {"ExposureTime": 20_000, "AnalogueGain": 2.0, "ColourGains": (1.8, 1.6)}
_FRAME_S = 0.01


class Camera:
    """A camera module or, with "usb" in its address, a webcam."""

    def __init__(self, model, address):
        self.id, self.properties = address, _by_id({"Model": model})
        if "usb" not in address:
            self.properties |= _by_id({"ColorFilterArrangement": 0})
        self._modes = SENSORS.get(model.split("_")[0], {})
        self._has_motor = model.startswith("imx708")
        self.busy = self.silent = self.acquired = False
        self.mode, self.held = None, {}  # the sensor's mode, and each control as it was last set
        self.view = lambda _lens: None  # the BGR picture at a lens position; None is plain red
        self.subject = 2.5  # where a scan leaves the lens; with None it fails at the far end
        self.lens, self.scans, self.scan_s = 1.0, 0, 0.03
        self._focus_state, self._scan_ends_s = AfState.Idle, 0.0

    @property
    def controls(self):
        seen = Rectangle(0, 0, *self._modes.get(self.mode, (1, 1)))
        names = (_CONTROLS + _FOCUS_CONTROLS * self._has_motor).split()
        ranges = dict.fromkeys(names, 1) | {"ScalerCrop": seen}
        return _by_id({n: SimpleNamespace(min=v, max=v, default=v) for n, v in ranges.items()})

    def acquire(self):
        if self.busy or self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        sizes = [Size(*mode) for mode in self._modes]
        formats = SimpleNamespace(pixel_formats=["SRGGB10_CSI2P"], sizes=lambda _format: sizes)
        parts = (SimpleNamespace(role=role, stream=Stream(), formats=formats) for role in roles)
        return CameraConfiguration(parts)

    def configure(self, configuration):
        self._main, size = configuration[0], configuration.sensor_config.output_size
        self.mode = (size.width, size.height)

    def create_request(self, cookie):
        return Request(cookie)

    def start(self, first_controls):
        self._obey({control.name: value for control, value in first_controls.items()})
        self._queued = queue.SimpleQueue()
        self.queue_request = self._queued.put
        self._sensor = threading.Thread(target=self._run, daemon=True)
        self._sensor.start()

    def stop(self):
        self._queued.put(None)
        self._sensor.join()

    def _run(self):
        for request in iter(self._queued.get, None):
            time.sleep(_FRAME_S)
            if not self.silent:
                self._move_lens()
                self._obey(request.asked)
                self._expose(request.buffers[self._main.stream])
                focus = {"AfState": self._focus_state, "LensPosition": self.lens}
                request.metadata = _by_id(METERED | (focus if self._has_motor else {}))
                CameraManager.singleton().complete(request)

    def _obey(self, asked):
        self.held |= asked
        if "AfTrigger" in asked:
            self.scans, self.lens = self.scans + 1, 9.0
            self._focus_state, self._scan_ends_s = AfState.Scanning, time.monotonic() + self.scan_s
            self._scan_frames = 0
        if asked.get("AfMode") == AfMode.Manual:
            self._focus_state, self.lens = AfState.Idle, asked.get("LensPosition", self.lens)

    def _move_lens(self):
        if self._focus_state is AfState.Scanning:
            self._scan_frames += 1
            if self._scan_frames > 8 and time.monotonic() > self._scan_ends_s:
                self._focus_state = AfState.Focused if self.subject else AfState.Failed
                self.lens = self.subject or 0.0

    def _expose(self, buffer):
        picture, main = self.view(self.lens), self._main
        if buffer.shows is None or buffer.shows[0] is not picture:
            buffer.shows, width = [picture], main.size.width
            with mmap.mmap(buffer.planes[0].fd, main.frame_size) as memory:
                rows = np.frombuffer(memory, np.uint8).reshape(-1, main.stride)
                red = np.tile(np.uint8([0, 0, 255]), width)
                rows[:, : 3 * width] = red if picture is None else picture.reshape(-1, 3 * width)
                del rows


class CameraManager:
    def __init__(self):
        self.cameras, self.event_fd = [], os.eventfd(0, os.EFD_NONBLOCK | os.EFD_SEMAPHORE)
        self._completed = queue.SimpleQueue()

    @staticmethod
    @cache
    def singleton():
        return CameraManager()

    def complete(self, request):
        request.status = Request.Status.Complete
        self._completed.put(request)
        os.eventfd_write(self.event_fd, 1)

    def get_ready_requests(self):
        ready = []
        while True:
            try:
                os.eventfd_read(self.event_fd)
            except BlockingIOError:
                return ready
            ready.append(self._completed.get())
