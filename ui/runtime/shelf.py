"""The card sets as the app edits them: changed at once, and written behind the screen."""

import threading
from collections.abc import Mapping
from functools import partial

from companion.high_teas.cards import Card, CardSet
from companion.store.set_choice import set_choices, sticker_faces
from ui.runtime.records import Records


class Shelf:
    """An edit that cannot be written stays in use, and is tried again until it can be."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._unsaved: dict[str, Mapping[str, Card]] = {}
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        with self._lock:
            return list(dict.fromkeys([*set_choices(self._records.sets), *self._unsaved]))

    def cards(self, name: str) -> Mapping[str, Card]:
        """Empty for a set that has yet to be taught a card. Raises BadInput for a damaged one."""
        unsaved = self._unsaved.get(name)
        return sticker_faces(self._records.sets, name) if unsaved is None else unsaved

    def faces(self, name: str | None) -> Mapping[str, Card]:
        """The same for a game, which goes on without a damaged set."""
        unsaved = self._unsaved.get(name or "")
        return self._records.faces(name) if unsaved is None else unsaved

    def keep(self, name: str, cards: Mapping[str, Card]) -> None:
        with self._lock:
            self._unsaved[name] = cards
        self._records.scribe.keep(f"set {name}", partial(self._save, name, cards))

    def _save(self, name: str, cards: Mapping[str, Card]) -> None:
        self._records.sets.save(CardSet(name, cards))
        with self._lock:
            if self._unsaved.get(name) is cards:
                del self._unsaved[name]
