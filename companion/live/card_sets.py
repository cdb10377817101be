"""The card sets as the app edits them: changed at once, and written behind the screen."""

import threading
from collections.abc import Mapping

from companion.errors import BadInput
from companion.high_teas.cards import Card, CardSet
from companion.live.disk import DiskWriter
from companion.live.notices import Notices
from companion.store.home import Home
from companion.store.set_choice import set_choices, sticker_faces
from companion.store.sets import Sets
from companion.values import note


class CardSets:
    """An edit that cannot be written stays in use, and is tried again until it can be."""

    def __init__(self, home: Home, disk: DiskWriter, notices: Notices) -> None:
        self._home, self._disk, self._notices = home, disk, notices
        self._stored = Sets(home.sets)
        self._unsaved: dict[str, Mapping[str, Card]] = {}
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        with self._lock:
            return list(dict.fromkeys([*set_choices(self._stored), *self._unsaved]))

    def cards(self, name: str | None) -> Mapping[str, Card]:
        """A set's cards: none if it has yet to be taught one. A damaged set raises BadInput."""
        unsaved = self._unsaved.get(name or "")
        return sticker_faces(self._stored, name) if unsaved is None else unsaved

    def faces(self, name: str | None) -> Mapping[str, Card]:
        """A set's cards for a game, which goes on without a damaged set, after a notice."""
        try:
            return self.cards(name)
        except BadInput as fault:
            self._notices.tell(note("bad-set", cause=str(fault)))
            return {}

    def keep(self, name: str, cards: Mapping[str, Card]) -> None:
        def write(home: Home) -> None:
            Sets(home.sets).save(CardSet(name, cards))
            with self._lock:
                if home == self._home and self._unsaved.get(name) is cards:
                    del self._unsaved[name]

        with self._lock:
            self._unsaved[name] = cards
        self._disk.keep(f"set {name}", write)

    def take_in(self, rescued: Home) -> None:
        """Keep the edits that an earlier run could write only to a spare home."""
        sets = Sets(rescued.sets)
        for name in set_choices(sets):
            if name in sets.names():
                self.keep(name, sets.load(name).cards)
