"""Connections to an SQLite file, and the files that SQLite keeps beside it."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.store.checksums import add_crc32, is_damage

BUSY_WAIT_MS = 2000
_INDEX_IN_FLUX = ("SQLITE_READONLY_RECOVERY", "SQLITE_READONLY_CANTINIT")
_WAITS_S = (0.005, 0.02, 0.1, 0.5)


def files_of(path: Path) -> tuple[Path, Path, Path]:
    """A database, its write-ahead log, and the index to that log, which SQLite can rebuild."""
    return path, Path(f"{path}-wal"), Path(f"{path}-shm")


def remove_database(path: Path) -> None:
    for file in (Path(f"{path}-journal"), *reversed(files_of(path))):
        file.unlink(missing_ok=True)


def is_empty(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return path.stat().st_size == 0
    return True


def connect(path: Path | None) -> sqlite3.Connection:
    """A connection for writing: to a file, or with no path to memory."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    return _connect(path.absolute().as_uri() if path else ":memory:", sqlite3.Connection)


def connect_read_only(path: Path) -> sqlite3.Connection:
    """A connection that changes no stored data, and works on a disk that takes no writes.

    Plain `mode=ro` would create a log and an index, so it is used only to replay a log.
    """
    _, log, index = files_of(path)
    if is_empty(path):
        return connect(None)
    address = f"{path.absolute().as_uri()}?mode=ro"
    if not is_empty(log):
        db = _connect(address, _Reader)
        try:
            db.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError as error:
            if is_damage(error):  # which the caller will meet, and may read around
                return db
            db.close()  # there may be no room for the index
        else:
            return db
    in_use = log.exists() and index.exists()
    how = "readonly_shm=1" if in_use or not is_empty(log) else "immutable=1"
    return _connect(f"{address}&{how}", _Reader)


class _Reader(sqlite3.Connection):
    """A connection that may not repair the index, and so retries while a writer is changing it."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        for wait_s in _WAITS_S:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname not in _INDEX_IN_FLUX:
                    raise
            time.sleep(wait_s)
        return super().execute(sql, parameters)


def _connect(address: str, kind: type[sqlite3.Connection]) -> sqlite3.Connection:
    db = sqlite3.connect(
        address, timeout=BUSY_WAIT_MS / 1000, isolation_level=None, uri=True, factory=kind
    )
    # A garbled byte then spoils the one value that holds it, and not the whole query.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    add_crc32(db)
    return db
