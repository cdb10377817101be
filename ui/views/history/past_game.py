"""One stored game: who won, how the scores grew, and the ways back into it."""

from functools import cached_property, partial
from typing import Any

from companion.errors import BadInput
from companion.games import game_named
from companion.match import Match
from companion.standings import counts, title_of
from companion.store.codec import decode_setup
from companion.store.journal import Summary
from companion.store.statistics import RunningTotals, running_totals
from ui.art import palette
from ui.art.charts import ScoreChart
from ui.text import _
from ui.text.history import duration, when
from ui.text.results import outcome
from ui.text.spreadsheets import FOR_EXCEL, ledger_csv
from ui.text.voice import shortened
from ui.views.common.bg_stats import bg_stats_key
from ui.views.common.ledger import LedgerPage
from ui.views.common.saving import SavePage, new_file
from ui.views.common.standings import standings
from ui.views.history.reading import game_title
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.registry import pages_of, show_game
from ui.views.theme import BODY, DEEP, GAP, MAIN, MUTED, PLAIN, SMALL, portrait
from ui.views.widgets import (
    Art,
    Icon,
    Key,
    Text,
    Widget,
    across,
    column,
    grid,
    row,
    sheet,
    space,
)

_STANDING_H, _MOST_STANDINGS_H = 74, 290
_VERDICT_H, _KEY_H = 52, 58
_TITLE_LETTERS = 20


def rematch(stack: PageStack, summary: Summary) -> None:
    """A new game with the same players and choices. If those are unreadable, show why."""
    try:
        game = game_named(summary.header.game)
        setup = decode_setup(game, summary.setup_json)
    except BadInput:
        stack.open(PastGamePage(stack, summary))
        return
    stack.station.rematch(game, setup)
    show_game(stack)


class PastGamePage(Page):
    def __init__(self, stack: PageStack, summary: Summary) -> None:
        super().__init__(stack)
        self._summary = summary
        self.deleted = summary.deleted
        self._match: Pending[Match[Any]] = self.pending(self.storage.games.load(summary.header))

    def build(self) -> Widget:
        summary, match = self._summary, self._match.value
        name = shortened(game_title(summary.header.game, title_of(summary.result)), _TITLE_LETTERS)
        title = _("Game {number}: {title}").format(number=summary.number, title=name)
        facts = "\n".join(filter(None, (when(summary.header.started), duration(summary))))
        date = Text(facts, SMALL + 1, MUTED, align="right", w=146, name="date")
        if match is None and not self._match.fault:
            return self.frame(title, space(), tools=date)
        if match is None:
            words = _("This game cannot be opened, and is kept as it was: {cause}")
            body: Widget = sheet(Text(words.format(cause=self._match.fault), name="fault"), pad=30)
        else:
            body = across(_standings(match), self._chart(match))
        if self.deleted:
            words = _("This game is deleted, and counts for nobody.")
            back = Key(_("Bring it back"), self._bring_back, MAIN, icon="undo", name="bring-back")
            # The words take the place of Delete, where a finger may be about to land again.
            foot = row(back, Text(words, BODY, palette.CREAM, name="deleted"), h=_KEY_H)
            return self.frame(title, body, foot, tools=date)
        keys = [
            *(self._keys(match) if match else ()),
            Key(_("Delete"), self._delete, name="delete"),
        ]
        foot = grid(keys, 3 if portrait() else len(keys), _KEY_H)
        return self.frame(title, body, foot, tools=date)

    def _keys(self, match: Match[Any]) -> list[Key]:
        summary, over = self._summary, match.result.over
        ledger = partial(LedgerPage, self.stack, lambda: match)
        keys = [
            Key(
                _("Rematch"),
                partial(rematch, self.stack, summary),
                MAIN if over else PLAIN,
                name="rematch",
            ),
            Key(
                _("Reopen") if over else _("Resume"),
                partial(self._take_up, match),
                PLAIN if over else MAIN,
                name="take-up",
            ),
            Key(_("Ledger"), lambda: self.stack.open(ledger()), name="ledger"),
            Key(_("Save CSV"), partial(self._save, match), name="csv"),
        ]
        if counts(match.result):
            keys.append(bg_stats_key(self.stack, summary.header, match, summary.seconds))
        return keys

    def _save(self, match: Match[Any]) -> None:
        text = ledger_csv(match, pages_of(match.game.name).voice(match.setup.players))
        save = new_file(f"game-{self._summary.number}.csv", partial(text.encode, FOR_EXCEL))

        def about() -> str:
            return _("One file for a spreadsheet, with a row for each line of the ledger.")

        self.stack.open(SavePage(self.stack, lambda: _("Save as CSV"), about, save))

    def _delete(self) -> None:
        key = self._summary.header.key
        if self.storage.games.playing == key:
            self.station.put_game_away()
        self.storage.games.delete(key)
        self.deleted = True

    def _bring_back(self) -> None:
        self.storage.games.bring_back(self._summary.header.key)
        self.deleted = False

    @cached_property
    def _running_totals(self) -> RunningTotals:
        assert self._match.value
        return running_totals(self._match.value)

    def _chart(self, match: Match[Any]) -> Widget:
        heading = _("Totals by round") if self._running_totals.paid else _("Points by turn")
        return column(
            Text(heading, SMALL + 1, palette.SHALLOWS, "bold", h=24),
            Art(
                ScoreChart(
                    tuple(player.color for player in match.setup.players),
                    self._running_totals.totals,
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
    words = outcome(players, result, short=True)
    verdict = Text(words, 22, palette.GOLD, "bold", h=_VERDICT_H, name="outcome")
    lines = standings(players, result)
    lines.h = min(len(players) * _STANDING_H, _MOST_STANDINGS_H)
    if portrait():
        return column(verdict, lines, h=_VERDICT_H + GAP + lines.h)
    emblem = "trophy" if result.winners and counts(result) else "skull" if result.over else "ship"
    above = row(Icon(emblem), pad=(0, 4 if len(players) > 2 else 18)) if len(players) < 4 else None
    return column(above, verdict, lines)
