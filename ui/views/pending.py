"""The answer to a slow job, which a page has asked for and may not have yet."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from companion.store.recovery import trouble

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Pending(Generic[T]):
    """The last answer stays until the next has come, so that turning a page does not flicker.

    `fault` is the cause, in words, if the job raised. Only the latest job's answer counts.
    `on_news` is called on any thread, and only if there is something new to show.
    """

    def __init__(self, on_news: Callable[[], object]) -> None:
        self.value: T | None = None
        self.error: Exception | None = None
        self.busy = False
        self._on_news = on_news
        self._latest: Future[T] | None = None
        self._quiet = False

    @property
    def fault(self) -> str | None:
        return trouble(self.error) if self.error else None

    def ask(self, future: Future[T], *, quietly: bool = False) -> None:
        """Wait for a job. One asked `quietly` brings news only if its answer is another one."""
        self.busy, self._latest, self._quiet = True, future, quietly
        future.add_done_callback(self._answered)

    def _answered(self, future: Future[T]) -> None:
        if future is not self._latest or future.cancelled():
            return
        before = (self.value, self.fault)
        try:
            self.value, self.error = future.result(), None
        except Exception as error:
            _log.warning("A slow job failed: %r", error)
            self.value, self.error = None, error
        self.busy = False
        if not self._quiet or (self.value, self.fault) != before:
            self._on_news()
