"""The rolls of a series, newest first, and the list of series."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.dice.rolls import MOST_DICE, LoggedRoll
from ui.app.dice.export import ExportScreen
from ui.app.dice.page import DicePage
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.app.widgets import Key, Text, column, row, sheet, space
from ui.app.widgets.die_face import DieFace
from ui.app.widgets.pager import paged
from ui.art import palette
from ui.runtime.dice_clerk import Clerk
from ui.text import _
from ui.text.dice import dice_count, roll_count, series_name, status_word
from ui.text.history import when


def _rows() -> int:
    return 11 if portrait() else 5


def _list(heading: str, lines: list[Widget], color: str = palette.FADED_INK) -> Widget:
    return sheet(
        Text(heading, SMALL + 1, color, "bold", h=24, name="status"),
        *lines,
        *(space() for _row in range(_rows() - len(lines))),
        gap=3,
        pad=7,
    )


class RollsScreen(DicePage):
    """A tap on a roll hands it to `show`, on the screen beneath."""

    def __init__(self, shell: Shell, clerk: Clerk, show: Callable[[LoggedRoll], None]) -> None:
        super().__init__(shell, clerk)
        self.at_page = 0
        self._show = show

    def draw(self) -> Widget:
        clerk = self.clerk
        places = clerk.series.rolls
        shown, pager = paged(places[::-1], _rows(), self.at_page, lambda to: self.set(at_page=to))
        lines = [self._line(clerk.book[place]) for place in shown]
        heading = _("{rolls}. Tap one to correct it.").format(rolls=roll_count(len(places)))
        in_use = clerk.book.series_in_use()
        others = any(number != clerk.setup.series for number in in_use)
        exports = in_use and not self.runtime.demo
        keys = row(
            Key(_("New series"), self._start if places else None, icon="plus", name="new-series"),
            Key(_("All series"), self._series if others else None, icon="ledger", name="series"),
            Key(_("Save as CSV"), self._export if exports else None, icon="chest", name="export"),
            h=TOUCH + 4,
        )
        return self.page(
            self.heading(series_name(clerk.setup.series)),
            _list(clerk.fault, lines, DARK_RED)
            if clerk.fault
            else _list(heading if places else _("No rolls yet"), lines),
            keys,
            tools=pager,
        )

    def _line(self, roll: LoggedRoll) -> Widget:
        number, unsure = self.clerk.book.number(roll), roll.status == "unsure"
        color = DARK_RED if unsure else palette.INK
        about = column(
            Text(f"{number:,} · {status_word(roll.status)}", SMALL + 1, color, "bold", "left"),
            Text(when(roll.time.isoformat()), SMALL - 2, palette.FADED_INK, align="left"),
            gap=0,
            w=170 if portrait() else 240,
        )
        dice = [DieFace(face) for face in roll.faces]
        if len(dice) > MOST_DICE:
            faces = Text(dice_count(len(dice)), align="left")
        else:
            slots = max(len(dice), MOST_DICE // 2 if portrait() else MOST_DICE)
            faces = row(*dice, *(space() for _slot in range(slots - len(dice))), gap=2, pad=(0, 3))
        total = Text(f"{roll.total}{'?' if unsure else ''}", LARGE + 2, color, "title", w=56)
        return Key(
            row(about, faces, total), partial(self._pick, roll), PAPER, name=f"roll-{number}"
        )

    def _pick(self, roll: LoggedRoll) -> None:
        self._show(roll)
        self.close()

    def _start(self) -> None:
        self.clerk.start_series()
        self.close()

    def _series(self) -> None:
        self.at_page = 0
        self.shell.open(SeriesScreen(self.shell, self.clerk))

    def _export(self) -> None:
        self.shell.open(ExportScreen(self.shell, self.clerk))


class SeriesScreen(DicePage):
    at_page = 0

    def draw(self) -> Widget:
        numbers = sorted({*self.clerk.book.series_in_use(), self.clerk.setup.series}, reverse=True)
        shown, pager = paged(numbers, _rows(), self.at_page, lambda to: self.set(at_page=to))
        heading = _("Tap a series to see it and to roll on in it")
        lines = [self._line(number) for number in shown]
        return self.page(self.heading(_("All series")), _list(heading, lines), tools=pager)

    def _line(self, number: int) -> Widget:
        book = self.clerk.book
        places = book.series[number].rolls
        look = CHOSEN if number == self.clerk.setup.series else PAPER
        began = when(book[places[0]].time.isoformat()) if places else ""
        face = row(
            Text(series_name(number), 21, look.ink, "bold", "left"),
            Text(roll_count(len(places)), color=look.ink),
            Text(began, SMALL, look.ink, align="right", grow=1.3),
            pad=(6, 0),
        )
        return Key(face, partial(self._use, number), look, name=f"series-{number}")

    def _use(self, number: int) -> None:
        self.clerk.use_series(number)
        self.close()
