"""Builds the parts and owns their threads. No Kivy here: a whole game runs without a window."""

import logging
import sqlite3
import uuid
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from companion.errors import BadInput
from companion.game import Game, Setup
from companion.high_teas.cards import Card
from companion.match import Match
from companion.session import Change, Session
from companion.store.codec import encode_entry
from companion.store.home import Home
from companion.store.journal import Filing, Journal, Summary
from companion.store.set_choice import sticker_faces
from companion.store.sets import Sets
from companion.store.settings import Settings, load_settings, save_settings
from companion.table import Lot, Table
from companion.values import Note, Record, note
from hw.buttons import Panel, PanelFault, open_panel
from hw.cameras import Camera, open_camera
from ui.runtime.eyes import Eyes
from ui.runtime.host import Host
from ui.runtime.table_viewer import TableViewer
from ui.runtime.writer import Writer

Memo = TypeVar("Memo", bound=Record)

_log = logging.getLogger(__name__)


def _nothing(*_arguments: object) -> None:
    pass


class Runtime:
    """Used from one thread. The `on_` callbacks may be called from any, and should only queue."""

    def __init__(self, home: Home, camera: str | None = None) -> None:
        self.on_change: Callable[[], None] = _nothing
        self.on_picture: Callable[[], None] = _nothing
        self.on_press: Callable[[str, bool], None] = _nothing
        self.home = home
        self.sets = Sets(home.sets)
        self.notices: list[Note] = []  # faults that the table has yet to be told of
        self.settings = self._load_settings()
        self.host: Host | None = None
        self.viewer: TableViewer | None = None
        self.demo = False
        self.panel: Panel | None = None
        self._memos: dict[str, str] = {}
        self._lots: frozenset[Lot] = frozenset()
        self._shelved: tuple[Host | None, TableViewer | None] = (None, None)
        self.writer = Writer(home.journal, self._changed)
        try:
            self._load_journal()
        except BadInput:
            self.writer.close()
            raise
        self.camera = camera or self.settings.camera
        self._real_eyes = Eyes(partial(open_camera, self.camera), self._changed)
        self.eyes = self._real_eyes
        self.connect_buttons()

    def close(self) -> None:
        self.end_demo()
        self.eyes.close()
        if self.host:
            self.host.close()
        if self.panel:
            self.panel.close()
        self.writer.close()

    # Games.

    def start_game(self, game: Game[Any], setup: Setup) -> None:
        """Begin a game. The one that it replaces stays in the history."""
        match = Match.of(game, setup)
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        filing = Filing(uuid.uuid4().hex, game.name, started, setup.model_dump_json())
        self.take_up(match, filing)

    def take_up(self, match: Match[Any], filing: Filing) -> None:
        """Make a new or stored game the current one."""
        if self.host:
            self.host.close()
        save: Callable[[Change], None] = partial(self._save, match.game, filing)
        if self.demo:
            save = _nothing
        table = Table(lots=frozenset() if self.demo else self._lots, faces=self._faces(match.setup))
        self.host = host = Host(Session(match, save, table), self._changed)
        self.viewer = TableViewer(host, lambda: self.on_picture())
        host.send(lambda _session: save(Change((), match.result, table.lots)))

    def begin_demo(self, camera: Camera) -> None:
        """Put the real game and camera aside. Nothing that is played from here on is stored."""
        self.end_demo()
        self._shelved, self.host, self.viewer = (self.host, self.viewer), None, None
        self._real_eyes.viewer = None
        self.eyes = Eyes(lambda: camera, self._changed)
        self.demo = True

    def end_demo(self) -> None:
        if self.demo:
            self.eyes.close()
            if self.host:
                self.host.close()
            self.host, self.viewer = self._shelved
            self.eyes, self.demo = self._real_eyes, False

    def reload_cards(self) -> None:
        """Let the game in progress know that its set has been taught or edited."""
        if self.host:
            faces = self._faces(self.host.view.match.setup)
            self.host.send(lambda session: session.use_faces(faces))

    # Devices.

    def use_camera(self, camera: str) -> None:
        """Change camera, now and for later starts."""
        self.end_demo()
        self.eyes.close()
        self.camera = camera
        self.eyes = self._real_eyes = Eyes(partial(open_camera, camera), self._changed)
        self.change_settings(self.settings.but(camera=camera))

    def connect_buttons(self) -> None:
        if self.panel:
            self.panel.close()
        self.panel_fault: PanelFault | None = None
        try:
            self.panel = open_panel(self.settings.pins.model_dump(), self._pressed)
        except PanelFault as fault:
            self.panel, self.panel_fault = None, fault

    # What is remembered between games.

    def change_settings(self, settings: Settings) -> None:
        self.settings = settings
        self.writer.write(lambda _journal: save_settings(self.home.settings, settings), wait=False)

    def memo(self, name: str, kind: type[Memo]) -> Memo | None:
        try:
            return kind.model_validate_json(self._memos[name]) if name in self._memos else None
        except ValidationError:
            _log.exception("Could not read the stored %s", name)
            return None

    def keep_memo(self, name: str, memo: Record) -> None:
        body = self._memos[name] = memo.model_dump_json()
        self.writer.write(lambda journal: journal.keep_memo(name, body), wait=False)

    def _changed(self) -> None:
        self.on_change()

    def _pressed(self, button: str, held: bool) -> None:
        self.on_press(button, held)

    def _save(self, game: Game[Any], filing: Filing, change: Change) -> None:
        self._lots = change.lots
        entries = [encode_entry(game, entry) for entry in change.entries]
        self.writer.write(
            lambda journal: journal.record(filing, entries, change.result, change.lots)
        )

    def _faces(self, setup: Setup) -> Mapping[int, Card]:
        try:
            return sticker_faces(self.sets, setup.card_set)
        except BadInput as fault:
            self.notices.append(note("bad-set", cause=str(fault)))
            return {}

    def _load_settings(self) -> Settings:
        try:
            return load_settings(self.home.settings)
        except BadInput as fault:
            self.notices.append(note("bad-settings", cause=str(fault)))
            return Settings()

    def _load_journal(self) -> None:
        def look(journal: Journal) -> tuple[dict[str, str], frozenset[Lot], Summary | None]:
            return journal.memos(), journal.spent(), journal.current()

        try:
            self._memos, self._lots, current = self.writer.read(look).result()
        except (sqlite3.Error, OSError) as fault:
            _log.exception("Could not open the saved games")
            self.notices.append(note("bad-journal", cause=str(fault)))
            return
        if not self.home.settings.exists():
            self.change_settings(self.settings)
        if current:
            self._resume(current)

    def _resume(self, summary: Summary) -> None:
        try:
            match = self.writer.read(lambda journal: journal.load(summary)).result()
            self.take_up(match, summary.filing)
        except Exception as fault:  # whatever is wrong with it, the app must still open
            _log.exception("Could not resume game %d", summary.number)
            self.notices.append(note("bad-game", cause=str(fault)))
