"""The Kivy application: it opens on the game in progress, and outlives a faulty screen."""

import time

from kivy.app import App
from kivy.base import ExceptionManager
from kivy.core.window import Keyboard, Window

from hw.buttons import report_release
from ui.app.fronts import front_named, show_game
from ui.app.memory import collect_screens_sooner
from ui.app.recovery import Recovery
from ui.app.screens.home import HomeScreen
from ui.app.shell import Shell
from ui.runtime import Runtime

_BUTTON_KEYS = {
    Keyboard.keycodes["spacebar"]: "next",
    Keyboard.keycodes["backspace"]: "undo",
    Keyboard.keycodes["tab"]: "who",
}


class QuartermasterApp(App):
    title = "Quartermaster"

    def __init__(self, runtime: Runtime, *, demo: bool) -> None:
        super().__init__()
        self._runtime = runtime
        self._demo = demo
        self._down_since_s: dict[int, float] = {}

    def build(self) -> Shell:
        self.shell = shell = Shell(self._runtime)
        shell.open(HomeScreen(shell))
        recovery = Recovery(shell)
        ExceptionManager.add_handler(recovery)
        try:
            self._open_game()
        except Exception as fault:  # Kivy's loop, which would hand it over, has yet to start
            recovery.handle_exception(fault)
        Window.bind(on_key_down=self._key_down, on_key_up=self._key_up)
        collect_screens_sooner()
        return shell

    def open_settings(self, *_arguments: object) -> None:
        """F1 would open Kivy's own settings panel."""

    def _open_game(self) -> None:
        if self._demo:
            front_named("high-teas").demo(self.shell)
        elif self._runtime.host and not self._runtime.host.view.match.result.over:
            show_game(self.shell)

    def _key_down(self, _window: object, key: int, *_arguments: object) -> None:
        if key in _BUTTON_KEYS and not self.shell.top_screen.takes_text:
            self._down_since_s.setdefault(key, time.monotonic())

    def _key_up(self, _window: object, key: int, *_arguments: object) -> None:
        """Keys act like the buttons, when let go."""
        if (since_s := self._down_since_s.pop(key, None)) is not None:
            report_release(_BUTTON_KEYS[key], time.monotonic() - since_s, self.shell.press)
