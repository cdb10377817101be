"""What a tap on a tea opens: the quick serve, with Check it and the tea's own face beside it."""

from collections.abc import Callable, Sequence

from companion.high_teas.cards import Stack, Tea
from companion.high_teas.ledger import Adjust
from companion.high_teas.serving import Bounty, Payout, Serve
from companion.high_teas.solo.intents import NameTea, ScoreServe
from companion.high_teas.solo.rounds import tea_name
from companion.high_teas.solo.state import Cup, State
from ui.art import palette
from ui.text import _
from ui.text.solo import SoloVoice
from ui.views.high_teas.card_forms import TeaForm
from ui.views.high_teas.checker import CheckedServe
from ui.views.high_teas.forms import FormsPage, NumberForm, QuickServe
from ui.views.page import PageStack
from ui.views.theme import LARGE, PLAIN, SMALL
from ui.views.widgets import Key, Text, Widget, row


def _title(words: str) -> Widget:
    return Text(words, LARGE, palette.CREAM, "bold", "left")


class ServePage(FormsPage):
    """With no cup, the game asks which tea it was. Cards that the camera read are filled in."""

    def __init__(
        self,
        stack: PageStack,
        state: State,
        cup: Cup | None,
        tea: Tea | None = None,
        dishes: Sequence[Stack] = (),
    ) -> None:
        super().__init__(stack, self._name)
        self._state, self._cup = state, cup
        heat = state.temperature(cup) if cup else 0
        tea = tea or (cup.tea if cup else None)
        self.forms = {
            "serve": QuickServe(
                stack,
                lambda payout, _jasmine: self._score(payout),
                "solo" if cup else "captain",  # whose sum is spelled out with no temperature
                temperature=heat,
                bounty=tea.combo_bounty if tea else None,
            ),
            "check": CheckedServe(
                stack, self._score, "solo", temperature=heat, tea=tea, dishes=dishes
            ),
        }
        if cup:
            naming = TeaForm(stack, _("Name it"), ("combo",), self._namer(cup), cup.tea)
            self.forms = {**self.forms, "name": naming}

    def _name(self) -> Widget:
        cup = self._cup
        if cup is None:
            return _title(_("Temperature is added next"))
        forget = None
        if cup.tea and self.tab == "name":
            unname = self._namer(cup)
            forget = Key(_("Unname"), lambda: unname(None), PLAIN, size=SMALL, w=90, name="unname")
        return row(_title(SoloVoice().say(tea_name(self._state, cup))), forget)

    def _namer(self, cup: Cup) -> Callable[[Tea | None], None]:
        return lambda tea: self.play(NameTea(cup.number, tea))

    def _score(self, meal: Serve | Payout, ruling: Bounty | None = None) -> None:
        self.play(ScoreServe(meal, self._cup.number if self._cup else None, pays_as=ruling))


class AdjustPage(FormsPage):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack, lambda: _title(_("Doubloons")))
        ask = _("Add or take away doubloons, for any reason. To serve, tap a tea instead.")
        self.forms = {
            "adjust": NumberForm(
                stack, _("Adjust"), ask, lambda amount: self.play(Adjust(0, amount)), signed=True
            )
        }
