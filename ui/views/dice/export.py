"""Save every roll as CSV, on this machine or a USB stick."""

from datetime import datetime
from functools import partial
from pathlib import Path

from companion.store import sticks
from companion.store.rolls import export_rolls
from ui.art import palette
from ui.station.roll_log import RollLog
from ui.text import _
from ui.text.dice import roll_count
from ui.views.dice.base import RollLogPage
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, MAIN, TOUCH
from ui.views.widgets import Icon, Key, Text, Widget, sheet, space

_FOLDER = "exports"
_LOOK_FOR_STICKS_S = 2.0
_STICKS_OFFERED = 2


class ExportPage(RollLogPage):
    def __init__(self, stack: PageStack, log: RollLog) -> None:
        super().__init__(stack, log)
        self._sticks: Pending[list[Path]] = self.pending()
        self._saved: Pending[Path] = self.pending()
        self._count = 0
        self.every(_LOOK_FOR_STICKS_S, self._look)
        self._look()

    def draw(self) -> Widget:
        plugged = (self._sticks.value or [])[:_STICKS_OFFERED]
        keys = [self._key(_("Save on this machine"), self.storage.home.folder / _FOLDER, "here")]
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
        return self.frame(self.heading(_("Save as CSV")), status, *keys)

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

    def _look(self) -> None:
        if not self._sticks.busy:
            self._sticks.ask(self.storage.pool.submit(sticks.mounted_sticks), quietly=True)

    def _save(self, folder: Path) -> None:
        rolls = self.log.book.in_order()
        self.set(_saved=self.pending(), _count=len(rolls))
        self._saved.ask(
            self.storage.pool.submit(partial(export_rolls, rolls, folder, datetime.now()))
        )
