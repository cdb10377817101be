"""Back up everything, to this machine or a USB stick, and restore it."""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.match import Match
from companion.settings import Settings
from companion.store.backups import Manifest, backups_in, read_manifest
from companion.store.home import Home
from companion.store.journal import GameHeader
from companion.store.recovery import trouble
from ui.art import palette
from ui.text import _
from ui.text.history import contents, when
from ui.views.common.saving import Sticks
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import DANGER, DARK_RED, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, row, sheet, space
from ui.views.widgets.pager import paged


@dataclass(frozen=True)
class _Found:
    path: Path
    stick: Path | None
    about: Manifest | str  # or why it cannot be restored


def _backups_on(home: Home, plugged: list[Path]) -> list[_Found]:
    def about(path: Path) -> Manifest | str:
        try:
            return read_manifest(path)
        except BadInput as fault:
            return str(fault)

    return [
        _Found(path, stick, about(path))
        for stick in (*plugged, None)
        for path in backups_in(stick or home.backups)
    ]


def _place_name(stick: Path | None) -> str:
    return _("USB stick {name}").format(name=stick.name) if stick else _("This machine")


class BackupPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.at_page = 0
        self._sticks = Sticks(self)
        self._found: Pending[list[_Found]] = self.pending()
        self._made: Pending[Path] = self.pending()
        self._listed: object = None

    def build(self) -> Widget:
        plugged, busy = self._sticks.plugged, self._made.busy
        if self._listed != (plugged, self._made.value):
            self._listed = (plugged, self._made.value)
            self._found.ask(
                self.storage.pool.submit(partial(_backups_on, self.storage.home, plugged))
            )
        rows = 8 if portrait() else 4
        backups = self._found.value or []
        shown, pager = paged(backups, rows, self.at_page, lambda to: self.set(at_page=to))
        lines = [self._line(found, at) for at, found in enumerate(shown)]
        here = None if busy else partial(self._back_up, self.storage.home.backups)
        keys = [
            Key(_("Back up on this machine"), here, MAIN, icon="chest", name="back-up-here"),
            *self._sticks.keys(
                _("Back up to USB stick {name}"), "back-up", None if busy else self._back_up
            ),
        ]
        heading = _("Tap a backup to restore it") if lines else _("No backups yet")
        return self.frame(
            _("Backups"),
            across(*keys, h=(TOUCH + 12) * (len(keys) if portrait() else 1)),
            self._status(),
            sheet(
                Text(heading, SMALL + 1, palette.FADED_INK, "bold", h=26),
                *lines,
                *(space() for _row in range(rows - len(lines))),
                gap=3,
                pad=7,
            ),
            tools=pager,
        )

    def _back_up(self, folder: Path) -> None:
        self._made, self.at_page = self.pending(self.storage.backups.back_up(folder)), 0

    def _status(self) -> Widget:
        made, color = self._made, palette.CREAM
        if made.busy:
            words = _("Backing up…")
        elif made.fault:
            words, color = _("Not backed up: {cause}").format(cause=made.fault), palette.GOLD
        elif made.value:
            words = _("Saved as {file}").format(file=made.value.name)
        else:
            words = _("A backup is one file with every game, trophy, card set and setting.")
        return Text(words, SMALL + 2, color, h=66 if portrait() else 42, name="status")

    def _line(self, found: _Found, at: int) -> Widget:
        about, action = found.about, None
        if isinstance(about, Manifest):
            title, detail = when(about.made), contents(about)
            if about.before_restore:
                title = _("{time}, before a restore").format(time=title)
            action = partial(self.stack.open, RestorePage(self.stack, found.path, about))
        else:
            title, detail = found.path.name, about
        detail = f"{_place_name(found.stick)} · {detail}"
        face = row(
            Icon("chest", w=38) if action else Icon("warning", DARK_RED, w=38),
            column(
                Text(title, 19, font="bold", align="left"),
                Text(detail, SMALL - 1, palette.FADED_INK, align="left"),
                gap=0,
            ),
            gap=8,
        )
        if action is None:
            return row(face, pad=(6, 2), name=f"backup-{at}")
        return Key(face, action, PAPER, name=f"backup-{at}")


class RestorePage(Page):
    """While the restore runs there is no way out, so that no game is played into it."""

    def __init__(self, stack: PageStack, path: Path, manifest: Manifest) -> None:
        super().__init__(stack)
        self._path, self._manifest = path, manifest
        self._busy = self._restored = False
        self._fault: str | None = None

    def build(self) -> Widget:
        if self._busy:
            return sheet(Text(_("Restoring… Leave the power on."), LARGE, font="bold"))
        if self._restored:
            title, color = _("Restored"), palette.INK
            words = _("What was here before is among the backups on this machine.")
            key = Key(_("Done"), self.stack.go_home, MAIN, size=LARGE, h=62, name="done")
        else:
            title, color = _("Restore this backup?"), DARK_RED if self._fault else palette.INK
            words = _(
                "It takes the place of all games, card sets and settings here. "
                "Those are backed up first, so you can go back."
            )
            if self._fault:
                words = _("Not restored: {cause}").format(cause=self._fault)
            key = Key(_("Restore"), self._restore, DANGER, size=LARGE, h=62, name="restore")
        body = sheet(
            space(),
            Icon("chest", h=90),
            Text(when(self._manifest.made), LARGE, font="bold", h=36),
            Text(contents(self._manifest), 22, palette.FADED_INK, h=30),
            Text(words, 22, color, h=150 if portrait() else 100, name="status"),
            space(),
            pad=(24, 8),
        )
        return self.frame(title, body, key)

    def close(self) -> None:
        if not self._busy:
            super().close()

    def _restore(self) -> None:
        self.set(_busy=True)
        settings = self.storage.settings.value
        self.storage.backups.restore(self._path).add_done_callback(
            lambda done: self.after(0, partial(self._finish, done, settings))
        )

    def _finish(self, done: Future[tuple[Match[Any], GameHeader] | None], before: Settings) -> None:
        self.set(_busy=False)
        try:
            last_game = done.result()
        except Exception as fault:
            self._fault = trouble(fault)
            return
        self._restored = True
        self.station.follow_restore(last_game, before)
