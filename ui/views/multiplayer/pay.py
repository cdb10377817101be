"""What a tap on a player opens: three forms for a serve, and Parrot and Adjust."""

from collections.abc import Sequence
from functools import partial

from companion.game import Player
from companion.high_teas.captains import JASMINE
from companion.high_teas.cards import Stack, Tea
from companion.high_teas.ledger import Adjust
from companion.high_teas.multiplayer.intents import ScoreServe, SellByParrot
from companion.high_teas.multiplayer.state import State
from companion.high_teas.serving import Bounty, Guest, Payout, Serve
from ui.art import palette
from ui.text import _
from ui.text.voice import player_name
from ui.views.high_teas.checker import CheckedServe
from ui.views.high_teas.forms import FormsPage, NumberForm, QuickServe, TotalServe
from ui.views.page import PageStack
from ui.views.theme import LARGE
from ui.views.widgets import Text, Widget, meeple, row

_SERVE_FORM = "serve-form"
_SERVE_FORMS = ("total", "serve", "check")


def player_heading(player: Player) -> Widget:
    return row(
        meeple(player, w=40), Text(player_name(player), LARGE, palette.CREAM, "bold", "left")
    )


class PayPage(FormsPage):
    """Cards that the camera has read are already filled in under Check it.

    The page opens on the form that Back left, or else on Total or Figures, as last used.
    """

    def __init__(
        self,
        stack: PageStack,
        state: State,
        seat: int,
        tea: Tea | None = None,
        dishes: Sequence[Stack] = (),
    ) -> None:
        super().__init__(stack, partial(player_heading, state.setup.players[seat]))
        self._seat, self._tea, self._dishes = seat, tea, dishes
        self._lay_out(state)
        self.tab = stack.drafts.get(_SERVE_FORM)
        key = ("pay", self.station.snapshot.game_number, seat, tea, tuple(dishes))
        self.keep_on_back(key, "typed", "tab")

    def build(self) -> Widget:
        """The forms follow the game into the final serves, and keep what has been typed."""
        if self.state_now.guest != self._guest:
            typed = self.typed
            self._lay_out(self.state_now)
            self.typed = typed
        return super().build()

    def _lay_out(self, state: State) -> None:
        stack, seat, tea, dishes = self.stack, self._seat, self._tea, self._dishes
        self._guest: Guest = state.guest
        jasmine = False if state.captains_reward else None
        self.forms = {
            "total": TotalServe(stack, self._quick, state.guest, jasmine=jasmine),
            "serve": QuickServe(stack, self._quick, state.guest, jasmine=jasmine),
            "check": CheckedServe(stack, self._checked, state.guest, tea=tea, dishes=dishes),
            "parrot": NumberForm(
                stack,
                lambda: _("Parrot"),
                lambda: _("Tap the parrot value of the card being sold."),
                lambda value: self.play(SellByParrot(seat, value)),
            ),
            "adjust": NumberForm(
                stack,
                lambda: _("Adjust"),
                lambda: _("Add or take away doubloons, for any reason."),
                lambda amount: self.play(Adjust(seat, amount)),
                signed=True,
            ),
        }

    def back(self) -> None:
        if self.tab not in _SERVE_FORMS:  # or the next total would be taken for a parrot's value
            self.tab = self.stack.drafts.get(_SERVE_FORM)
        super().back()

    def on_landed(self) -> None:
        if self.tab in (None, "total", "serve"):  # a serve is checked only now and then
            self.stack.drafts[_SERVE_FORM] = self.tab

    def _quick(self, payout: Payout, jasmine: bool) -> None:
        self.play(ScoreServe(self._seat, payout, captain=JASMINE if jasmine else None))

    def _checked(self, serve: Serve, ruling: Bounty | None) -> None:
        self.play(ScoreServe(self._seat, serve, pays_as=ruling))
