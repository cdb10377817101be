"""The touchscreen app: the only code that imports Kivy."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler

from filelock import FileLock, Timeout

from companion.errors import BadInput
from companion.store.home import Home
from hw.board import is_pi

_LOG_BYTES = 1_000_000


def run(home: Home, *, camera: str | None, demo: bool, fullscreen: bool) -> None:
    """Open the window, and return when it is closed."""
    from ui.app.boot import open_window
    from ui.runtime import Runtime

    with _occupying(home), closing(Runtime(home, camera)) as runtime:
        open_window(
            fullscreen=fullscreen or is_pi(), rotation=runtime.records.settings.display.rotation
        )
        from ui.app.application import QuartermasterApp

        QuartermasterApp(runtime, demo=demo).run()


@contextmanager
def _occupying(home: Home) -> Iterator[None]:
    """Be the one running copy in a home, and log there. A read-only home allows neither."""
    with ExitStack() as stack:
        with suppress(OSError):
            home.folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(home.lock, timeout=0))
            except Timeout:
                raise BadInput(f"Quartermaster is already running in {home.folder}") from None
            log = RotatingFileHandler(home.log, "a", _LOG_BYTES, backupCount=1, encoding="utf-8")
            logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(message)s")
            logging.getLogger("ui").setLevel(logging.INFO)
        yield
