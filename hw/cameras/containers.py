"""Whether a video file is shorter than its own header says.

FFmpeg plays such a file to the cut and then ends as usual. Its frame count cannot tell, being an
estimate for many sound videos, but these lengths in bytes are exact.
"""

import os
from typing import BinaryIO

_MATROSKA = b"\x1a\x45\xdf\xa3"
_UNKNOWN_RIFF_SIZE = 0xFFFFFFFF  # written to a pipe


def is_cut_short(file: BinaryIO) -> bool:
    """For AVI, MP4, QuickTime, Matroska and WebM. Other kinds get the benefit of the doubt."""
    size, head = os.fstat(file.fileno()).st_size, file.read(8)
    if head.startswith(b"RIFF"):
        return _riff_end(file) > size
    if head.startswith(_MATROSKA):
        return _matroska_end(file, size) > size
    return head.endswith(b"ftyp") and _mp4_end(file, size) > size


def _riff_end(file: BinaryIO) -> int:
    """A long AVI is several RIFF chunks in a row."""
    end = file.seek(0)
    while (head := file.read(8)).startswith(b"RIFF"):
        length = int.from_bytes(head[4:], "little")
        if length == _UNKNOWN_RIFF_SIZE:
            break
        end = file.seek(end + 8 + length)
    return end


def _mp4_end(file: BinaryIO, size: int) -> int:
    """Of the last box of pictures, as phones append data that is no box."""
    at = end = 0
    while at < size:
        file.seek(at)
        head = file.read(16)
        length = int.from_bytes(head[:4])
        if length == 1:
            length = int.from_bytes(head[8:])
        if length < 8:  # it runs to the end of the file
            break
        at += length
        if head[4:8] == b"mdat":
            end = at
    return end


def _matroska_end(file: BinaryIO, size: int) -> int:
    """Of the segment, which follows the header. A live recording leaves its length open."""
    end = 0
    for _element in ("header", "segment"):
        file.seek(min(end + 4, size))
        first = file.read(1)
        width = 9 - int.from_bytes(first).bit_length()
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(first + file.read(width - 1)) & unknown
        if length == unknown:
            break
        end += 4 + width + length
    return end
