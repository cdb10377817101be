"""A few threads for slow jobs, such as a backup or the solver."""

import queue
import threading
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


def settle(future: Future[T], job: Callable[[], T]) -> None:
    """Run a job, unless it was cancelled, and put its result or its exception into the future."""
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)


class Pool:
    """The threads are daemons: `ThreadPoolExecutor` would let a stalled card hang the exit."""

    def __init__(self, size: int = 4) -> None:
        self._size = size
        self._pending: set[Future[Any]] = set()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        for _ in range(size):
            threading.Thread(target=self._run, name="pool", daemon=True).start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        self._jobs.put(partial(settle, future, job))
        return future

    def wait(self) -> None:
        """Return once every job that has been submitted so far is done."""
        futures.wait(self._pending.copy())

    def close(self) -> None:
        """Let each thread end after the jobs that were submitted, without waiting for it."""
        for _ in range(self._size):
            self._jobs.put(None)

    def _run(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # or an idle thread would keep the job's data alive
