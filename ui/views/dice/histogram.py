"""The dice pages' charts."""

from collections.abc import Mapping

from companion.dice.logbook import Series
from companion.dice.spread import expected_spread
from ui.art import palette
from ui.art.charts import Histogram
from ui.text import _
from ui.text.dice import dice_count, roll_count
from ui.views.theme import DEEP, SMALL
from ui.views.widgets import Art, Text, Widget, column, row


def chart(title: str, name: str, dice: int, seen: Mapping[int, int]) -> Widget:
    """How often each total of so many dice was seen, beside what fair dice would give."""
    expected = expected_spread(dice, sum(seen.values()))
    bars = tuple((total, seen.get(total, 0), fair) for total, fair in expected.items())
    heading = row(
        Text(title, SMALL, palette.CREAM, "bold", "left", name=f"{name}-title"),
        Text(_("— fair dice"), SMALL - 1, palette.GOLD, "bold", "right", w=120),
        h=20,
    )
    return column(heading, Art(Histogram(bars), name=name), gap=2, pad=(8, 5), fill=DEEP)


def totals_chart(series: Series, dice: int) -> Widget:
    totals = series.totals_of(dice)
    title = _("Totals of {dice}, {rolls}")
    words = title.format(dice=dice_count(dice), rolls=roll_count(totals.total()))
    return chart(words, "totals", dice, totals)
