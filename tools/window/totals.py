"""Where a game disagrees with its ledger, its view or its journal."""

import re
from collections.abc import Iterator
from typing import Any

from companion.match import Match
from companion.store.home import Home
from companion.store.recovery import reading
from companion.values import note
from ui.views.common.play import PlayPage
from ui.views.presenter import Presenter
from ui.views.widgets import Coins, Text


def against_the_ledger(match: Match[Any]) -> Iterator[str]:
    replayed = Match.of(match.game, match.setup, match.entries)
    rows = match.game.ledger(match.state)
    if (replayed.result, match.game.ledger(replayed.state)) != (match.result, rows):
        yield f"the entries add up to {replayed.result}, and the table to {match.result}"
    for seat, total in enumerate(match.result.scores):
        if total != sum(row.amount or 0 for row in rows if row.seat == seat):
            yield f"seat {seat} has {total}: {rows}"


def against_the_view(presenter: Presenter) -> Iterator[str]:
    """Call this on the game thread, once the view is up to date."""
    view, snapshot = presenter.view, presenter.stack.station.snapshot
    assert view
    widgets = {widget.name: widget for widget in view.root.walk()}
    if ("not-saved" in widgets) == snapshot.saved:
        yield f"{view.page} has the wrong sign for the disk"
    if note("unexpected") in snapshot.notices:  # a full disk takes no log
        yield f"{view.page} tells of a fault"
    if not (snapshot.session and isinstance(presenter.stack.top, PlayPage)):
        return
    for seat, total in enumerate(snapshot.session.match.result.scores):
        match widgets.get(f"score-{seat}"):
            case Coins(value=shown) if shown != total:
                yield f"{view.page} shows {shown} for {total}"
            case Text(text=words) if str(total) not in re.findall(
                r"-?\d+", words.replace("−", "-")
            ):
                yield f"{view.page} shows {words!r} for {total}"


def against_the_journal(home: Home, match: Match[Any]) -> Iterator[str]:
    """The game that the next start would resume must be this one."""
    with reading(home) as journal:
        current = journal.current()
        stored = journal.load(current) if current else None
    if not current or stored != match or current.result.scores != match.result.scores:
        yield f"the journal has {stored and stored.result}, and the table {match.result}"
