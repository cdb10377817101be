"""What is remembered of each camera that has been set up."""

from collections.abc import Sequence
from statistics import median
from typing import Literal, Self

from pydantic import Field

from companion.values import Record
from vision.lens import Lens
from vision.plane.pose import Placement

PROFILES_MEMO = "cameras"
MARKERS_FOR_A_LENS = 10  # of twelve, so that both edges of the mat are seen from end to end
BEST_FIT_MM = 0.6  # with a larger error the paper is curled, which says nothing of the lens


class CameraProfile(Record):
    """A camera with a profile has given a good picture, and is locked whenever it does again."""

    bend: float = Field(0.0, gt=-1, lt=1)

    @property
    def lens(self) -> Lens | None:
        """The lens that was measured. With None, the reader fits one to each picture."""
        return Lens(self.bend) if self.bend else None


class Profiles(Record):
    version: Literal[1] = 1
    cameras: dict[str, CameraProfile] = Field(default_factory=dict)  # by model and picture size

    def after_set_up(self, camera: str, placements: Sequence[Placement]) -> Self:
        """Take in good pictures, read with no lens given. Too poor a view keeps the old lens."""
        bends = [
            placement.lens.bend
            for placement in placements
            if len(placement.markers) >= MARKERS_FOR_A_LENS and placement.error_mm <= BEST_FIT_MM
        ]
        profile = (
            CameraProfile(bend=median(bends))
            if bends
            else self.cameras.get(camera, CameraProfile())
        )
        return self.replace(cameras={**self.cameras, camera: profile})
