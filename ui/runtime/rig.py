"""The camera in use, as it was set up: its lens, and its hold on focus, exposure and colour."""

from collections.abc import Sequence

from calibration.advice import advise, can_be_locked
from calibration.light import LightWatch
from calibration.profiles import PROFILES_MEMO, Profile, Profiles
from hw.cameras import CameraFeed, Frame
from ui.runtime.records import Records
from vision.lens import Lens
from vision.mat import read_mat
from vision.pixels import Pixels
from vision.placement import Placement

_REFOCUS_S = 0.5  # time for the capture thread to take the request up


class Rig:
    """It sees every frame before any screen does. A camera that was never set up is left alone."""

    def __init__(self, feed: CameraFeed, records: Records) -> None:
        self.frame: Frame | None = None  # the latest
        self.locked = False
        self._feed, self._records = feed, records
        self._profiles = self._stored()
        self._light = LightWatch(self._is_good)
        self._refocus_asked = False
        self._refocusing_until_s = float("-inf")

    @property
    def lens(self) -> Lens | None:
        profile = self._profile
        return profile.lens if profile else None

    def look(self, frame: Frame) -> None:
        self.frame = frame
        if self._refocus_asked:
            self._refocus_asked, self._refocusing_until_s = False, frame.time_s + _REFOCUS_S
            self._light.release()
            self._feed.lock()
            self.locked = True
        if frame.time_s < self._refocusing_until_s:
            return
        if self._profile:
            self._light.feed(frame.image, frame.time_s)
        if self.locked != self._light.locked:
            self.locked = self._light.locked
            (self._feed.lock if self.locked else self._feed.unlock)()

    def approve(self, placements: Sequence[Placement]) -> None:
        """These pictures were good: remember the camera, and lock it as it is."""
        before = self._stored()
        self._profiles = before.after_set_up(self._feed.name or "", placements)
        if self._profiles != before:
            self._records.keep_memo(PROFILES_MEMO, self._profiles)
        if not self._light.locked:
            self._light.lock()

    def release(self) -> None:
        """The picture is poor, which the lock may be to blame for."""
        if self._light.locked:
            self._light.release()

    def refocus(self) -> None:
        """From any thread. A camera focuses as it is locked, so lock it for a moment."""
        self._refocus_asked = True

    def _stored(self) -> Profiles:
        return self._records.memo(PROFILES_MEMO, Profiles) or Profiles()

    @property
    def _profile(self) -> Profile | None:
        return self._profiles.cameras.get(self._feed.name or "")

    def _is_good(self, image: Pixels) -> bool:
        """Locked on a bare table, a camera would be dazzled by the mat when that came."""
        return can_be_locked(advise(image, read_mat(image, self.lens)))
