"""The frames of a video file, through FFmpeg, which also tells where the file is damaged."""

from collections.abc import Generator, Iterator
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from companion.errors import BadInput
from companion.language import _
from hw.cameras.camera import FRAMES_PER_S, Frame
from hw.photos import MAX_MEGAPIXELS, has_too_many_pixels

_UNSTATED_AVI_FRAMES = 1 << 30  # in the header of one that was written to a pipe
_TEXT_ART = {"ansi", "bintext", "xbin", "idf"}  # what FFmpeg takes a long text file for


def video_frames(path: Path) -> Generator[Frame, None, None]:
    """Every sound frame, upright and in video time. BadInput follows if any were lost."""
    av.logging.set_level(av.logging.ERROR)  # some faults are only logged
    av.logging.set_skip_repeated(False)
    try:
        with av.logging.Capture():
            container = av.open(str(path), metadata_errors="ignore")
    except MemoryError:
        raise
    except av.FFmpegError as error:
        raise BadInput(_unreadable()) from error
    with container:
        yield from _Playback(container).frames()


class _Playback:
    def __init__(self, container: InputContainer) -> None:
        stream = container.streams.best("video")
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
            raise BadInput(_unreadable())
        if stream.codec_context.name in _TEXT_ART:
            raise BadInput(_unreadable())
        _check_size(stream.width, stream.height)
        stream.codec_context.options = {"err_detect": "crccheck+explode"}
        stream.codec_context.thread_count = 1  # its threads and Python's log handler can deadlock
        self._container, self._stream = container, stream
        self._step_s = 1 / float(stream.average_rate or stream.guessed_rate or FRAMES_PER_S)
        self._shown_s: float | None = None
        self._damaged_s: float | None = None  # where frames were first lost
        self._missing = 0  # frames that the index lists, and that were never met
        self._spoiled = False  # from a fault to the next key frame, pictures are smeared

    def frames(self) -> Iterator[Frame]:
        reformatter, first_s = VideoReformatter(), None
        for picture in self._pictures():
            if picture.is_corrupt:
                self._note_fault()
            elif picture.key_frame:
                self._spoiled = False
            if self._spoiled:
                continue
            _check_size(picture.width, picture.height)
            stamp_s = picture.time or 0.0
            first_s = stamp_s - self._lost_at_start_s(stamp_s) if first_s is None else first_s
            # Phones vary their frame rate, so trust the time stamps wherever they advance.
            advances = self._shown_s is None or stamp_s - first_s > self._shown_s
            self._shown_s = stamp_s - first_s if advances else self._reached_s
            with av.logging.Capture():
                image = reformatter.reformat(picture, format="bgr24").to_ndarray()
            upright = np.rot90(image, round(picture.rotation / 90))
            yield Frame(np.ascontiguousarray(upright, np.uint8), self._shown_s)
        if self._shown_s is None:
            raise BadInput(_unreadable())
        if self._damaged_s == self._reached_s:
            raise BadInput(
                _("the video is truncated after {damaged_s:.1f} s").format(
                    damaged_s=self._damaged_s
                )
            )
        if self._damaged_s is not None:
            raise BadInput(
                _("the video is damaged after {damaged_s:.1f} s: rolls may be lost").format(
                    damaged_s=self._damaged_s
                )
            )
        if self._missing:
            raise BadInput(
                _("the video is damaged: it lacks {missing} of its frames").format(
                    missing=self._missing
                )
            )

    @property
    def _reached_s(self) -> float:
        return 0.0 if self._shown_s is None else self._shown_s + self._step_s

    def _lost_at_start_s(self, first_stamp_s: float) -> float:
        stream = self._stream
        if self._damaged_s is None or stream.start_time is None or stream.time_base is None:
            return 0.0
        return first_stamp_s - float(stream.start_time * stream.time_base)

    def _note_fault(self) -> None:
        self._spoiled = True
        if self._damaged_s is None:
            self._damaged_s = self._reached_s

    def _pictures(self) -> Iterator[av.VideoFrame]:
        begun = False  # a recording may start between key frames, which is no damage
        for packet in self._packets():
            begun = begun or packet is None or packet.is_keyframe
            try:
                with av.logging.Capture():  # decoders complain of many sound videos
                    pictures = self._stream.codec_context.decode(packet)
            except MemoryError:
                raise
            except av.FFmpegError:
                if begun:
                    self._note_fault()
                continue
            yield from pictures

    def _packets(self) -> Iterator["av.Packet[av.VideoStream] | None"]:
        """The video's packets, and then None, which asks the decoder for its last pictures."""
        indexed, count = len(self._stream.index_entries), 0
        last_indexed_at, reached_at = self._stream.index_entries[-1].pos if indexed else 0, 0
        packets = self._container.demux(self._stream)
        broken = False  # a broken packet is damage if another follows it, and otherwise the cut end
        while True:
            with av.logging.Capture() as logs:
                try:
                    packet, failed = next(packets, None), False
                except MemoryError:
                    raise
                except av.FFmpegError:
                    packet, failed = None, True
            failed |= any(source == self._container.format.name for _level, source, _text in logs)
            if packet is None or (packet.size == 0 and packet.dts is None):
                break
            count, reached_at = count + 1, max(reached_at, packet.pos or 0)
            if broken or (failed and not packet.is_corrupt):
                self._note_fault()
            broken = packet.is_corrupt
            if packet.size and not broken:
                yield packet
        yield None
        self._missing = max(0, indexed - count)
        ends_early = bool(self._missing) and reached_at < last_indexed_at
        if failed or broken or ends_early or self._is_short_avi():
            self._note_fault()

    def _is_short_avi(self) -> bool:
        """FFmpeg shortens the duration of an AVI that is smaller than its header says."""
        stream = self._stream
        is_avi = self._container.format.name == "avi"
        return is_avi and (stream.duration or stream.frames) < stream.frames < _UNSTATED_AVI_FRAMES


def _check_size(width: int, height: int) -> None:
    if has_too_many_pixels(width, height):
        limit = _("the limit of {max_megapixels} megapixels").format(max_megapixels=MAX_MEGAPIXELS)
        raise BadInput(
            _("the video is over {limit} ({width}x{height})").format(
                limit=limit, width=width, height=height
            )
        )


def _unreadable() -> str:
    return _("is not a readable video or photo")
