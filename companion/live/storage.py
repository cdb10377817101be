"""All that a running app keeps in its home, written behind the screen."""

import logging
import sqlite3
from collections.abc import Callable

from companion.errors import BadInput
from companion.live.backups import Backups, LastGame
from companion.live.card_sets import CardSets
from companion.live.disk import DiskWriter
from companion.live.games import SavedGames
from companion.live.memos import Memos
from companion.live.notices import Notices
from companion.live.pool import Pool
from companion.live.settings import SettingsFile
from companion.store.checksums import Damaged
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.open_journal import OpenJournal
from companion.store.recovery import Mending, trouble
from companion.values import note

_log = logging.getLogger(__name__)


class Storage:
    """`on_change` hears, on any thread, of a change in the notices or in `saved`."""

    def __init__(self, home: Home, on_change: Callable[[], None]) -> None:
        self.home = home
        self.pool = Pool()
        self.notices = Notices(on_change)
        self.disk = DiskWriter(home, OpenJournal(home, self._mended), self.pool, on_change)
        self.settings = SettingsFile(home, self.disk)
        self.memos = Memos(self.disk)
        self.sets = CardSets(home, self.disk, self.pool, self.notices)
        self.backups = Backups(home, self.disk, self.pool, self._restored)
        self.games = SavedGames(self.disk, self.notices, self.backups.copy_soon)
        self.disk.on_tick = self.backups.copy_if_due
        try:
            self._read()
        except BadInput:
            self.close()
            raise
        self.backups.copy_soon()

    @property
    def saved(self) -> bool:
        """Whether all that the screen shows is on disk."""
        return self.disk.saved

    def rescue(self) -> bool:
        """Say whether the app can end now without losing a move. The call may take seconds."""
        return self.disk.catch_up()

    def close(self) -> None:
        self.backups.close()
        self.disk.close()
        self.pool.close()

    def _read(self) -> None:
        def read(journal: Journal) -> None:
            self.memos.read(journal)
            self.games.read(journal)

        self.sets.check()
        try:
            self.settings.reload()
        except BadInput as fault:
            self.notices.tell(note("bad-settings", cause=str(fault)))
            self.settings.use_defaults()
        try:
            self.disk.call(read).result()
        except (sqlite3.Error, OSError, Damaged) as fault:
            _log.exception("Could not open the saved games")
            self.notices.tell(note("bad-journal", cause=trouble(fault)))
            return
        if not self.home.settings.exists():
            self.settings.change()  # so that there is a commented file to edit

    def _restored(self) -> LastGame:
        self._read()
        return self.games.last()

    def _mended(self, mending: Mending) -> None:
        """Write again what is on the screen, as the mended journal may be older."""
        self.disk.write(self.memos.write_again, wait=False)
        self.disk.write(self.games.write_again, wait=False)
        self.notices.tell(note("mended", games=mending.games, from_backup=mending.from_backup))
