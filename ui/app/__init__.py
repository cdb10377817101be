"""The touchscreen app: the only code that imports Kivy."""

import logging
from contextlib import ExitStack, closing, suppress
from logging.handlers import RotatingFileHandler

from companion.store.home import Home
from companion.store.lock import occupying
from hw.board import is_pi
from ui.app.memory import limit_heap

_LOG_BYTES = 1_000_000


def run(home: Home, *, camera: str | None, demo: bool, fullscreen: bool) -> None:
    """Open the window, and return when it is closed."""
    limit_heap()
    from ui.app.boot import open_window
    from ui.runtime import Runtime

    with occupying(home), ExitStack() as stack:
        _log_to(home)
        runtime = stack.enter_context(closing(Runtime(home, camera)))
        open_window(
            fullscreen=fullscreen or is_pi(),
            rotation=runtime.records.settings.value.display.rotation,
        )
        from ui.app.application import QuartermasterApp

        QuartermasterApp(runtime, demo=demo).run()


def _log_to(home: Home) -> None:
    with suppress(OSError):  # a read-only home is played in all the same
        log = RotatingFileHandler(home.log, "a", _LOG_BYTES, backupCount=1, encoding="utf-8")
        logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(message)s")
        for package in ("ui", "companion"):
            logging.getLogger(package).setLevel(logging.INFO)
