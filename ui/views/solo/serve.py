"""What a tap on a tea opens: three forms for a serve, and one that names the tea."""

from collections.abc import Callable, Sequence
from functools import partial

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
from ui.views.high_teas.card_views import Fan
from ui.views.high_teas.checker import CheckedServe
from ui.views.high_teas.forms import FormsPage, NumberForm, QuickServe, TotalServe
from ui.views.page import PageStack
from ui.views.theme import LARGE, PAPER, PLAIN, SMALL, portrait
from ui.views.widgets import Key, Text, Widget, grid, row, sheet, space

_SERVE_FORM = "solo-serve-form"
_FEWEST_PLACES = 8  # so that a few teas do not get huge keys


def _title(words: str) -> Widget:
    return Text(words, LARGE, palette.CREAM, "bold", "left")


class _NameForm(TeaForm):
    """Teas from earlier games take one tap. Any other is tapped in."""

    def __init__(
        self, stack: PageStack, done: Callable[[Tea], object], tea: Tea | None, known: Sequence[Tea]
    ) -> None:
        super().__init__(stack, lambda: _("Name it"), ("combo",), done, tea)
        self.known = known

    def build(self) -> Widget:
        if not self.known:
            return super().build()
        keys = [
            Key(Fan([tea]), partial(self._done, tea), PAPER, name=f"known-{at}")
            for at, tea in enumerate(self.known)
        ]
        other = Key(_("Another tea"), partial(self.set, known=()), PAPER, name="another-tea")
        cells = [*keys, other, *(space() for _ in range(_FEWEST_PLACES - len(keys) - 1))]
        return sheet(grid(cells, 3 if portrait() else -(-len(cells) // 2)))


class ServePage(FormsPage):
    """With no cup, the game asks which tea it was. Cards that the camera read are filled in.

    The page opens on Total or Figures, as last used. `known` are teas from earlier games.
    """

    def __init__(
        self,
        stack: PageStack,
        state: State,
        cup: Cup | None,
        tea: Tea | None = None,
        dishes: Sequence[Stack] = (),
        known: Sequence[Tea] = (),
    ) -> None:
        super().__init__(stack, self._name)
        self._state, self._cup = state, cup
        heat = state.temperature(cup) if cup else None
        tea = tea or (cup.tea if cup else None)
        self.forms = {
            "total": TotalServe(stack, self._score_figures, "solo"),
            "serve": QuickServe(
                stack,
                self._score_figures,
                "solo",
                temperature=heat,
                bounty=tea.combo_bounty if tea else None,
            ),
            "check": CheckedServe(
                stack, self._score, "solo", temperature=heat, tea=tea, dishes=dishes
            ),
        }
        if cup:
            self.forms = {**self.forms, "name": _NameForm(stack, self._namer(cup), cup.tea, known)}
        self.tab = stack.drafts.get(_SERVE_FORM)
        number = cup and cup.number
        self.keep_on_back(
            ("serve", self.station.snapshot.game_number, number, tea, *dishes), "typed"
        )

    def on_landed(self) -> None:
        if self.tab in (None, "total", "serve"):
            self.stack.drafts[_SERVE_FORM] = self.tab

    def _score_figures(self, payout: Payout, _jasmine: bool) -> None:
        self._score(payout)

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

        def ask() -> str:
            return _("Add or take away doubloons, for any reason. To serve, tap a tea instead.")

        self.forms = {
            "adjust": NumberForm(
                stack,
                lambda: _("Adjust"),
                ask,
                lambda amount: self.play(Adjust(0, amount)),
                signed=True,
            )
        }
        self.keep_on_back(("adjust", self.station.snapshot.game_number), "typed")
