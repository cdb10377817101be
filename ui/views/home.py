"""The first page, and the list of things to try with no cards."""

from collections.abc import Callable, Mapping
from functools import partial

from ui.art import palette
from ui.text import _
from ui.views.common.invite import invite_phones
from ui.views.inputs import Press
from ui.views.page import Page
from ui.views.registry import listings, pages_of, show_game
from ui.views.screen import turn_screen
from ui.views.signs import not_saved, signs
from ui.views.theme import CHOSEN, LARGE, MAIN, MUTED, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, grid, row


def _tiles(
    games: Mapping[str, Callable[[], object]], dice: Callable[[], object], prefix: str
) -> Widget:
    def tile(title: str, blurb: str, icon: str, action: Callable[[], object], name: str) -> Key:
        face = column(
            Icon(icon),
            Text(title, LARGE, font="title", h=34),
            Text(blurb, SMALL + 1, palette.FADED_INK, h=24),
            gap=0,
            pad=(4, 12),
        )
        return Key(face, action, PAPER, name=f"{prefix}-{name}")

    tiles = [
        tile(game.title, game.blurb, game.icon, games[name], name)
        for name, game in listings().items()
        if name in games
    ]
    tiles.append(tile(_("Dice"), _("For any game"), "die", dice, "dice"))
    return grid(tiles, 2 if portrait() else len(tiles))


class HomePage(Page):
    def build(self) -> Widget:
        masthead = row(
            Icon("ship", w=64 if portrait() else 78),
            column(
                Text(_("Quartermaster"), 44, palette.GOLD, "title", "left"),
                Text(_("Leave the coins in the box"), SMALL + 2, MUTED, align="left", h=24),
                gap=0,
            ),
            not_saved(self.station.snapshot),
            *signs(self.station.snapshot),
            Key(
                None,
                partial(turn_screen, self.station, 180),
                icon="flip",
                w=TOUCH,
                h=TOUCH,
                name="flip",
            ),
            h=84,
            gap=10,
        )
        resume = self._resume_key()
        try_it = partial(self.stack.open, TryItPage(self.stack))
        starters = across(
            resume,
            Key(
                _("Try it, no cards needed"),
                try_it,
                CHOSEN if resume else MAIN,
                size=22,
                name="try-it",
            ),
            h=130 if resume and portrait() else 62,
        )
        tools = [
            Key(_("History"), self._history, icon="chart", name="history"),
            Key(_("My cards"), self._cards, icon="pencil", name="cards"),
            Key(_("Camera"), self._camera, icon="camera", name="camera"),
            Key(_("Settings"), self._settings, icon="gear-wheel", name="settings"),
        ]
        if self.station.phones.open_server:
            invite = partial(invite_phones, self.stack)
            tools.insert(2, Key(_("Invite phones"), invite, icon="phone", name="phones"))
        return column(
            masthead,
            _tiles({name: partial(self._new_game, name) for name in listings()}, self._dice, "new"),
            starters,
            grid(tools, 2 if portrait() else len(tools), TOUCH + 4),
            gap=10,
            pad=6,
        )

    def press(self, press: Press) -> None:
        if press.button == "next" and self.waits_for_next:
            show_game(self.stack)

    @property
    def waits_for_next(self) -> bool:
        session = self.station.snapshot.session
        return session is not None and not session.match.result.over

    def _resume_key(self) -> Key | None:
        if (session := self.station.snapshot.session) is None:
            return None
        match = session.match
        voice = pages_of(match.game.name).voice(match.setup.players)
        label = _("Last game, and rematch")
        if self.waits_for_next:
            label = _("Resume: {place}").format(
                place=voice.say(match.game.prompt(match.state).headline)
            )
        return Key(label, partial(show_game, self.stack), MAIN, size=22, name="resume")

    def _new_game(self, name: str) -> None:
        self.stack.open(pages_of(name).new_game(self.stack))

    # These pages are imported when asked for, so that the app starts sooner.

    def _dice(self) -> None:
        from ui.views.dice import DicePage

        self.stack.open(DicePage(self.stack))

    def _history(self) -> None:
        from ui.views.history import HistoryPage

        self.stack.open(HistoryPage(self.stack))

    def _cards(self) -> None:
        from ui.views.library import LibraryPage

        self.stack.open(LibraryPage(self.stack))

    def _camera(self) -> None:
        from ui.views.device import CameraPage

        self.stack.open(CameraPage(self.stack))

    def _settings(self) -> None:
        from ui.views.settings import SettingsPage

        self.stack.open(SettingsPage(self.stack))


class TryItPage(Page):
    def build(self) -> Widget:
        demos = {
            name: partial(demo, self.stack) for name in listings() if (demo := pages_of(name).demo)
        }
        promise = _("A virtual table, read by the real camera code. Nothing played here is kept.")
        return self.frame(
            _("Try it, no cards needed"),
            column(
                Text(promise, color=palette.CREAM, h=60),
                _tiles(demos, self._dice, "try"),
                pad=(6, 40),
            ),
        )

    def _dice(self) -> None:
        from ui.views.dice import demo

        demo(self.stack)
