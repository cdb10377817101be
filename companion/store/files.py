"""Reading people's files with care, and writing ours so that a power cut cannot tear them."""

import itertools
import os
import stat
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO, TypeVar

from charset_normalizer import from_bytes

from companion.errors import BadInput
from companion.language import _

T = TypeVar("T")

MEGABYTE = 1024 * 1024
TEXT_LIMIT_BYTES = 5 * MEGABYTE
MAX_VALUES = 10_000  # five times those of the largest set
# All that `zipfile` raises for a damaged archive.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
# Left to choose among every encoding, the detector garbles most short Windows files.
# Latin-1 takes any bytes, so notes in Shift-JIS or Mac Roman never cost a sheet its ASCII cells.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def cause_of(error: OSError) -> str:
    """The system's words for a failure, without the file name, which the caller adds."""
    return (error.strerror or str(error)).lower()


def open_file(path: Path) -> BinaryIO:
    """Open a regular file that has something in it. A pipe or a device might never end."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise BadInput(_("is a folder, not a file"))
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(_("is not a regular file"))
        if status.st_size == 0:
            raise BadInput(_("the file is empty"))
        return path.open("rb")
    except OSError as error:
        raise BadInput(cause_of(error)) from error


def read_text(path: Path, limit_bytes: int = TEXT_LIMIT_BYTES) -> str:
    """A file's text, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    with open_file(path) as file:
        if os.fstat(file.fileno()).st_size > limit_bytes:
            raise BadInput(
                _("the file is over the limit of {limit_bytes:g} MB").format(
                    limit_bytes=limit_bytes / MEGABYTE
                )
            )
        try:
            data = file.read(limit_bytes)
        except OSError as error:
            raise BadInput(cause_of(error)) from error
    # Sample next to nothing: judged as prose, a table with a column of accents looks like noise.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise BadInput(_("is not a text file (UTF-8, UTF-16 or Windows-1252)"))
    return str(match)


def has_too_many_values(json_text: str) -> bool:
    """Ask before validating: pydantic lists every fault, which takes gigabytes for 5 MB of them."""
    return json_text.count(",") >= MAX_VALUES


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Leave either the old file or the whole new one, whenever the power goes. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with temporary.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    sync(path.parent)


def sync(path: Path) -> None:
    """Wait until a file's contents, or a folder's list of names, would survive a power cut."""
    if os.name == "posix":  # Windows cannot open a folder
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def next_free(name: Callable[[int], T], taken: Callable[[T], bool]) -> T:
    """The first of `name(1)`, `name(2)` and so on that is not taken."""
    return next(free for free in map(name, itertools.count(1)) if not taken(free))


def free_path(path: Path) -> Path:
    """The path itself if nothing is there, or else the first free one of name-2, name-3, ..."""
    return next_free(
        lambda number: path.with_stem(f"{path.stem}-{number}") if number > 1 else path,
        os.path.lexists,
    )
