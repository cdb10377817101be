"""The thread that writes the settings and the card sets. A failing disk only delays them."""

import logging
import threading
from collections.abc import Callable

from ui.runtime.writer import CLOSE_WAIT_S, PATIENCE_S, RETRY_S

_log = logging.getLogger(__name__)


class Scribe:
    """Apart from the writer, so that one read-only file cannot hold up the journal.

    `on_change` hears, on any thread, that `saved` has changed.
    """

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.saved = True
        self._on_change = on_change
        self._unwritten: dict[str, Callable[[], None]] = {}
        self._written = threading.Condition()
        self._due = threading.Event()
        self._closing = False
        # A daemon, because a stalled card must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="scribe", daemon=True)
        self._thread.start()

    def keep(self, file: str, write: Callable[[], None]) -> None:
        """Try a write until it succeeds, or a later one of the same file takes its place."""
        with self._written:
            self._unwritten[file] = write
        self._due.set()
        if self.saved:
            threading.Thread(target=self.catch_up, args=(PATIENCE_S,), daemon=True).start()

    def catch_up(self, patience_s: float = 2 * RETRY_S) -> bool:
        """Wait for all that is unwritten, and say whether it has landed."""
        with self._written:
            self._report(self._written.wait_for(lambda: not self._unwritten, patience_s))
            return self.saved

    def close(self) -> None:
        self._closing = True
        self._due.set()
        self._thread.join(CLOSE_WAIT_S)

    def _run(self) -> None:
        last_try = failing = False
        while not last_try:
            self._due.wait(RETRY_S if failing else None)
            self._due.clear()
            last_try = self._closing
            logged, failing = failing, False
            for file, write in self._unwritten.copy().items():
                try:
                    write()
                except Exception:
                    if not logged:
                        _log.exception("Could not save the %s; will keep trying", file)
                    failing = True
                else:
                    self._landed(file, write)

    def _landed(self, file: str, write: Callable[[], None]) -> None:
        with self._written:
            if self._unwritten[file] is write:
                del self._unwritten[file]
            if not self._unwritten:
                self._report(True)
                self._written.notify_all()

    def _report(self, saved: bool) -> None:
        if saved != self.saved:
            self.saved = saved
            self._on_change()
