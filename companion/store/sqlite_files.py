"""The files that SQLite keeps for one database, and how to read them without changing any."""

import sqlite3
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

_LOG_HEADER = struct.Struct(">III20x")  # magic number, version, page size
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
        magic, version, page_size = _LOG_HEADER.unpack(file.read(_LOG_HEADER.size))
        return not (magic in _LOG_MAGICS and version == _LOG_VERSION and page_size in _PAGE_SIZES)
    return False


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
