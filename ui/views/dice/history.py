"""The rolls of a series, newest first, and the list of series."""

from functools import partial

from companion.dice.commands import NameSeries, ShowRoll, UseSeries
from companion.dice.rolls import LoggedRoll
from ui.art import palette
from ui.station import FrameConsumer
from ui.text import _
from ui.text.dice import DiceVoice, roll_count, series_name, status_word
from ui.text.history import when
from ui.text.languages import LocalNumber
from ui.views.common.names import NamePage
from ui.views.dice.base import RollLogPage
from ui.views.dice.export import ExportPage
from ui.views.dice.panels import small_dice
from ui.views.theme import CHOSEN, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, column, grid, row, sheet, space
from ui.views.widgets.pager import paged

_MOST_DRAWN = 10


def _rows() -> int:
    return 10 if portrait() else 5


def _list(heading: str, lines: list[Widget], color: str = palette.FADED_INK) -> Widget:
    return sheet(
        Text(heading, SMALL + 1, color, "bold", h=24, name="status"),
        *lines,
        *(space() for _row in range(_rows() - len(lines))),
        gap=3,
        pad=7,
    )


class RollsPage(RollLogPage):
    """A tap on a roll shows it on the screen beneath."""

    at_page = 0

    def draw(self) -> Widget:
        log = self.log
        places = log.series.rolls
        every = range(log.series.count)  # counted back from the latest
        shown, pager = paged(every, _rows(), self.at_page, lambda to: self.set(at_page=to))
        log.recall(max(shown, default=0))
        lines = [self._line(log.book[places[-1 - back]]) for back in shown if back < len(places)]
        heading = _("{rolls}. Tap one to correct it.").format(rolls=roll_count(len(every)))
        in_use = log.book.series_in_use()
        setup = self.session.setup
        others = any(number != setup.series for number in (*in_use, *setup.names))
        start = self._start if places or setup.series in setup.names else None
        keys: list[Widget] = [
            Key(_("Name"), self._name, icon="pencil", name="name-series"),
            Key(_("New series"), start, icon="plus", name="new-series"),
            Key(_("All series"), self._series if others else None, icon="ledger", name="series"),
            Key(_("Save as CSV"), self._export if in_use else None, icon="chest", name="export"),
        ]
        return self.frame(
            self.heading(self.series_name),
            _list(DiceVoice().say(log.fault), lines, DARK_RED)
            if log.fault
            else _list(heading if places else _("No rolls yet"), lines),
            grid(keys, 2 if portrait() else 4, TOUCH + 4),
            tools=pager,
        )

    def _line(self, roll: LoggedRoll) -> Widget:
        number, unsure = self.log.book.number(roll), roll.status == "unsure"
        color = DARK_RED if unsure else palette.INK
        about = column(
            Text(
                f"{LocalNumber(number):,} · {status_word(roll.status)}",
                SMALL + 1,
                color,
                "bold",
                "left",
            ),
            Text(when(roll.time.isoformat()), SMALL - 2, palette.FADED_INK, align="left"),
            gap=0,
            w=170 if portrait() else 240,
        )
        few = 5 if portrait() and len(roll.dice) <= 5 else _MOST_DRAWN
        faces = small_dice(roll, few, palette.INK)
        total = Text(f"{roll.total}{'?' if unsure else ''}", LARGE + 2, color, "title", w=56)
        return Key(
            row(about, faces, total), partial(self._pick, roll), PAPER, name=f"roll-{number}"
        )

    def _pick(self, roll: LoggedRoll) -> None:
        self.send(ShowRoll(key=roll.key))
        self.close()

    def _start(self) -> None:
        self.send(UseSeries())
        self.close()

    def _name(self) -> None:
        def name(words: str) -> None:
            self.send(NameSeries(name=words))

        setup = self.session.setup
        now = setup.names.get(setup.series, "")
        self.stack.open(SeriesNamePage(self.stack, lambda: _("Name this series"), now, name))

    def _series(self) -> None:
        self.at_page = 0
        self.stack.open(SeriesPage(self.stack, self.log))

    def _export(self) -> None:
        self.stack.open(ExportPage(self.stack, self.log))


class SeriesNamePage(NamePage):
    def consumer(self) -> FrameConsumer | None:
        """Rolls go on being logged for the page beneath."""
        return self.stack.pages[-2].consumer()


class SeriesPage(RollLogPage):
    at_page = 0

    def draw(self) -> Widget:
        setup = self.session.setup
        numbers = sorted(
            {*self.session.log.series_in_use, *setup.names, setup.series}, reverse=True
        )
        shown, pager = paged(numbers, _rows(), self.at_page, lambda to: self.set(at_page=to))
        heading = _("Tap a series to see it and to roll on in it")
        lines = [self._line(number) for number in shown]
        return self.frame(self.heading(_("All series")), _list(heading, lines), tools=pager)

    def _line(self, number: int) -> Widget:
        series = self.log.book.series[number]
        colors = CHOSEN if number == self.session.setup.series else PAPER
        began = when(series.began.isoformat()) if series.count and series.began else ""
        face = row(
            Text(series_name(self.session.setup, number), 21, colors.ink, "bold", "left", grow=2),
            Text(roll_count(series.count), color=colors.ink),
            Text(began, SMALL, colors.ink, align="right", grow=1.3),
            pad=(6, 0),
        )
        return Key(face, partial(self._use, number), colors, name=f"series-{number}")

    def _use(self, number: int) -> None:
        self.send(UseSeries(number=number))
        self.close()
