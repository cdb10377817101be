"""The capture thread: it keeps the newest frame, and never gives up on a camera."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Literal

from hw.cameras.camera import FRAME_WAIT_S, Camera, CameraFault, FaultCode, Frame

Status = Literal["ready", "ended"] | FaultCode

RETRY_S = 2.0
STALL_S = FRAME_WAIT_S + 1
IDLE_AFTER_S = 2.0  # with no call of `take` for this long, frames go by undecoded
_CLOSE_WAIT_S = 3.0
_FINAL: tuple[Status, ...] = ("ended", "not-asked", "bad-source")

_log = logging.getLogger(__name__)


class CameraFeed:
    """The feed starts at once, and costs next to nothing while nobody takes frames.

    `on_status` hears each change, on another thread, and should only queue it. `name` and
    `can_focus` are of the camera last opened, and `fault` has the particulars of the last failure.
    """

    def __init__(self, open: Callable[[], Camera], on_status: Callable[[Status], None]) -> None:
        self.name: str | None = None
        self.can_focus = False
        self.fault: CameraFault | None = None
        self.status: Status | None = None
        self._open = open
        self._on_status = on_status
        self._newest: Frame | None = None
        self._waiting_since_s: float | None = None
        self._takers, self._wanted_at_s = 0, time.monotonic()
        self._wants_focus = threading.Event()
        self._wants_lock = False
        self._lock_changed = threading.Event()
        self._closing = threading.Event()
        self._changed = threading.Condition()
        # A daemon, because a hung driver must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def take(self, timeout_s: float) -> Frame | None:
        """The newest frame that has not been taken, or None if none comes in time."""
        with self._changed:
            self._takers += 1
            self._changed.wait_for(lambda: self._newest or self._closing.is_set(), timeout_s)
            self._takers, self._wanted_at_s = self._takers - 1, time.monotonic()
            frame, self._newest = self._newest, None
            # A capture thread that hangs in the driver cannot say so itself.
            since_s = self._waiting_since_s
            if since_s is not None and time.monotonic() - since_s > STALL_S:
                self._report("frozen")
        return frame

    def focus(self) -> None:
        """Have the camera focus anew, which may hold frames up for some seconds."""
        self._wants_focus.set()

    def lock(self) -> None:
        """Settle and hold focus, exposure and white balance, now and after each reconnection."""
        self._wants_lock = True
        self._lock_changed.set()

    def unlock(self) -> None:
        self._wants_lock = False
        self._lock_changed.set()

    def close(self) -> None:
        self._closing.set()
        with self._changed:
            self._changed.notify_all()
        self._thread.join(_CLOSE_WAIT_S)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                with self._open() as camera:
                    self.name = camera.name
                    self._wanted_at_s = time.monotonic()  # so that a real picture proves it
                    self._capture(camera)
                self._report("ended")
            except CameraFault as fault:
                self.fault = fault
                self._report("unplugged" if fault.code == "none" and self.name else fault.code)
            except Exception as error:  # whatever a driver does, the game goes on
                if self.status != "failed":
                    _log.exception("The camera failed")
                self.fault = CameraFault("failed", str(error))
                self._report("failed")
            if self.status in _FINAL:
                return
            self._closing.wait(RETRY_S)

    def _capture(self, camera: Camera) -> None:
        if self._wants_lock:
            self._lock_changed.set()
        locked = False
        while not self._closing.is_set():
            if self._lock_changed.is_set():
                self._lock_changed.clear()
                if locked:
                    camera.unlock()
                if locked := self._wants_lock:
                    camera.lock()
            self.can_focus = camera.can_focus
            if self._wants_focus.is_set():
                self._wants_focus.clear()
                camera.focus()
            if not self._pass_a_frame(camera):
                return

    def _pass_a_frame(self, camera: Camera) -> bool:
        """Offer the next frame, or skip it if nobody is looking. False at the end of a video."""
        with self._changed:
            self._waiting_since_s = now_s = time.monotonic()
            wanted = self._takers or now_s - self._wanted_at_s < IDLE_AFTER_S
            if not wanted:
                self._newest = None  # whoever looks next must not be shown the past
        try:
            frame = camera.read() if wanted else None
            if not (frame if wanted else camera.skip()):
                return False
        finally:
            self._waiting_since_s = None
        with self._changed:
            self._report("ready")
            self._newest = frame
            self._changed.notify_all()
        return True

    def _report(self, status: Status) -> None:
        with self._changed:
            if status != self.status and not self._closing.is_set():
                self.status = status
                self._on_status(status)
