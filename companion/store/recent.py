"""A second, small journal that gets every write first, and is emptied after an automatic copy.

The copy and these recent changes together hold all that the journal does, so the loss of any
one file loses no move.
"""

import json
import logging
from contextlib import closing, suppress

from companion.store.checksums import UNREADABLE, is_damage
from companion.store.connections import remove_database
from companion.store.home import Home
from companion.store.journal import SINCE_MEMO, Holdings, Journal, Write
from companion.store.merging import merge

_log = logging.getLogger(__name__)


def changes_since(recent: Journal) -> Holdings | None:
    """How much the main journal held when these changes began."""
    memo = recent.memo(SINCE_MEMO)
    return Holdings(*json.loads(memo)) if memo else None


class RecentChanges:
    """A fault in this file never holds up a move. The file is begun again instead."""

    def __init__(self, home: Home) -> None:
        self._path = home.recent
        self._recent: Journal | None = None

    def catch_up(self, journal: Journal) -> None:
        """Give a journal that has just been opened the writes that only this file has."""
        try:
            recent = Journal(self._path, read_only=True)
        except UNREADABLE:
            return
        with closing(recent):
            revision = 0
            with suppress(*UNREADABLE):
                revision = recent.revision()
            if revision > journal.revision():
                journal.apply(lambda target: merge(recent, target, newer=True), revision)

    def write_through(self, write: Write, journal: Journal) -> None:
        """Make a write here, and then in the journal."""
        revision, missed = journal.revision() + 1, False
        try:
            self._open(journal).apply(write, revision)
        except (*UNREADABLE, OSError) as error:
            _log.debug("Could not write the recent changes: %s", error)
            self.close()
            missed = True
        journal.apply(write, revision)
        if missed:  # a file with a gap in it would pass for a complete one
            with suppress(OSError):
                remove_database(self._path)

    def begin_again(self, journal: Journal) -> Journal:
        self.close()
        remove_database(self._path)
        since = journal.holdings()
        self._recent = recent = Journal(self._path)
        recent.apply(lambda new: new.keep_memo(SINCE_MEMO, json.dumps(since)), since.revision)
        return recent

    def close(self) -> None:
        if self._recent:
            self._recent.close()
        self._recent = None

    def _open(self, journal: Journal) -> Journal:
        if self._recent and self._path.exists():
            return self._recent
        self.close()
        try:
            self._recent = recent = Journal(self._path)
            recent.check()
            if changes_since(recent) and recent.revision() >= journal.revision():
                return recent
        except UNREADABLE as error:
            if not is_damage(error):
                raise
        return self.begin_again(journal)
