"""A list of listeners that may change while it is being told something."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Subscribers(Generic[T]):
    """Listeners are called on the thread that has the news, and should only queue it."""

    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[T], object]] = {}

    def subscribe(self, listener: Callable[[T], object]) -> Callable[[], object]:
        """Add a listener, from any thread. The result, when called, removes it."""
        ticket = object()
        self._listeners[ticket] = listener
        return lambda: self._listeners.pop(ticket, None)

    def tell(self, news: T) -> None:
        for listener in self._listeners.copy().values():
            listener(news)
