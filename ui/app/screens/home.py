"""The first screen, and the list of things to try with no cards."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from ui.app.fronts import front_named, listings, show_game
from ui.app.screen import Screen
from ui.app.screens.signs import not_saved, signs
from ui.app.theme import CHOSEN, LARGE, MAIN, MUTED, PAPER, SMALL, TOUCH, portrait
from ui.app.widgets import Icon, Key, Text, across, column, grid, row
from ui.art import palette
from ui.text import _


def _tiles(games: Callable[[str], object], dice: Callable[[], object], prefix: str) -> Widget:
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
        tile(game.title, game.blurb, game.icon, partial(games, name), name)
        for name, game in listings().items()
    ]
    tiles.append(tile(_("Dice"), _("For any game"), "die", dice, "dice"))
    return grid(tiles, 2 if portrait() else len(tiles))


class HomeScreen(Screen):
    def build(self) -> Widget:
        masthead = row(
            Icon("ship", w=64 if portrait() else 78),
            column(
                Text(_("Quartermaster"), 44, palette.GOLD, "title", "left"),
                Text(_("Leave the coins in the box"), SMALL + 2, MUTED, align="left", h=24),
                gap=0,
            ),
            not_saved(self.shell.saved),
            *signs(self.runtime),
            Key(None, self.shell.flip, icon="flip", w=TOUCH, h=TOUCH, name="flip"),
            h=84,
            gap=10,
        )
        resume = self._resume_key()
        try_it = partial(self.shell.open, TryItScreen(self.shell))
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
        return column(
            masthead,
            _tiles(self._new_game, self._dice, "new"),
            starters,
            grid(tools, 2 if portrait() else 4, TOUCH + 4),
            gap=10,
            pad=6,
        )

    def changed(self) -> None:
        self.refresh()

    def press(self, button: str, held: bool, at_s: float) -> None:
        if button == "next" and self.waits_for_next:
            show_game(self.shell)

    @property
    def waits_for_next(self) -> bool:
        return self.runtime.host is not None and not self.runtime.host.view.match.result.over

    def _resume_key(self) -> Key | None:
        if self.runtime.host is None:
            return None
        view = self.runtime.host.view
        voice = front_named(view.match.game.name).voice(view.match.setup.players)
        label = _("Last game, and rematch")
        if self.waits_for_next:
            label = _("Resume: {place}").format(place=voice.say(view.prompt.headline))
        return Key(label, partial(show_game, self.shell), MAIN, size=22, name="resume")

    def _new_game(self, name: str) -> None:
        self.shell.open(front_named(name).new_game(self.shell))

    # These screens are imported when asked for, so that the app starts sooner.

    def _dice(self) -> None:
        from ui.app.dice import DiceScreen

        self.shell.open(DiceScreen(self.shell))

    def _history(self) -> None:
        from ui.app.history import HistoryScreen

        self.shell.open(HistoryScreen(self.shell))

    def _cards(self) -> None:
        from ui.app.library import LibraryScreen

        self.shell.open(LibraryScreen(self.shell))

    def _camera(self) -> None:
        from ui.app.rigging import CameraScreen

        self.shell.open(CameraScreen(self.shell))

    def _settings(self) -> None:
        from ui.app.screens.settings import SettingsScreen

        self.shell.open(SettingsScreen(self.shell))


class TryItScreen(Screen):
    def build(self) -> Widget:
        promise = _("A virtual table, read by the real camera code. Nothing played here is kept.")
        return self.page(
            _("Try it, no cards needed"),
            column(
                Text(promise, color=palette.CREAM, h=60),
                _tiles(lambda name: front_named(name).demo(self.shell), self._dice, "try"),
                pad=(6, 40),
            ),
        )

    def _dice(self) -> None:
        from ui.app.dice import demo

        demo(self.shell)
