"""Each player's wins, average and best serve, over the finished games of each kind.

The journal's triggers keep running totals, so reading them takes no longer as the games pile up.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game import Player, Result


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
    """Count a game that is over, in place of any earlier ending that was undone or amended."""
    db.execute("DELETE FROM finishes WHERE number = ?", (number,))
    if not result.over:
        return
    serves = result.feats.get("best_serves")
    for seat, (player, score) in enumerate(zip(players, result.scores, strict=True)):
        who = (game, player.identity, player.model_dump_json())
        how = (score, seat in result.winners, serves[seat] if isinstance(serves, list) else None)
        db.execute(
            "INSERT INTO finishes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (number, seat, *who, *how)
        )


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
