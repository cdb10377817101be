"""The stack of screens, and the way that buttons and news reach the one on top."""

import time
from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget
from kivy.utils import get_color_from_hex

from companion.session import NEXT_REPEAT_S
from ui.app.screen import Screen
from ui.app.sound import Sounds
from ui.app.theme import DANGER, GAP, TOUCH, portrait
from ui.app.widgets import Key, column
from ui.art import palette
from ui.runtime import Runtime
from ui.text.faults import FaultVoice

_ASLEEP_OPACITY = 0.2


class Shell(Widget):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__()
        self.runtime = runtime
        self.sounds = Sounds(lambda: runtime.records.settings.value.display.sound)
        self.screens: list[Screen] = []
        self.redraw = Clock.create_trigger(self._draw, -1)  # just before the next frame
        self._drawn: tuple[Screen | None, int] = (None, 0)
        Window.clearcolor = get_color_from_hex(palette.NAVY)
        self._last_next_s = float("-inf")
        self._doze: Any = None
        self.saved = True  # as drawn
        self.asleep = False
        self.faults = 0  # since the last tap or press
        self.bind(size=self.redraw)
        # Triggers may be fired from any thread, and run once on this one.
        runtime.on_change = Clock.create_trigger(self._changed)
        runtime.on_picture = Clock.create_trigger(self._pictured)
        runtime.on_press = self.press
        self._wake()

    @property
    def top_screen(self) -> Screen:
        return self.screens[-1]

    @property
    def in_game(self) -> bool:
        return any(screen.shows_game for screen in self.screens)

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.redraw()

    def close(self, screen: Screen) -> None:
        """Close a screen and any above it. The home screen stays."""
        while screen in self.screens[1:]:
            self.screens.pop().left()
        if len(self.screens) == 1:
            self.runtime.end_demo()
        self.redraw()

    def go_home(self) -> None:
        self.close(self.screens[1 % len(self.screens)])

    def start_over(self, screen: Screen) -> None:
        """Show a screen directly above the home screen."""
        while len(self.screens) > 1:
            self.screens.pop().left()
        self.open(screen)

    def flip(self) -> None:
        self.rotate(Window.rotation + 180)

    def rotate(self, degrees: int) -> None:
        Window.rotation = degrees % 360
        self.runtime.records.settings.change_display(rotation=degrees % 360)
        self.redraw()

    def press(self, button: str, held: bool) -> None:
        """A button, from any thread. It is meant for what is on the screen at this moment."""
        Clock.schedule_once(partial(self._pressed, button, held, time.monotonic(), self._drawn))

    def on_touch_down(self, touch: Any) -> bool:
        """The tap that wakes a dimmed screen does nothing else, nor one on a closed screen."""
        self.faults = 0
        if self._wake() or self._drawn[0] is not self.top_screen:
            return True
        if self.redraw.is_triggered:  # a second tap in one frame must meet the first's result
            self.redraw.cancel()
            self._draw(0)
        return bool(super().on_touch_down(touch))

    def _pressed(
        self, button: str, held: bool, at_s: float, seen: tuple[Screen | None, int], _s: float
    ) -> None:
        self.faults = 0
        self._wake()
        screen = self.top_screen
        if button == "next":  # whichever screen took the last one
            last_s, self._last_next_s = self._last_next_s, at_s
            if at_s - last_s < NEXT_REPEAT_S:
                return
        if seen[0] is screen and (button != "next" or seen[1] == screen.serial):
            screen.press(button, held, at_s)

    def _changed(self, _elapsed_s: float) -> None:
        self.top_screen.changed()
        if self.top_screen.serial != self._drawn[1]:
            self._wake()
        if self.runtime.records.notices.pending or self.runtime.records.saved != self.saved:
            self.redraw()

    def _pictured(self, _elapsed_s: float) -> None:
        self.top_screen.pictured()

    def _draw(self, _elapsed_s: float) -> None:
        screen = self.top_screen
        self._drawn = (screen, screen.serial)
        self.saved = self.runtime.records.saved
        self.runtime.eyes.viewer = screen.viewer()
        if self.runtime.panel:
            self.runtime.panel.light(screen.waits_for_next)
        self.clear_widgets()  # first, so that the old page is freed while the new one is built
        page = column(self._notice(), screen.build(), pad=GAP)
        page.place(*self.pos, *self.size)
        self.add_widget(page)

    def _notice(self) -> Key | None:
        """The oldest fault that nobody has yet tapped away."""
        notices = self.runtime.records.notices.pending
        if not notices:
            return None

        def dismiss() -> None:
            self.runtime.records.notices.dismiss(notices[0])
            self.redraw()

        words = FaultVoice().say(notices[0])
        height = TOUCH * (2 if portrait() else 1)
        return Key(words, dismiss, DANGER, icon="warning", size=17, h=height, name="notice")

    def _wake(self) -> bool:
        was_asleep, self.asleep, self.opacity = self.asleep, False, 1.0
        if self._doze:
            self._doze.cancel()
        if minutes := self.runtime.records.settings.value.display.dim_after_minutes:
            self._doze = Clock.schedule_once(self._sleep, minutes * 60)
        return was_asleep

    def _sleep(self, _elapsed_s: float) -> None:
        self.asleep, self.opacity = True, _ASLEEP_OPACITY
