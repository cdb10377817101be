"""The backup thread. Its work grows with the journal, so it keeps out of the writer's way."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from companion.store.home import Home
from companion.store.journal import is_damage
from companion.store.recovery import copy_automatically
from ui.runtime.writer import CLOSE_WAIT_S, Writer, settle

T = TypeVar("T")

SOON_S = 3.0  # after a start or a game's end, which have better things to do first
DURING_PLAY_S = 300.0

_log = logging.getLogger(__name__)


class Keeper:
    """Checks and copies the journal some time after each change, and when the app ends."""

    def __init__(self, home: Home, writer: Writer) -> None:
        self._home, self._writer = home, writer
        self._due_s: float | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="keeper", daemon=True)
        self._thread.start()

    def copy_within(self, seconds: float) -> None:
        self._jobs.put(partial(self._plan, time.monotonic() + seconds))

    def call(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put(partial(settle, future, job))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_WAIT_S)

    def _plan(self, due_s: float) -> None:
        self._due_s = min(due_s, self._due_s or due_s)

    def _run(self) -> None:
        while True:
            wait_s = None if self._due_s is None else max(0.0, self._due_s - time.monotonic())
            try:
                job = self._jobs.get(timeout=wait_s)
            except queue.Empty:
                job = self._copy
            if job is None:
                break
            job()
        if self._due_s is not None:
            self._copy()

    def _copy(self) -> None:
        self._due_s = None
        try:
            self._writer.call(lambda _journal: None).result()  # behind the writes so far
            copy_automatically(self._home)
        except Exception as error:
            _log.warning("Could not make the automatic backup: %s", error)
            if is_damage(error):  # which the writer mends, on meeting it for itself
                self._writer.call(lambda _journal: copy_automatically(self._home)).exception()
