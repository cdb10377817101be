"""A small figure that is set a step at a time."""

from collections.abc import Callable
from functools import partial

from ui.views.theme import BODY, LARGE, PAPER, SMALL, TOUCH
from ui.views.widgets.base import Widget
from ui.views.widgets.boxes import column, row
from ui.views.widgets.keys import Key
from ui.views.widgets.text import Text


def stepper(
    label: str,
    value: int | None,
    values: range,
    change: Callable[[int], object],
    name: str,
    show: Callable[[int], str] = str,
    *,
    inline: bool = False,
) -> Widget:
    """A figure between a minus and a plus key, under its label or `inline` beside it.

    One that nobody has given yet shows as "?".
    """

    def key(icon: str, step: int) -> Key:
        to = max(0, values[0]) if value is None else value + step
        action = partial(change, to) if to in values else None
        return Key(None, action, PAPER, icon=icon, repeats=True, w=TOUCH, name=f"{name}-{icon}")

    figure = Text("?" if value is None else show(value), LARGE, font="title", name=name)
    keys = (key("minus", -1), figure, key("plus", 1))
    if inline:
        return row(Text(label, BODY - 1, font="bold", align="left"), row(*keys, w=3 * TOUCH + 12))
    return column(
        Text(label, SMALL, font="bold", h=19), row(*keys, h=TOUCH, gap=2), gap=0, h=TOUCH + 19
    )
