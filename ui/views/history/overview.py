"""Every stored game, newest first, and each player's record."""

from functools import partial

from companion.store.careers import Career
from companion.store.journal import Summary
from companion.store.statistics import Page as HistoryRows
from companion.store.statistics import read_page
from ui.art import palette
from ui.text import _
from ui.text.history import when
from ui.text.results import outcome
from ui.text.voice import player_name
from ui.views.history.backups import BackupPage
from ui.views.history.past_game import PastGamePage, rematch
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.registry import listings
from ui.views.theme import BODY, CHOSEN, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, choices, column, meeple, row, sheet, space
from ui.views.widgets.pager import paged

_GAME_ROWS = 6
_GAME_ROWS_UPRIGHT = 7
_PLAYER_ROWS = 6
_PLAYER_ROWS_UPRIGHT = 10


class HistoryPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.tab = "games"
        self.at_page = 0
        self.kind: str | None = None
        self._page: Pending[HistoryRows] = self.pending()

    def build(self) -> Widget:
        rows = _GAME_ROWS_UPRIGHT if portrait() else _GAME_ROWS
        at_page = self.at_page if self.tab == "games" else 0
        # Asked at each drawing, as the screens above this one can change the journal.
        reading = self.storage.disk.call(lambda journal: read_page(journal, at_page, rows))
        self._page.ask(reading, quietly=True)
        page, pager = self._page.value, None
        if page is None:
            body = _remark(self._why_no_page())
        elif self.tab == "games":
            body, pager = self._games(page, rows)
        else:
            body, pager = self._players(page)
        tabs = [
            Key(
                title,
                partial(self.set, tab=tab, at_page=0),
                CHOSEN if tab == self.tab else PLAIN,
                name=f"tab-{tab}",
            )
            for tab, title in {"games": _("Games"), "players": _("Players")}.items()
        ]
        tabs.append(Key(_("Backups"), self._backups, name="backups"))
        if portrait():
            return self.frame(_("History"), row(*tabs, h=TOUCH), body, tools=pager)
        tools = row(space() if pager is None else pager, row(*tabs, w=330), w=520)
        return self.frame(_("History"), body, tools=tools)

    def _why_no_page(self) -> str | None:
        if self._page.fault:
            return _("The saved games cannot be read: {cause}").format(cause=self._page.fault)
        return None if self.storage.saved else _("Waiting for the disk…")

    def _backups(self) -> None:
        self.at_page = 0
        self.stack.open(BackupPage(self.stack))

    def _turn(self, to: int) -> None:
        self.set(at_page=to)

    def _games(self, page: HistoryRows, rows: int) -> tuple[Widget, Widget | None]:
        if not page.game_count:
            return _remark(_("No games yet. Every game that you start is kept here.")), None
        if not page.games and self.at_page:  # the screen was turned, and holds more rows now
            self._turn(0)
        _numbers, pager = paged(range(page.game_count), rows, self.at_page, self._turn)
        return _list([self._game(summary) for summary in page.games[:rows]], rows), pager

    def _game(self, summary: Summary) -> Widget:
        listing, result = listings().get(summary.header.game), summary.result
        title = listing.title if listing else summary.header.game
        words = column(
            Text(outcome(summary.players, result, short=True), 19, font="bold", align="left"),
            Text(
                f"{summary.number} · {title} · {when(summary.header.started)}",
                SMALL - 1,
                palette.FADED_INK,
                align="left",
                h=20,
            ),
            gap=0,
        )
        totals = [
            row(
                meeple(player, w=24),
                Text(str(score), BODY, font="title", align="left"),
                w=64,
                gap=2,
            )
            for player, score in zip(summary.players, result.scores, strict=True)
        ]
        if portrait():
            facts = column(words, row(*totals, space(), h=26, gap=2), gap=0)
        else:
            facts = row(words, *totals, gap=2)
        face = row(Icon(listing.icon if listing else "chart", w=40), facts, gap=8)
        past_game = partial(PastGamePage, self.stack, summary)
        return row(
            Key(face, lambda: self.stack.open(past_game()), PAPER, name=f"game-{summary.number}"),
            Key(
                _("Rematch"),
                partial(rematch, self.stack, summary),
                CHOSEN,
                size=SMALL + 1,
                w=88,
                name=f"rematch-{summary.number}",
            ),
            gap=4,
        )

    def _players(self, page: HistoryRows) -> tuple[Widget, Widget | None]:
        played = {career.game for career in page.careers}
        kinds = {name: listing.title for name, listing in listings().items() if name in played}
        if not kinds:
            return _remark(_("Finish a game to see each player's wins and average.")), None
        kind = self.kind if self.kind in kinds else next(iter(kinds))
        careers = [career for career in page.careers if career.game == kind]
        rows = _PLAYER_ROWS_UPRIGHT if portrait() else _PLAYER_ROWS
        shown, pager = paged(careers, rows, self.at_page, self._turn)
        serves = any(career.best_serve is not None for career in careers)
        headings = [_("Wins"), _("Games"), _("Average"), *([_("Best serve")] if serves else [])]
        cell_w = 58 if portrait() else 96
        head = row(
            space(),
            *(Text(words, SMALL - 1, palette.FADED_INK, "bold", w=cell_w) for words in headings),
            h=40 if portrait() else 24,
            gap=2,
            pad=(6, 0),
        )
        lines = [_career(career, at, serves, cell_w) for at, career in enumerate(shown)]
        pick = choices(kinds, kind, lambda name: self.set(kind=name, at_page=0), "kind")
        return _list(lines, rows, row(*pick, h=TOUCH), head), pager


def _career(career: Career, at: int, serves: bool, cell_w: float) -> Widget:
    figures = [career.wins, career.games, f"{career.average:.1f}"]
    if serves:
        figures.append(career.best_serve or "–")
    return row(
        meeple(career.player, w=30),
        Text(player_name(career.player), 21, font="bold", align="left"),
        *(Text(str(figure), 22, font="title", w=cell_w) for figure in figures),
        gap=2,
        pad=(6, 1),
        fill=palette.CREAM,
        name=f"player-{at}",
    )


def _list(lines: list[Widget], rows: int, *above: Widget) -> Widget:
    return sheet(*above, *lines, *(space() for _row in range(rows - len(lines))), gap=3, pad=7)


def _remark(words: str | None) -> Widget:
    return sheet(Text(words, color=palette.FADED_INK, name="remark") if words else None, pad=30)
