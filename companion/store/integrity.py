"""The check of a journal from end to end, before it is copied or a copy is trusted."""

import sqlite3

from companion.language import _
from companion.store.careers import check_careers
from companion.store.checksums import Damaged, checked
from companion.store.schema import GAME_ROWS, MEMO_ROWS, ROLL_ROWS


def check_whole(db: sqlite3.Connection) -> None:
    """Raise Damaged for the first page, row or running total that is unsound."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])
    # In SQL, as a row at a time would compete with the screen for Python's lock.
    garbled = db.execute(
        """
        SELECT number FROM games WHERE entries_checksum IS NOT crc32((
            SELECT CAST(group_concat(entry, '') AS BLOB)
            FROM (SELECT entry FROM entries WHERE entries.game = games.number ORDER BY id)
        ))
        """
    ).fetchone()
    if garbled:
        raise Damaged(_("an entry of game {garbled} is garbled").format(garbled=garbled[0]))
    check_careers(db)
    for query, what in (
        (GAME_ROWS, _("a game")),
        (MEMO_ROWS, _("a remembered value")),
        (ROLL_ROWS, _("a roll")),
    ):
        for _row in checked(db.execute(query), what):
            pass
