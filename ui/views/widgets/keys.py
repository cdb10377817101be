"""Keys, and the groups that they come in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, TypeVar, Unpack

from ui.views.theme import BODY, CHOSEN, IDLE, MAIN, PAPER, PLAIN, KeyColors
from ui.views.widgets.base import Sizing, Widget
from ui.views.widgets.boxes import Box, row
from ui.views.widgets.pictures import Icon
from ui.views.widgets.text import Text

T = TypeVar("T")

_ICON = 30
_DISABLED_OPACITY = 0.45


@dataclass(init=False, kw_only=True)
class Key(Box):
    """A key that acts as it is touched. With no action it is greyed.

    `content` is a label or a widget. A key `repeats` if tapping it twice quickly means twice.
    """

    kind: ClassVar[str] = "key"
    colors: KeyColors
    repeats: bool
    action: Callable[[], object] | None = field(compare=False, repr=False)

    def __init__(
        self,
        content: str | Widget | None,
        action: Callable[[], object] | None,
        colors: KeyColors = PLAIN,
        *,
        icon: str | None = None,
        size: float = BODY,
        stacked: bool = False,
        repeats: bool = False,
        **sizing: Unpack[Sizing],
    ) -> None:
        if action is None and colors is MAIN:  # faded gold is mud
            colors = IDLE
        if isinstance(content, str):
            content = Text(content, size, colors.ink, "bold", h=size * 1.3 if stacked else None)
        beside = content is not None and not stacked
        picture = Icon(icon, colors.ink, w=_ICON if beside else None) if icon else None
        super().__init__(
            children=[part for part in (picture, content) if part],
            vertical=stacked,
            gap=2 if stacked else 4,
            pad=(6, 9 if content is None else 2 + stacked),
            **sizing,
        )
        self.colors, self.repeats, self.action = colors, repeats, action
        self.opacity = 1 if action else _DISABLED_OPACITY


class PhotoKey(Key):
    """A key for phones, which opens the phone's camera and sends the photo in place of a tap."""

    kind: ClassVar[str] = "photo"

    def __init__(
        self, words: str, *, size: float = BODY, stacked: bool = False, **sizing: Unpack[Sizing]
    ) -> None:
        sizing["name"] = "take-photo"
        super().__init__(words, None, CHOSEN, icon="camera", size=size, stacked=stacked, **sizing)
        self.opacity = 1


def choices(
    labels: Mapping[T, str],
    chosen: T | None,
    pick: Callable[[T], object],
    name: str,
    icons: Sequence[str] = (),
    size: float = BODY,
    unlit: KeyColors = PAPER,
) -> list[Key]:
    """Keys of which one is lit. Each is named `name-value`."""
    return [
        Key(
            label,
            partial(pick, value),
            CHOSEN if value == chosen else unlit,
            icon=icons[at] if icons else None,
            size=size,
            name=f"{name}-{value}",
        )
        for at, (value, label) in enumerate(labels.items())
    ]


def tab_bar(labels: Mapping[T, str], chosen: T, pick: Callable[[T], object]) -> list[Key]:
    """The keys of a page's tabs, for `Page.frame`."""
    return choices(labels, chosen, pick, "tab", unlit=PLAIN)


def toggle(label: str, on: bool, switch: Callable[[bool], object], **sizing: Unpack[Sizing]) -> Key:
    colors = CHOSEN if on else PAPER
    tick = Icon("check", colors.ink) if on else None
    box = row(tick, w=28, h=28, pad=4, rim=colors.ink, fill=colors.face)
    words = Text(label, BODY - 2, colors.ink, "bold", "left")
    return Key(row(box, words, gap=8, pad=(4, 0)), partial(switch, not on), colors, **sizing)
