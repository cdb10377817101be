"""The connection that writes to a home's journal: opened when needed, and mended when damaged."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from companion.language import _
from companion.store.checksums import UNREADABLE, Damaged, is_damage
from companion.store.connections import files_of
from companion.store.home import Home
from companion.store.journal import Holdings, Journal, Write
from companion.store.recent import RecentChanges
from companion.store.recovery import Mending, gather, install, open_unchanged

T = TypeVar("T")

_MOST_REPAIRS = 3  # a card that spoils every new journal must not be filled with them

_log = logging.getLogger(__name__)


class OpenJournal:
    """A journal for one thread. `on_mended` hears of each repair, even before it is on disk."""

    def __init__(self, home: Home, on_mended: Callable[[Mending], None] = lambda _: None) -> None:
        self._home, self._on_mended = home, on_mended
        self._recent = RecentChanges(home)
        self._journal: Journal | None = None
        self._gathered: Journal | None = None  # a repair that waits for room on the disk
        self._repairs = 0
        self._first_opening = True
        self._log_is_empty = True

    @property
    def is_open(self) -> bool:
        """Whether the file was found sound and is in use. Any thread may ask."""
        return self._journal is not None

    def write(self, write: Write) -> None:
        """Make a write durable, and leave the journal's file whole by itself."""

        def write_and_checkpoint(journal: Journal) -> None:
            self._recent.write_through(write, journal)
            self._log_is_empty = journal.checkpoint()

        try:
            self._mending(write_and_checkpoint)
        except Exception:
            self.close()  # a file that was opened read-only stays so until it is reopened
            raise

    def use(self, job: Callable[[Journal], T]) -> T:
        """Run a job that reads. A disk that takes no writes may still be read."""
        try:
            self._mending(lambda _journal: None)
        except (sqlite3.OperationalError, OSError):
            if self._gathered:
                return job(self._gathered)
            with closing(open_unchanged(self._home)) as journal:
                return job(journal)
        return self._mending(job)

    def finish_checkpoint(self) -> None:
        """Try again to empty the log, if a reader stood in the way after the last write."""
        if self._journal and not self._log_is_empty:
            with suppress(sqlite3.Error):
                self._log_is_empty = self._journal.checkpoint()

    def copied(self, holdings: Holdings) -> None:
        """Drop the recent changes, if the automatic copy that holds this much has them all."""
        with suppress(*UNREADABLE, OSError):
            if self._journal and self._journal.holdings() == holdings:
                self._recent.begin_again(self._journal)

    def close(self) -> None:
        """Let go of the files. The next use opens them again."""
        self._recent.close()
        if self._journal:
            self._journal.close()
        self._journal = None

    def _mending(self, job: Callable[[Journal], T]) -> T:
        """Run a job. If it comes upon damage, mend the journal and run the job again."""
        if self._gathered is None:
            try:
                return job(self._open())
            except Exception as error:
                if not is_damage(error) or self._repairs == _MOST_REPAIRS:
                    raise
                _log.warning("The saved games are damaged: %s", error)
            self.close()
            self._repairs += 1
            self._gathered, mending = gather(self._home)
            self._on_mended(mending)
        install(self._home, self._gathered)
        self._gathered.close()
        self._gathered = None
        return job(self._open())

    def _open(self) -> Journal:
        if self._journal is None:
            with closing(open_unchanged(self._home)) as unchanged:
                unchanged.memos()
                unchanged.spent()
                if current := unchanged.current():
                    unchanged.entries(current.header.key)
            try:
                self._journal = self._open_for_writing()
            finally:
                self._first_opening = False
        elif not self._home.journal.exists():  # SQLite would write on into the deleted file
            raise Damaged(_("the file is missing"))
        return self._journal

    def _open_for_writing(self) -> Journal:
        journal = None
        try:
            journal = Journal(self._home.journal)
            journal.try_writing()
            self._recent.catch_up(journal)
            journal.correct_counts()
            self._log_is_empty = journal.checkpoint()
        except BaseException as error:
            if journal:
                journal.close()
            # SQLite takes a garbled format byte for a later SQLite's, and opens it read-only.
            refused = getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY"
            if refused and self._first_opening and self._is_writable():
                raise Damaged(_("its header is garbled")) from error
            raise
        return journal

    def _is_writable(self) -> bool:
        paths = (self._home.folder, *files_of(self._home.journal))
        as_now = os.access in os.supports_effective_ids
        return all(os.access(p, os.W_OK, effective_ids=as_now) for p in paths if p.exists())
