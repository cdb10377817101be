"""The journal's tables, and how to tell them from damaged or newer ones."""

import sqlite3
from contextlib import closing
from functools import cache

from companion.language import _
from companion.store.checksums import Damaged
from companion.store.versions import refuse_newer

# Version 1 was never released. A later version must change the tables, because these tables
# under any other number count as damage.
VERSION = 2

# Stored journals are compared with this text word for word, so only its white space may change.
TABLES = """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,
        result TEXT NOT NULL,
        checksum INTEGER,
        entries_checksum INTEGER
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        entry TEXT NOT NULL
    );
    CREATE INDEX entries_by_game ON entries (game);
    CREATE TABLE memos (name TEXT PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER);
    CREATE TABLE rolls (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        body TEXT NOT NULL,
        checksum INTEGER
    );

    CREATE TABLE finishes (
        number INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        player TEXT NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best_serve INTEGER,
        checksum INTEGER,
        PRIMARY KEY (number, seat)
    );
    CREATE INDEX finishes_by_date ON finishes (game, who, number);
    CREATE INDEX finishes_by_serve ON finishes (game, who, best_serve);
    CREATE TABLE careers (
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (game, who)
    );
    CREATE TRIGGER finished AFTER INSERT ON finishes BEGIN
        INSERT INTO careers VALUES (new.game, new.who, 1, new.won, new.score)
        ON CONFLICT (game, who) DO UPDATE
        SET games = games + 1, wins = wins + new.won, total = total + new.score;
    END;
    CREATE TRIGGER reopened AFTER DELETE ON finishes BEGIN
        UPDATE careers SET games = games - 1, wins = wins - old.won, total = total - old.score
        WHERE game = old.game AND who = old.who;
    END;
"""

# Each of these queries gives rows that end in their checksum.
GAME_ROWS = "SELECT number, key, game, started, setup, result, checksum FROM games"
MEMO_ROWS = "SELECT name, body, checksum FROM memos"
ROLL_ROWS = "SELECT key, body, checksum FROM rolls ORDER BY id"


def is_blank(db: sqlite3.Connection) -> bool:
    """Whether a database has no tables yet. Any but a journal's raise Damaged or TooNew."""
    try:
        tables = _tables(db)
    except UnicodeDecodeError as error:  # SQLite's message quotes a garbled statement
        raise Damaged(_("its list of tables cannot be read")) from error
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname == "SQLITE_ERROR":  # "unsupported file format"
            raise Damaged(str(error)) from error
        raise
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if tables == _expected_tables():
        if version != VERSION:
            raise Damaged(_("its version number is garbled"))
        return False
    refuse_newer(version, VERSION, _("the journal"))
    if tables or version:
        raise Damaged(_("its tables are not those of a journal"))
    return True


def create_tables(db: sqlite3.Connection) -> None:
    db.executescript(f"BEGIN; {TABLES} PRAGMA user_version={VERSION}; COMMIT;")


def _tables(db: sqlite3.Connection) -> set[str]:
    """Each statement word for word, as one wrong letter in a trigger would fail every write."""
    rows = db.execute("SELECT sql FROM sqlite_master WHERE sql NOT LIKE 'CREATE TABLE sqlite%'")
    return {"".join(str(statement).split()) for (statement,) in rows}


@cache
def _expected_tables() -> set[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        create_tables(model)
        return _tables(model)
