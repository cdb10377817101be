"""A Raspberry Pi camera module, through picamera2."""

import contextlib
import logging
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.language import _
from hw.cameras.camera import FRAME_WAIT_S, FRAMES_PER_S, Camera, CameraChoice, CameraFault, Frame

Size = tuple[int, int]

# Left to itself, picamera2 picks a sensor mode that crops the view.
_FULL_VIEW_MODES: dict[str, Size] = {"imx219": (1640, 1232), "imx708": (2304, 1296)}
_ENOUGH_WIDTH_PX = 1600
_MAX_WIDTH_PX = 2304
_BGR = "RGB888"  # libcamera names bytes in reverse order
_FOCUS_WAIT_S = 15.0  # a scan of the whole range is about 115 frames
_USUAL_MAINS_HZ = 50
_SETTLE_FRAMES = 12  # a change of controls lands about eight frames later
_MANUAL_FOCUS = 0
_FIXED_FLICKER_PERIOD = 1
_HELD_CONTROLS = ("ExposureTime", "AnalogueGain", "ColourGains", "LensPosition")
# Zero means automatic on every libcamera; the meaning of AeEnable changed in 0.5.
_AUTOMATIC = {"ExposureTime": 0, "AnalogueGain": 0, "ColourGains": (0, 0), "AwbEnable": True}


def _picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "ERROR")
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)  # it logs each attempt that fails
    try:
        from picamera2 import Picamera2
    except Exception as error:  # a module built for another numpy raises ValueError
        clash = "numpy" in str(error)
        raise CameraFault("numpy-clash" if clash else "no-picamera2", str(error)) from error
    return Picamera2


def _first_module() -> tuple[int, str] | None:
    """Give the first Pi camera's place in picamera2's list, and its model. Webcams are skipped."""
    listed = enumerate(_picamera2().global_camera_info())
    return next(((at, found["Model"]) for at, found in listed if "usb" not in found["Id"]), None)


def pi_cameras() -> list[CameraChoice]:
    try:
        module = _first_module()
    except CameraFault:
        return []
    return [CameraChoice("pi", module[1])] if module else []


def _acquire(place: int) -> Any:
    """`Picamera2(place)`, but tidy: a failed constructor leaves its pipe open, and maybe more."""
    kind = _picamera2()
    camera = kind.__new__(kind)
    try:
        camera.__init__(place)
    except Exception:
        with contextlib.suppress(Exception):  # it trips over whatever was never made
            camera.close()
        if (pipe := getattr(camera, "notifymeread", None)) and not pipe.closed:
            pipe.close()
            os.close(camera.notifyme_w)
        raise
    return camera


class PiCamera(Camera):
    """The first camera module. `mains_hz` lets exposure cancel the flicker of lamps."""

    def __init__(self, mains_hz: int | None) -> None:
        if (module := _first_module()) is None:
            raise CameraFault("none", _("no camera module is connected"))
        place, self.name = module
        with self._as_faults():
            self._camera = _acquire(place)
        try:
            with self._as_faults():
                self._start(mains_hz or _USUAL_MAINS_HZ)
        except BaseException:
            self.close()
            raise

    def read(self) -> Frame:
        with self._as_faults():
            return Frame(self._camera.capture_array("main", wait=FRAME_WAIT_S), time.monotonic())

    def skip(self) -> bool:
        with self._as_faults():
            self._metadata()
        return True

    def focus(self) -> None:
        """Scan once, not continuously: a lens that followed every hand would never be still."""
        if not self.can_focus:
            return
        with self._as_faults():
            before = self._metadata().get("LensPosition")
            try:
                focused = self._camera.autofocus_cycle(wait=_FOCUS_WAIT_S)
            except TimeoutError:  # frames may still flow
                self._camera.cancel_all_and_flush()
                focused = False
            if not focused and before is not None:  # a bare table gives nothing to focus on
                self._set({"AfMode": _MANUAL_FOCUS, "LensPosition": before})
                self._settle()

    def lock(self) -> None:
        self.focus()
        with self._as_faults():
            reached = self._settle()
            held = {name: reached[name] for name in _HELD_CONTROLS if name in reached}
            self._set({"AfMode": _MANUAL_FOCUS, **held})

    def unlock(self) -> None:
        with self._as_faults():
            self._set(_AUTOMATIC)

    def close(self) -> None:
        self._camera.cancel_all_and_flush()  # or else, after a timeout, closing hangs
        self._camera.close()

    def _start(self, mains_hz: int) -> None:
        sensor = self.name.split("_")[0]  # imx708_wide_noir is an imx708
        if sensor in _FULL_VIEW_MODES:
            size, bit_depth = _FULL_VIEW_MODES[sensor], 10
        else:
            size, bit_depth = _widest_mode(self._camera.sensor_modes)
        # The sensor's own shape, because any other would crop again.
        scale = min(1.0, _MAX_WIDTH_PX / size[0])
        main = {"format": _BGR, "size": tuple(2 * round(side * scale / 2) for side in size)}
        self._camera.configure(
            self._camera.create_preview_configuration(
                main=main,
                sensor={"output_size": size, "bit_depth": bit_depth},
                controls={"FrameRate": FRAMES_PER_S},
            )
        )
        granted = self._camera.camera_configuration()["main"]
        if granted["format"] != _BGR:
            raise CameraFault(
                "failed",
                _("{name} gives {granted}, not {wanted}").format(
                    name=self.name, granted=granted["format"], wanted=_BGR
                ),
            )
        self.name = "{} {}x{}".format(self.name, *granted["size"])
        flicker_period_us = 1_000_000 // (2 * mains_hz)
        self._set({"AeFlickerMode": _FIXED_FLICKER_PERIOD, "AeFlickerPeriod": flicker_period_us})
        self._camera.start()
        self.can_focus = "AfMode" in self._camera.camera_controls
        self.focus()

    def _metadata(self) -> Mapping[str, Any]:
        metadata: Mapping[str, Any] = self._camera.capture_metadata(wait=FRAME_WAIT_S)
        return metadata

    def _settle(self) -> Mapping[str, Any]:
        """Wait for the last change of controls to land, and return what the camera has reached."""
        return [self._metadata() for _frame in range(_SETTLE_FRAMES)][-1]

    def _set(self, controls: Mapping[str, object]) -> None:
        """A control that this camera lacks would raise."""
        offered = self._camera.camera_controls
        self._camera.set_controls({name: to for name, to in controls.items() if name in offered})

    @contextlib.contextmanager
    def _as_faults(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            raise CameraFault(
                "frozen", _("{name} sends no pictures").format(name=self.name)
            ) from error
        except PermissionError as error:
            raise CameraFault("forbidden", f"{self.name}: {error}") from error
        except (RuntimeError, IndexError, OSError) as error:
            # The reason is the error's cause in newer releases, and only its context in 0.3.31.
            cause = f"{self.name}: {error.__cause__ or error.__context__ or error}"
            raise CameraFault("busy" if "busy" in cause else "failed", cause) from error


def _widest_mode(modes: Sequence[Mapping[str, Any]]) -> tuple[Size, int]:
    """The widest view, and then the fewest pixels that are enough."""

    def merit(mode: Mapping[str, Any]) -> tuple[int, int, int]:
        *_corner, crop_width, crop_height = mode["crop_limits"]
        width = mode["size"][0]
        return crop_width * crop_height, min(width, _ENOUGH_WIDTH_PX), -width

    best = max(modes, key=merit)
    return best["size"], best["bit_depth"]
