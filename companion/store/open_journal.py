"""A running app's connection to its journal: opened when needed, and mended when damaged."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from companion.store.checksums import Damaged
from companion.store.home import Home
from companion.store.journal import Journal, is_damage
from companion.store.recovery import Mending, check_closed_files, glance, rebuild, set_aside

T = TypeVar("T")

_MOST_REPAIRS = 3  # a card that spoils every new journal must not be filled with them

_log = logging.getLogger(__name__)


class OpenJournal:
    """One thread uses it. `on_mended` hears of each repair."""

    def __init__(self, home: Home, on_mended: Callable[[Mending], None]) -> None:
        self._home, self._on_mended = home, on_mended
        self._repairs = 0
        self._files_checked = False
        self._journal: Journal | None = None

    def write(self, write: Callable[[Journal], None]) -> None:
        try:
            self._mending(write)
        except Exception:
            self.close()  # a file that was opened read-only stays so until it is reopened
            raise

    def use(self, job: Callable[[Journal], T]) -> T:
        try:
            self._mending(lambda _journal: None)
        except (sqlite3.OperationalError, OSError):  # a disk that takes no writes may still be read
            with closing(Journal(self._home.journal, read_only=True)) as journal:
                return job(journal)
        return self._mending(job)

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def _mending(self, job: Callable[[Journal], T]) -> T:
        """Run a job. If it comes upon damage, mend the journal and run the job again."""
        try:
            return job(self._open())
        except Exception as error:
            if not is_damage(error) or self._repairs == _MOST_REPAIRS:
                raise
            _log.warning("The saved games are damaged: %s", error)
        set_aside(self._home)
        self.close()  # only now, as closing a file that has not moved writes to it
        self._on_mended(rebuild(self._home))
        self._repairs += 1
        return job(self._open())

    def _open(self) -> Journal:
        if not self._files_checked:
            check_closed_files(self._home)
            self._files_checked = True
        if self._journal is None:
            glance(self._home)
            self._journal = Journal(self._home.journal)
        elif not self._home.journal.exists():  # SQLite would write on into the deleted file
            raise Damaged("the file is missing")
        return self._journal
