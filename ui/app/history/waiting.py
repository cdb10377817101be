"""What a screen has asked the disk for, and may not have yet."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from companion.store.recovery import trouble

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Awaited(Generic[T]):
    """The last answer stays until the next has come, so that turning a page does not flicker.

    `on_news` is called on any thread, and only if the answer differs from the last.
    """

    def __init__(self, on_news: Callable[[], object]) -> None:
        self.value: T | None = None
        self.fault: str | None = None
        self.busy = False
        self._on_news = on_news

    def ask(self, future: Future[T]) -> None:
        self.busy = True
        future.add_done_callback(self._answered)

    def _answered(self, future: Future[T]) -> None:
        before = (self.value, self.fault)
        try:
            self.value, self.fault = future.result(), None
        except Exception as error:
            _log.warning("The disk's answer was a fault: %r", error)
            self.value, self.fault = None, trouble(error)
        self.busy = False
        if (self.value, self.fault) != before:
            self._on_news()
