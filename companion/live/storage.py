"""All that a running app keeps in its home, written behind the screen."""

import logging
from collections.abc import Callable
from dataclasses import asdict

from companion.errors import BadInput, TooNew
from companion.live.backups import Backups, LastGame
from companion.live.card_sets import CardSets
from companion.live.disk import DiskWriter
from companion.live.games import SavedGames
from companion.live.memos import Memos
from companion.live.notices import Notices
from companion.live.pool import Pool
from companion.live.rescue import Rescue
from companion.live.settings import SettingsFile
from companion.store.backups import Replaced
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.open_journal import OpenJournal
from companion.store.recovery import Mending, trouble
from companion.taught_faces import TAUGHT_FACES_MEMO, TaughtFaces
from companion.values import note

_JOURNAL_IS_NEWER = note("newer-journal")

_log = logging.getLogger(__name__)


class Storage:
    """Whatever is wrong with the home gives a notice, and never an exception.

    `on_change` hears, on any thread, of a change in the notices or in `saved`.
    """

    def __init__(self, home: Home, on_change: Callable[[], None]) -> None:
        journal = OpenJournal(home, self._mended)
        self.home = home
        self._was_mended = False
        self.pool = Pool()
        self.notices = Notices(on_change)
        self.disk = DiskWriter(home, journal, self.pool, on_change)
        self.settings = SettingsFile(home, self.disk)
        self.memos = Memos(self.disk)
        self.sets = CardSets(home, self.disk, self.pool, self.notices)
        self.backups = Backups(home, journal, self.disk, self.pool, self._restored)
        self.games = SavedGames(self.disk, self.notices, self.backups.copy_soon)
        self._rescue = Rescue(home, self.disk, self.pool, self.notices)
        self.sets.check()
        self._read_settings()
        opened = self._read_journal()
        self._rescue.take_in(self._take_in)
        if opened and not home.settings.exists():
            self.settings.change()  # so that there is a commented file to edit
        self.backups.copy_soon()
        self.disk.on_tick = self._tick

    @property
    def saved(self) -> bool:
        """Whether all that the screen shows is on disk."""
        return self.disk.saved

    @property
    def taught_faces(self) -> TaughtFaces:
        """The logos and numerals that every reader of dice knows. Any thread may ask."""
        return self.memos.get(TAUGHT_FACES_MEMO, TaughtFaces) or TaughtFaces()

    @property
    def had_damage(self) -> bool:
        """Whether a journal has been found damaged, in this run or an earlier one."""
        return self._was_mended or self.home.damaged.exists()

    def rescue(self) -> bool:
        """Put any unsaved changes where the next start will find them. The call may take seconds.

        False means that no place takes them, and that ending the app now would lose them.
        """
        return self._rescue.run()

    def close(self) -> None:
        self.disk.on_tick = lambda: None
        self.rescue()
        self.backups.close()
        self.disk.close()
        self._rescue.tidy()
        self.pool.close()

    def _tick(self) -> None:
        self.backups.copy_if_due()
        self._rescue.tick()

    def _read_settings(self) -> None:
        try:
            self.settings.reload()
        except (BadInput, OSError) as fault:
            self.notices.tell(note("bad-settings", cause=str(fault)))
            self.settings.use_defaults()

    def _read_journal(self) -> bool:
        def read(journal: Journal) -> None:
            self.memos.read(journal)
            self.games.read(journal)

        fault = self.disk.call(read).exception()
        self.backups.journal_is_newer = isinstance(fault, TooNew)
        if self.backups.journal_is_newer:
            self.notices.tell(_JOURNAL_IS_NEWER)
        elif isinstance(fault, Exception):
            _log.error("Could not open the saved games", exc_info=fault)
            self.notices.tell(note("bad-journal", cause=trouble(fault)))
        return fault is None

    def _take_in(self, spare: Home, journal: Journal) -> None:
        self.disk.turn(lambda: None).result()
        if self.disk.unwritten():
            self.games.take_in(journal)
            self.memos.take_in(journal)
        else:
            self._read_journal()
        self.settings.take_in(spare)
        self.sets.take_in(spare)

    def _restored(self, replaced: Replaced) -> LastGame:
        if replaced.newer_journal:
            self.notices.dismiss(_JOURNAL_IS_NEWER)
            self.notices.tell(note("newer-journal-kept", folder=str(replaced.newer_journal)))
        self.sets.check()
        self._read_settings()
        self._read_journal()
        return self.games.last()

    def _mended(self, mending: Mending) -> None:
        self._was_mended = True
        self.notices.tell(note("mended", **asdict(mending)))
