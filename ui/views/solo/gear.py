"""What the gear does in a solo game, with a tick for each kind that has been spent."""

from functools import partial

from companion.high_teas.ships import GEAR, Gear
from companion.high_teas.solo.intents import TickGear
from companion.high_teas.solo.state import State
from ui.text import _
from ui.text.solo import gear_rules
from ui.views.common.move import MovePage
from ui.views.page import PageStack
from ui.views.theme import TOUCH
from ui.views.widgets import Icon, Text, Widget, row, sheet, toggle


class GearPage(MovePage):
    def __init__(self, stack: PageStack, state: State) -> None:
        super().__init__(stack)
        self._ticked = state.gear_ticked

    def build(self) -> Widget:
        when = _("Spend gear while a pirate acts. For the trophies, tick each kind once.")
        lines = map(self._line, GEAR)
        return self.frame(_("Gear"), sheet(*lines, Text(when, 22, font="bold", h=60), pad=14))

    def _line(self, gear: Gear) -> Widget:
        tick, on = partial(self._tick, gear), gear in self._ticked
        return row(
            Icon(gear, w=70),
            Text(gear_rules(gear), 23, align="left"),
            toggle(_("Spent"), on, tick, w=136, h=TOUCH + 14, name=f"spent-{gear}"),
            gap=12,
        )

    def _tick(self, gear: Gear, _on: bool) -> None:
        self.play(TickGear(gear))
