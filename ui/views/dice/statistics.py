"""The totals against the expected spread, the faces, and the fairness test."""

from functools import partial

from companion.dice.fairness import judge_fairness
from companion.dice.rolls import FACES
from ui.art import palette
from ui.station.roll_log import RollLog
from ui.text import _, pgettext
from ui.text.dice import dice_count, fairness_words, left_out
from ui.views.dice.base import RollLogPage
from ui.views.dice.histogram import chart, totals_chart
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.theme import DARK_RED, LARGE, SMALL, TOUCH
from ui.views.widgets import Key, Text, Widget, across, column, row, sheet


class StatisticsPage(RollLogPage):
    def __init__(self, stack: PageStack, log: RollLog) -> None:
        super().__init__(stack, log)
        self.dice: int | None = None  # whose totals are shown, once somebody has chosen

    def draw(self) -> Widget:
        series = self.log.series
        faces = dict(zip(FACES, series.faces, strict=True))
        faces_title = _("Faces of {dice}").format(dice=dice_count(sum(series.faces)))
        missing = left_out(series)
        return self.frame(
            self.heading(_("Are the dice fair? {series}").format(series=self.series_name)),
            across(
                column(totals_chart(series, self._dice()), self._steps(), grow=1.3),
                chart(faces_title, "faces", 1, faces),
            ),
            Text(missing, SMALL, palette.GOLD, h=24, name="left-out") if missing else None,
            self._verdict(),
        )

    def press(self, press: Press) -> None:
        if press.button == "who":
            self.close()
        else:
            super().press(press)

    def _dice(self) -> int:
        return self.dice or self.session.setup.expected or self.log.series.commonest_count

    def _steps(self) -> Widget | None:
        counts, shown = self.log.series.dice_counts, self._dice()
        fewer = max((count for count in counts if count < shown), default=None)
        more = min((count for count in counts if count > shown), default=None)

        def key(label: str, to: int | None, name: str) -> Key:
            action = partial(self.set, dice=to) if to else None
            return Key(dice_count(to) if to else label, action, icon=name, name=f"totals-{name}")

        keys = key(_("Fewer"), fewer, "minus"), key(pgettext("a quantity", "More"), more, "plus")
        return row(*keys, h=TOUCH) if fewer or more else None

    def _verdict(self) -> Widget:
        fairness = judge_fairness(self.log.series.faces)
        title, detail = fairness_words(fairness)
        color = DARK_RED if fairness.verdict == "uneven" else palette.INK
        return sheet(
            Text(title, LARGE + 2, color, "title", h=36, name="verdict"),
            Text(detail, 19, name="verdict-detail"),
            h=126,
            gap=0,
            pad=(14, 8),
        )
