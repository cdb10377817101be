"""Amending a line of a solo game, where a serve can also be changed to another tea."""

from functools import partial

from companion.high_teas.ledger import Payment
from companion.high_teas.solo.amending import other_teas
from companion.high_teas.solo.intents import AmendTea
from companion.high_teas.solo.rounds import tea_name
from companion.high_teas.solo.state import State
from companion.values import note
from ui.text import _
from ui.text.solo import SoloVoice
from ui.views.high_teas.amend import AmendPage
from ui.views.high_teas.card_forms import DrawnForm
from ui.views.page import PageStack
from ui.views.theme import PAPER, portrait
from ui.views.widgets import Key, Text, Widget, grid, sheet, space


class SoloAmendPage(AmendPage):
    def __init__(self, stack: PageStack, state: State, line: int, payment: Payment) -> None:
        super().__init__(stack, line, payment, state.setup.players)
        self._state = state
        if payment.stands_as_serve:
            self.forms = {**self.forms, "tea": DrawnForm(stack, lambda: _("Tea"), self._teas)}

    def _teas(self) -> Widget:
        keys = [
            Key(
                SoloVoice().say(
                    note("serve-as", tea=tea_name(self._state, cup), doubloons=paid.doubloons)
                ),
                partial(self.play, AmendTea(self._line, cup.number)),
                PAPER,
                size=24,
                name=f"tea-{cup.number}",
            )
            for cup, paid in other_teas(self._state, self._line)
        ]
        ask = _("Which tea was it really?") if keys else _("It can have been no other tea.")
        return sheet(
            Text(ask, 24, font="bold", h=60),
            grid(keys, 2 if portrait() else 3, 76) if keys else None,
            space(),
        )
