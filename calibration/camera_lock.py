"""The camera in use, as it was set up: its lens, and its hold on focus, exposure and colour."""

from collections.abc import Callable, Sequence

from calibration.advice import advise, can_be_locked
from calibration.focus import FocusWatch
from calibration.light import LightWatch
from calibration.profiles import CameraProfile, Profiles
from hw.cameras import CameraFeed, Frame
from vision.lens import Lens
from vision.mat.reader import read_mat
from vision.pixels import Pixels
from vision.plane.pose import Placement


class CameraLock:
    """The lock looks at each frame first. A camera that was never set up is only refocused.

    `keep` stores the profiles whenever they change.
    """

    def __init__(
        self, feed: CameraFeed, profiles: Profiles, keep: Callable[[Profiles], None]
    ) -> None:
        self.frame: Frame | None = None  # the latest
        self.locked = False
        self._feed, self._profiles, self._keep = feed, profiles, keep
        self._light = LightWatch(self._is_good)
        self._refocus_asked = False
        self._focus = FocusWatch()

    @property
    def lens(self) -> Lens | None:
        profile = self._profile
        return profile.lens if profile else None

    def look(self, frame: Frame) -> None:
        self.frame = frame
        blurred = self._feed.can_focus and self._focus.wants_a_scan(frame.image, frame.time_s)
        if blurred or self._refocus_asked:
            self._refocus_asked = False
            self._feed.focus()
            self._light.look_again()
        if self._profile:
            self._light.feed(frame.image, frame.time_s)
        if self.locked != self._light.locked:
            self.locked = self._light.locked
            (self._feed.lock if self.locked else self._feed.unlock)()

    def approve(self, placements: Sequence[Placement]) -> None:
        """Remember a camera whose pictures were good, and lock it as it is."""
        before = self._profiles
        self._profiles = before.after_set_up(self._feed.name or "", placements)
        if self._profiles != before:
            self._keep(self._profiles)
        if not self._light.locked:
            self._light.lock()

    def release(self) -> None:
        """Let go of the lock, which may be to blame for a poor picture."""
        if self._light.locked:
            self._light.release()

    def refocus(self) -> None:
        """Have the camera focus again. Any thread may ask."""
        self._refocus_asked = True

    @property
    def _profile(self) -> CameraProfile | None:
        return self._profiles.cameras.get(self._feed.name or "")

    def _is_good(self, image: Pixels) -> bool:
        """Locked on a bare table, a camera would be dazzled by the mat when that came."""
        return can_be_locked(advise(image, read_mat(image, self.lens)))
