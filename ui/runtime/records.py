"""What a running app keeps in its home: settings, sets, memos and games, written off-screen."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from companion.errors import BadInput
from companion.game import Game
from companion.high_teas.cards import Card
from companion.match import Match
from companion.session import Change, Session
from companion.store import backups
from companion.store.checksums import Damaged
from companion.store.codec import decode_match, encode_entry
from companion.store.home import Home
from companion.store.journal import OWN_MEMOS, Filing, Journal, Summary
from companion.store.recovery import Mending, reading, trouble
from companion.store.set_choice import sticker_faces
from companion.store.sets import Sets
from companion.store.settings import Settings, load_settings, save_settings
from companion.table import Lot
from companion.values import Note, Record, note
from ui.runtime.keeper import SOON_S, Keeper
from ui.runtime.scribe import Scribe
from ui.runtime.writer import Write, Writer

Memo = TypeVar("Memo", bound=Record)

_WOULD_BE_LOST = "the latest changes are not saved yet, and would be lost"

_log = logging.getLogger(__name__)


@dataclass
class _Tale:
    """All the entries of one game, whether or not the disk has taken them.

    Each write offers the journal the whole game. So a write that is tried twice lands once, and
    a journal that was mended from an older copy is made whole by the next.
    """

    key: str
    added: tuple[str, ...] = ()
    _found: tuple[str, ...] | None = None

    def found(self, journal: Journal) -> tuple[str, ...]:
        """Those that were stored before any was added."""
        if self._found is None:
            self._found = journal.entries(self.key)
        return self._found


class Records:
    """`on_change` hears, on any thread, of a new notice or a change in `saved`."""

    def __init__(self, home: Home, on_change: Callable[[], None]) -> None:
        self.home = home
        self.sets = Sets(home.sets)
        self.notices: list[Note] = []  # faults that the table has yet to be told of
        self.settings = self._settings_written = Settings()
        self._load_settings()
        self.lots: frozenset[Lot] = frozenset()
        self._on_change = on_change
        self._memos: dict[str, str] = {}
        self._current: Summary | None = None
        self._tales: dict[str, _Tale] = {}
        self._last_write: Write | None = None
        self.playing: str | None = None  # the key of the game in progress
        self.writer = Writer(home, on_change, self._mended)
        self.scribe = Scribe(on_change)
        self.keeper = Keeper(home, self.writer)
        try:
            self._load_journal()
        except BadInput:
            self.close()
            raise
        self.keeper.copy_within(SOON_S)

    def close(self) -> None:
        self.scribe.close()
        self.keeper.close()
        self.writer.close()

    @property
    def saved(self) -> bool:
        """Whether all that the screen shows is on disk."""
        return self.writer.saved and self.scribe.saved

    def tell_of_fault(self, code: str = "unexpected") -> None:
        """From any thread, once an exception has been logged."""
        self._tell(note(code))

    def last_game(self) -> tuple[Match[Any], Filing] | None:
        """The game to resume. Whatever is wrong with it, the app must still open."""
        if (current := self._current) is None:
            return None
        try:
            return self.load(current.filing).result(), current.filing
        except Exception as fault:
            _log.exception("Could not resume game %d", current.number)
            self.notices.append(note("bad-game", cause=str(fault)))
            return None

    def load(self, filing: Filing) -> Future[Match[Any]]:
        """A stored game, with any moves that are still waiting for the disk."""
        tale = self._tale(filing)

        def decode(journal: Journal) -> Match[Any]:
            match = decode_match(filing.game, filing.setup_json, tale.found(journal) + tale.added)
            Session(match, lambda _change: None).view()  # fail here, and not at the table
            return match

        return self.writer.call(decode)

    def save(self, game: Game[Any], filing: Filing, change: Change) -> None:
        """Returns once the change is on disk, or is overdue and queued."""
        self.lots, self.playing = change.lots, filing.key
        tale = self._tale(filing)
        if not self.writer.unwritten():
            self._tales = {filing.key: tale}
        tale.added += tuple(encode_entry(game, entry) for entry in change.entries)
        added = tale.added

        def write(journal: Journal) -> None:
            entries = tale.found(journal) + added
            journal.record(filing, entries, change.result, change.lots, whole=True)

        self._last_write = write
        self.writer.write(write)
        if change.result.over:
            self.keeper.copy_within(SOON_S)

    def back_up(self, folder: Path) -> Future[Path]:
        """Moves that the home's own disk has refused go into the backup too."""

        def job() -> Path:
            self.scribe.catch_up()
            self.writer.call(Journal.check).result()
            catch_up = partial(_write_all, self._still_unwritten())
            with reading(self.home) as journal:
                return backups.back_up(self.home, journal, folder, catch_up=catch_up)[0]

        return self.keeper.call(job)

    def restore(self, path: Path) -> Future[tuple[Match[Any], Filing] | None]:
        """Replace all that is stored. Gives the game to resume; none may be played meanwhile."""

        def replace(journal: Journal) -> None:
            with backups.unpacked(path) as backup:
                backups.restore(self.home, journal, backup)
            self._tales, self._last_write, self.playing = {}, None, None

        def job() -> tuple[Match[Any], Filing] | None:
            self.writer.call(Journal.check).result()  # so that any repair comes first
            if self._still_unwritten() or not self.scribe.catch_up():
                raise BadInput(_WOULD_BE_LOST)
            self.writer.call(replace).result()
            self._load_settings()
            self._load_journal()
            return self.last_game()

        if self.saved:
            return self.keeper.call(job)
        refusal: Future[tuple[Match[Any], Filing] | None] = Future()  # a stalled disk gives no turn
        refusal.set_exception(BadInput(_WOULD_BE_LOST))
        return refusal

    def faces(self, card_set: str | None) -> Mapping[str, Card]:
        try:
            return sticker_faces(self.sets, card_set)
        except BadInput as fault:
            self.notices.append(note("bad-set", cause=str(fault)))
            return {}

    def change_settings(self, **changes: object) -> None:
        settings = self.settings = self.settings.but(**changes)

        def write() -> None:
            save_settings(self.home.settings, settings, self._settings_written)
            self._settings_written = settings

        self.scribe.keep("settings", write)

    def read_settings(self) -> None:
        """Take up what is in the file now. Raises BadInput."""
        self.settings = self._settings_written = load_settings(self.home.settings)

    def change_display(self, **changes: object) -> None:
        self.change_settings(display=self.settings.display.but(**changes))

    def memo(self, name: str, kind: type[Memo]) -> Memo | None:
        try:
            return kind.model_validate_json(self._memos[name]) if name in self._memos else None
        except ValidationError:
            _log.exception("Could not read the stored %s", name)
            return None

    def keep_memo(self, name: str, memo: Record) -> None:
        """Remember a small value between games. Give it a `version` field."""
        body = self._memos[name] = memo.model_dump_json()
        self.writer.write(lambda journal: journal.keep_memo(name, body), wait=False)

    def _still_unwritten(self) -> tuple[Write, ...]:
        """Give the writer one more try, and wait for the outcome."""
        return self.writer.call(lambda _journal: self.writer.unwritten()).result()

    def _tale(self, filing: Filing) -> _Tale:
        return self._tales.setdefault(filing.key, _Tale(filing.key))

    def _tell(self, notice: Note) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
        self._on_change()

    def _mended(self, mending: Mending) -> None:
        """The copy may be older than what is on the screen, which is then written again."""

        def rewrite(journal: Journal) -> None:
            for name, body in tuple(self._memos.items()):
                if name not in OWN_MEMOS:
                    journal.keep_memo(name, body)
            if self._last_write:
                self._last_write(journal)

        self.writer.write(rewrite, wait=False)
        self._tell(note("mended", games=mending.games, from_backup=mending.from_backup))

    def _load_settings(self) -> None:
        try:
            self.read_settings()
        except BadInput as fault:
            self.notices.append(note("bad-settings", cause=str(fault)))
            self.settings = self._settings_written = Settings()

    def _load_journal(self) -> None:
        def look(journal: Journal) -> tuple[dict[str, str], frozenset[Lot], Summary | None]:
            return journal.memos(), journal.spent(), journal.current()

        try:
            self._memos, self.lots, self._current = self.writer.call(look).result()
        except (sqlite3.Error, OSError, Damaged) as fault:
            _log.exception("Could not open the saved games")
            self.notices.append(note("bad-journal", cause=trouble(fault)))
            return
        if not self.home.settings.exists():
            self.change_settings()  # so that there is a commented file to edit


def _write_all(writes: Iterable[Write], journal: Journal) -> None:
    for write in writes:
        write(journal)
