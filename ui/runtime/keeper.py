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
    """Checks and copies a journal that has changed: now and then, and when the app ends."""

    def __init__(self, home: Home, writer: Writer) -> None:
        self._home, self._writer = home, writer
        self._due_s = time.monotonic() + DURING_PLAY_S
        self._copied: int | None = None  # the writer's count of writes at the last copy
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="keeper", daemon=True)
        self._thread.start()

    def copy_within(self, seconds: float) -> None:
        self._jobs.put(partial(self._hurry, time.monotonic() + seconds))

    def call(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put(partial(settle, future, job))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_WAIT_S)

    def _hurry(self, due_s: float) -> None:
        self._due_s = min(self._due_s, due_s)

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=max(0.0, self._due_s - time.monotonic()))
            except queue.Empty:
                job = self._copy
            if job is None:
                break
            job()
        self._copy()

    def _copy(self) -> None:
        self._due_s = time.monotonic() + DURING_PLAY_S
        try:
            landed = self._writer.call(lambda _journal: self._writer.landed).result()
            if landed != self._copied:
                copy_automatically(self._home)
                self._copied = landed
        except Exception as error:
            _log.warning("Could not make the automatic backup: %s", error)
            if is_damage(error):  # which the writer mends, on meeting it for itself
                self._writer.call(lambda _journal: copy_automatically(self._home)).exception()
