"""What every source of frames offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

FRAMES_PER_S = 15  # enough to see a die stop, and it keeps a Pi cool
FRAME_WAIT_S = 2.0  # a live camera that is silent for this long has frozen

FaultCode = Literal[
    "not-asked",  # `none`, or `auto` off a Pi
    "bad-source",  # a misspelt choice, or a file that cannot be played
    "none",
    "busy",
    "forbidden",  # the user is not in the video group
    "frozen",
    "unplugged",
    "no-picamera2",
    "numpy-clash",
    "failed",  # anything else that a driver raises
]


class CameraFault(Exception):
    """There is no picture. `code` says why, and the message gives the particulars."""

    def __init__(self, code: FaultCode, detail: str = "") -> None:
        super().__init__(detail or code)
        self.code: FaultCode = code


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, not to be drawn on. Only differences between times mean anything."""

    image: NDArray[np.uint8]
    time_s: float


@dataclass(frozen=True)
class CameraChoice:
    """A camera that is plugged in. `spec` is what `open_camera` takes."""

    spec: str
    name: str


class Camera(ABC):
    """A source of frames, used from one thread at a time."""

    name: str  # a live camera's model and picture size, which is what a lens correction fits
    can_focus = False  # whether its lens is at rest, so that `focus` may sharpen the picture

    @abstractmethod
    def read(self) -> Frame | None:
        """Wait for the next frame. None at the end of a video. Raises CameraFault."""

    def skip(self) -> bool:
        """Let a frame go by at the least cost. False at the end of a video. Raises CameraFault."""
        return self.read() is not None

    def focus(self) -> None:  # noqa: B027 (few cameras have a motor)
        """Focus anew, whether locked or not."""

    def lock(self) -> None:  # noqa: B027 (a file has nothing to lock)
        """Hold focus, exposure and white balance, so that passing hands do not move them."""

    def unlock(self) -> None:  # noqa: B027
        """Let the camera follow the light again."""

    def close(self) -> None:  # noqa: B027
        """Release the device."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()
