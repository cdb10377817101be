"""Entering a number or a name with one finger."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.clock import Clock
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget
from kivy.utils import get_color_from_hex

from companion.game import MAX_NAME_LENGTH
from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, FONTS, HUGE, LARGE, MAIN, PAPER, TOUCH, px
from ui.app.widgets import Key, Text, across, column, grid, row, sheet, space
from ui.app.widgets.boxes import Holder
from ui.art import palette
from ui.text import _

_MAX_DIGITS = 3


def number_keys(
    shell: Shell, count: int, chosen: int | None, pick: Callable[[int], object], name: str
) -> list[Key]:
    """`count` keys: the numbers from 0, and a last one that leads to any larger number."""
    keys = [
        Key(
            str(value),
            partial(pick, value),
            CHOSEN if value == chosen else PAPER,
            size=LARGE,
            name=f"{name}-{value}",
        )
        for value in range(count - 1)
    ]
    large = chosen is not None and chosen >= len(keys)
    more = Key(
        str(chosen) if large else _("more"),
        lambda: shell.open(KeypadScreen(shell, pick)),
        CHOSEN if large else PAPER,
        size=LARGE if large else 17,
        name=f"{name}-more",
    )
    return [*keys, more]


class KeypadScreen(Screen):
    def __init__(self, shell: Shell, done: Callable[[int], object]) -> None:
        super().__init__(shell)
        self._done = done
        self.digits = ""

    def build(self) -> Widget:
        def digit(figure: str) -> Key:
            typed = partial(self.set, digits=(self.digits + figure)[:_MAX_DIGITS])
            return Key(figure, typed, PAPER, size=32, repeats=True, name=f"digit-{figure}")

        erase = partial(self.set, digits=self.digits[:-1])
        keys = [
            *map(digit, "123456789"),
            Key(None, erase, PAPER, icon="back", repeats=True, name="erase"),
            digit("0"),
            Key(_("OK"), self._accept if self.digits else None, MAIN, size=LARGE, name="ok"),
        ]
        typed = Text(self.digits or "–", 2 * HUGE, font="title")
        return self.page(_("Type the number"), sheet(across(typed, grid(keys, 3, grow=2))))

    def _accept(self) -> None:
        self.close()
        self._done(int(self.digits))


class NameScreen(Screen):
    """The field stays in the top half, clear of the docked keyboard."""

    takes_text = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        name: str,
        done: Callable[[str], object],
        suggestions: Sequence[str] = (),
    ) -> None:
        super().__init__(shell)
        self._title, self._done, self._suggestions = title, done, suggestions
        self._field = TextInput(
            text=name,
            multiline=False,
            write_tab=False,
            font_name=FONTS["bold"],
            background_normal="",
            background_active="",
            background_color=get_color_from_hex(palette.CREAM),
            foreground_color=get_color_from_hex(palette.INK),
            unfocus_on_touch=False,
            input_filter=self._fitting,
        )
        self._field.bind(on_text_validate=lambda field: self._accept(field.text))

    def build(self) -> Widget:
        field = self._field
        field.font_size, field.padding = px(LARGE), px(11)
        Clock.schedule_once(self._focus)
        known = [
            Key(name, partial(self._accept, name), name=f"known-{at}")
            for at, name in enumerate(self._suggestions[:4])
        ]
        ok = Key(_("OK"), lambda: self._accept(field.text), MAIN, size=LARGE, w=110, name="ok")
        return self.page(
            self._title, row(Holder(field), ok, h=58), row(*known, h=TOUCH + 6), column(space())
        )

    def left(self) -> None:
        self._field.focus = False

    def _focus(self, _elapsed_s: float) -> None:
        self._field.focus = self.shell.top_screen is self

    def _fitting(self, typed: str, _from_undo: bool) -> str:
        return typed[: MAX_NAME_LENGTH - len(self._field.text)]

    def _accept(self, name: str) -> None:
        self.close()
        self._done(" ".join(name.split())[:MAX_NAME_LENGTH])
