"""A small count, changed one at a time."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from ui.app.theme import BODY, LARGE, PAPER, TOUCH
from ui.app.widgets import Key, Text, row


def stepper(
    label: str, value: int, allowed: range, change: Callable[[int], object], name: str
) -> Widget:
    def key(icon: str, to: int) -> Key:
        action = partial(change, to) if to in allowed else None
        return Key(
            None, action, PAPER, icon=icon, repeats=True, w=TOUCH + 10, name=f"{name}-{icon}"
        )

    return row(
        Text(label, BODY - 1, font="bold", align="left"),
        key("minus", value - 1),
        Text(str(value), LARGE + 4, font="title", w=44, name=name),
        key("plus", value + 1),
    )
