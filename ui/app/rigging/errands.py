"""Slow work that a screen waits for without standing still."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ui.app.shell import Shell

T = TypeVar("T")


def errand(shell: Shell, job: Callable[[], T]) -> Future[T]:
    """Run a job on a thread of its own, and redraw once it is done."""
    worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="errand")
    future = worker.submit(job)
    future.add_done_callback(lambda _done: shell.redraw())
    worker.shutdown(wait=False)
    return future
