"""The card sets as the pages change them and as the camera reads by them."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

from companion.card_keys import is_printed_duel
from companion.errors import BadInput
from companion.high_teas.cards import Card, CardSet
from companion.live.card_sets import CardSets
from ui.card_library import library_for
from vision.cards.library import Library

Purpose = Literal["serve", "duel"]


class SetsInUse:
    """Any thread may read. During a demo the sets begin empty, and their changes are not stored.

    `on_busy` hears that a library is being made ready, and again that it is.
    """

    def __init__(self, sets: CardSets, on_busy: Callable[[], object]) -> None:
        self.busy = False
        self._sets, self._on_busy = sets, on_busy
        self._demo_sets: dict[str, CardSet] | None = None
        self._changes = 0
        self._libraries: dict[Purpose, tuple[int, CardSet, Library]] = {}
        self._preparing = threading.Lock()

    def set_demo(self, demo: bool) -> None:
        self._demo_sets = {} if demo else None
        self.mark_changed()

    def mark_changed(self) -> None:
        """Have the sets looked at again before the next reading."""
        self._changes += 1

    def load(self, name: str) -> CardSet:
        """A set with its pictures. A damaged one raises BadInput."""
        if (demo_sets := self._demo_sets) is not None:
            return demo_sets.get(name, CardSet(name, {}))
        return self._sets.load(name)

    def faces(self, name: str | None) -> Mapping[str, Card]:
        if name and self._demo_sets is not None:
            return self.load(name).cards
        return self._sets.faces(name)

    def keep(self, card_set: CardSet) -> None:
        if self._demo_sets is not None:
            self._demo_sets[card_set.name] = card_set
        else:
            self._sets.keep_set(card_set)
        self.mark_changed()

    def duel_set(self) -> str:
        """Name the set that has a duel's printed cards, or else the one that is to have them."""
        names = self._sets.names()
        return next((name for name in names if self._part(name, "duel").pictures), names[0])

    def library(self, name: str, purpose: Purpose) -> Library:
        """A set's printed cards, ready for reading. After a change this can take seconds.

        It is the same object until those cards change, so that a watcher does not read again.
        """
        if (ready := self._ready(name, purpose)) is not None:
            return ready
        with self._preparing:
            if (ready := self._ready(name, purpose)) is not None:
                return ready
            changes, part = self._changes, self._part(name, purpose)
            _, had, library = self._libraries.get(purpose, (0, None, None))
            if library is None or had != part:
                library = library_for(part, library)
                if part.pictures:
                    self._prepare(library)
            self._libraries[purpose] = (changes, part, library)
            return library

    def _prepare(self, library: Library) -> None:
        self.busy = True
        self._on_busy()
        try:
            library.prepare()
        finally:
            self.busy = False
            self._on_busy()

    def _ready(self, name: str, purpose: Purpose) -> Library | None:
        changes, part, library = self._libraries.get(purpose, (-1, None, None))
        return library if changes == self._changes and part and part.name == name else None

    def _part(self, name: str, purpose: Purpose) -> CardSet:
        """The printed cards of one game. A game has told of a damaged set already."""
        try:
            whole = self.load(name)
        except BadInput:
            return CardSet(name, {})
        keys = [key for key in whole.pictures if is_printed_duel(key) == (purpose == "duel")]
        cards = {key: whole.cards[key] for key in keys if key in whole.cards}
        return replace(whole, cards=cards, pictures={key: whole.pictures[key] for key in keys})
