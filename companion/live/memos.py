"""Small values that are remembered between games, such as who played last."""

import logging
from functools import lru_cache
from typing import TypeVar, cast

from pydantic import ValidationError

from companion.live.disk import DiskWriter
from companion.store.journal import Journal
from companion.values import Record

Memo = TypeVar("Memo", bound=Record)

_log = logging.getLogger(__name__)


@lru_cache(maxsize=16)
def _parsed(name: str, body: str, kind: type[Record]) -> Record | None:
    try:
        return kind.model_validate_json(body)
    except ValidationError:
        _log.exception("Could not read the stored %s", name)
        return None


class Memos:
    def __init__(self, disk: DiskWriter) -> None:
        self._disk = disk
        self._bodies: dict[str, str] = {}

    def get(self, name: str, kind: type[Memo]) -> Memo | None:
        """Give a remembered value. Any thread may ask, and as often as it likes."""
        body = self._bodies.get(name)
        return None if body is None else cast(Memo | None, _parsed(name, body, kind))

    def keep(self, name: str, value: Record) -> None:
        """Remember a value. Its class should have a `version` field."""
        body = self._bodies[name] = value.model_dump_json()
        self._disk.write(lambda journal: journal.keep_memo(name, body), wait=False)

    def read(self, journal: Journal) -> None:
        self._bodies = journal.memos()

    def take_in(self, rescued: Journal) -> None:
        self._bodies |= rescued.memos()
