"""The writer thread: sole owner of SQLite. A failing disk delays writes but never loses them."""

import logging
import queue
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.errors import BadInput
from companion.store.journal import Journal

T = TypeVar("T")

PATIENCE_S = 0.25  # past this, play goes on under the "not saved" sign
RETRY_S = 1.0
_CLOSE_WAIT_S = 5.0

_log = logging.getLogger(__name__)


class Writer:
    """`on_change` hears, on any thread, that `saved` has changed."""

    def __init__(self, path: Path | None, on_change: Callable[[], None]) -> None:
        self.saved = True
        self._path = path
        self._on_change = on_change
        self._journal: Journal | None = None
        self._unwritten: deque[Callable[[Journal], None]] = deque()
        self._written = threading.Condition()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # A daemon, because a stalled card must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def write(self, write: Callable[[Journal], None], *, wait: bool = True) -> None:
        """Queue a write behind all earlier ones. Waiting ends when it is on disk, or overdue."""
        with self._written:
            self._unwritten.append(write)
            self._jobs.put(lambda: None)
            if wait and self.saved:
                self._report(self._written.wait_for(lambda: not self._unwritten, PATIENCE_S))

    def call(self, job: Callable[[Journal], T]) -> Future[T]:
        """Do something once, after the writes that came before: a look-up, or a file to save."""
        future: Future[T] = Future()
        self._jobs.put(partial(self._call, job, future))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(_CLOSE_WAIT_S)

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=RETRY_S if self._unwritten else None)
            except queue.Empty:
                self._flush()
                continue
            self._flush()
            if job is None:
                break
            job()
        if self._journal:
            self._journal.close()

    def _open(self) -> Journal:
        self._journal = self._journal or Journal(self._path)
        return self._journal

    def _call(self, job: Callable[[Journal], T], future: Future[T]) -> None:
        try:
            future.set_result(job(self._open()))
        except Exception as error:
            future.set_exception(error)

    def _flush(self) -> None:
        while self._unwritten:
            try:
                self._unwritten[0](self._open())
            except (sqlite3.Error, OSError, BadInput):
                if self.saved:
                    _log.exception("Could not save; will keep trying")
                self._report(False)
                return
            with self._written:
                self._unwritten.popleft()
                if not self._unwritten:
                    self._report(True)
                    self._written.notify_all()

    def _report(self, saved: bool) -> None:
        if saved != self.saved:
            self.saved = saved
            self._on_change()
