"""Words and figures. Text is never markup, so a player may be called anything."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from ui.art import palette
from ui.views.theme import BODY
from ui.views.widgets.base import Widget

Align = Literal["left", "center", "right"]
Font = Literal["body", "bold", "title"]


@dataclass
class Text(Widget):
    """Text wraps if there is room, shrinks if there is not, and as a last resort is cut short.

    The title font has few alphabets, so it is for our own titles and for figures, never for names.
    """

    kind: ClassVar[str] = "text"
    text: str
    size: float = BODY
    color: str = palette.INK
    font: Font = "body"
    align: Align = "center"


@dataclass
class Entry(Text):
    """Text that is being typed. A front end sends what its keyboard types as `Typed`."""

    kind: ClassVar[str] = "entry"


@dataclass
class Coins(Widget):
    """A total that counts up to its value: from `start`, or else from what it last showed."""

    kind: ClassVar[str] = "coins"
    value: int
    size: float
    color: str
    start: int | None = None
