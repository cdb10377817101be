"""Each player's record over the games of each kind that count.

The journal's triggers keep running totals, so reading them takes no longer as the games pile up.
In these tables, `game` is what `companion.standings.kind_of` gives.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from companion.game import Player, Result
from companion.language import _
from companion.standings import counts, kind_of, lowest_wins, merit, ranks, title_of
from companion.store.checksums import Damaged, checked, with_checksum


@dataclass(frozen=True)
class Career:
    kind: str
    game: str
    title: str  # that the players gave the game, if they did
    lowest_wins: bool
    player: Player  # as in their latest game
    games: int
    wins: int
    total: int
    best_serve: int | None  # None in a game that has no serves

    @property
    def average(self) -> float:
        return self.total / self.games


@dataclass(frozen=True)
class HeadToHead:
    """How often a player finished ahead of, level with and behind a rival."""

    rival: Player
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Performance:
    """The part of a career that is worked out from its games, and not kept as a total."""

    best_score: int | None  # a game that was played alone and lost sets none
    streak: int  # wins in a row, up to the latest game
    longest_streak: int
    rivals: tuple[HeadToHead, ...]  # the most often met first


def book_finish(
    db: sqlite3.Connection, number: int, game: str, players: Sequence[Player], result: Result
) -> None:
    """Count a game, in place of any earlier ending that was undone or amended.

    A player who sat in two seats counts once, by the better one.
    """
    forget_finish(db, number)
    if not counts(result):
        return
    serves = result.feats.get("best_serves")
    worst_first = sorted(range(len(players)), key=lambda seat: -ranks(result)[seat])
    for seat in {players[seat].identity: seat for seat in worst_first}.values():
        player, score = players[seat], result.scores[seat]
        who = (kind_of(game, result), player.identity, player.model_dump_json())
        best: Any = serves[seat] if isinstance(serves, list) else None
        row = with_checksum(number, seat, *who, score, int(seat in result.winners), best)
        db.execute("INSERT INTO finishes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def forget_finish(db: sqlite3.Connection, number: int) -> None:
    db.execute("DELETE FROM finishes WHERE number = ?", (number,))


def miscounted_games(db: sqlite3.Connection) -> list[int]:
    """The games that the first release counted with one player in two seats, or with no score."""
    query = """
        SELECT number FROM finishes GROUP BY number
        HAVING count(DISTINCT who) < count(*) OR max(abs(score)) = 0
    """
    return [number for (number,) in db.execute(query)]


def check_careers(db: sqlite3.Connection) -> None:
    """The running totals have no checksum, but must be the sums of rows that do."""
    columns = "number, seat, game, who, player, score, won, best_serve, checksum"
    list(checked(db.execute(f"SELECT {columns} FROM finishes"), _("a finished game")))
    astray = db.execute(
        """
        SELECT 1 FROM careers AS c WHERE (games, wins, total) IS NOT (
            SELECT count(*), total(won), total(score) FROM finishes
            WHERE game = c.game AND who = c.who
        )
        """
    )
    if astray.fetchone():
        raise Damaged(_("a player's record is garbled"))


def read_careers(db: sqlite3.Connection) -> list[Career]:
    rows = db.execute(
        """
        SELECT c.game, g.game, g.result,
            (SELECT player FROM finishes WHERE game = c.game AND who = c.who AND number = g.number),
            c.games, wins, total,
            (SELECT max(best_serve) FROM finishes WHERE game = c.game AND who = c.who)
        FROM careers AS c JOIN games AS g ON g.number = (
            SELECT max(number) FROM finishes WHERE game = c.game AND who = c.who
        )
        ORDER BY who
        """
    )
    return sorted(
        (_career(*row) for row in rows),
        key=lambda c: (c.kind, -c.wins, c.average if c.lowest_wins else -c.average),
    )


def read_performance(db: sqlite3.Connection, career: Career) -> Performance:
    own = (career.kind, career.player.identity)
    query = """
        SELECT score, won, (SELECT count(*) FROM finishes WHERE number = own.number) = 1
        FROM finishes AS own WHERE game = ? AND who = ? ORDER BY number
    """
    games = db.execute(query, own).fetchall()
    wins = [won for _score, won, _alone in games]
    scores = [score for score, won, alone in games if won or not alone]
    runs = [len([*run]) * won for won, run in groupby(wins)]
    best = (min if career.lowest_wins else max)(scores, default=None)
    return Performance(best, runs[-1], max(runs), _rivals(db, career))


def _rivals(db: sqlite3.Connection, career: Career) -> tuple[HeadToHead, ...]:
    rows = db.execute(
        """
        SELECT other.who, other.player, own.score, own.won, other.score, other.won
        FROM finishes AS own JOIN finishes AS other USING (number)
        WHERE own.game = ? AND own.who = ? AND other.who != own.who ORDER BY other.who, number
        """,
        (career.kind, career.player.identity),
    )
    rivals, low = [], career.lowest_wins
    for _who, group in groupby(rows, key=lambda row: row[0]):
        met = [*group]
        pairs = [(merit(row[2], row[3], low), merit(row[4], row[5], low)) for row in met]
        ahead, level = sum(a > b for a, b in pairs), sum(a == b for a, b in pairs)
        rival = Player.model_validate_json(met[-1][1])
        rivals.append(HeadToHead(rival, ahead, level, len(met) - ahead - level))
    return tuple(sorted(rivals, key=lambda one: -(one.ahead + one.level + one.behind)))


def _career(kind: str, game: str, result_json: str, player: str, *figures: Any) -> Career:
    result = Result.model_validate_json(result_json)
    named = (kind, game, title_of(result), lowest_wins(result))
    return Career(*named, Player.model_validate_json(player), *figures)
