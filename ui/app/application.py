"""The Kivy application: the window, its keyboard, and its way out of a fault."""

import time

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.core.window import Keyboard, Window

from ui.app.memory import collect_screens_sooner
from ui.app.shell import Shell
from ui.station import Station
from ui.views.inputs import Button, Typed
from ui.views.table import TablePresenter

_CODES = Keyboard.keycodes
_BUTTON_KEYS: dict[int, Button] = {
    _CODES["spacebar"]: "next",
    _CODES["backspace"]: "undo",
    _CODES["tab"]: "who",
}
_TYPING_KEYS = {_CODES["backspace"]: "\b", _CODES["enter"]: "\n", _CODES["numpadenter"]: "\n"}


class _Recovery(ExceptionHandler):
    """A fault in drawing is handed to the presenter, which falls back to another page."""

    def __init__(self, presenter: TablePresenter) -> None:
        self._presenter = presenter

    def handle_exception(self, exception: BaseException) -> object:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        self._presenter.could_not_draw(exception)
        return ExceptionManager.PASS


class QuartermasterApp(App):
    title = "Quartermaster"

    def __init__(self, station: Station, presenter: TablePresenter) -> None:
        super().__init__()
        self._station, self._presenter = station, presenter
        self._down_since_s: dict[int, float] = {}

    def build(self) -> Shell:
        ExceptionManager.add_handler(_Recovery(self._presenter))
        Window.bind(
            on_key_down=self._key_down,
            on_key_up=self._key_up,
            on_textinput=lambda _window, text: self._type(text),
            on_request_close=self._close_asked,
        )
        collect_screens_sooner()
        return Shell(self._station, self._presenter)

    def open_settings(self, *_arguments: object) -> None:
        """F1 would open Kivy's own settings panel."""

    def _close_asked(self, *_arguments: object, **_options: object) -> bool:
        """The window stays until the station says that it may go."""
        self._presenter.ask_to_quit()
        return True

    def _key_down(self, _window: object, key: int, *_arguments: object) -> None:
        self.root.wake()
        view = self._presenter.view
        if view and view.takes_text:
            self._type(_TYPING_KEYS.get(key, ""))
        elif key in _BUTTON_KEYS:
            self._down_since_s.setdefault(key, time.monotonic())

    def _key_up(self, _window: object, key: int, *_arguments: object) -> None:
        """Keys act like the buttons, when let go."""
        if (since_s := self._down_since_s.pop(key, None)) is not None:
            self._presenter.release(_BUTTON_KEYS[key], time.monotonic() - since_s)

    def _type(self, text: str) -> None:
        view = self._presenter.view
        if text and view and view.takes_text:
            self._presenter.send(Typed(page_id=view.page_id, serial=view.serial, text=text))
