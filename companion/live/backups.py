"""Backups of a running app. Their work grows with the journal, so it is done in the pool."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.language import _
from companion.live.disk import CLOSE_WAIT_S, DiskWriter, write_all
from companion.live.pool import Pool
from companion.match import Match
from companion.store import backups
from companion.store.home import Home
from companion.store.journal import GameHeader, Journal
from companion.store.open_journal import OpenJournal
from companion.store.recovery import copy_automatically
from companion.store.scratch import clear_scratch

LastGame = tuple[Match[Any], GameHeader] | None

SOON_S = 3.0  # after a start or a game's end, which have better things to do first
DURING_PLAY_S = 300.0


_log = logging.getLogger(__name__)


class Backups:
    """A journal that has changed is also checked and copied: now and then, and at the end."""

    def __init__(
        self,
        home: Home,
        journal: OpenJournal,
        disk: DiskWriter,
        pool: Pool,
        on_restored: Callable[[backups.Replaced], LastGame],
    ) -> None:
        self._home, self._journal, self._disk, self._pool = home, journal, disk, pool
        self._on_restored = on_restored
        self.journal_is_newer = False  # then nothing can be saved, and a restore is the way out
        self._due_s = time.monotonic() + DURING_PLAY_S
        self._copied: int | None = None  # the disk's count of writes at the last copy
        self._copying: Future[None] | None = None
        self._one_at_a_time = threading.Lock()

    def back_up(self, folder: Path) -> Future[Path]:
        """Write a new backup, which includes the moves that the home's own disk has refused."""

        def write_backup(journal: Journal) -> Path:
            catch_up = partial(write_all, self._disk.unwritten())
            return backups.back_up(self._home, journal, folder, catch_up=catch_up)[0]

        def job() -> Path:
            with self._one_at_a_time:
                return self._disk.read(write_backup)

        return self._pool.submit(job)

    def restore(self, path: Path) -> Future[LastGame]:
        """Replace all that is stored, and give the game to resume. Play must wait meanwhile."""

        def replace() -> backups.Replaced:
            if not self.journal_is_newer and not self._disk.saved:
                raise BadInput(_would_be_lost())
            with backups.unpacked(path) as backup:
                self._journal.close()
                return backups.restore(self._home, backup)

        def job() -> LastGame:
            with self._one_at_a_time:
                return self._on_restored(self._disk.turn(replace).result())

        if self._disk.saved or self.journal_is_newer:
            return self._pool.submit(job)
        refusal: Future[LastGame] = Future()  # a stalled disk gives no turn
        refusal.set_exception(BadInput(_would_be_lost()))
        return refusal

    def copy_soon(self) -> None:
        self._due_s = min(self._due_s, time.monotonic() + SOON_S)

    def copy_if_due(self) -> None:
        if time.monotonic() >= self._due_s and (self._copying is None or self._copying.done()):
            self._due_s = time.monotonic() + DURING_PLAY_S
            self._copying = self._pool.submit(self._copy)

    def close(self) -> None:
        futures.wait([self._pool.submit(self._copy)], CLOSE_WAIT_S)

    def _copy(self) -> None:
        with self._one_at_a_time:
            try:
                landed = self._disk.call(lambda _journal: self._disk.landed).result()
                if landed != self._copied:
                    clear_scratch(self._home.backups)
                    if held := self._disk.read(lambda _journal: copy_automatically(self._home)):
                        self._disk.turn(partial(self._journal.copied, held)).result()
                    self._copied = landed
            except Exception as error:
                _log.warning("Could not make the automatic backup: %s", error)


def _would_be_lost() -> str:
    return _("the latest changes are not saved yet, and would be lost")
