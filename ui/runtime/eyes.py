"""The vision thread: it hands the camera's newest frame to whoever is looking."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Protocol

from calibration.camera_lock import CameraLock
from calibration.profiles import PROFILES_MEMO, Profiles
from companion.live.storage import Storage
from companion.values import note
from hw.cameras import Camera, CameraFeed, Frame, Status

_TAKE_WAIT_S = 0.5
_SAME_FAULT_S = 30.0  # after a longer gap, a fault is news again

_log = logging.getLogger(__name__)


class Viewer(Protocol):
    """Whatever the screen on top wants done with frames. Both are called on the vision thread."""

    def look(self, frame: Frame) -> None: ...

    def lose_sight(self) -> None:
        """Frames have stopped, and what was last seen may no longer be so."""


def camera_lock(feed: CameraFeed, records: Storage) -> CameraLock:
    profiles = records.memos.get(PROFILES_MEMO, Profiles) or Profiles()
    return CameraLock(feed, profiles, lambda changed: records.memos.keep(PROFILES_MEMO, changed))


class Eyes:
    """One camera, from its opening to `close`. `on_change` hears of each new `status`."""

    def __init__(
        self, open_camera: Callable[[], Camera], records: Storage, on_change: Callable[[], None]
    ) -> None:
        self.viewer: Viewer | None = None
        self.feed = CameraFeed(open_camera, lambda _status: on_change())
        self.rig = camera_lock(self.feed, records)
        self._records = records
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True)
        self._thread.start()

    @property
    def status(self) -> Status | None:
        """None while the camera is still opening."""
        return self.feed.status

    def close(self) -> None:
        self._closing.set()
        self.feed.close()
        self._thread.join()

    def _run(self) -> None:
        seeing: Viewer | None = None
        failed: Viewer | None = None
        failed_at_s = float("-inf")
        while not self._closing.is_set():
            frame = self.feed.take(_TAKE_WAIT_S)
            viewer, working = self.viewer, self.status in ("ready", "ended")
            try:
                if seeing and (seeing is not viewer or not working):
                    lost, seeing = seeing, None
                    lost.lose_sight()
                if frame is None or not working:  # the last before a fault is already out of date
                    continue
                self.rig.look(frame)
                if viewer:
                    seeing = viewer
                    viewer.look(frame)
            except Exception:  # the game goes on by touch; once is enough to say so
                if failed is not viewer or time.monotonic() - failed_at_s > _SAME_FAULT_S:
                    _log.exception("Reading the table failed")
                    self._records.notices.tell(note("reading-failed"))
                failed, failed_at_s = viewer, time.monotonic()
        if seeing:
            seeing.lose_sight()
