"""Where a game disagrees with its ledger, its screen or its journal."""

import re
from collections.abc import Iterator
from typing import Any

from kivy.animation import Animation

from companion.match import Match
from companion.store.home import Home
from companion.store.recovery import reading
from companion.values import note
from ui.app.screens.play import PlayScreen
from ui.app.shell import Shell


def against_the_ledger(match: Match[Any]) -> Iterator[str]:
    replayed = Match.of(match.game, match.setup, match.entries)
    rows = match.game.ledger(match.state)
    if (replayed.result, match.game.ledger(replayed.state)) != (match.result, rows):
        yield f"the entries add up to {replayed.result}, and the table to {match.result}"
    if match.game.name == "duel":  # its lines leave out what a play does to the other ship
        return
    for seat, total in enumerate(match.result.scores):
        if total != sum(row.amount or 0 for row in rows if row.seat == seat):
            yield f"seat {seat} has {total}: {rows}"


def against_the_screen(shell: Shell) -> Iterator[str]:
    """A total that is still counting up is left out."""
    names = {getattr(widget, "name", None) for widget in shell.walk(restrict=True)}
    if ("not-saved" in names) == shell.saved:
        yield f"{type(shell.top_screen).__name__} has the wrong sign for the disk"
    if note("unexpected") in shell.runtime.records.notices.pending:  # a full disk takes no log
        yield f"{type(shell.top_screen).__name__} tells of a fault"
    if not isinstance(screen := shell.top_screen, PlayScreen):
        return
    totals = {f"score-{seat}": total for seat, total in enumerate(screen.view.match.result.scores)}
    for widget in shell.walk(restrict=True):
        total = totals.get(getattr(widget, "name", ""))
        if total is None or any(a.have_properties_to_animate(widget) for a in Animation._instances):
            continue
        if str(total) not in re.findall(r"-?\d+", widget.text):
            yield f"{type(screen).__name__} shows {widget.text!r} for {total}"


def against_the_journal(home: Home, match: Match[Any]) -> Iterator[str]:
    """The game that the next start would resume must be this one."""
    with reading(home) as journal:
        current = journal.current()
        stored = journal.load(current) if current else None
    if not current or stored != match or current.result.scores != match.result.scores:
        yield f"the journal has {stored and stored.result}, and the table {match.result}"
