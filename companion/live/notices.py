"""Faults that the table has yet to be told of."""

import threading
from collections.abc import Callable

from companion.values import Note


class Notices:
    """Any thread may tell or dismiss a notice. `on_change` hears of both."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.pending: tuple[Note, ...] = ()  # oldest first
        self._on_change = on_change
        self._lock = threading.Lock()

    def tell(self, notice: Note) -> None:
        with self._lock:
            if notice in self.pending:
                return
            self.pending += (notice,)
        self._on_change()

    def dismiss(self, notice: Note) -> None:
        with self._lock:
            self.pending = tuple(other for other in self.pending if other != notice)
        self._on_change()
