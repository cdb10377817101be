"""What a tap on a player opens: the quick serve, with Check it, Parrot and Adjust beside it."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Intent, Player
from companion.high_teas.captains import JASMINE
from companion.high_teas.cards import Stack, Tea
from companion.high_teas.ledger import Adjust
from companion.high_teas.multiplayer.intents import ScoreServe, SellByParrot
from companion.high_teas.multiplayer.state import State
from companion.high_teas.serving import Bounty, Payout, Serve
from companion.session import View
from ui.app.high_teas.checker import CheckedServe
from ui.app.high_teas.forms import FormsScreen, NumberForm, QuickServe
from ui.app.shell import Shell
from ui.app.theme import LARGE
from ui.app.widgets import Text, meeple, row
from ui.art import palette
from ui.text import _
from ui.text.voice import player_name


def player_heading(player: Player) -> Widget:
    return row(
        meeple(player, w=40), Text(player_name(player), LARGE, palette.CREAM, "bold", "left")
    )


class PayScreen(FormsScreen):
    """Cards that the camera has read are already filled in under Check it."""

    def __init__(
        self,
        shell: Shell,
        view: View[State],
        seat: int,
        tea: Tea | None = None,
        dishes: Sequence[Stack] = (),
    ) -> None:
        state = view.match.state
        super().__init__(shell, partial(player_heading, state.setup.players[seat]))
        self._seat, self._cards = seat, view.fresh
        has_jasmine = state.captains and state.guest == "captain"
        self.forms = {
            "serve": QuickServe(
                shell, self._quick, state.guest, jasmine=False if has_jasmine else None
            ),
            "check": CheckedServe(shell, self._checked, state.guest, tea=tea, dishes=dishes),
            "parrot": NumberForm(
                shell,
                _("Parrot"),
                _("Tap the parrot value of the card being sold."),
                lambda value: self._send(SellByParrot(seat, value)),
            ),
            "adjust": NumberForm(
                shell,
                _("Adjust"),
                _("Add or take away doubloons, for any reason."),
                lambda amount: self._send(Adjust(seat, amount)),
                signed=True,
            ),
        }

    def _quick(self, payout: Payout, jasmine: bool) -> None:
        self._send(ScoreServe(self._seat, payout, captain=JASMINE if jasmine else None))

    def _checked(self, serve: Serve, ruling: Bounty | None) -> None:
        self._send(ScoreServe(self._seat, serve, pays_as=ruling))

    def _send(self, intent: Intent) -> None:
        assert self.runtime.host
        self.runtime.host.send(lambda session: session.play(intent, about=self._cards))
        self.close()
