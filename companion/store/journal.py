"""Every game ever played, in append-only SQLite. Order comes from row ids, never from the clock."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.game import Player, Result
from companion.match import Match
from companion.store.codec import decode_match
from companion.table import Lot

# Each brings a journal from one version to the next; the version is how many have been run.
_MIGRATIONS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,
        result TEXT NOT NULL
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        entry TEXT NOT NULL
    );
    CREATE INDEX entries_by_game ON entries (game);
    CREATE TABLE memos (name TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE rolls (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
    """,
)
VERSION = len(_MIGRATIONS)

_CURRENT = "current-game"
_SPENT = "spent-cards"


@dataclass(frozen=True)
class Filing:
    """What a game is filed under. The key is made without the disk, which may be failing."""

    key: str
    game: str
    started: str  # ISO 8601; for display only, as a Pi's clock may jump
    setup_json: str


@dataclass(frozen=True)
class Summary:
    number: int
    filing: Filing
    result: Result

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(**player) for player in json.loads(self.filing.setup_json)["players"])


class Journal:
    """One connection, for one thread. With no path it lives in memory and keeps nothing."""

    def __init__(self, path: Path | None) -> None:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path or ":memory:", isolation_level=None)
        try:
            self._migrate()
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise BadInput(
                f"the saved games are version {version}: they need a newer Quartermaster"
            )
        # Under anything less than FULL, a power cut can take back a commit.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            self._db.execute(f"PRAGMA {pragma}")
        for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version={reached}; COMMIT;")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def record(
        self, filing: Filing, entries: Sequence[str], result: Result, lots: frozenset[Lot]
    ) -> None:
        """Add entries to a game, filing it if it is new, and make it the current one."""
        with self._transaction():
            ((number,),) = self._db.execute(
                "INSERT INTO games (key, game, started, setup, result) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (key) DO UPDATE SET result = excluded.result RETURNING number",
                (
                    filing.key,
                    filing.game,
                    filing.started,
                    filing.setup_json,
                    result.model_dump_json(),
                ),
            )
            self._db.executemany(
                "INSERT INTO entries (game, entry) VALUES (?, ?)",
                [(number, entry) for entry in entries],
            )
            self.keep_memo(_CURRENT, str(number))
            self.keep_memo(_SPENT, json.dumps(sorted(map(sorted, lots))))

    def keep_memo(self, name: str, body: str) -> None:
        """Remember a small JSON text that belongs to no one game."""
        self._db.execute("REPLACE INTO memos VALUES (?, ?)", (name, body))

    def memos(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT name, body FROM memos"))

    def keep_roll(self, key: str, body: str) -> None:
        """Store a roll of the Dice screen as JSON text, or correct it in its place."""
        self._db.execute(
            "INSERT INTO rolls (key, body) VALUES (?, ?)"
            " ON CONFLICT (key) DO UPDATE SET body = excluded.body",
            (key, body),
        )

    def rolls(self) -> dict[str, str]:
        """Every stored roll by its key, oldest first."""
        return dict(self._db.execute("SELECT key, body FROM rolls ORDER BY id"))

    def spent(self) -> frozenset[Lot]:
        """The scored cards that were last seen still lying on the mat."""
        return frozenset(map(frozenset, json.loads(self.memos().get(_SPENT, "[]"))))

    def current(self) -> Summary | None:
        """The game that was last played."""
        number = self.memos().get(_CURRENT)
        return self.summary(int(number)) if number else None

    def summary(self, number: int) -> Summary | None:
        return next(iter(self._summaries("WHERE number = ?", number)), None)

    def summaries(self, limit: int = -1, skip: int = 0) -> list[Summary]:
        """Stored games, newest first."""
        return self._summaries("ORDER BY number DESC LIMIT ? OFFSET ?", limit, skip)

    def _summaries(self, clause: str, *values: int) -> list[Summary]:
        rows = self._db.execute(
            f"SELECT number, key, game, started, setup, result FROM games {clause}", values
        )
        return [
            Summary(number, Filing(*filing), Result.model_validate_json(result))
            for number, *filing, result in rows
        ]

    def load(self, summary: Summary) -> Match[Any]:
        rows = self._db.execute(
            "SELECT entry FROM entries WHERE game = ? ORDER BY id", (summary.number,)
        )
        return decode_match(summary.filing.game, summary.filing.setup_json, (e for (e,) in rows))
