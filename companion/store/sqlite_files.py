"""The files that SQLite keeps for one database, and how to read and vet them unchanged."""

import sqlite3
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

_FILE_HEADER = struct.Struct(">18xBB24xI")  # its versions for writing, reading and the schema
_LOG_HEADER = struct.Struct(">III4x8sII")  # magic number, version, page size, salt, checksums
_FRAME_HEADER = struct.Struct(">4xI8sII")  # pages if it ends a commit, salt, checksums
_LOG_MAGICS = (0x377F0682, 0x377F0683)
_LOG_VERSION = 3007000
_PAGE_SIZES = tuple(2**power for power in range(9, 17))
_INDEX_IN_FLUX = ("SQLITE_READONLY_RECOVERY", "SQLITE_READONLY_CANTINIT")
_WAITS_S = (0.005, 0.02, 0.1, 0.5)


class _Onlooker(sqlite3.Connection):
    """It may not lock the index, so it cannot wait for a writer that is half-way through it."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        for wait_s in _WAITS_S:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname not in _INDEX_IN_FLUX:
                    raise
            time.sleep(wait_s)
        return super().execute(sql, parameters)


def connect_read_only(path: Path) -> sqlite3.Connection:
    address = _read_only_address(path)
    return sqlite3.connect(address, isolation_level=None, uri=True, factory=_Onlooker)


def files_of(path: Path) -> tuple[Path, Path, Path]:
    """A database, its write-ahead log with the latest commits, and the index to that log."""
    return path, Path(f"{path}-wal"), Path(f"{path}-shm")


def is_empty(path: Path) -> bool:
    return _size(path) == 0


def is_garbled(log: Path) -> bool:
    """SQLite would drop such a log without a word or, read-only, retry it for ten seconds."""
    with suppress(FileNotFoundError, struct.error), log.open("rb") as file:
        magic, version, page_size, *_ = _LOG_HEADER.unpack(file.read(_LOG_HEADER.size))
        return not (magic in _LOG_MAGICS and version == _LOG_VERSION and page_size in _PAGE_SIZES)
    return False


def has_garbled_header(path: Path) -> bool:
    """SQLite takes a wild format number for a later SQLite's, and not for damage.

    Ask before any connection is open: closing a file drops all of a process's locks on it.
    """
    with suppress(FileNotFoundError, struct.error), path.open("rb") as file:
        writing, reading, schema = _FILE_HEADER.unpack(file.read(_FILE_HEADER.size))
        return bool(max(writing, reading) > 2 or schema > 4)
    return False


def drops_commits(log: Path) -> bool:
    """Whether SQLite would stop at a bad frame, without a word, and leave finished commits unread.

    A power cut may tear the last commit, but no earlier one. Ask while nothing is writing.
    """
    if _size(log) <= _LOG_HEADER.size or is_garbled(log):
        return False
    with log.open("rb") as file:
        header = file.read(_LOG_HEADER.size)
        magic, _, page_size, salt, *stored = _LOG_HEADER.unpack(header)
        order = ">" if magic % 2 else "<"
        sums = _log_sums(header[:-8], order, (0, 0))
        if sums != tuple(stored):
            return True
        size, unread, sound = _FRAME_HEADER.size + page_size, 0, True
        while len(frame := file.read(size)) == size:
            ends_commit, its_salt, *stored = _FRAME_HEADER.unpack_from(frame)
            if sound:
                sums = _log_sums(frame[:8] + frame[_FRAME_HEADER.size :], order, sums)
                sound = its_salt == salt and sums == tuple(stored)
            # A frame with another salt is left over from before the log was last emptied.
            unread += bool(ends_commit) and its_salt == salt and not sound
    return unread > 1


def _log_sums(data: bytes, order: str, sums: tuple[int, int]) -> tuple[int, int]:
    """See "Checksum Algorithm" in SQLite's "Database File Format"."""
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second


def _read_only_address(path: Path) -> str:
    """Plain `mode=ro` would still create a log, rewrite its index, or delete a stray one."""
    _, log, index = files_of(path)
    if is_empty(path):
        return ":memory:"
    # A log that is only a header, as after a kill, sends SQLite into the same ten seconds.
    follow_log = _size(log) > _LOG_HEADER.size and not is_garbled(log)
    how = f"readonly_shm={index.exists():d}" if follow_log else "immutable=1"
    return f"{path.absolute().as_uri()}?mode=ro&{how}"


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0
