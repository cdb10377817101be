"""The card sets as the app edits them: changed at once, and written behind the screen."""

import logging
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from companion.errors import BadInput
from companion.high_teas.cards import Card, CardSet
from companion.language import _
from companion.live.disk import DiskWriter
from companion.live.notices import Notices
from companion.live.pool import Pool
from companion.set_names import PRACTICE_NAME, known_as
from companion.store.card_sets import Sets, sharing
from companion.store.card_sets.choice import set_choices, taught_faces
from companion.store.card_sets.file_names import spare_name
from companion.store.card_sets.records import record_of
from companion.store.files import cause_of
from companion.store.home import Home
from companion.values import Note, note

T = TypeVar("T")

_log = logging.getLogger(__name__)


class CardSets:
    """An edit that cannot be written stays in use, and is tried again until it can be.

    A future that fails does so with BadInput.
    """

    def __init__(self, home: Home, disk: DiskWriter, pool: Pool, notices: Notices) -> None:
        self._home, self._disk, self._pool, self._notices = home, disk, pool, notices
        self._stored = Sets(home.sets, self._tell)
        self._told_of_pictures: list[Note] = []
        self._unsaved: dict[str, CardSet] = {}
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        with self._lock:
            return list(dict.fromkeys([*set_choices(self._stored), *self._unsaved]))

    def cards(self, name: str | None) -> Mapping[str, Card]:
        """A set's cards: none if it has yet to be taught one. A damaged set raises BadInput."""
        unsaved = self._unsaved.get(name or "")
        return taught_faces(self._stored, name) if unsaved is None else unsaved.cards

    def faces(self, name: str | None) -> Mapping[str, Card]:
        """A set's cards for a game, which goes on without a damaged set, after a notice."""
        try:
            return self.cards(name)
        except BadInput as fault:
            self._notices.tell(note("bad-set", cause=str(fault)))
            return {}

    def load(self, name: str) -> CardSet:
        """The same as `cards`, with the pictures. Only the first call has to read those."""
        if (unsaved := self._unsaved.get(name)) is not None:
            return unsaved
        return self._stored.load(name) if name in self._stored.names() else CardSet(name, {})

    def keep(self, name: str, cards: Mapping[str, Card]) -> None:
        """Change a set's faces. The cards that stay keep their pictures."""
        self.keep_set(self.load(name).with_cards(cards))

    def keep_set(self, card_set: CardSet) -> None:
        """Change a whole set. One that no file could hold raises BadInput, and changes nothing."""
        name = card_set.name
        record_of(card_set, self._stored.latest_pictures)

        def write(home: Home) -> None:
            (self._stored if home == self._home else Sets(home.sets)).save(card_set)
            with self._lock:
                if home == self._home and self._unsaved.get(name) is card_set:
                    del self._unsaved[name]

        with self._lock:
            self._unsaved[name] = card_set
        self._disk.keep(f"set {name}", write)

    def take_in(self, rescued: Home) -> None:
        """Keep the edits that an earlier run could write only to a spare home."""
        sets = Sets(rescued.sets)
        for name in set_choices(sets):
            if name in sets.names():
                self.keep_set(sets.load(name))

    def check(self) -> Future[None]:
        """Give a notice for each set that was removed, edited or damaged, and copy the others."""

        def job() -> None:
            try:
                self._stored.check()
            except OSError as error:
                _log.warning("Could not copy the card sets: %s", error)

        return self._disk.turn(job)

    def missing(self) -> list[str]:
        """The sets that can be brought back: removed, damaged, or as they were before an edit."""
        return self._stored.missing()

    def bring_back(self, name: str) -> Future[str]:
        """Put a missing set back, and give its name, which is a new one if the old is in use."""
        return self._change(lambda: self._stored.bring_back(name))

    def forget(self, name: str) -> Future[None]:
        """Delete a removed set for good."""
        return self._change(lambda: self._stored.forget(name))

    def share(self, name: str, folder: Path) -> Future[Path]:
        """Write a set with its pictures as one new file in a folder, such as a USB stick."""
        return self._pool.submit(lambda: sharing.share(self.load(name), folder))

    def shared_in(self, folder: Path) -> Future[list[Path]]:
        return self._pool.submit(lambda: sharing.shared_sets_in(folder))

    def take_shared(self, file: Path) -> Future[str]:
        """Add a shared set, and give its name. A different set of that name stays as it is."""

        def add(shared: CardSet) -> str:
            names = [*self._stored.names(), *self._unsaved]
            if (name := known_as(shared.name, names)) is None:
                self._stored.save(shared)
                return known_as(shared.name, self._stored.names()) or shared.name
            if name == PRACTICE_NAME or not self._holds(replace(shared, name=name)):
                name = spare_name(name, names, "shared")
                self._stored.save(replace(shared, name=name))
            return name

        def job() -> str:
            shared = sharing.read_shared(file)
            return self._change(lambda: add(shared)).result()

        return self._pool.submit(job)

    def _tell(self, notice: Note) -> None:
        """Every load finds a lost picture again, and the table needs to hear of it only once."""
        if notice in self._told_of_pictures:
            return
        if notice.code == "pictures-lost":
            self._told_of_pictures.append(notice)
        self._notices.tell(notice)

    def _holds(self, card_set: CardSet) -> bool:
        try:
            return self.load(card_set.name) == card_set
        except BadInput:
            return False

    def _change(self, change: Callable[[], T]) -> Future[T]:
        def job() -> T:
            try:
                return change()
            except OSError as error:
                raise BadInput(
                    _("the card sets could not be saved: {cause}").format(cause=cause_of(error))
                ) from error

        return self._disk.turn(job)
