"""One stored game: who won, how the scores grew, and the ways back into it."""

from functools import cached_property, partial
from typing import Any

from companion.errors import BadInput
from companion.game import COLORS
from companion.games import game_named
from companion.match import Match
from companion.store.codec import decode_setup
from companion.store.journal import Summary
from companion.store.statistics import Progress, progress
from ui.art import palette
from ui.art.charts import ScoreChart
from ui.text import _
from ui.text.history import when
from ui.text.results import outcome
from ui.text.voice import player_name
from ui.views.common.ledger import LedgerPage
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.registry import listings, show_game
from ui.views.theme import BODY, DECK, DEEP, GAP, LARGE, MAIN, MUTED, PLAIN, SMALL, portrait
from ui.views.widgets import Art, Icon, Key, Text, Widget, across, column, meeple, row, sheet, space

_STANDING_H = 68
_VERDICT_H = 40


def rematch(stack: PageStack, summary: Summary) -> None:
    """A new game with the same players and choices. If those are unreadable, show why."""
    try:
        game = game_named(summary.header.game)
        setup = decode_setup(game, summary.header.setup_json)
    except BadInput:
        stack.open(PastGamePage(stack, summary))
        return
    stack.station.rematch(game, setup)
    show_game(stack)


class PastGamePage(Page):
    def __init__(self, stack: PageStack, summary: Summary) -> None:
        super().__init__(stack)
        self._summary = summary
        self._match: Pending[Match[Any]] = self.pending()
        self._match.ask(self.storage.games.load(summary.header))

    def build(self) -> Widget:
        summary, match = self._summary, self._match.value
        listing = listings().get(summary.header.game)
        title = _("Game {number}: {title}").format(
            number=summary.number, title=listing.title if listing else summary.header.game
        )
        date = Text(when(summary.header.started), SMALL + 1, MUTED, align="right", w=146)
        if match is None:
            cause = self._match.fault
            words = _("This game cannot be opened, and is kept as it was: {cause}")
            fault = Text(words.format(cause=cause), name="fault") if cause else None
            return self.frame(title, sheet(fault, pad=30) if cause else space(), tools=date)
        over = match.result.over
        ledger = partial(LedgerPage, self.stack, lambda: match)
        keys = row(
            Key(_("Ledger"), lambda: self.stack.open(ledger()), icon="ledger", name="ledger"),
            Key(
                _("Reopen") if over else _("Resume"),
                partial(self._take_up, match),
                PLAIN if over else MAIN,
                name="take-up",
            ),
            Key(
                _("Rematch"),
                partial(rematch, self.stack, summary),
                MAIN if over else PLAIN,
                name="rematch",
            ),
            h=58,
        )
        return self.frame(title, across(_standings(match), self._chart(match)), keys, tools=date)

    @cached_property
    def _progress(self) -> Progress:
        assert self._match.value
        return progress(self._match.value)

    def _chart(self, match: Match[Any]) -> Widget:
        heading = _("Doubloons by round") if self._progress.paid else _("Points by turn")
        return column(
            Text(heading, SMALL + 1, palette.SHALLOWS, "bold", h=24),
            Art(
                ScoreChart(
                    tuple(player.color for player in match.setup.players), self._progress.totals
                ),
                name="chart",
            ),
            fill=DEEP,
            pad=8,
            gap=0,
            grow=1.5,
        )

    def _take_up(self, match: Match[Any]) -> None:
        if self.storage.games.playing != self._summary.header.key:
            self.station.take_up(match, self._summary.header)
        show_game(self.stack)


def _standings(match: Match[Any]) -> Widget:
    players, result = match.setup.players, match.result
    serves = result.feats.get("best_serves")
    seats = sorted(range(len(players)), key=lambda s: (s not in result.winners, -result.scores[s]))

    def standing(seat: int) -> Widget:
        best = serves[seat] if isinstance(serves, list) else None
        words = _("Best serve: {doubloons}").format(doubloons=best)
        return row(
            meeple(players[seat], w=36),
            column(
                Text(player_name(players[seat]), BODY + 1, palette.CREAM, "bold", "left"),
                Text(words, SMALL - 1, palette.SHALLOWS, align="left", h=20) if best else None,
                gap=0,
            ),
            Text(str(result.scores[seat]), LARGE + 6, palette.GOLD, "title", "right", w=58),
            fill=DECK,
            rim=palette.GOLD if seat in result.winners else None,
            pad=(10, 5),
            gap=4,
            h=_STANDING_H,
            name=f"standing-{seat}",
        )

    words = outcome(players, result, short=True)
    verdict = Text(words, 22, palette.GOLD, "bold", h=_VERDICT_H, name="outcome")
    if portrait():
        height = _VERDICT_H + len(seats) * (_STANDING_H + GAP)
        return column(verdict, *map(standing, seats), h=height)
    emblem = "trophy" if result.winners else "skull" if result.over else "ship"
    above = (
        row(Icon(emblem), pad=(0, 4 if len(seats) > 2 else 18))
        if len(seats) < len(COLORS)
        else space()
    )
    return column(above, verdict, *map(standing, seats))
