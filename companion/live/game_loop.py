"""The game thread: one queue of jobs, and timers, so that the game needs no lock."""

import logging
import queue
import sched
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar

T = TypeVar("T")

_CLOSE_WAIT_S = 10.0

_log = logging.getLogger(__name__)


class GameLoop:
    """A thread that runs jobs in the order given. `on_fault` hears of one that has raised."""

    def __init__(self, on_fault: Callable[[], None]) -> None:
        self._on_fault = on_fault
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._timers = sched.scheduler(time.monotonic, lambda _seconds: None)
        self._closed = False
        # A daemon, because a stalled card must not keep the program from ending.
        self.thread = threading.Thread(target=self._run, name="game", daemon=True)
        self.thread.start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Queue a job, from any thread. Once the loop is closed, the future is cancelled."""
        future: Future[T] = Future()
        if self._closed:
            future.cancel()
        else:
            self._jobs.put(partial(self._attempt, job, future))
        return future

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        """Queue a job after a while, from any thread."""
        self._timers.enter(seconds, 0, self.submit, (job,))
        self._jobs.put(lambda: None)

    def close(self) -> None:
        """Finish the jobs that are queued, and stop."""
        self._closed = True
        self._jobs.put(None)
        self.thread.join(_CLOSE_WAIT_S)

    def _run(self) -> None:
        while True:
            with suppress(queue.Empty):
                job = self._jobs.get(timeout=self._timers.run(blocking=False))
                if job is None:
                    return
                job()

    def _attempt(self, job: Callable[[], T], future: Future[T]) -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            future.set_result(job())
        except Exception as error:
            _log.exception("A move failed")
            self._on_fault()
            future.set_exception(error)
