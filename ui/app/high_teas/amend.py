"""Changing a line of the ledger: its player, its cards or its amount."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.game import Player
from companion.high_teas.ledger import Amend, Payment
from ui.app.high_teas.card_views import serve_view
from ui.app.high_teas.checker import CheckedServe
from ui.app.high_teas.forms import Form, FormsScreen, NumberForm, QuickServe
from ui.app.shell import Shell
from ui.app.theme import CHOSEN, DANGER, LARGE, PAPER, TOUCH, portrait
from ui.app.widgets import Key, Text, grid, meeple, row, sheet, space, toggle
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
        crew = None
        if payment.payout and payment.payout.to != "solo":
            crew = toggle(
                _("To the crew, at half pay"),
                payment.payout.to == "crew",
                lambda on: self._change(to="crew" if on else "captain"),
                name="to-crew",
            )
        return sheet(
            Text(self._voice.say_payment(payment), LARGE - 2, font="bold", h=56),
            serve_view([serve.tea], serve.dishes) if serve else space(),
            Text(menu_line(serve), 17, palette.FADED_INK, h=42) if serve else None,
            grid(seats, 2 if portrait() else len(seats), TOUCH + 4) if len(seats) > 1 else None,
            row(crew, Key(_("Strike this line out"), strike, DANGER, name="strike"), h=TOUCH),
        )


class AmendScreen(FormsScreen):
    def __init__(
        self,
        shell: Shell,
        line: int,
        payment: Payment,
        players: Sequence[Player],
        jasmine: bool | None = None,
    ) -> None:
        super().__init__(shell, lambda: Text(_("Amend"), LARGE, palette.CREAM, "bold", "left"))
        self._line = line
        forms: dict[str, Form] = {"line": _Overview(shell, payment, players, self._change)}
        if payout := payment.payout:
            serve = payment.serve
            forms["serve"] = QuickServe(
                shell,
                lambda meal, met: self._change(meal=meal, jasmine=None if jasmine is None else met),
                payout.to,
                temperature=payout.temperature,
                jasmine=jasmine if payout.to == "captain" else None,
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

    def _change(self, **changes: Any) -> None:
        assert self.runtime.host
        self.runtime.host.play(Amend(self._line, **changes))
        self.close()
