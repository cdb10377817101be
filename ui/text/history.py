"""Words for stored games and backups, shared by the screens and the commands."""

import csv
import io
from datetime import datetime
from typing import Any

from companion.game import Row
from companion.match import Match
from companion.store.backups import Manifest
from ui.text import _, ngettext
from ui.text.results import game_count
from ui.text.voice import Voice, player_name, signed

_CSV_COLUMNS = ("line", "round", "seat", "player", "amount", "what", "was")
_FORMULA_STARTS = ("=", "+", "-", "@")


def when(moment: str) -> str:
    """As the table's own clock had it."""
    try:
        at = datetime.fromisoformat(moment)
    except ValueError:
        return _("at an unknown time")
    return _("{at.day} {at:%b %Y}, {at:%H:%M}").format(at=at)


def contents(manifest: Manifest) -> str:
    sets = ngettext("{count} card set", "{count} card sets", manifest.sets)
    return f"{game_count(manifest.games)}, {sets.format(count=manifest.sets)}"


def ledger_csv(match: Match[Any], voice: Voice) -> str:
    players = match.setup.players

    def who(row: Row) -> str:
        return "" if row.seat is None else player_name(players[row.seat])

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_COLUMNS)
    for line, row in enumerate(match.game.ledger(match.state), 1):
        was = (f"{who(r)} {signed(r.amount or 0)}, {voice.say(r.note)}" for r in row.earlier)
        cells = (line, row.round, row.seat, who(row), row.amount, voice.say(row.note))
        writer.writerow(map(_inert, (*cells, "; ".join(was))))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
