"""Every game ever played, in append-only SQLite. Order comes from row ids, never from the clock.

What is said about a game afterwards (that it is deleted, its players' new names, how long it
took) is kept in memos named `game/WHAT/KEY`, so no stored game is ever removed or rewritten.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from typing import Any, NamedTuple

from companion.game import Result
from companion.language import _
from companion.match import Match
from companion.standings import counts
from companion.store import careers
from companion.store.careers import Career, Performance
from companion.store.checksums import Damaged, checked, checksum, parsing, with_checksum
from companion.store.codec import decode_match
from companion.store.integrity import check_whole
from companion.store.journal_file import JournalFile
from companion.store.schema import GAME_ROWS, MEMO_ROWS, ROLL_ROWS
from companion.store.summaries import GameHeader, Summary, summary_of_row

__all__ = ["GameHeader", "Holdings", "Journal", "Summary", "Write"]

Write = Callable[["Journal"], None]
Spent = frozenset[frozenset[str]]  # the keys of scored cards that still lie on the mat

_CURRENT, _SPENT, _REVISION = "current-game", "spent-cards", "revision"
_COUNTED_ONCE, SINCE_MEMO = "players-counted-once", "changes-since"
ROLL_TALLIES = "roll-tallies"
# The memos that are true of one file only, and so are never merged into another.
OWN_MEMOS = (_CURRENT, _SPENT, _REVISION, _COUNTED_ONCE, SINCE_MEMO, ROLL_TALLIES)
_DELETED, _NAMES, _SECONDS = "game/deleted/", "game/names/", "game/seconds/"
_IS_DELETED = f"(SELECT body FROM memos WHERE name = '{_DELETED}' || key) IS 'true'"
_FORK = "+"  # added to the key of a game that went two ways


class Holdings(NamedTuple):
    """How much a journal holds. Nothing but a restore makes any of these smaller."""

    games: int = 0
    entries: int = 0
    rolls: int = 0
    revision: int = 0  # how many writes the app has made

    def covers(self, other: "Holdings") -> bool:
        return all(own >= theirs for own, theirs in zip(self, other, strict=True))


class Journal(JournalFile):
    """The games, memos and rolls in a journal's file."""

    # Writing

    def apply(self, write: Write, revision: int) -> None:
        with self.transaction():
            write(self)
            self.keep_memo(_REVISION, str(revision))

    def record(
        self, header: GameHeader, entries: Sequence[str], result: Result, spent: Spent
    ) -> None:
        """Store a game, as `add` does, and make it the current one."""
        with self.transaction():
            self.keep_memo(_CURRENT, str(self.add(header, entries, result)))
            self.keep_memo(_SPENT, json.dumps(sorted(map(sorted, spent))))

    def add(self, header: GameHeader, entries: Sequence[str], result: Result) -> int:
        """Store what is missing of a whole game, and return its number. A repeat does no harm.

        Entries that part ways with the stored ones make a game of their own, never a splice.
        """
        with self.transaction():
            query = "SELECT number, entries_checksum FROM games WHERE key = ?"
            found = self._db.execute(query, (header.key,)).fetchone()
            number, stored_sum = found or (self.last_number() + 1, 0)
            count = self.entry_count(header.key)
            if count > len(entries) or checksum(*entries[:count]) != stored_sum:
                if self.entries(header.key)[: len(entries)] == tuple(entries):
                    return int(number)
                return self.add(replace(header, key=header.key + _FORK), entries, result)
            # Both sums come from memory: taken from the file, they would vouch for any damage.
            row = with_checksum(number, *astuple(header), result.model_dump_json())
            self._db.execute(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (number)"
                " DO UPDATE SET (game, started, setup, result, checksum, entries_checksum)"
                " = (?3, ?4, ?5, ?6, ?7, ?8)",
                (*row, checksum(*entries)),
            )
            self._db.executemany(
                "INSERT INTO entries (game, entry) VALUES (?, ?)",
                [(number, entry) for entry in entries[count:]],
            )
            self._count(self._with_memos(Summary(number, header, result)))
            return int(number)

    def set_deleted(self, key: str, deleted: bool) -> None:
        """Take a game out of the lists and the players' records, or bring it back."""
        self.keep_memo(_DELETED + key, json.dumps(deleted))

    def set_names(self, key: str, names: Sequence[str]) -> None:
        self.keep_memo(_NAMES + key, json.dumps(names))

    def set_seconds(self, key: str, seconds: int) -> None:
        self.keep_memo(_SECONDS + key, str(seconds))

    def keep_memo(self, name: str, body: str) -> None:
        """Remember a small JSON text."""
        with self.transaction():
            self._db.execute("REPLACE INTO memos VALUES (?, ?, ?)", with_checksum(name, body))
            if name.startswith((_DELETED, _NAMES)) and (game := self.find(name.split("/", 2)[2])):
                self._count(game)

    def keep_roll(self, key: str, body: str) -> None:
        """Store a roll of the Dice screen as JSON text, or correct it in its place."""
        self._db.execute("DELETE FROM memos WHERE name = ?", (ROLL_TALLIES,))  # now out of date
        self._db.execute(
            "INSERT INTO rolls (key, body, checksum) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (key) DO UPDATE SET body = ?2, checksum = ?3",
            with_checksum(key, body),
        )

    def correct_counts(self) -> None:
        """Correct the first release's records of unplayed games, and of a name in two seats."""
        if not self.memo(_COUNTED_ONCE):
            with self.transaction():
                for game in filter(None, map(self.summary, careers.miscounted_games(self._db))):
                    self._count(game)
                self.keep_memo(_COUNTED_ONCE, "true")

    def _count(self, game: Summary) -> None:
        if game.deleted:
            careers.forget_finish(self._db, game.number)
        else:
            careers.book_finish(self._db, game.number, game.header.game, game.players, game.result)

    # Games

    def current(self) -> Summary | None:
        """The game that was last played, unless it has been deleted."""
        number = self.memo(_CURRENT)
        game = self.summary(int(number)) if number else None
        return None if game and game.deleted else game

    def spent(self) -> Spent:
        return frozenset(map(frozenset, json.loads(self.memo(_SPENT) or "[]")))

    def last_number(self) -> int:
        """Games are numbered from 1, and a deleted one keeps its number."""
        return self._number("SELECT max(number) FROM games")

    def game_count(self) -> int:
        """How many games there are, not counting deleted ones."""
        return self.last_number() - self._number(
            "SELECT count(*) FROM memos"
            f" CROSS JOIN games ON key = substr(name, {len(_DELETED) + 1})"
            f" WHERE name GLOB '{_DELETED}*' AND body = 'true'"
        )

    def careers(self) -> list[Career]:
        """Each player's record in each kind of game, most wins first."""
        with parsing(_("a finished game")):
            return careers.read_careers(self._db)

    def performance(self, career: Career) -> Performance:
        with parsing(_("a finished game")):
            return careers.read_performance(self._db, career)

    def summary(self, number: int) -> Summary | None:
        return next(iter([*self._summaries("WHERE number = ?", number)]), None)

    def find(self, key: str) -> Summary | None:
        return next(iter([*self._summaries("WHERE key = ?", key)]), None)

    def summaries(self, limit: int = -1, skip: int = 0, *, deleted: bool = False) -> list[Summary]:
        """The listed games, or else the deleted ones, newest first."""
        clause = f"WHERE ({_IS_DELETED}) = ? ORDER BY number DESC LIMIT ? OFFSET ?"
        return [*self._summaries(clause, deleted, limit, skip)]

    def summaries_of(self, game: str) -> list[Summary]:
        clause = f"WHERE game = ? AND NOT {_IS_DELETED} ORDER BY number DESC"
        return [*self._summaries(clause, game)]

    def every_game(self) -> Iterator[Summary]:
        """All games one at a time, oldest first, deleted ones included."""
        return self._summaries("ORDER BY number")

    def finished(self) -> Iterator[Summary]:
        """The games that count for the players' records, one at a time, oldest first."""
        return (game for game in self.every_game() if counts(game.result) and not game.deleted)

    def entry_count(self, key: str) -> int:
        query = "SELECT count(*) FROM entries WHERE game = (SELECT number FROM games WHERE key = ?)"
        return self._number(query, key)

    def entries(self, key: str) -> tuple[str, ...]:
        """The row's checksum shows up a garbled index, which may lead a key to another game."""
        found = [*checked(self._db.execute(f"{GAME_ROWS} WHERE key = ?", (key,)), _("a game"))]
        if found and found[0][1] != key:
            raise Damaged(_("the index of games is garbled"))
        return self.entries_of(found[0][0]) if found else ()

    def entries_of(self, number: int) -> tuple[str, ...]:
        rows = self._db.execute(
            "SELECT entries_checksum, CAST(entry AS TEXT)"  # one bit tells text from a blob
            " FROM games LEFT JOIN entries ON entries.game = number WHERE number = ? ORDER BY id",
            (number,),
        ).fetchall()
        entries = tuple(entry for _sum, entry in rows if entry is not None)
        if rows and checksum(*entries) != rows[0][0]:
            raise Damaged(_("an entry of a game is garbled"))
        return entries

    def load(self, game: Summary) -> Match[Any]:
        return decode_match(game.header.game, game.setup_json, self.entries_of(game.number))

    def _summaries(self, clause: str, *values: int | str) -> Iterator[Summary]:
        rows = self._db.execute(f"{GAME_ROWS} {clause}", values)
        return (self._with_memos(summary_of_row(*row)) for row in checked(rows, _("a game")))

    def _with_memos(self, game: Summary) -> Summary:
        asked = [prefix + game.header.key for prefix in (_DELETED, _NAMES, _SECONDS)]
        memos = self._memos("WHERE name IN (?, ?, ?)", *asked)
        deleted, names, seconds = (json.loads(memos.get(name, "null")) for name in asked)
        return replace(game, deleted=bool(deleted), names=names and tuple(names), seconds=seconds)

    # Memos and rolls

    def memo(self, name: str) -> str | None:
        return self._memos("WHERE name = ?", name).get(name)

    def memos(self) -> dict[str, str]:
        """The memos that belong neither to one game nor to this file alone."""
        memos = self._memos("WHERE name < 'game/'") | self._memos("WHERE name >= 'game0'")
        return {name: body for name, body in memos.items() if name not in OWN_MEMOS}

    def rolls(self) -> dict[str, str]:
        """Every stored roll by its key, oldest first."""
        return dict(checked(self._db.execute(ROLL_ROWS), _("a roll")))

    def roll(self, key: str) -> str | None:
        rows = self._db.execute("SELECT key, body, checksum FROM rolls WHERE key = ?", (key,))
        return dict(checked(rows, _("a roll"))).get(key)

    def place_of_roll(self, key: str) -> int:
        """Where a stored roll lies among them all, from 1."""
        return int(self._db.execute("SELECT id FROM rolls WHERE key = ?", (key,)).fetchone()[0])

    def placed_rolls(
        self, *, after: int = 0, before: int = 2**62, back: bool = False
    ) -> Iterator[tuple[int, str, str]]:
        """The place, key and text of each roll between two places, read one at a time."""
        query = "SELECT id, key, body, checksum FROM rolls WHERE id > ? AND id < ? ORDER BY id"
        for place, *row in self._db.execute(query + " DESC" * back, (after, before)):
            ((key, body),) = checked([row], _("a roll"))
            yield place, key, body

    def legible_summary(self, number: int) -> Summary | None:
        """A game's own row without its memos, which may lie on a bad page, for a salvage."""
        rows = self._db.execute(f"{GAME_ROWS} WHERE number = ?", (number,)).fetchall()
        return next((summary_of_row(*row) for row in checked(rows, _("a game"))), None)

    def legible_memos(self) -> Iterator[tuple[str, str]]:
        """Every memo that is not garbled, for a salvage."""
        return checked(self._db.execute(MEMO_ROWS), "", skip_garbled=True)

    def legible_rolls(self) -> Iterator[tuple[str, str]]:
        return checked(self._db.execute(ROLL_ROWS), "", skip_garbled=True)

    def _memos(self, clause: str, *values: str) -> dict[str, str]:
        return dict(
            checked(self._db.execute(f"{MEMO_ROWS} {clause}", values), _("a remembered value"))
        )

    # How much the journal holds, and whether that is sound

    def revision(self) -> int:
        return int(self.memo(_REVISION) or 0)

    def holdings(self) -> Holdings:
        """Rows are numbered from 1 and never removed, so nothing needs counting."""
        entries, rolls = (self._number(f"SELECT max(id) FROM {t}") for t in ("entries", "rolls"))
        return Holdings(self.last_number(), entries, rolls, self.revision())

    def lengths(self) -> dict[str, int]:
        """How many entries each game has, by its key. A forked game has its longest branch's."""
        query = f"""
            SELECT rtrim(key, '{_FORK}'),
                max((SELECT count(*) FROM entries AS e WHERE e.game = number))
            FROM games GROUP BY 1
        """
        return dict(self._db.execute(query))

    def check(self) -> None:
        """Read every page, which takes longer the more games there are."""
        check_whole(self._db)
        self.current()
