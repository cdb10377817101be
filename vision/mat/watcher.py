"""From a stream of frames to one sighting each time the table settles."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from companion.sightings import Doubt, Mat
from vision.cards.library import Library
from vision.lens import Lens
from vision.mat.reader import MatView, read_mat
from vision.mat.unsure_keys import UnsureKeys
from vision.motion import MotionGate
from vision.pixels import Pixels
from vision.plane.top_view import MAT_CORNERS_MM

SETTLE_S = 0.18
AGREEING_FRAMES = 2
PATIENCE_FRAMES = 5  # readings that still differ after this many are reported as a doubt
RESTLESS_S = 2.0  # a picture that never settles is read this often all the same
RETRY_S = (1.0, 3.0, 10.0)  # after a doubt: focus or exposure may improve with nothing moving
WATCHED = 1.15  # times the mat; people move about beyond that all the time


class MatWatcher:
    """Feed it every frame. It reads once hands have left, reports, and rests until they return.

    `view` is the last picture read, and `moving` says whether the picture has yet to settle.
    `lens`, `dice` and `library` are as for `read_mat`, and may be changed between frames.
    What lies there is read again when the library changes.
    """

    def __init__(self, lens: Lens | None = None, library: Library | None = None) -> None:
        self.lens = lens
        self.library = self._library_read = library
        self.dice = False
        self.on_read: Callable[[], object] = lambda: None  # hears that a picture is to be read
        self.view = MatView(Mat(found=False))
        self.moving = False
        self._gate = MotionGate()
        self._unsure = UnsureKeys()
        self._without_mat = False  # the last cards lay on a plain table
        self._readings: list[Mat] = []
        self._reported: Mat | None = None
        self._owed = True  # something has moved since the last report
        self._forced = False
        self._retries: deque[float] = deque()
        self._quiet_at_s = float("inf")  # when the picture was last read, or last at rest
        self._restless_reading: Mat | None = None

    @property
    def reading(self) -> bool:
        """Whether something has changed, and its sighting is still to come."""
        return self._owed or self._forced

    def read_now(self) -> None:
        """Have the next frame read and reported, moving or not."""
        self._forced = True

    def feed(self, frame: Pixels, time_s: float) -> Mat | None:
        if self._gate.feed(frame, time_s) or self.library is not self._library_read:
            self._owed, self._library_read = True, self.library
            self._readings.clear()
        self.moving = self._owed and self._gate.still_for_s < SETTLE_S
        if not self.moving or time_s < self._quiet_at_s:
            self._quiet_at_s, self._restless_reading = time_s, None

        if self._forced:
            self._forced = False
            return self._report(self._read(frame))
        if self.moving:
            return self._despite_motion(frame, time_s)
        if not self._owed:
            if not self._retries or self._gate.still_for_s < self._retries[0]:
                return None
            return self._retry(frame)
        mat = self._agreed(frame)
        return None if mat is None else self._report(mat)

    def _read(self, frame: Pixels) -> Mat:
        self.on_read()
        view = read_mat(frame, self.lens, dice=self.dice, library=self.library)
        if view.placement:
            self._without_mat = not view.on_mat
        elif self._without_mat and self.library is not None and not view.markers:
            view = replace(view, mat=Mat(found=True))  # the table has been cleared
        self.view = self._unsure.kept(view)
        placement = view.placement if view.on_mat else None
        self._gate.watch(placement.to_px(MAT_CORNERS_MM * WATCHED) if placement else None)
        return self.view.mat

    def _agreed(self, frame: Pixels) -> Mat | None:
        """Read one more frame, and return the sighting if there is no need for another."""
        mat = self._read(frame)
        self._readings.append(mat)
        latest = [_gist(reading) for reading in self._readings[-AGREEING_FRAMES:]]
        if latest != [_gist(mat)] * AGREEING_FRAMES and not _is_proved(self.view):
            if len(self._readings) < PATIENCE_FRAMES:
                return None
            doubts = [doubt for reading in self._readings for doubt in reading.doubts]
            mat = replace(mat, doubts=tuple(doubts[-1:]) or (Doubt("unreadable-card", 0.0, 0.0),))
            self.view = replace(self.view, mat=mat)
        self._readings.clear()
        return mat

    def _report(self, mat: Mat) -> Mat:
        self._owed = self.moving
        self._reported = mat
        self._retries = deque(() if _is_sure(mat) else RETRY_S)
        return mat

    def _retry(self, frame: Pixels) -> Mat | None:
        mat = self._agreed(frame)
        if mat is None:
            return None
        self._retries.popleft()
        return self._report(mat) if _is_sure(mat) else None

    def _despite_motion(self, frame: Pixels, time_s: float) -> Mat | None:
        """A flickering screen or a fidgeting elbow must not blind the camera for ever."""
        if time_s - self._quiet_at_s < RESTLESS_S:
            return None
        self._quiet_at_s = time_s
        before, mat = self._restless_reading, self._read(frame)
        self._restless_reading = mat
        steady = before is not None and _gist(before) == _gist(mat)
        news = self._reported is None or _gist(self._reported) != _gist(mat)
        return self._report(mat) if steady and news else None


def _is_sure(mat: Mat) -> bool:
    return mat.found and not mat.doubts and all(card.sure for card in mat.cards)


def _is_proved(view: MatView) -> bool:
    """Printed cards take long to read, and their pixels have proved them: one frame is enough."""
    cards = [card for fan in view.fans for card in fan]
    return bool(cards) and all(card.by_print for card in cards) and _is_sure(view.mat)


def _gist(mat: Mat) -> object:
    """What two readings must share to agree: the cards, their fans, and whether all is sure."""
    cards = [[card.key for card in group.cards] for group in mat.groups]
    return mat.found, cards, bool(mat.doubts)
