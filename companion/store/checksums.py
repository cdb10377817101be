"""SQLite checks how its pages fit together, but not what is in them. So each row has a CRC-32."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from companion.errors import BadInput
from companion.language import _

UNREADABLE = (sqlite3.Error, BadInput)


class Damaged(BadInput):
    """The file is not, or is no longer, a journal."""


def is_damage(error: BaseException) -> bool:
    """Whether the file is at fault, and not a disk that is full, busy or read-only."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    unsound = primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return unsound or isinstance(error, Damaged)


def checksum(*values: str | int | None) -> int:
    """The CRC-32 of the values, run together."""
    text = "".join(str(value) for value in values if value is not None)
    return zlib.crc32(text.encode())


def with_checksum(*values: str | int | None) -> tuple[str | int | None, ...]:
    return (*values, checksum(*values))


def checked(rows: Iterable[Any], what: str, *, skip_garbled: bool = False) -> Iterator[Any]:
    """Rows that end in their checksum, without it."""
    for *values, stored in rows:
        if checksum(*values) == stored:
            yield values
        elif not skip_garbled:
            raise Damaged(_("{what} is garbled").format(what=what))


@contextmanager
def parsing(what: str) -> Iterator[None]:
    """A checksum vouches for a value's text, but one flipped bit can still change its type."""
    try:
        yield
    except Damaged:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise Damaged(_("{what} cannot be read").format(what=what)) from error


def add_crc32(db: sqlite3.Connection) -> None:
    """The same sum for SQL, of a blob. NULL counts as an empty one."""
    db.create_function("crc32", 1, lambda data: zlib.crc32(data or b""), deterministic=True)
