"""A journal's SQLite file: opening it, its transactions and its log, and copying it whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.language import _
from companion.store.checksums import parsing
from companion.store.connections import BUSY_WAIT_MS, connect, connect_read_only
from companion.store.schema import create_tables, is_blank


class JournalFile:
    """One connection, for one thread. With no path it lives in memory and keeps nothing.

    Opened `read_only`, it may be used while the app is writing. Opened `unchecked` as well, it
    reads what it can of a file whose version or list of tables is damaged.
    """

    def __init__(
        self, path: Path | None, *, read_only: bool = False, unchecked: bool = False
    ) -> None:
        self._db = connect_read_only(path) if path and read_only else connect(path)
        try:
            self.was_blank = not unchecked and is_blank(self._db)
            if not read_only:
                # Under anything less than FULL, a power cut can take back a commit.
                for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
                    self._db.execute(f"PRAGMA {pragma}")
            elif self.was_blank:
                self._db.close()
                self._db = connect(None)
            if self.was_blank:
                create_tables(self._db)
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make all the changes inside it or none. An inner one joins the outer."""
        if self._db.in_transaction:
            yield
            return
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Let all the reading inside the block see the file as it was at one moment."""
        self._db.execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            self._db.execute("RELEASE snapshot")

    def try_writing(self) -> None:
        """Raise if the file takes no writes, and change nothing."""
        self._db.execute("DELETE FROM memos WHERE false")

    def checkpoint(self) -> bool:
        """Empty the log into the file, which is then whole by itself. A reader may prevent it."""
        self._db.execute("PRAGMA busy_timeout=0")
        try:
            return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            self._db.execute(f"PRAGMA busy_timeout={BUSY_WAIT_MS}")

    def copy_to(self, path: Path) -> None:
        """Write the journal, as it is at this moment, into one new file."""
        self._db.execute("VACUUM INTO ?", (str(path.absolute()),))

    def become(self, other: "JournalFile") -> None:
        """Take on another journal's contents, in one transaction."""
        with self.transaction():
            pass  # a copy would wait for ever for a busy file, where this gives up
        other._db.backup(self._db)

    def _number(self, query: str, *values: str) -> int:
        with parsing(_("the journal")):
            return int(self._db.execute(query, values).fetchone()[0] or 0)
