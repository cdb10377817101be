"""Everything that can be tapped."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeVar, Unpack

from kivy.clock import Clock
from kivy.uix.widget import Widget

from ui.app.theme import BODY, CHOSEN, IDLE, MAIN, PAPER, PLAIN, SMALL, Look, px
from ui.app.widgets.boxes import Box, Sizing, column, row
from ui.app.widgets.pictures import Icon
from ui.app.widgets.text import Text

T = TypeVar("T")

DOUBLE_TAP_S = 0.3
_DOUBLE_TAP_FRAMES = 3
_DOUBLE_TAP_REACH = 20
_LIP = 3
_ICON = 30
_DISABLED_OPACITY = 0.45


class _Tap(NamedTuple):
    at_s: float  # monotonic, unlike a touch's own time
    frame: int
    x: float
    y: float
    key: tuple[float, float, float, float]  # left, bottom, right and top

    def echoes(self, last: "_Tap") -> bool:
        """A tap that comes while a screen is being built is heard late, but only a frame later."""
        soon = self.at_s - last.at_s < DOUBLE_TAP_S or self.frame - last.frame <= _DOUBLE_TAP_FRAMES
        near = max(abs(self.x - last.x), abs(self.y - last.y)) < px(_DOUBLE_TAP_REACH)
        left, bottom, right, top = last.key
        return soon and (near or (left <= self.x <= right and bottom <= self.y <= top))


class Key(Box):
    """A button that acts as it is touched. With no action it is greyed.

    `content` is a label or a widget. A key `repeats` if tapping it twice quickly means twice.
    """

    # Shared, because the second half of a double tap lands on whatever replaced the first key.
    _last_tap: ClassVar[_Tap | None] = None

    def __init__(
        self,
        content: str | Widget | None,
        action: Callable[[], object] | None,
        look: Look = PLAIN,
        *,
        icon: str | None = None,
        size: float = BODY,
        stacked: bool = False,
        repeats: bool = False,
        **sizing: Unpack[Sizing],
    ) -> None:
        if action is None and look is MAIN:  # faded gold is mud
            look = IDLE
        if isinstance(content, str):
            content = Text(content, size, look.ink, "bold", h=size * 1.3 if stacked else None)
        picture = None
        if icon:
            beside = content is not None and not stacked
            picture = Icon(icon, look.ink, w=_ICON if beside else None)
        super().__init__(stacked, [picture, content], gap=2 if stacked else 4, **sizing)
        edge = 9 if content is None else 2
        self.padding = [px(6), px(edge + 2 * stacked), px(6), px(edge + _LIP)]
        self.paint(look.lip)
        self.paint(look.face, inset=(0, _LIP, 0, 0))
        self.action = action
        self._repeats = repeats
        self.opacity = 1 if action else _DISABLED_OPACITY

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if self.action and touch.button == "left" and not self._is_echo(touch):
            self.action()
        return True

    def _is_echo(self, touch: Any) -> bool:
        edges = (self.x, self.y, self.right, self.top)
        tap, last = _Tap(time.monotonic(), Clock.frames, touch.x, touch.y, edges), Key._last_tap
        Key._last_tap = None if self._repeats else tap
        return last is not None and tap.echoes(last)


def choices(
    labels: Mapping[T, str],
    chosen: T | None,
    pick: Callable[[T], object],
    name: str,
    icons: Sequence[str] = (),
    size: float = BODY,
) -> list[Key]:
    """Keys for parchment, of which one is lit. Each is named `name-value`."""
    return [
        Key(
            label,
            partial(pick, value),
            CHOSEN if value == chosen else PAPER,
            icon=icons[at] if icons else None,
            size=size,
            name=f"{name}-{value}",
        )
        for at, (value, label) in enumerate(labels.items())
    ]


def toggle(label: str, on: bool, switch: Callable[[bool], object], **sizing: Unpack[Sizing]) -> Key:
    look = CHOSEN if on else PAPER
    tick = row(
        Icon("check", look.ink) if on else None, w=28, h=28, pad=4, rim=look.ink, fill=look.face
    )
    words = Text(label, BODY - 2, look.ink, "bold", "left")
    return Key(row(tick, words, gap=8, pad=(4, 0)), partial(switch, not on), look, **sizing)


def button_key(
    name: str, title: str, does: str | None, action: Callable[[], object], look: Look
) -> Key:
    """One of the physical buttons, saying what it will do. With nothing to do, it is greyed."""
    words = column(
        Text(title, SMALL - 1 if does else BODY, look.ink, "bold", h=19 if does else None),
        Text(does, BODY + 1, look.ink, "bold") if does else None,
        gap=0,
    )
    return Key(words, action if does else None, look, icon=name, name=name)
