"""A video, a photo or a folder of photos, played as if it were a camera."""

import math
import re
import time
from collections.abc import Generator, Sequence
from pathlib import Path

from companion.errors import BadInput
from companion.language import _
from companion.store.files import cause_of, open_file
from hw.cameras.camera import FRAMES_PER_S, Camera, CameraFault, Frame
from hw.memory import OutOfMemory
from hw.photos import PHOTO_SUFFIXES, begins_like_a_photo, load_photo

PHOTO_HOLD_S = 2  # long enough for each photo of a folder to settle and be read


class FileCamera(Camera):
    """Frames carry video time. The last photo stays for ever, like a table nobody touches."""

    def __init__(self, path: Path, *, paced: bool) -> None:
        self.name = path.name
        self._paced = paced
        self._started_s: float | None = None
        self._frames = _frames_of(path)
        self._first = next(self._frames, None)  # a bad file is refused now, not at the first read

    def read(self) -> Frame | None:
        frame, self._first = self._first or next(self._frames, None), None
        if frame and self._paced:
            if self._started_s is None:
                self._started_s = time.monotonic() - frame.time_s
            time.sleep(max(0.0, self._started_s + frame.time_s - time.monotonic()))
        return frame

    def skip(self) -> bool:
        """A file waits where it is until somebody looks again."""
        self._started_s = None
        time.sleep(1 / FRAMES_PER_S)
        return True

    def close(self) -> None:
        self._frames.close()


def _frames_of(path: Path) -> Generator[Frame, None, None]:
    try:
        if path.is_dir():
            yield from _photo_frames(_photos_in(path))
        elif _is_photo(path):
            yield from _photo_frames([path])
        else:
            from hw.cameras.video import video_frames  # FFmpeg takes memory and time to load

            yield from video_frames(path)
    except MemoryError as error:
        raise CameraFault("bad-source", str(OutOfMemory())) from error
    except BadInput as error:
        raise CameraFault("bad-source", f"{path}: {error}") from error
    except OSError as error:
        raise CameraFault("bad-source", f"{path}: {cause_of(error)}") from error


def _is_photo(path: Path) -> bool:
    with open_file(path) as file:  # also for its refusals: FFmpeg would wait on a pipe
        return begins_like_a_photo(file.read(64)) or path.suffix.lower() in PHOTO_SUFFIXES


def _photos_in(folder: Path) -> list[Path]:
    """List the photos in the order in which people number them: 2.jpg before 10.jpg."""
    photos = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
    ]
    if not photos:
        raise BadInput(_("the folder holds no photos"))
    return sorted(photos, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name))


def _photo_frames(photos: Sequence[Path]) -> Generator[Frame, None, None]:
    shown = 0
    for photo in photos:
        try:
            image = load_photo(photo)
        except BadInput as error:
            raise CameraFault("bad-source", f"{photo}: {error}") from error
        until = math.inf if photo == photos[-1] else shown + PHOTO_HOLD_S * FRAMES_PER_S
        while shown < until:
            yield Frame(image, shown / FRAMES_PER_S)
            shown += 1
