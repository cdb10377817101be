"""Save every roll as CSV, on this machine or a USB stick."""

from datetime import datetime
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.store import sticks
from companion.store.rolls import export_rolls
from ui.app.dice.page import DicePage
from ui.app.history.waiting import Awaited
from ui.app.shell import Shell
from ui.app.theme import DARK_GREEN, DARK_RED, LARGE, MAIN, TOUCH
from ui.app.widgets import Icon, Key, Text, sheet, space
from ui.art import palette
from ui.runtime.dice_clerk import Clerk
from ui.text import _
from ui.text.dice import roll_count

_FOLDER = "exports"
_LOOK_FOR_STICKS_S = 2.0
_STICKS_OFFERED = 2


class ExportScreen(DicePage):
    def __init__(self, shell: Shell, clerk: Clerk) -> None:
        super().__init__(shell, clerk)
        self._sticks: Awaited[list[Path]] = Awaited(self.refresh)
        self._saved: Awaited[Path] = Awaited(self.refresh)
        self._count = 0
        self._looking = Clock.schedule_interval(self._look, _LOOK_FOR_STICKS_S)
        self._look()

    def left(self) -> None:
        self._looking.cancel()

    def draw(self) -> Widget:
        plugged = (self._sticks.value or [])[:_STICKS_OFFERED]
        keys = [self._key(_("Save on this machine"), self.records.home.folder / _FOLDER, "here")]
        for at, stick in enumerate(plugged):
            label = _("Save to USB stick {name}").format(name=stick.name)
            keys.append(self._key(label, stick, f"stick-{at}"))
        if not plugged:
            keys.append(Key(_("No USB stick is plugged in"), None, h=TOUCH + 8, name="no-stick"))
        title, detail, color = self._status()
        status = sheet(
            space(),
            Icon("chest", h=56),
            Text(title, LARGE, color, "bold", h=36, name="status"),
            Text(detail, 19, h=100, name="detail"),
            space(),
            gap=0,
        )
        return self.page(self.heading(_("Save as CSV")), status, *keys)

    def _status(self) -> tuple[str, str, str]:
        saved = self._saved
        if saved.busy:
            return _("Saving…"), "", palette.INK
        if saved.fault:
            words = _("No file was written: {cause}. Your rolls are as they were.")
            return _("Not saved"), words.format(cause=saved.fault), DARK_RED
        if saved.value:
            title = _("Saved {rolls}").format(rolls=roll_count(self._count))
            words = _("{file}\nin {folder}")
            return title, words.format(file=saved.value.name, folder=saved.value.parent), DARK_GREEN
        words = _("One file for a spreadsheet, with a row for each roll of every series.")
        return _("Where to?"), words, palette.INK

    def _key(self, label: str, folder: Path, name: str) -> Key:
        action = None if self._saved.busy else partial(self._save, folder)
        return Key(label, action, MAIN, h=TOUCH + 8, name=f"save-{name}")

    def _look(self, _elapsed_s: float = 0) -> None:
        if not self._sticks.busy:
            self._sticks.ask(self.records.pool.submit(sticks.mounted_sticks))

    def _save(self, folder: Path) -> None:
        rolls = self.clerk.book.in_order()
        self.set(_saved=Awaited(self.refresh), _count=len(rolls))
        self._saved.ask(
            self.records.pool.submit(partial(export_rolls, rolls, folder, datetime.now()))
        )
