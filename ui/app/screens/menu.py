"""The More menu of a game: a reminder of the rules, and what is needed only now and then."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.app.theme import TOUCH, portrait
from ui.app.widgets import Key, Text, grid, sheet
from ui.text import _

# A name, a label, and what it does; with nothing to do, it is greyed.
MenuItem = tuple[str, str, Callable[[], object] | None]


class MenuScreen(Screen):
    def __init__(self, shell: Shell, items: Sequence[MenuItem], rules: str) -> None:
        super().__init__(shell)
        self._items, self._rules = items, rules

    def build(self) -> Widget:
        keys = [
            Key(label, action and partial(self._choose, action), name=name)
            for name, label, action in self._items
        ]
        sound = self.records.settings.value.display.sound
        label = _("Sound is on") if sound else _("Sound is off")
        keys.append(Key(label, self._mute, icon="sound" if sound else "mute", name="mute"))
        return self.page(
            _("How this part goes"),
            sheet(Text(self._rules, 23, align="left", name="rules"), pad=18),
            grid(keys, 2 if portrait() else 3, TOUCH + 10),
        )

    def _choose(self, action: Callable[[], object]) -> None:
        self.close()
        action()

    def _mute(self) -> None:
        self.records.settings.change_display(sound=not self.records.settings.value.display.sound)
        self.refresh()
