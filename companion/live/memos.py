"""Small values that are remembered between games, such as who played last."""

import logging
from typing import TypeVar

from pydantic import ValidationError

from companion.live.disk import DiskWriter
from companion.store.journal import Journal
from companion.values import Record

Memo = TypeVar("Memo", bound=Record)

_log = logging.getLogger(__name__)


class Memos:
    def __init__(self, disk: DiskWriter) -> None:
        self._disk = disk
        self._bodies: dict[str, str] = {}

    def get(self, name: str, kind: type[Memo]) -> Memo | None:
        try:
            return kind.model_validate_json(self._bodies[name]) if name in self._bodies else None
        except ValidationError:
            _log.exception("Could not read the stored %s", name)
            return None

    def keep(self, name: str, value: Record) -> None:
        """Remember a value. Its class should have a `version` field."""
        body = self._bodies[name] = value.model_dump_json()
        self._disk.write(lambda journal: journal.keep_memo(name, body), wait=False)

    def read(self, journal: Journal) -> None:
        self._bodies = journal.memos()

    def take_in(self, rescued: Journal) -> None:
        self._bodies |= rescued.memos()
