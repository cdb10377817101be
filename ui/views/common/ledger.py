"""Every line of a game's ledger, newest first."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.game import Row
from companion.match import Match
from ui.art import palette
from ui.text import _
from ui.text.voice import signed
from ui.views.page import Page, PageStack
from ui.views.registry import pages_of
from ui.views.theme import CHOSEN, LARGE, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, grid, meeple, row, sheet, space
from ui.views.widgets.pager import paged

_TOTALS_ACROSS = 4


class LedgerPage(Page):
    """`amend` gives the form for a line that can be changed."""

    for_phones = True

    def __init__(
        self,
        stack: PageStack,
        match: Callable[[], Match[Any]],
        amend: Callable[[int], Page | None] = lambda _line: None,
    ) -> None:
        super().__init__(stack)
        self._match, self._amend = match, amend
        self._players = match().setup.players
        self._voice = pages_of(match().game.name).voice(self._players)
        self.at_page = 0
        self.only_seat: int | None = None

    def build(self) -> Widget:
        match = self._match()
        lines = [
            (number, line, seat)
            for number, line in enumerate(match.game.ledger(match.state))
            for seat in (*line.lost_by, line.seat)
            if self.only_seat in (None, seat)
        ]
        totals = [self._total(*total) for total in enumerate(match.result.scores)]
        per_page = (12 if portrait() else 6) - (len(totals) > _TOTALS_ACROSS)
        shown, pager = paged(lines[::-1], per_page, self.at_page, lambda to: self.set(at_page=to))
        rows = [
            self._line(number, line)
            if seat is None or seat == line.seat
            else self._moved(number, line, seat)
            for number, line, seat in shown
        ]
        empty = Text(_("Nothing is written here yet."), color=palette.FADED_INK)
        return self.frame(
            _("Ledger"),
            grid(totals, min(len(totals), _TOTALS_ACROSS), TOUCH),
            sheet(*rows, *(space() for _ in range(per_page - len(rows))), gap=3, pad=7)
            if rows
            else sheet(empty),
            tools=pager,
        )

    def _total(self, seat: int, total: int) -> Key:
        """A tap shows this player's lines alone."""
        alone = seat == self.only_seat
        face = row(
            meeple(self._players[seat], w=34),
            None
            if portrait()
            else Text(self._voice.name(seat), SMALL + 2, palette.CREAM, align="left"),
            Text(str(total), LARGE, palette.GOLD, "title", w=54),
            gap=3,
        )
        action = partial(self.set, only_seat=None if alone else seat, at_page=0)
        return Key(face, action, CHOSEN if alone else PLAIN, name=f"total-{seat}")

    def _line(self, number: int, line: Row) -> Widget:
        form = self._amend(number)
        was = None
        if line.earlier:
            versions = "; ".join(map(self._version, reversed(line.earlier)))
            words = _("Was: {versions}").format(versions=versions)
            was = Text(words, SMALL - 2, palette.FADED_INK, align="left", h=18)
        face = row(
            Text(self._voice.round_tag(line.round), SMALL, palette.FADED_INK, "bold", w=36),
            space(w=30) if line.seat is None else meeple(self._players[line.seat], w=30),
            column(Text(self._voice.say(line.note), 19, align="left"), was, gap=0),
            None
            if line.amount is None
            else Text(
                signed(line.amount), LARGE, font="bold", w=max(60, 15 * len(str(line.amount)))
            ),
            Icon("pencil", palette.FADED_INK, w=22) if form else None,
        )
        if form is None:
            return row(face, pad=(6, 2), name=f"line-{number}")
        return Key(face, partial(self.stack.open, form), PAPER, name=f"line-{number}")

    def _moved(self, number: int, line: Row, seat: int) -> Widget:
        """The line that a payment leaves behind for a player who has lost it."""
        assert line.seat is not None
        words = _("{amount} moved to {name}").format(
            amount=signed(line.lost_by[seat].amount or 0), name=self._voice.name(line.seat)
        )
        return row(
            Text(self._voice.round_tag(line.round), SMALL, palette.FADED_INK, "bold", w=36),
            meeple(self._players[seat], w=30),
            Text(words, 19, palette.FADED_INK, align="left"),
            pad=(6, 2),
            name=f"moved-{number}-{seat}",
        )

    def _version(self, line: Row) -> str:
        who = "" if line.seat is None else self._voice.name(line.seat)
        return f"{who} {signed(line.amount or 0)}, {self._voice.say(line.note)}"
