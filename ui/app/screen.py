"""What every screen is. A screen is built afresh from its values whenever they change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kivy.uix.widget import Widget

from ui.app.screens.signs import not_saved
from ui.app.theme import LARGE, TOUCH
from ui.app.widgets import Key, Text, column, row
from ui.art import palette

if TYPE_CHECKING:
    from ui.app.shell import Shell
    from ui.runtime.eyes import Viewer


class Screen:
    takes_text = False  # the keyboard types here, and is not the three buttons
    shows_game = False

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.runtime = shell.runtime
        self.records = shell.runtime.records

    def build(self) -> Widget:
        raise NotImplementedError

    def viewer(self) -> Viewer | None:
        """Who gets the camera's frames while this screen is on top.

        By default the game goes on watching, so that it sees its spent cards leave the mat.
        """
        return self.runtime.viewer if self.shell.in_game else None

    def changed(self) -> None:
        """The game, the camera or the disk has news. Most screens do not care."""

    def pictured(self) -> None:
        """There is a new picture from the camera."""

    def left(self) -> None:
        """The screen has been closed for good."""

    def press(self, button: str, held: bool, at_s: float) -> None:
        """One of the buttons "next", "undo" and "who", at a monotonic time."""
        if button == "undo":
            self.close()

    @property
    def waits_for_next(self) -> bool:
        """Whether the LED should be lit."""
        return False

    @property
    def serial(self) -> int:
        """It changes when Next comes to mean something else, so a late press can be dropped."""
        return 0

    def refresh(self) -> None:
        self.shell.redraw()

    def set(self, **values: object) -> None:
        """Change some attributes, and show the result."""
        for name, value in values.items():
            setattr(self, name, value)
        self.refresh()

    def close(self) -> None:
        self.shell.close(self)

    def page(
        self, title: str | Widget, *body: Widget | None, tools: Widget | None = None
    ) -> Widget:
        """The usual frame: a way back, a title and perhaps some keys, above the body."""
        if isinstance(title, str):
            title = Text(title, LARGE, palette.CREAM, "bold", "left")
        back = Key(None, self.close, icon="back", w=TOUCH + 10, name="back")
        return column(row(back, title, not_saved(self.shell.saved), tools, h=TOUCH, gap=10), *body)
