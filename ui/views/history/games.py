"""Lists of stored games: the lines of the history, and the games that have been deleted."""

from functools import partial

from companion.standings import best_first, title_of
from companion.store.journal import Summary
from ui.art import palette
from ui.text import _
from ui.text.history import duration, when
from ui.text.results import outcome
from ui.views.history.past_game import PastGamePage, rematch
from ui.views.history.reading import LookUp, game_title, lines_sheet, remark
from ui.views.page import Page, PageStack
from ui.views.registry import listings
from ui.views.theme import BODY, CHOSEN, PAPER, SMALL, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, meeple, row, space
from ui.views.widgets.pager import paged

_SCORES_SHOWN = 4


def rows_of_games() -> int:
    return 7 if portrait() else 6


def game_line(stack: PageStack, summary: Summary) -> Widget:
    header, result, number = summary.header, summary.result, summary.number
    listing = listings().get(header.game)
    title = game_title(header.game, title_of(result))
    facts = (str(number), title, when(header.started), duration(summary))
    verdict = outcome(summary.players, result, short=True)
    words = column(
        Text(verdict, 19, font="bold", align="left"),
        Text(" · ".join(filter(None, facts)), SMALL - 1, palette.FADED_INK, align="left", h=20),
        gap=0,
    )
    seats = range(len(result.scores))
    totals = [
        row(
            meeple(summary.players[seat], w=24),
            Text(str(result.scores[seat]), BODY, font="title", align="left"),
            w=64,
            gap=2,
        )
        for seat in (seats if len(seats) <= _SCORES_SHOWN else best_first(result)[:_SCORES_SHOWN])
    ]
    if portrait():
        both = column(words, row(*totals, space(), h=26, gap=2), gap=0)
    else:
        both = row(words, *totals, gap=2)
    face = row(Icon(listing.icon if listing else "chart", w=40), both, gap=8)
    label, name, action = _("Rematch"), "rematch", partial(rematch, stack, summary)
    if summary.deleted:
        bring_back = partial(stack.station.storage.games.bring_back, header.key)
        label, name, action = _("Bring back"), "bring-back", bring_back
    return row(
        Key(face, lambda: stack.open(PastGamePage(stack, summary)), PAPER, name=f"game-{number}"),
        Key(label, action, CHOSEN, size=SMALL + 1, w=88, name=f"{name}-{number}"),
        gap=4,
    )


class DeletedGamesPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.at_page = 0
        self._games: LookUp[list[Summary]] = LookUp(self)

    def build(self) -> Widget:
        games = self._games.get(None, lambda journal: journal.summaries(deleted=True))
        if not games:
            words = self._games.trouble if games is None else _("No game is deleted.")
            return self.frame(_("Deleted games"), remark(words))
        shown, pager = paged(games, rows_of_games(), self.at_page, lambda to: self.set(at_page=to))
        lines = [game_line(self.stack, game) for game in shown]
        return self.frame(_("Deleted games"), lines_sheet(lines, rows_of_games()), tools=pager)
