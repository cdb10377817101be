"""Starting the app: a station, the table's presenter, and a window to draw its views."""

import logging
import signal
from contextlib import ExitStack, closing, suppress
from logging.handlers import RotatingFileHandler

from companion.store.home import Home
from companion.store.lock import occupying
from hw.board import is_pi
from hw.pointing import is_touch_only
from ui.app.memory import limit_heap

_LOG_BYTES = 1_000_000


def run(home: Home, *, camera: str | None, demo: bool, fullscreen: bool) -> None:
    """Open the window, and return when it is closed."""
    limit_heap()  # before numpy and OpenCV are imported
    from ui.app import boot
    from ui.station import Station
    from ui.views.table import table_presenter

    _end_tidily_on_hangup()
    with occupying(home), ExitStack() as stack:
        _log_to(home)
        station = stack.enter_context(closing(Station(home, camera)))
        presenter = table_presenter(station, demo=demo)
        rotation = station.snapshot.display.rotation
        boot.open_window(
            fullscreen=fullscreen or is_pi(), rotation=rotation, is_touch_only=is_touch_only
        )
        from ui.app.application import QuartermasterApp

        QuartermasterApp(station, presenter).run()


def _end_tidily_on_hangup() -> None:
    """A closed terminal then ends the app as Ctrl-C does, so that unsaved moves are rescued."""
    hangup = getattr(signal, "SIGHUP", None)  # Windows has none
    if hangup and signal.getsignal(hangup) == signal.SIG_DFL:  # `nohup` has it ignored
        signal.signal(hangup, signal.default_int_handler)


def _log_to(home: Home) -> None:
    with suppress(OSError):  # a read-only home is played in all the same
        log = RotatingFileHandler(home.log, "a", _LOG_BYTES, backupCount=1, encoding="utf-8")
        logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(message)s")
        for package in ("ui", "companion"):
            logging.getLogger(package).setLevel(logging.INFO)
