"""The rolls of a series, newest first, and the list of series."""

from collections.abc import Callable
from functools import partial

from companion.dice.rolls import MOST_DICE, LoggedRoll
from ui.art import palette
from ui.station.roll_log import RollLog
from ui.text import _
from ui.text.dice import dice_count, roll_count, series_name, status_word
from ui.text.history import when
from ui.views.dice.base import RollLogPage
from ui.views.dice.export import ExportPage
from ui.views.page import PageStack
from ui.views.theme import CHOSEN, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import DieFace, Key, Text, Widget, column, row, sheet, space
from ui.views.widgets.pager import paged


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


class RollsPage(RollLogPage):
    """A tap on a roll hands it to `show`, on the screen beneath."""

    def __init__(self, stack: PageStack, log: RollLog, show: Callable[[LoggedRoll], None]) -> None:
        super().__init__(stack, log)
        self.at_page = 0
        self._show = show

    def draw(self) -> Widget:
        log = self.log
        places = log.series.rolls
        every = range(log.series.count)  # counted back from the latest
        shown, pager = paged(every, _rows(), self.at_page, lambda to: self.set(at_page=to))
        log.recall(max(shown, default=0))
        lines = [self._line(log.book[places[-1 - back]]) for back in shown if back < len(places)]
        heading = _("{rolls}. Tap one to correct it.").format(rolls=roll_count(len(every)))
        in_use = log.book.series_in_use()
        others = any(number != log.setup.series for number in in_use)
        exports = in_use and self.log.stores
        keys = row(
            Key(_("New series"), self._start if places else None, icon="plus", name="new-series"),
            Key(_("All series"), self._series if others else None, icon="ledger", name="series"),
            Key(_("Save as CSV"), self._export if exports else None, icon="chest", name="export"),
            h=TOUCH + 4,
        )
        return self.frame(
            self.heading(series_name(log.setup.series)),
            _list(log.fault, lines, DARK_RED)
            if log.fault
            else _list(heading if places else _("No rolls yet"), lines),
            keys,
            tools=pager,
        )

    def _line(self, roll: LoggedRoll) -> Widget:
        number, unsure = self.log.book.number(roll), roll.status == "unsure"
        color = DARK_RED if unsure else palette.INK
        about = column(
            Text(f"{number:,} · {status_word(roll.status)}", SMALL + 1, color, "bold", "left"),
            Text(when(roll.time.isoformat()), SMALL - 2, palette.FADED_INK, align="left"),
            gap=0,
            w=170 if portrait() else 240,
        )
        dice = [DieFace(face) for face in roll.faces]
        faces: Widget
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
        self.log.start_series()
        self.close()

    def _series(self) -> None:
        self.at_page = 0
        self.stack.open(SeriesPage(self.stack, self.log))

    def _export(self) -> None:
        self.stack.open(ExportPage(self.stack, self.log))


class SeriesPage(RollLogPage):
    at_page = 0

    def draw(self) -> Widget:
        numbers = sorted({*self.log.book.series_in_use(), self.log.setup.series}, reverse=True)
        shown, pager = paged(numbers, _rows(), self.at_page, lambda to: self.set(at_page=to))
        heading = _("Tap a series to see it and to roll on in it")
        lines = [self._line(number) for number in shown]
        return self.frame(self.heading(_("All series")), _list(heading, lines), tools=pager)

    def _line(self, number: int) -> Widget:
        series = self.log.book.series[number]
        colors = CHOSEN if number == self.log.setup.series else PAPER
        began = when(series.began.isoformat()) if series.count and series.began else ""
        face = row(
            Text(series_name(number), 21, colors.ink, "bold", "left"),
            Text(roll_count(series.count), color=colors.ink),
            Text(began, SMALL, colors.ink, align="right", grow=1.3),
            pad=(6, 0),
        )
        return Key(face, partial(self._use, number), colors, name=f"series-{number}")

    def _use(self, number: int) -> None:
        self.log.use_series(number)
        self.close()
