"""Every stored game, newest first, and each player's record."""

from datetime import date
from functools import partial

from companion.store.careers import Career
from companion.store.statistics import HistorySlice, read_page
from ui.art import palette
from ui.text import _
from ui.text.languages import LocalNumber
from ui.text.spreadsheets import FOR_EXCEL, plays_csv
from ui.text.voice import player_name
from ui.views.common.saving import SavePage, new_file
from ui.views.history.backups import BackupPage
from ui.views.history.games import DeletedGamesPage, game_line, rows_of_games
from ui.views.history.player import PlayerPage, kind_keys
from ui.views.history.reading import LookUp, lines_sheet, remark
from ui.views.page import Page, PageStack
from ui.views.theme import MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, meeple, row, sheet, space, tab_bar
from ui.views.widgets.pager import paged

_KEY_H = 72


class HistoryPage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.tab = "games"
        self.at_page = 0
        self.kind: str | None = None
        self._page: LookUp[HistorySlice] = LookUp(self)

    def build(self) -> Widget:
        rows, at_page = rows_of_games(), self.at_page if self.tab == "games" else 0
        page = self._page.get((at_page, rows), partial(read_page, number=at_page, rows=rows))
        pager = None
        if self.tab == "more":
            body = self._more()
        elif page is None:
            body = self._unreadable(self._page.trouble)
        elif not page.game_count:
            body = self._no_games(page)
        elif self.tab == "games":
            body, pager = self._games(page, rows)
        else:
            body, pager = self._players(page)
        titles = {"games": _("Games"), "players": _("Players"), "more": _("More")}
        tabs = tab_bar(titles, self.tab, lambda tab: self.set(tab=tab, at_page=0))
        tabs.insert(2, Key(_("Backups"), self._backups, name="backups"))
        if portrait():
            return self.frame(_("History"), body, tools=pager, tabs=tabs)
        return self.frame(
            _("History"), body, tools=row(pager or space(), *tabs, w=590 if pager else 520)
        )

    def _unreadable(self, words: str | None) -> Widget:
        if words is None:
            return sheet()
        return remark(words, Key(_("Restore a backup"), self._backups, MAIN, h=62, name="way-out"))

    def _no_games(self, page: HistorySlice) -> Widget:
        if page.deleted_count:
            return remark(_("Every game is deleted. To bring one back, tap More."))
        if self.storage.disk.unwritten():
            return remark(_("Waiting for the disk…"))
        if self.storage.had_damage:
            return self._unreadable(_("The saved games were damaged, and none could be read."))
        return remark(_("No games yet. Every game that you start is kept here."))

    def _backups(self) -> None:
        self.at_page = 0
        self.stack.open(BackupPage(self.stack))

    def _turn(self, to: int) -> None:
        self.set(at_page=to)

    def _games(self, page: HistorySlice, rows: int) -> tuple[Widget, Widget | None]:
        last_page = (page.game_count - 1) // rows
        if self.at_page > last_page:  # a game was deleted, or the screen turned and holds more
            self._turn(last_page)
            self.stack.redraw()
        _numbers, pager = paged(range(page.game_count), rows, self.at_page, self._turn)
        return lines_sheet([game_line(self.stack, game) for game in page.games[:rows]], rows), pager

    def _players(self, page: HistorySlice) -> tuple[Widget, Widget | None]:
        if not page.careers:
            return remark(_("Finish a game to see each player's wins and average.")), None
        kind, pick = kind_keys(page.careers, self.kind, lambda to: self.set(kind=to, at_page=0))
        careers = [career for career in page.careers if career.kind == kind]
        rows = 10 if portrait() else 6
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
        lines = [self._career(career, at, serves, cell_w) for at, career in enumerate(shown)]
        return lines_sheet(lines, rows, row(*pick, h=TOUCH), head), pager

    def _career(self, career: Career, at: int, serves: bool, cell_w: float) -> Key:
        figures = [career.wins, career.games, f"{LocalNumber(career.average):.1f}"]
        if serves:
            figures.append(career.best_serve or "–")
        face = row(
            meeple(career.player, w=30),
            Text(player_name(career.player), 21, font="bold", align="left"),
            *(Text(str(figure), 22, font="title", w=cell_w) for figure in figures),
            gap=2,
        )
        page = partial(PlayerPage, self.stack, career.player, career.kind)
        return Key(face, lambda: self.stack.open(page()), PAPER, name=f"player-{at}")

    def _more(self) -> Widget:
        def deleted() -> None:
            self.stack.open(DeletedGamesPage(self.stack))

        return sheet(
            Key(_("Deleted games"), deleted, PAPER, icon="undo", h=_KEY_H, name="deleted"),
            Key(_("Save all plays as CSV"), self._save, PAPER, icon="ledger", h=_KEY_H, name="csv"),
            space(),
            pad=14,
        )

    def _save(self) -> None:
        def contents() -> bytes:
            games = self.storage.disk.read(lambda journal: journal.summaries())
            return plays_csv(games).encode(FOR_EXCEL)

        def about() -> str:
            return _("One file for a spreadsheet, with a row for each game.")

        save = new_file(f"plays-{date.today()}.csv", contents)
        self.stack.open(SavePage(self.stack, lambda: _("Save as CSV"), about, save))
