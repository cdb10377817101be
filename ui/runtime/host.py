"""The game thread: sole owner of the session, fed by one queue."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from companion.game import Intent
from companion.session import Session, View

_log = logging.getLogger(__name__)


class Host:
    """Any thread may send requests and read `view`.

    `on_change` hears of each new view, and `on_fault` of a request that failed and was taken back.
    """

    def __init__(
        self, session: Session[Any], on_change: Callable[[], None], on_fault: Callable[[], None]
    ) -> None:
        self.view: View[Any] = session.view()
        self._session = session
        self._on_change, self._on_fault = on_change, on_fault
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="game")
        self._closed = False

    def send(self, request: Callable[[Session[Any]], None], serial: int | None = None) -> None:
        """Queue a request. With a view's `serial`, it is dropped if that view has been outdated."""
        if not self._closed:
            self._queue.submit(self._handle, request, serial)

    def play(self, intent: Intent, serial: int | None = None) -> None:
        self.send(lambda session: session.play(intent), serial)

    def close(self) -> None:
        """Finish what has been asked, and stop."""
        self._closed = True
        self._queue.shutdown()

    def _handle(self, request: Callable[[Session[Any]], None], serial: int | None) -> None:
        if serial not in (None, self._session.serial):
            return
        try:
            request(self._session)
            view = self._session.view()
        except Exception:
            _log.exception("A move failed")
            self._session.recover()
            self._on_fault()
            view = self._session.view()
        if view != self.view:
            self.view = view
            self._on_change()
