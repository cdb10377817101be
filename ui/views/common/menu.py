"""The More menu of a game: what is needed only now and then."""

from collections.abc import Callable, Sequence
from functools import partial

from ui.text import _
from ui.views.page import Page, PageStack
from ui.views.theme import TOUCH, portrait
from ui.views.widgets import Key, Widget, grid, space

# A name, a label, and what it does; with nothing to do, it is greyed.
MenuItem = tuple[str, str, Callable[[], object] | None]


class MenuPage(Page):
    def __init__(self, stack: PageStack, items: Callable[[], Sequence[MenuItem]]) -> None:
        super().__init__(stack)
        self._items = items

    def build(self) -> Widget:
        keys = [
            Key(label, action and partial(self._choose, action), name=name)
            for name, label, action in self._items()
        ]
        sound = self.storage.settings.value.display.sound
        label = _("Sound is on") if sound else _("Sound is off")
        keys.append(Key(label, self._mute, icon="sound" if sound else "mute", name="mute"))
        return self.frame(_("More"), grid(keys, 1 if portrait() else 2, TOUCH + 20), space())

    def _choose(self, action: Callable[[], object]) -> None:
        self.close()
        action()

    def _mute(self) -> None:
        self.storage.settings.change_display(sound=not self.storage.settings.value.display.sound)
