"""The stored games, together with any moves that are still waiting for the disk."""

import logging
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from companion.errors import BadInput
from companion.game import MAX_NAME_LENGTH, Game, Player, Result
from companion.language import _
from companion.live.disk import DiskWriter
from companion.live.notices import Notices
from companion.match import Entry, Match
from companion.store.codec import decode_match, encode_entry
from companion.store.journal import GameHeader, Journal, Spent
from companion.values import note

T = TypeVar("T")
Names = Mapping[str, tuple[str, ...]]  # a name for each seat, by the key of the game

BREAK_S = 30 * 60  # a longer wait between two moves is no part of a game's duration
_GAMES_HELD = 20

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Held:
    """A game that was lately loaded or played, whether or not the disk has all of it."""

    entries: tuple[str, ...] = ()
    seconds: float | None = 0
    over: bool = False


@dataclass(frozen=True, eq=False)
class GameWrite:
    """A write that offers the journal a whole game, so that it lands once however often it runs."""

    header: GameHeader
    game: _Held
    result: Result
    spent: Spent
    moves: int  # how many of the entries are new

    def __call__(self, journal: Journal) -> None:
        journal.record(self.header, self.game.entries, self.result, self.spent)
        if self.game.seconds is not None:
            journal.set_seconds(self.header.key, round(self.game.seconds))


@dataclass(frozen=True)
class Renaming:
    """The names before and after a change. `set_names` takes the old ones to undo it."""

    old: Names
    new: Names
    shared: int  # the games that were left alone, as the new name has another seat in them


class SavedGames:
    def __init__(
        self, disk: DiskWriter, notices: Notices, on_game_over: Callable[[], None]
    ) -> None:
        self.spent: Spent = frozenset()  # the scored cards that still lie on the mat
        self.playing: str | None = None  # the key of the game in progress
        self._disk, self._notices, self._on_game_over = disk, notices, on_game_over
        self._last: GameHeader | None = None
        self._last_setup = ""
        self._held: dict[str, _Held] = {}
        self._saved_at_s = 0.0

    def last(self) -> tuple[Match[Any], GameHeader] | None:
        """The game to resume. A game that cannot be loaded gives a notice, and no exception."""
        if (header := self._last) is None:
            return None
        try:
            if held := self._held.get(header.key):  # even if the journal cannot be read
                return decode_match(header.game, self._last_setup, held.entries), header
            return self.load(header).result(), header
        except Exception as fault:
            _log.exception("Could not resume the last game")
            self._notices.tell(note("bad-game", cause=str(fault)))
            return None

    @property
    def in_progress(self) -> tuple[GameHeader, int | None] | None:
        """What the game in progress is stored under, and its seconds of play if they are known."""
        if self.playing is None or self._last is None:
            return None
        seconds = self._held[self.playing].seconds
        return self._last, None if seconds is None else round(seconds)

    def load(self, header: GameHeader) -> Future[Match[Any]]:
        """A stored game under its players' present names, with any moves that are unsaved."""

        def decode(journal: Journal) -> Match[Any]:
            stored = journal.find(header.key)
            if (held := self._held.get(header.key)) is None:
                held = self._held.setdefault(header.key, _hold(journal, header.key))
            setup = header.setup_with(stored.names if stored else None)
            return decode_match(header.game, setup, held.entries)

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
        spent: Spent,
    ) -> None:
        """Add entries to a game that is new or was loaded, and make it the game in progress.

        The call returns once they are on disk, or are overdue and queued.
        """
        added = tuple(encode_entry(game, entry) for entry in entries)
        before, now_s = self._held.get(header.key, _Held()), time.monotonic()
        held = _Held(before.entries + added, before.seconds, result.over)
        waited_s, self._saved_at_s = now_s - self._saved_at_s, now_s
        if header.key != self.playing:
            self._let_old_games_go()
        elif before.seconds is not None and not before.over and waited_s < BREAK_S:
            held = replace(held, seconds=before.seconds + waited_s)
        self._held[header.key] = held
        self.spent, self.playing = spent, header.key
        self._last, self._last_setup = header, header.setup_json
        self._disk.write(GameWrite(header, held, result, spent, len(added)))
        if result.over:
            self._on_game_over()

    def delete(self, key: str) -> None:
        """Take a game out of the history until it is brought back. Put it away first."""
        if self._last and self._last.key == key:
            self._last = None
        self._disk.write(lambda journal: journal.set_deleted(key, True), wait=False)

    def bring_back(self, key: str) -> None:
        self._disk.write(lambda journal: journal.set_deleted(key, False), wait=False)

    def rename(self, player: Player, name: str) -> Future[Renaming]:
        """Rename a player in every stored game. A name that is in use merges the two players."""

        def job(journal: Journal) -> Renaming:
            if len(name) > MAX_NAME_LENGTH:
                raise BadInput(
                    _("a name has at most {max_name_length} characters").format(
                        max_name_length=MAX_NAME_LENGTH
                    )
                )
            who, wanted = player.identity, player.replace(name=name).identity
            old, new, shared = {}, {}, 0
            for game in journal.every_game():
                players, key = game.players, game.header.key
                seated = {other.identity for other in players}
                if who != wanted and {who, wanted} <= seated:
                    shared += 1
                elif who in seated:
                    old[key] = tuple(p.name for p in players)
                    new[key] = tuple(name if p.identity == who else p.name for p in players)
            self.set_names(new)
            return Renaming(old, new, shared)

        return self.look_up(job)

    def set_names(self, names: Names) -> None:
        def write(journal: Journal) -> None:
            for key, seats in names.items():
                journal.set_names(key, seats)

        self._disk.write(write, wait=False)

    def read(self, journal: Journal) -> None:
        """Forget the games that are held, and take up the journal's."""
        self._held, self._last, self.playing, self.spent = {}, None, None, frozenset()
        self._take_current(journal)

    def take_in(self, rescued: Journal) -> None:
        """Show a spare home's games, while the disk has yet to take them."""
        for game in rescued.every_game():
            self._held[game.header.key] = _hold(rescued, game.header.key)
        self._take_current(rescued)

    def _take_current(self, journal: Journal) -> None:
        if current := journal.current():
            self._held[current.header.key] = _hold(journal, current.header.key)
            self._last, self._last_setup = current.header, current.setup_json
            self.spent = journal.spent()

    def _let_old_games_go(self) -> None:
        if not self._disk.unwritten():
            for key in [*self._held][:-_GAMES_HELD]:
                del self._held[key]


def _hold(journal: Journal, key: str) -> _Held:
    game, entries = journal.find(key), journal.entries(key)
    return _Held(entries, game.seconds, game.result.over) if game and entries else _Held()
