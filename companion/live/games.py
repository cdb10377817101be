"""The stored games, together with any moves that are still waiting for the disk."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.game import Game, Result
from companion.live.disk import DiskWriter, Write
from companion.live.notices import Notices
from companion.match import Entry, Match
from companion.store.codec import decode_match, encode_entry
from companion.store.journal import GameHeader, Journal
from companion.values import note

T = TypeVar("T")

_GAMES_HELD = 20

_log = logging.getLogger(__name__)


class SavedGames:
    """Each write offers the journal a whole game, so a write that is tried twice lands once."""

    def __init__(
        self, disk: DiskWriter, notices: Notices, on_game_over: Callable[[], None]
    ) -> None:
        self.spent: frozenset[frozenset[str]] = frozenset()  # scored cards still on the mat
        self.playing: str | None = None  # the key of the game in progress
        self._disk, self._notices, self._on_game_over = disk, notices, on_game_over
        self._last: GameHeader | None = None
        self._last_write: Write | None = None
        self._entries: dict[str, tuple[str, ...]] = {}  # of the games lately loaded or played

    def last(self) -> tuple[Match[Any], GameHeader] | None:
        """The game to resume. A game that cannot be loaded gives a notice, and no exception."""
        if (header := self._last) is None:
            return None
        try:
            return self.load(header).result(), header
        except Exception as fault:
            _log.exception("Could not resume the last game")
            self._notices.tell(note("bad-game", cause=str(fault)))
            return None

    def load(self, header: GameHeader) -> Future[Match[Any]]:
        def decode(journal: Journal) -> Match[Any]:
            entries = self._entries.get(header.key)
            if entries is None:
                entries = self._entries.setdefault(header.key, journal.entries(header.key))
            return decode_match(header.game, header.setup_json, entries)

        return self.look_up(decode)

    def look_up(self, job: Callable[[Journal], T]) -> Future[T]:
        """Read the journal. The job may miss moves that a failing disk has not taken."""
        return self._disk.look_up(job)

    def save(
        self,
        game: Game[Any],
        header: GameHeader,
        entries: Iterable[Entry],
        result: Result,
        spent: frozenset[frozenset[str]],
    ) -> None:
        """Add entries to a game that is new or was loaded, and make it the game in progress.

        The call returns once they are on disk, or are overdue and queued.
        """
        added = tuple(encode_entry(game, entry) for entry in entries)
        whole = self._entries[header.key] = self._entries.get(header.key, ()) + added
        if header.key != self.playing and not self._disk.unwritten():
            for key in [*self._entries][:-_GAMES_HELD]:
                if key != header.key:
                    del self._entries[key]
        self.spent, self.playing, self._last = spent, header.key, header

        def write(journal: Journal) -> None:
            journal.record(header, whole, result, spent, whole=True)

        self._last_write = write
        self._disk.write(write)
        if result.over:
            self._on_game_over()

    def read(self, journal: Journal) -> None:
        """Forget the games that are held, and take up the journal's."""
        self._entries, self._last_write, self.playing = {}, None, None
        current = journal.current()
        self.spent, self._last = journal.spent(), current.header if current else None

    def write_again(self, journal: Journal) -> None:
        if self._last_write:
            self._last_write(journal)
