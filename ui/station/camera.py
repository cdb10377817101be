"""The vision thread, which hands the camera's newest frame to the game or to a borrower."""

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
from vision.lens import Lens

_TAKE_WAIT_S = 0.5
_SAME_FAULT_S = 30.0  # after a longer gap, a fault is news again

_log = logging.getLogger(__name__)


class FrameConsumer(Protocol):
    """Whatever is to be done with frames. Both methods are called on the vision thread."""

    def look(self, frame: Frame) -> None: ...

    def lose_sight(self) -> None:
        """Forget what was last seen, as frames have stopped."""


class CameraLoop:
    """One camera at a time, and the thread that reads it. `on_change` hears of each new status."""

    def __init__(
        self, open_camera: Callable[[], Camera], storage: Storage, on_change: Callable[[], None]
    ) -> None:
        self._storage, self._on_change = storage, on_change
        self._game: FrameConsumer | None = None
        self._borrower: FrameConsumer | None = None
        self._seeing: tuple[FrameConsumer, CameraFeed] | None = None
        self._failed: FrameConsumer | None = None
        self._failed_at_s = float("-inf")
        self._retired: list[CameraFeed] = []
        self._changed = threading.Event()
        self._closing = False
        self.feed = CameraFeed(open_camera, lambda _status: on_change())
        self.lock = self._new_lock()
        self.thread = threading.Thread(target=self._run, name="vision", daemon=True)
        self.thread.start()

    @property
    def status(self) -> Status | None:
        """The state of the camera, which is None while it is still opening."""
        return self.feed.status

    def lens(self) -> Lens | None:
        """The stored correction for this camera. With None, each picture has its own."""
        return self.lock.lens

    def feed_game(self, consumer: FrameConsumer | None) -> None:
        """Name the consumer that has the frames whenever nobody has borrowed the camera."""
        self._game = consumer
        self._changed.set()

    def lend(self, borrower: FrameConsumer | None) -> None:
        """Send the frames to a borrower or, with None, to the game again."""
        if borrower is not self._borrower:
            self._borrower = borrower
            self._changed.set()

    def use(self, open_camera: Callable[[], Camera]) -> None:
        """Change to another camera."""
        self._retired.append(self.feed)
        earlier = self._retired.copy()

        def swap() -> Camera:
            """Close the old ones on the new capture thread, as that can take seconds."""
            while earlier:
                self._close_retired(earlier.pop())
            return open_camera()

        self.feed = CameraFeed(swap, lambda _status: self._on_change())
        self.lock = self._new_lock()
        self._changed.set()

    def reload_profiles(self) -> None:
        """Let go of the lock, and set the camera up as the stored profiles now say."""
        self.feed.unlock()
        self.lock = self._new_lock()

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        for feed in (self.feed, *self._retired):
            feed.close()
        self.thread.join()

    def _close_retired(self, feed: CameraFeed) -> None:
        feed.close()
        self._retired = [other for other in self._retired if other is not feed]

    def _new_lock(self) -> CameraLock:
        memos = self._storage.memos
        profiles = memos.get(PROFILES_MEMO, Profiles) or Profiles()
        return CameraLock(self.feed, profiles, lambda changed: memos.keep(PROFILES_MEMO, changed))

    def _run(self) -> None:
        while not self._closing:
            self._changed.clear()
            if self._seeing or self._borrower or self._game:
                self._hand_on_a_frame()
            else:
                self._changed.wait()

    def _hand_on_a_frame(self) -> None:
        feed = self.feed
        frame = feed.take(_TAKE_WAIT_S)
        consumer = self._borrower or self._game
        working = feed is self.feed and feed.status in ("ready", "ended")
        try:
            if self._seeing and (self._seeing != (consumer, feed) or not working):
                (lost, _feed), self._seeing = self._seeing, None
                lost.lose_sight()
            if frame and consumer and working:  # the last before a fault is out of date
                self._seeing = (consumer, feed)
                self.lock.look(frame)
                consumer.look(frame)
        except Exception:  # the game goes on by touch; once is enough to say so
            if self._failed is not consumer or time.monotonic() - self._failed_at_s > _SAME_FAULT_S:
                _log.exception("Reading the table failed")
                self._storage.notices.tell(note("reading-failed"))
            self._failed, self._failed_at_s = consumer, time.monotonic()
