"""Long lists come a page at a time: turning one takes a tap, where scrolling takes a knack."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from ui.art import palette
from ui.views.theme import SMALL, TOUCH
from ui.views.widgets.base import Widget
from ui.views.widgets.boxes import row
from ui.views.widgets.keys import Key
from ui.views.widgets.text import Text

T = TypeVar("T")


def paged(
    items: Sequence[T], per_page: int, page: int, turn: Callable[[int], object]
) -> tuple[Sequence[T], Widget | None]:
    """One page of items, and the keys that turn it if there is another."""
    pages = max(1, ceil(len(items) / per_page))
    page = min(page, pages - 1)

    def key(icon: str, to: int, name: str) -> Key:
        action = partial(turn, to) if 0 <= to < pages else None
        return Key(None, action, icon=icon, repeats=True, w=TOUCH + 6, name=name)

    keys = row(
        key("back", page - 1, "page-back"),
        Text(f"{page + 1} / {pages}", SMALL, palette.CREAM, "bold"),
        key("next", page + 1, "page-on"),
        w=2 * TOUCH + 72,
        gap=2,
    )
    return items[page * per_page : (page + 1) * per_page], keys if pages > 1 else None
