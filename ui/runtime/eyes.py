"""The vision thread: it hands the camera's newest frame to whoever is looking."""

import logging
import threading
from collections.abc import Callable
from typing import Protocol

from hw.cameras import Camera, CameraFeed, Frame, Status
from ui.runtime.records import Records
from ui.runtime.rig import Rig

_TAKE_WAIT_S = 0.5

_log = logging.getLogger(__name__)


class Viewer(Protocol):
    """Whatever the screen on top wants done with frames. Both are called on the vision thread."""

    def look(self, frame: Frame) -> None: ...

    def lose_sight(self) -> None:
        """Frames have stopped, and what was last seen may no longer be so."""


class Eyes:
    """One camera, from its opening to `close`. `on_change` hears of each new `status`."""

    def __init__(
        self, open_camera: Callable[[], Camera], records: Records, on_change: Callable[[], None]
    ) -> None:
        self.viewer: Viewer | None = None
        self.feed = CameraFeed(open_camera, lambda _status: on_change())
        self.rig = Rig(self.feed, records)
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
        failed: list[Viewer | None] = []
        while not self._closing.is_set():
            frame = self.feed.take(_TAKE_WAIT_S)
            viewer = self.viewer
            try:
                if seeing and (seeing is not viewer or self.status not in ("ready", "ended")):
                    lost, seeing = seeing, None
                    lost.lose_sight()
                if frame:
                    self.rig.look(frame)
                if frame and viewer:
                    seeing = viewer
                    viewer.look(frame)
            except Exception:  # the game goes on by touch; once is enough to say so
                if failed != [viewer]:
                    _log.exception("Reading the table failed")
                    self._records.tell_of_fault("reading-failed")
                failed = [viewer]
        if seeing:
            seeing.lose_sight()
