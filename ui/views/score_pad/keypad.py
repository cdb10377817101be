"""Typing points, which may be below zero."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.score_pad.state import MOST_POINTS
from ui.views.theme import CHOSEN, PAPER
from ui.views.widgets import Icon, Key, Widget, grid, row


@dataclass(frozen=True)
class Points:
    """The points as they have been typed so far."""

    digits: str = ""
    minus: bool = False

    def __bool__(self) -> bool:
        return bool(self.digits or self.minus)

    def __str__(self) -> str:
        return ("−" if self.minus else "") + self.digits

    @property
    def value(self) -> int:
        return int(self.digits or 0) * (-1 if self.minus else 1)

    def erased(self) -> "Points":
        return replace(self, digits=self.digits[:-1]) if self.digits else Points()


def keypad(points: Points, change: Callable[[Points], object]) -> Widget:
    def digit(figure: str) -> Key:
        longer = int(points.digits + figure)
        typed = replace(points, digits=str(longer))
        action = partial(change, typed) if longer <= MOST_POINTS else None
        return Key(figure, action, PAPER, size=32, repeats=True, name=f"digit-{figure}")

    turn = partial(change, replace(points, minus=not points.minus))
    erase = partial(change, points.erased()) if points else None
    keys = [
        *map(digit, "123456789"),
        Key("+/−", turn, CHOSEN if points.minus else PAPER, size=28, name="minus"),
        digit("0"),
        Key(row(Icon("back", h=34)), erase, PAPER, repeats=True, name="erase"),
    ]
    return grid(keys, 3)
