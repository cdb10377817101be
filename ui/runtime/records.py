"""What a running app keeps in its home: settings, sets, memos and games, written off-screen."""

import logging
import sqlite3
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from companion.errors import BadInput
from companion.game import Game
from companion.high_teas.cards import Card
from companion.match import Match
from companion.session import Change
from companion.store.codec import encode_entry
from companion.store.files import cause_of
from companion.store.home import Home
from companion.store.journal import Filing, Journal, Summary
from companion.store.set_choice import sticker_faces
from companion.store.sets import Sets
from companion.store.settings import Settings, load_settings, save_settings
from companion.table import Lot
from companion.values import Note, Record, note
from ui.runtime.writer import Writer

Memo = TypeVar("Memo", bound=Record)

_log = logging.getLogger(__name__)


class Records:
    """`on_change` hears, on any thread, of a new notice or a change in `writer.saved`."""

    def __init__(self, home: Home, on_change: Callable[[], None]) -> None:
        self.home = home
        self.sets = Sets(home.sets)
        self.notices: list[Note] = []  # faults that the table has yet to be told of
        self.settings = self._load_settings()
        self.lots: frozenset[Lot] = frozenset()
        self._on_change = on_change
        self._memos: dict[str, str] = {}
        self._current: Summary | None = None
        self.writer = Writer(home.journal, on_change)
        try:
            self._load_journal()
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        self.writer.close()

    def last_game(self) -> tuple[Match[Any], Filing] | None:
        """The game to resume. Whatever is wrong with it, the app must still open."""
        if (current := self._current) is None:
            return None
        try:
            return self.writer.call(lambda journal: journal.load(current)).result(), current.filing
        except Exception as fault:
            _log.exception("Could not resume game %d", current.number)
            self.notices.append(note("bad-game", cause=str(fault)))
            return None

    def save(self, game: Game[Any], filing: Filing, change: Change) -> None:
        """Returns once the change is on disk, or is overdue and queued."""
        self.lots = change.lots
        entries = [encode_entry(game, entry) for entry in change.entries]
        self.writer.write(
            lambda journal: journal.record(filing, entries, change.result, change.lots)
        )

    def faces(self, card_set: str | None) -> Mapping[int, Card]:
        try:
            return sticker_faces(self.sets, card_set)
        except BadInput as fault:
            self.notices.append(note("bad-set", cause=str(fault)))
            return {}

    def change_settings(self, **changes: object) -> None:
        settings = self.settings = self.settings.but(**changes)
        self.writer.call(lambda _journal: self._save_settings(settings))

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

    def _load_settings(self) -> Settings:
        try:
            return load_settings(self.home.settings)
        except BadInput as fault:
            self.notices.append(note("bad-settings", cause=str(fault)))
            return Settings()

    def _save_settings(self, settings: Settings) -> None:
        try:
            save_settings(self.home.settings, settings)
        except OSError as fault:
            self.notices.append(note("settings-not-saved", cause=cause_of(fault)))
            self._on_change()

    def _load_journal(self) -> None:
        def look(journal: Journal) -> tuple[dict[str, str], frozenset[Lot], Summary | None]:
            return journal.memos(), journal.spent(), journal.current()

        try:
            self._memos, self.lots, self._current = self.writer.call(look).result()
        except (sqlite3.Error, OSError) as fault:
            _log.exception("Could not open the saved games")
            self.notices.append(note("bad-journal", cause=str(fault)))
            return
        if not self.home.settings.exists():
            self.change_settings()  # so that there is a commented file to edit
