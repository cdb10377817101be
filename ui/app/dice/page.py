"""What the dice screens share: whichever is on top, rolls go on being read and logged."""

from kivy.uix.widget import Widget

from ui.app.dice.live import LiveView
from ui.app.screen import Screen
from ui.app.screens.signs import machine_state, signs
from ui.app.shell import Shell
from ui.app.theme import LARGE
from ui.app.widgets import Text, row
from ui.art import palette
from ui.runtime.dice_clerk import Clerk
from ui.runtime.eyes import Viewer


class DicePage(Screen):
    shows_whole_picture = False

    def __init__(self, shell: Shell, clerk: Clerk) -> None:
        super().__init__(shell)
        self.clerk = clerk
        self.live: LiveView | None = None
        self._drawn_for: object = None

    def draw(self) -> Widget:
        raise NotImplementedError

    def rolled(self) -> None:
        """The camera has added a roll to the book."""

    def surroundings(self) -> object:
        """All that the layout depends on besides taps and rolls."""
        return machine_state(self.runtime), self.clerk.ready, self.clerk.viewer.sight is None

    def build(self) -> Widget:
        self._catch_up()
        self.live, self._drawn_for = None, self.surroundings()
        return self.draw()

    def viewer(self) -> Viewer | None:
        self.clerk.viewer.whole = self.shows_whole_picture
        return self.clerk.viewer

    def changed(self) -> None:
        if self._catch_up() or self.surroundings() != self._drawn_for:
            self.refresh()

    def pictured(self) -> None:
        if self.live and (sight := self.clerk.viewer.sight):
            self.live.see(sight)
        self.changed()

    def heading(self, words: str) -> Widget:
        title = Text(words, LARGE, palette.CREAM, "bold", "left", name="title")
        return row(title, *signs(self.runtime))

    def _catch_up(self) -> bool:
        if rolled := self.clerk.catch_up():
            self.shell.sounds.play("roll")
            self.rolled()
        return rolled
