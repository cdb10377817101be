"""Keys on the screen, and the guard against a double tap."""

import time
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from kivy.clock import Clock

from ui.app.theme import px
from ui.app.widgets.boxes import BoxPart, Part
from ui.views.widgets import Key

DOUBLE_TAP_S = 0.3
_DOUBLE_TAP_FRAMES = 3
_DOUBLE_TAP_REACH = 20
_LIP = 3


class _Touch(NamedTuple):
    at_s: float  # monotonic, unlike a touch's own time
    frame: int
    x: float
    y: float
    key: tuple[float, float, float, float]  # left, bottom, right and top

    def echoes(self, last: "_Touch") -> bool:
        """A tap that comes while a view is being drawn is heard late, but only a frame later."""
        soon = self.at_s - last.at_s < DOUBLE_TAP_S or self.frame - last.frame <= _DOUBLE_TAP_FRAMES
        near = max(abs(self.x - last.x), abs(self.y - last.y)) < px(_DOUBLE_TAP_REACH)
        left, bottom, right, top = last.key
        return soon and (near or (left <= self.x <= right and bottom <= self.y <= top))


class KeyPart(BoxPart):
    """A key, which sends its target as it is touched."""

    # Shared, because the second half of a double tap lands on whatever replaced the first key.
    last_touch: ClassVar[_Touch | None] = None

    def __init__(self, key: Key, parts: Sequence[Part], tap: Callable[[str], object]) -> None:
        super().__init__(key, parts)
        self._key, self._tap = key, tap
        self.padding[3] += px(_LIP)
        self.paint(key.colors.lip)
        self.paint(key.colors.face, inset=(0, _LIP, 0, 0))

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if self._key.target and touch.button == "left" and not self._is_echo(touch):
            self._tap(self._key.target)
        return True

    def _is_echo(self, touch: Any) -> bool:
        edges = (self.x, self.y, self.right, self.top)
        now, last = (
            _Touch(time.monotonic(), Clock.frames, touch.x, touch.y, edges),
            KeyPart.last_touch,
        )
        KeyPart.last_touch = None if self._key.repeats else now
        return last is not None and now.echoes(last)
