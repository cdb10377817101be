"""Ledgers and plays as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from companion.game import ALL_COLORS, Row
from companion.match import Match
from companion.standings import counts, title_of
from companion.store.summaries import Summary
from ui.text.voice import Voice, player_name, signed

FOR_EXCEL = "utf-8-sig"  # without a byte order mark, Excel garbles the accents in names

_LEDGER_COLUMNS = ("line", "round", "seat", "player", "amount", "what", "was")
_PLAY_COLUMNS = (
    *("number", "game", "title", "started", "minutes", "finished", "winners"),
    *(f"{what}_{at}" for at, _color in enumerate(ALL_COLORS, 1) for what in ("player", "score")),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def ledger_csv(match: Match[Any], voice: Voice) -> str:
    players = match.setup.players

    def who(row: Row) -> str:
        return "" if row.seat is None else player_name(players[row.seat])

    def cells(line: int, row: Row) -> Sequence[object]:
        was = (f"{who(r)} {signed(r.amount or 0)}, {voice.say(r.note)}" for r in row.earlier)
        return line, row.round, row.seat, who(row), row.amount, voice.say(row.note), "; ".join(was)

    rows = enumerate(match.game.ledger(match.state), 1)
    return _csv(_LEDGER_COLUMNS, (cells(line, row) for line, row in rows))


def plays_csv(games: Iterable[Summary]) -> str:
    def cells(game: Summary) -> Sequence[object]:
        header, result, names = game.header, game.result, [*map(player_name, game.players)]
        winners = "; ".join(names[seat] for seat in result.winners if counts(result))
        facts = (game.number, header.game, title_of(result), header.started, game.minutes)
        seats = (cell for seat in zip(names, result.scores, strict=True) for cell in seat)
        return *facts, str(result.over).lower(), winners, *seats

    return _csv(_PLAY_COLUMNS, map(cells, games))


def _csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(dict(zip(columns, map(_inert, row), strict=False)) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
