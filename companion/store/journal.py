"""Every game ever played, in append-only SQLite. Order comes from row ids, never from the clock."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from companion.errors import TooNew
from companion.game import Player, Result
from companion.match import Match
from companion.on_mat import CardNames
from companion.store.careers import Career, book_finish, check_careers, read_careers
from companion.store.checksums import Damaged, add_crc32, checked, checksum, with_checksum
from companion.store.codec import decode_match
from companion.store.schema import MIGRATIONS, VERSION
from companion.store.sqlite_files import connect_read_only

_CURRENT = "current-game"
_SPENT = "spent-cards"
OWN_MEMOS = (_CURRENT, _SPENT)  # written with each game's entries


def is_damage(error: BaseException) -> bool:
    """Whether the file is at fault, and not a disk that is full, busy or read-only."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    unsound = primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return unsound or isinstance(error, Damaged)


@dataclass(frozen=True)
class GameHeader:
    """What a game is filed under. The key is made without the disk, which may be failing."""

    key: str
    game: str
    started: str  # ISO 8601; for display only, as a Pi's clock may jump
    setup_json: str

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(**player) for player in json.loads(self.setup_json)["players"])


@dataclass(frozen=True)
class Summary:
    number: int
    header: GameHeader
    result: Result

    @property
    def players(self) -> tuple[Player, ...]:
        return self.header.players


class Journal:
    """One connection, for one thread. With no path it lives in memory and keeps nothing.

    Opened `read_only`, it changes no file and may be used while the app is writing.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        if path and read_only:
            self._db = connect_read_only(path)
        else:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:", isolation_level=None)
        _prepare(self._db)
        try:
            self.version_found = self._version()
            if read_only and self.version_found < VERSION:
                self._move_to_memory()
            if not read_only or self.version_found < VERSION:
                self._migrate()
        except BaseException as error:
            self._db.close()
            if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes a garbled schema
                raise Damaged("its list of tables cannot be read") from error
            raise

    def close(self) -> None:
        self._db.close()

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise TooNew(f"the saved games are version {version}: they need a newer Quartermaster")
        with closing(sqlite3.connect(":memory:")) as model:
            _prepare(model)
            model.executescript("".join(MIGRATIONS[: max(version, 0)]))
            if version < 0 or _schema(model) != _schema(self._db):
                raise Damaged("its tables are not those of a journal")
        return version

    def _move_to_memory(self) -> None:
        with closing(self._db) as file:
            self._db = sqlite3.connect(":memory:", isolation_level=None)
            _prepare(self._db)
            file.backup(self._db)

    def _migrate(self) -> None:
        # Under anything less than FULL, a power cut can take back a commit.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            self._db.execute(f"PRAGMA {pragma}")
        for reached, script in enumerate(MIGRATIONS[self.version_found :], self.version_found + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version={reached}; COMMIT;")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def record(
        self,
        header: GameHeader,
        entries: Sequence[str],
        result: Result,
        lots: frozenset[CardNames],
        *,
        whole: bool = False,
    ) -> None:
        """Add entries to a game, header it if it is new, and make it the current one.

        Given the `whole` game, it adds only what is missing, so that repeating it does no harm.
        """
        with self._transaction():
            missing = entries[self.entry_count(header.key) :] if whole else entries
            query = "SELECT number, entries_checksum FROM games WHERE key = ?"
            found = self._db.execute(query, (header.key,)).fetchone()
            number, so_far = found or (self.game_count() + 1, 0)
            # Both sums come from memory: taken from the file, they would vouch for any damage.
            row = with_checksum(number, *astuple(header), result.model_dump_json())
            with _parsing(f"game {number}"):
                entries_checksum = checksum(*missing, after=so_far)
            self._db.execute(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (number)"
                " DO UPDATE SET result = ?6, checksum = ?7, entries_checksum = ?8",
                (*row, entries_checksum),
            )
            self._db.executemany(
                "INSERT INTO entries (game, entry) VALUES (?, ?)",
                [(number, entry) for entry in missing],
            )
            book_finish(self._db, number, header.game, header.players, result)
            self.keep_memo(_CURRENT, str(number))
            self.keep_memo(_SPENT, json.dumps(sorted(map(sorted, lots))))

    def keep_memo(self, name: str, body: str) -> None:
        """Remember a small JSON text that belongs to no one game."""
        self._db.execute("REPLACE INTO memos VALUES (?, ?, ?)", with_checksum(name, body))

    def memos(self, *, skip_garbled: bool = False) -> dict[str, str]:
        rows = self._db.execute("SELECT name, body, checksum FROM memos")
        return dict(checked(rows, "a remembered value", skip_garbled=skip_garbled))

    def keep_roll(self, key: str, body: str) -> None:
        """Store a roll of the Dice screen as JSON text, or correct it in its place."""
        self._db.execute(
            "INSERT INTO rolls (key, body, checksum) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (key) DO UPDATE SET body = ?2, checksum = ?3",
            with_checksum(key, body),
        )

    def rolls(self, *, skip_garbled: bool = False) -> dict[str, str]:
        """Every stored roll by its key, oldest first."""
        rows = self._db.execute("SELECT key, body, checksum FROM rolls ORDER BY id")
        return dict(checked(rows, "a roll", skip_garbled=skip_garbled))

    def spent(self) -> frozenset[CardNames]:
        """The scored cards that were last seen still lying on the mat."""
        with _parsing("the list of spent cards"):
            return frozenset(map(frozenset, json.loads(self.memos().get(_SPENT, "[]"))))

    def current(self) -> Summary | None:
        """The game that was last played."""
        number = self.memos().get(_CURRENT)
        with _parsing("the last game"):
            return self.summary(int(number)) if number else None

    def game_count(self) -> int:
        """Games are numbered from 1 and never removed, so nothing needs counting."""
        return int(self._db.execute("SELECT max(number) FROM games").fetchone()[0] or 0)

    def careers(self) -> list[Career]:
        """Each player's record in each kind of game, most wins first."""
        with _parsing("a player's record"):
            return read_careers(self._db)

    def summary(self, number: int) -> Summary | None:
        return next(iter(self._summaries("WHERE number = ?", number)), None)

    def summaries(self, limit: int = -1, skip: int = 0) -> list[Summary]:
        """Stored games, newest first."""
        return self._summaries("ORDER BY number DESC LIMIT ? OFFSET ?", limit, skip)

    def summaries_of(self, game: str) -> list[Summary]:
        return self._summaries("WHERE game = ? ORDER BY number DESC", game)

    def _summaries(self, clause: str, *values: int | str) -> list[Summary]:
        rows = self._db.execute(
            f"SELECT number, key, game, started, setup, result, checksum FROM games {clause}",
            values,
        )
        return [_summary(*row) for row in checked(rows, "a game")]

    def entry_count(self, key: str) -> int:
        query = "SELECT count(*) FROM entries WHERE game = (SELECT number FROM games WHERE key = ?)"
        return int(self._db.execute(query, (key,)).fetchone()[0])

    def entries(self, key: str) -> tuple[str, ...]:
        rows = self._db.execute(
            "SELECT entries_checksum, CAST(entry AS TEXT)"  # one bit tells text from a blob
            " FROM games LEFT JOIN entries ON entries.game = number WHERE key = ? ORDER BY id",
            (key,),
        ).fetchall()
        entries = tuple(entry for _, entry in rows if entry is not None)
        if rows and checksum(*entries) != rows[0][0]:
            raise Damaged("an entry of a game is garbled")
        return entries

    def load(self, summary: Summary) -> Match[Any]:
        header = summary.header
        return decode_match(header.game, header.setup_json, self.entries(header.key))

    def check(self) -> None:
        """Read every page, which takes longer the more games there are."""
        (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
        # In SQL, as a row at a time would compete with the screen for Python's lock.
        garbled = self._db.execute(
            """
            SELECT number FROM games WHERE entries_checksum IS NOT crc32((
                SELECT CAST(group_concat(entry, '') AS BLOB)
                FROM (SELECT entry FROM entries WHERE entries.game = games.number ORDER BY id)
            ))
            """
        ).fetchone()
        if garbled:
            raise Damaged(f"an entry of game {garbled[0]} is garbled")
        check_careers(self._db)
        for read in (self.summaries, self.careers, self.current, self.spent, self.rolls):
            read()

    def copy_to(self, path: Path) -> None:
        """Write the journal, as it is at this moment, into one new file."""
        self._db.execute("VACUUM INTO ?", (str(path.absolute()),))

    def become(self, other: "Journal") -> None:
        """Take on another journal's contents, in one transaction."""
        with self._transaction():
            pass  # a copy would wait for ever for a busy file, where this gives up
        other._db.backup(self._db)


def _prepare(db: sqlite3.Connection) -> None:
    """A garbled byte spoils the one value that holds it, and not the whole query."""
    db.text_factory = lambda stored: stored.decode(errors="replace")
    add_crc32(db)


def _schema(db: sqlite3.Connection) -> set[str]:
    """Word for word, as one wrong letter in a trigger would fail every later write."""
    rows = db.execute("SELECT sql FROM sqlite_master WHERE sql NOT LIKE 'CREATE TABLE sqlite%'")
    return {"".join(str(statement).split()) for (statement,) in rows}


@contextmanager
def _parsing(what: str) -> Iterator[None]:
    """What was garbled before it had a checksum shows only when it is parsed."""
    try:
        yield
    except Damaged:
        raise
    except (ValueError, LookupError, TypeError) as error:
        raise Damaged(f"{what} cannot be read") from error


def _summary(number: int, key: str, game: str, started: str, setup: str, result: str) -> Summary:
    with _parsing(f"game {number}"):
        header = GameHeader(key, game, started, setup)
        summary = Summary(number, header, Result.model_validate_json(result))
        if len(summary.players) != len(summary.result.scores):
            raise ValueError("a score for each player")
        return summary
