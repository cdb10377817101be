"""Frames into what the camera's set-up shows: advice on the picture, and a test roll."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

import cv2

from calibration.advice import advise, can_be_locked
from calibration.camera_lock import CameraLock
from companion.sightings import Roll
from companion.values import Note
from hw.cameras import Frame
from ui.station.consumers.throttle import PictureThrottle
from vision.mat.reader import read_mat
from vision.motion import MotionGate
from vision.pixels import Pixels
from vision.plane.pose import Placement

if TYPE_CHECKING:
    from vision.dice.watcher import RollWatcher

_PICTURE_WIDTH_PX = 640
_CHECK_EVERY_S = 0.5
_AGREEING_CHECKS = 2  # so that a passing hand is not advised on
_PICTURES_FOR_A_LENS = 3


class WholePictureConsumer:
    """`picture` is all that the camera sees, for aiming it. It is renewed when something moves."""

    def __init__(self, on_picture: Callable[[], None]) -> None:
        self.picture: Pixels | None = None
        self._on_picture = on_picture
        self._gate = MotionGate()
        self._throttle = PictureThrottle()

    def look(self, frame: Frame) -> None:
        moved = self._gate.feed(frame.image, frame.time_s)
        news = self.study(frame) or self.picture is None
        if self._throttle.is_due(frame.time_s, moved=moved, news=news):
            self.picture = _shrunk(frame.image)
            self._on_picture()

    def study(self, frame: Frame) -> bool:
        """Whether there is something new to show."""
        raise NotImplementedError

    def lose_sight(self) -> None:
        self.picture = None
        self._on_picture()


class AdviceConsumer(WholePictureConsumer):
    """`advice` is None until there is any. A run of good pictures sets the camera up."""

    def __init__(self, lock: Callable[[], CameraLock], on_picture: Callable[[], None]) -> None:
        super().__init__(on_picture)
        self.advice: tuple[Note, ...] | None = None
        self.placement: Placement | None = None
        self.approved = False
        self._lock = lock
        self._checked_at_s = float("-inf")
        self._codes: deque[list[str]] = deque(maxlen=_AGREEING_CHECKS)
        self._good: list[Placement] = []

    def study(self, frame: Frame) -> bool:
        if abs(frame.time_s - self._checked_at_s) < _CHECK_EVERY_S:
            return False
        self._checked_at_s = frame.time_s
        # With no lens, since a camera of the same name may have another.
        view = read_mat(frame.image)
        advice = advise(frame.image, view)
        self._codes.append([piece.code for piece in advice])
        if self._codes.count(self._codes[-1]) < _AGREEING_CHECKS:
            return True
        if self.advice is None or self._codes[-1] != [piece.code for piece in self.advice]:
            self._good.clear()
        was_approved = self.approved and bool(self._good)
        self.advice, self.placement = advice, view.placement
        if view.placement is None or not can_be_locked(advice):
            self.approved = False
            self._lock().release()
        elif len(self._good) < _PICTURES_FOR_A_LENS:
            self._good.append(view.placement)
            self.approved = len(self._good) == _PICTURES_FOR_A_LENS
            if self.approved:
                self._lock().approve(self._good)
        # Light and focus are not motion, and whoever is adjusting them must see the effect.
        return not was_approved

    def lose_sight(self) -> None:
        self.advice, self.placement, self.approved = None, None, False
        self._codes.clear()
        super().lose_sight()


class RollConsumer(WholePictureConsumer):
    def __init__(self, on_picture: Callable[[], None]) -> None:
        super().__init__(on_picture)
        self.roll: Roll | None = None
        self._watcher: RollWatcher | None = None

    def study(self, frame: Frame) -> bool:
        if self._watcher is None:  # here, so that the model is loaded off the screen's thread
            from vision.dice.watcher import RollWatcher

            self._watcher = RollWatcher()
        roll = self._watcher.feed(frame.image, frame.time_s)
        self.roll = roll or self.roll
        return roll is not None

    def lose_sight(self) -> None:
        self._watcher = None
        super().lose_sight()


def _shrunk(image: Pixels) -> Pixels:
    height, width = image.shape[:2]
    size = (_PICTURE_WIDTH_PX, max(1, round(height * _PICTURE_WIDTH_PX / width)))
    # By halves, which is several times quicker than averaging areas of any other size.
    doubled = cv2.resize(image, (2 * size[0], 2 * size[1]))
    return cv2.resize(doubled, size, interpolation=cv2.INTER_AREA)
