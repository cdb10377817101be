"""A video, a photo or a folder of photos, played as if it were a camera."""

import math
import re
import time
from collections.abc import Generator, Sequence
from pathlib import Path

import cv2
import numpy as np

from companion.errors import BadInput
from companion.store.files import cause_of, open_file
from hw.cameras.camera import FRAMES_PER_S, Camera, CameraFault, Frame
from hw.cameras.containers import is_cut_short
from hw.photos import MAX_MEGAPIXELS, PHOTO_SUFFIXES, has_too_many_pixels, load_photo

PHOTO_HOLD_S = 2  # long enough for each photo of a folder to settle and be read
_PALETTE, _ANSI = (int.from_bytes(code, "little") for code in (b"PAL\x08", b"ansi"))


class FileCamera(Camera):
    """Frames carry video time. The last photo stays for ever, like a table nobody touches."""

    def __init__(self, path: Path, *, paced: bool) -> None:
        self.name = path.name
        self._paced = paced
        self._started_s: float | None = None
        self._frames = _frames_of(path)
        self._first = next(self._frames, None)  # a bad file is refused now, not at the first read
        if self._first is None:
            raise CameraFault("bad-source", f"{path}: is not a readable video or photo")

    def read(self) -> Frame | None:
        frame, self._first = self._first or next(self._frames, None), None
        if frame and self._paced:
            if self._started_s is None:
                self._started_s = time.monotonic()
            time.sleep(max(0.0, self._started_s + frame.time_s - time.monotonic()))
        return frame

    def close(self) -> None:
        self._frames.close()


def _frames_of(path: Path) -> Generator[Frame, None, None]:
    try:
        if path.is_dir():
            yield from _photo_frames(_photos_in(path))
        elif path.suffix.lower() in PHOTO_SUFFIXES:
            yield from _photo_frames([path])
        else:
            yield from _video_frames(path)
    except BadInput as error:
        raise CameraFault("bad-source", f"{path}: {error}") from error
    except OSError as error:
        raise CameraFault("bad-source", f"{path}: {cause_of(error)}") from error


def _photos_in(folder: Path) -> list[Path]:
    """In the order people number them: 2.jpg before 10.jpg."""
    photos = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
    ]
    if not photos:
        raise BadInput("the folder holds no photos")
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


def _video_frames(path: Path) -> Generator[Frame, None, None]:
    with open_file(path) as file:  # for its refusals: OpenCV gives no reasons, and waits on a pipe
        cut_short = is_cut_short(file)
    video = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    try:
        _check(video)
        rate = video.get(cv2.CAP_PROP_FPS)
        step_s = 1 / (rate if rate > 0 else FRAMES_PER_S)
        time_s = -step_s
        while video.grab():
            decoded, image = video.retrieve()
            # Phones vary their frame rate, so trust the time stamps wherever they advance.
            stamp_s = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time_s = stamp_s if stamp_s > time_s else time_s + step_s
            if decoded:
                yield Frame(np.asarray(image, np.uint8), time_s)
        if cut_short and time_s >= 0:
            raise BadInput(f"the video is truncated after {time_s + step_s:.1f} s")
    finally:
        video.release()


def _check(video: cv2.VideoCapture) -> None:
    # FFmpeg takes any long .txt, .nfo or .bin file for text art, and paints it from a palette.
    if video.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT) == _PALETTE and (
        video.get(cv2.CAP_PROP_FOURCC) == _ANSI or video.get(cv2.CAP_PROP_FRAME_COUNT) < 0
    ):
        raise BadInput("is not a readable video or photo")
    width, height = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if has_too_many_pixels(width, height):
        limit = f"the limit of {MAX_MEGAPIXELS} megapixels"
        raise BadInput(f"the video is over {limit} ({width:.0f}x{height:.0f})")
