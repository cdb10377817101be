"""Changing a line of the ledger: its player, its cards or its amount."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.game import Player
from companion.high_teas.ledger import Amend, Payment
from companion.high_teas.serving import Bounty, Payout, Serve
from ui.app.high_teas.card_views import serve_view
from ui.app.high_teas.checker import CheckedServe
from ui.app.high_teas.forms import Form, FormsScreen, NumberForm, QuickServe
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, DANGER, LARGE, PAPER, TOUCH, portrait
from ui.app.widgets import Key, Text, grid, meeple, row, sheet, space
from ui.art import palette
from ui.text import _
from ui.text.menu import menu_line
from ui.text.serves import ServeVoice


class _Overview(Form):
    def __init__(
        self, shell: Shell, payment: Payment, players: Sequence[Player], change: Callable[..., None]
    ) -> None:
        super().__init__(shell, _("Player") if len(players) > 1 else _("Line"))
        self._payment, self._voice, self._change = payment, ServeVoice(players), change

    def build(self) -> Widget:
        payment, serve = self._payment, self._payment.serve
        seats = []
        for seat, player in enumerate(self._voice.players):
            look = CHOSEN if seat == payment.seat else PAPER
            face = row(
                meeple(player, w=36), Text(self._voice.name(seat), color=look.ink, font="bold")
            )
            seats.append(Key(face, partial(self._change, seat=seat), look, name=f"player-{seat}"))
        strike = None if payment.struck else partial(self._change, strike=True)
        return sheet(
            Text(self._voice.say_payment(payment), LARGE - 2, font="bold", h=56),
            serve_view([serve.tea], serve.dishes) if serve else space(),
            Text(menu_line(serve), 17, palette.FADED_INK, h=42) if serve else None,
            grid(seats, 2 if portrait() else len(seats), TOUCH + 4) if len(seats) > 1 else None,
            Key(_("Strike this line out"), strike, DANGER, h=TOUCH, name="strike"),
        )


class AmendScreen(FormsScreen):
    def __init__(
        self, shell: Shell, line: int, payment: Payment, players: Sequence[Player]
    ) -> None:
        super().__init__(shell, lambda: Text(_("Amend"), LARGE, palette.CREAM, "bold", "left"))
        self._line = line
        forms: dict[str, Form] = {"line": _Overview(shell, payment, players, self._change)}
        if payout := payment.payout:
            serve = payment.serve
            forms["serve"] = QuickServe(
                shell,
                lambda meal, _jasmine: self._change(meal=meal),
                payout.to,
                temperature=payout.temperature,
                bounty=payout.bounty,
                dishes=payout.dishes,
            )
            forms["check"] = CheckedServe(
                shell,
                lambda meal, ruling: self._change(meal=meal, pays_as=ruling),
                payout.to,
                temperature=payout.temperature or None,
                tea=serve.tea if serve else None,
                dishes=serve.dishes if serve else (),
            )
        forms["amount"] = NumberForm(
            shell,
            _("Amount"),
            _("What should this line pay?"),
            lambda amount: self._change(doubloons=amount),
            signed=payment.reason == "adjustment",
        )
        self.forms = forms

    def _change(
        self,
        seat: int | None = None,
        meal: Serve | Payout | None = None,
        doubloons: int | None = None,
        pays_as: Bounty | None = None,
        strike: bool = False,
    ) -> None:
        assert self.runtime.host
        self.runtime.host.play(Amend(self._line, seat, meal, doubloons, pays_as, strike))
        self.close()
