"""The card sets as the app edits them: changed at once, and written behind the screen."""

import logging
import threading
from collections.abc import Callable, Mapping

from companion.errors import BadInput
from companion.high_teas.cards import Card, CardSet
from companion.store.set_choice import set_choices, sticker_faces
from ui.runtime.records import Records

_RETRY_S = 1.0
_CLOSE_WAIT_S = 5.0

_log = logging.getLogger(__name__)


class Shelf:
    """An edit that cannot be written stays in use, and is tried again until it can be.

    It has a thread of its own, so that a read-only folder of sets cannot hold up the journal.
    `on_change` hears, on that thread, that `saved` has changed.
    """

    def __init__(self, records: Records, on_change: Callable[[], None]) -> None:
        self.saved = True
        self._records = records
        self._on_change = on_change
        self._unsaved: dict[str, Mapping[int, Card]] = {}
        self._lock = threading.Lock()
        self._due = threading.Event()
        self._closing = False
        # A daemon, because a stalled card must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="shelf", daemon=True)
        self._thread.start()

    def names(self) -> list[str]:
        with self._lock:
            return list(dict.fromkeys([*set_choices(self._records.sets), *self._unsaved]))

    def cards(self, name: str) -> Mapping[int, Card]:
        """Empty for a set that has yet to be taught a card. Raises BadInput for a damaged one."""
        unsaved = self._unsaved.get(name)
        return sticker_faces(self._records.sets, name) if unsaved is None else unsaved

    def faces(self, name: str | None) -> Mapping[int, Card]:
        """The same for a game, which goes on without a damaged set."""
        unsaved = self._unsaved.get(name or "")
        return self._records.faces(name) if unsaved is None else unsaved

    def keep(self, name: str, cards: Mapping[int, Card]) -> None:
        with self._lock:
            self._unsaved[name] = cards
        self._due.set()

    def close(self) -> None:
        self._closing = True
        self._due.set()
        self._thread.join(_CLOSE_WAIT_S)

    def _run(self) -> None:
        last_try = False
        while not last_try:
            self._due.wait(None if self.saved else _RETRY_S)
            self._due.clear()
            last_try = self._closing
            outcomes = [self._save(name, cards) for name, cards in self._unsaved.copy().items()]
            if all(outcomes) != self.saved:
                self.saved = not self.saved
                self._on_change()

    def _save(self, name: str, cards: Mapping[int, Card]) -> bool:
        try:
            self._records.sets.save(CardSet(name, cards))
        except (OSError, BadInput):
            if self.saved:
                _log.exception("Could not save the cards; will keep trying")
            return False
        with self._lock:
            if self._unsaved[name] is cards:
                del self._unsaved[name]
        return True
