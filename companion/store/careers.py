"""Each player's wins, average and best serve, over the finished games of each kind.

The journal's triggers keep running totals, so reading them takes no longer as the games pile up.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.game import Player, Result
from companion.store.checksums import Damaged, checked, with_checksum


@dataclass(frozen=True)
class Career:
    game: str
    player: Player  # as in their latest game
    games: int
    wins: int
    total: int
    best_serve: int | None  # None in a game that has no serves

    @property
    def average(self) -> float:
        return self.total / self.games


def book_finish(
    db: sqlite3.Connection, number: int, game: str, players: Sequence[Player], result: Result
) -> None:
    """Count a game that is over, in place of any earlier ending that was undone or amended.

    A player who sat in two seats counts once, by the better one.
    """
    forget_finish(db, number)
    if not result.over:
        return
    serves = result.feats.get("best_serves")
    worst_first = sorted(range(len(players)), key=lambda s: (s in result.winners, result.scores[s]))
    for seat in {players[seat].identity: seat for seat in worst_first}.values():
        player, score = players[seat], result.scores[seat]
        who = (game, player.identity, player.model_dump_json())
        best: Any = serves[seat] if isinstance(serves, list) else None
        row = with_checksum(number, seat, *who, score, int(seat in result.winners), best)
        db.execute("INSERT INTO finishes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def forget_finish(db: sqlite3.Connection, number: int) -> None:
    db.execute("DELETE FROM finishes WHERE number = ?", (number,))


def games_counted_twice(db: sqlite3.Connection) -> list[int]:
    """The numbers of the games in which the first release counted one player for two seats."""
    query = "SELECT DISTINCT number FROM finishes GROUP BY number, who HAVING count(*) > 1"
    return [number for (number,) in db.execute(query)]


def check_careers(db: sqlite3.Connection) -> None:
    """The running totals have no checksum, but must be the sums of rows that do."""
    columns = "number, seat, game, who, player, score, won, best_serve, checksum"
    list(checked(db.execute(f"SELECT {columns} FROM finishes"), "a finished game"))
    astray = db.execute(
        """
        SELECT 1 FROM careers AS c WHERE (games, wins, total) IS NOT (
            SELECT count(*), total(won), total(score) FROM finishes
            WHERE game = c.game AND who = c.who
        )
        """
    )
    if astray.fetchone():
        raise Damaged("a player's record is garbled")


def read_careers(db: sqlite3.Connection) -> list[Career]:
    rows = db.execute(
        """
        SELECT game,
            (SELECT player FROM finishes WHERE game = c.game AND who = c.who
                ORDER BY number DESC LIMIT 1),
            games, wins, total,
            (SELECT max(best_serve) FROM finishes WHERE game = c.game AND who = c.who)
        FROM careers AS c WHERE games > 0
        ORDER BY game, wins DESC, 1.0 * total / games DESC, who
        """
    )
    return [
        Career(game, Player.model_validate_json(player), *figures)
        for game, player, *figures in rows
    ]
