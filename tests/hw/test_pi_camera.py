"""The real picamera2, as Bookworm first had it and as it is now, over a stand-in for libcamera."""

import gc
import importlib
import os
import sys
import tempfile
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import pytest

from calibration.camera_lock import CameraLock
from calibration.profiles import Profiles
from hw import cameras
from hw.cameras import CameraFeed, Frame, open_camera, pi
from tests.hw.stand_ins import libcamera
from tests.hw.waiting import PATIENCE_S, fault_of, until
from tests.install.registry import uv
from ui.demo.table import render_table

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="picamera2 is for Linux"),
    pytest.mark.filterwarnings("ignore:setDaemon"),
]

# picamera2 imports these for previews, encoders and file formats that we never use.
UNUSED = """Imath OpenEXR jsonschema kms libarchive pidng pidng.camdefs pidng.core piexif prctl
    pykms simplejpeg tqdm videodev2"""


class Heap:
    """A plain file in place of the kernel's DMA heap."""

    def alloc(self, name, size):
        with tempfile.TemporaryFile(prefix=name) as file:
            os.ftruncate(fd := os.dup(file.fileno()), size)
        return sys.modules["picamera2.dma_heap"].UniqueFD(fd)

    def close(self):
        pass


@pytest.fixture(scope="module", params=["picamera2==0.3.31", "picamera2"])
def picamera2(request, tmp_path_factory):
    site = tmp_path_factory.mktemp("picamera2")
    uv("pip", "install", "--no-deps", "--upgrade", "--target", site, request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        patch.setitem(sys.modules, "libcamera", libcamera)
        for name in UNUSED.split():
            patch.setitem(sys.modules, name, MagicMock())
        allocator = importlib.import_module("picamera2.allocators.dmaallocator")
        allocator.DmaHeap, allocator.fcntl = Heap, SimpleNamespace(ioctl=lambda *_: 0)
        yield
        for name in [name for name in sys.modules if name.split(".")[0] == "picamera2"]:
            del sys.modules[name]


@pytest.fixture
def plug_in(picamera2, monkeypatch):
    monkeypatch.setattr(pi, "FRAME_WAIT_S", PATIENCE_S)

    def plug(model):
        """libcamera lists a webcam first, and picamera2 last, so numbers and places differ."""
        module = libcamera.Camera(model, f"/base/axi/pcie/rp1/i2c@88000/{model}@1a")
        plugged[:] = [libcamera.Camera("Webcam", "/base/axi/pcie/rp1/usb@200000-1"), module]
        return module

    plugged = libcamera.CameraManager.singleton().cameras
    plugged.clear()
    return plug


@pytest.mark.parametrize(
    ("model", "size"),
    [("imx219", (1640, 1232)), ("imx708_wide", (2304, 1296)), ("imx477", (2028, 1520))],
)
def test_each_sensor_gives_its_whole_view_in_bgr(plug_in, model, size):
    module = plug_in(model)
    with open_camera("pi") as camera:
        assert (module.mode, camera.name) == (size, f"{model} {size[0]}x{size[1]}")
        assert camera.skip()
        image = camera.read().image
    assert image.shape == (size[1], size[0], 3) and (image[::50, ::50] == (0, 0, 255)).all()
    assert not module.acquired


@pytest.mark.parametrize(
    ("model", "focus"), [("imx219", {}), ("imx708", {"AfMode": 0, "LensPosition": 2.5})]
)
def test_locking_holds_what_the_camera_reached(plug_in, model, focus):
    held = plug_in(model).held
    with open_camera("pi") as camera:
        camera.lock()
        until(lambda: (libcamera.METERED | focus | {"ExposureTimeMode": 1}).items() <= held.items())
        camera.unlock()
        automatic = {"ExposureTimeMode": 0, "AnalogueGainMode": 0, "ColourGains": (0, 0)}
        until(lambda: automatic.items() <= held.items())


def test_a_lock_waits_for_the_end_of_a_long_scan(plug_in):
    module = plug_in("imx708")
    with open_camera("pi") as camera:
        module.subject, module.scan_s = 3.0, 6
        camera.lock()
        until(lambda: module.held["AfMode"] == 0)
    assert module.lens == 3.0


def test_a_scan_that_finds_nothing_leaves_the_lens_where_it_was(plug_in):
    module = plug_in("imx708")
    with open_camera("pi") as camera:
        module.subject = None
        camera.focus()
    assert (module.scans, module.lens) == (2, 2.5)


@cache
def mat(sharp):
    picture = cv2.resize(render_table([]), (2304, 1296))
    return picture if sharp else cv2.GaussianBlur(picture, (0, 0), 4)


def test_a_module_that_focused_on_a_hand_at_the_start_tries_again(plug_in):
    module = plug_in("imx708")
    module.subject, module.view = 8.0, lambda lens: mat(sharp=lens == 2.5)
    with closing(CameraFeed(lambda: open_camera("pi"), lambda _status: None)) as feed:
        lock, seconds = CameraLock(feed, Profiles(), print), count()

        def look():
            lock.look(Frame(feed.take(PATIENCE_S).image, next(seconds) / 2))
            return module.lens

        assert look() == 8.0
        module.subject = 2.5
        until(lambda: look() == 2.5)
        scans = module.scans
        assert {look() for _frame in range(30)} == {2.5} and module.scans == scans


@pytest.mark.parametrize(
    ("zone", "setting", "period_us"),
    [
        ("America/Denver", {}, 8333),
        ("Europe/Oslo", {}, 10_000),
        ("Asia/Tokyo", {"mains": 60}, 8333),
    ],
)
def test_flicker_is_cancelled_for_the_local_mains(plug_in, monkeypatch, zone, setting, period_us):
    monkeypatch.setenv("TZ", zone)
    held = plug_in("imx219").held
    with open_camera("pi", **setting):
        assert (held["AeFlickerMode"], held["AeFlickerPeriod"]) == (1, period_us)


def test_a_silent_camera_is_frozen_and_can_be_opened_again(plug_in, monkeypatch):
    module = plug_in("imx219")
    with open_camera("pi") as camera, monkeypatch.context() as patch:
        patch.setattr(pi, "FRAME_WAIT_S", 0.1)
        module.silent = True
        assert fault_of(lambda: [camera.read() for _frame in range(9)]) == "frozen"
    module.silent = False
    with open_camera("pi") as camera:
        assert camera.read()


def test_a_busy_camera_is_called_busy_and_uses_up_no_descriptors(plug_in, caplog):
    def descriptors_after(attempts):
        assert {fault_of(lambda: open_camera("pi")) for _try in range(attempts)} == {"busy"}
        gc.collect()
        return len(list(Path("/proc/self/fd").iterdir()))

    module = plug_in("imx708")
    module.busy = True
    assert descriptors_after(2) + 5 > descriptors_after(50) and not caplog.records
    module.busy = False
    with open_camera("pi") as camera:
        assert camera.read()


def test_a_user_who_may_not_use_the_camera_is_told_so_each_time(plug_in, monkeypatch):
    plug_in("imx219")
    allocator = sys.modules["picamera2.allocators.dmaallocator"]
    monkeypatch.setattr(allocator.DmaAllocator, "__del__", lambda _half_made: None)
    monkeypatch.setattr(allocator, "DmaHeap", MagicMock(side_effect=PermissionError))
    assert [fault_of(lambda: open_camera("pi")) for _try in range(2)] == ["forbidden"] * 2
    gc.collect()


def test_auto_opens_a_camera_only_on_a_pi(plug_in, monkeypatch):
    assert fault_of(lambda: open_camera("pi")) == "none"
    plug_in("imx219")
    monkeypatch.setattr(cameras, "is_pi", lambda: False)
    assert fault_of(lambda: open_camera("auto")) == "not-asked"
    monkeypatch.setattr(cameras, "is_pi", lambda: True)
    assert cameras.list_cameras()[0].spec == "pi"
    with open_camera("auto") as camera:
        assert camera.name == "imx219 1640x1232"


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
    assert fault_of(lambda: open_camera("pi")) == code
