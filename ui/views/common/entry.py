"""Entering a number with one finger."""

from collections.abc import Callable
from functools import partial

from ui.text import _
from ui.views.page import Page, PageStack
from ui.views.theme import CHOSEN, HUGE, LARGE, MAIN, PAPER
from ui.views.widgets import Key, Text, Widget, across, grid, sheet

_MAX_DIGITS = 3


def number_keys(
    stack: PageStack, count: int, chosen: int | None, pick: Callable[[int], object], name: str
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
        lambda: stack.open(KeypadPage(stack, pick, name)),
        CHOSEN if large else PAPER,
        size=LARGE if large else 17,
        name=f"{name}-more",
    )
    return [*keys, more]


class KeypadPage(Page):
    for_phones = True

    def __init__(self, stack: PageStack, done: Callable[[int], object], name: str = "") -> None:
        super().__init__(stack)
        self._done = done
        self.digits = ""
        self.keep_on_back(("keypad", stack.top.id, name), "digits")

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
        return self.frame(_("Type the number"), sheet(across(typed, grid(keys, 3, grow=2))))

    def _accept(self) -> None:
        self.close()
        self._done(int(self.digits))
