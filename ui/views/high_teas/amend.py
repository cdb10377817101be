"""Changing a line of the ledger: its player, its cards or its amount."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.game import Player
from companion.high_teas.captains import JASMINE, LETTERS, NO_CAPTAIN
from companion.high_teas.ledger import Amend, Payment
from companion.high_teas.serving import Payout
from ui.art import palette
from ui.text import _
from ui.text.menu import menu_line
from ui.text.serves import ServeVoice, captain_and_reward
from ui.views.high_teas.checker import CheckedServe
from ui.views.high_teas.forms import Form, FormsPage, NumberForm, QuickServe, TotalServe
from ui.views.high_teas.stage import payment_view
from ui.views.page import PageStack
from ui.views.theme import CHOSEN, DANGER, LARGE, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, choices, grid, meeple, row, sheet, toggle


class _Overview(Form):
    def __init__(
        self,
        stack: PageStack,
        payment: Payment,
        players: Sequence[Player],
        change: Callable[..., None],
    ) -> None:
        super().__init__(stack, lambda: _("Player") if len(players) > 1 else _("Line"))
        self._payment, self._voice, self._change = payment, ServeVoice(players), change

    def build(self) -> Widget:
        payment, serve = self._payment, self._payment.serve
        seats = []
        for seat, player in enumerate(self._voice.players):
            colors = CHOSEN if seat == payment.seat else PAPER
            face = row(
                meeple(player, w=36), Text(self._voice.name(seat), color=colors.ink, font="bold")
            )
            seats.append(Key(face, partial(self._change, seat=seat), colors, name=f"player-{seat}"))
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
            payment_view(payment),
            Text(menu_line(serve), 17, palette.FADED_INK, h=42) if serve else None,
            grid(seats, 2 if portrait() else len(seats), TOUCH + 4) if len(seats) > 1 else None,
            row(crew, Key(_("Strike this line out"), strike, DANGER, name="strike"), h=TOUCH),
        )


class _CaptainForm(Form):
    def __init__(self, stack: PageStack, taken: str, change: Callable[..., None]) -> None:
        super().__init__(stack, lambda: _("Captain"))
        self._taken, self._change = taken, change

    def build(self) -> Widget:
        labels = {letter: captain_and_reward(letter) for letter in LETTERS}
        labels[NO_CAPTAIN] = _("No captain")
        keys = choices(labels, self._taken, lambda one: self._change(captain=one), "captain")
        ask = Text(_("Whose reward did this serve take?"), 24, font="bold", h=56)
        return sheet(ask, grid(keys, 1 if portrait() else 2), pad=14)


class AmendPage(FormsPage):
    """`captain` is the one whose reward was taken, or NO_CAPTAIN. With None, none can be had."""

    def __init__(
        self,
        stack: PageStack,
        line: int,
        payment: Payment,
        players: Sequence[Player],
        captain: str | None = None,
    ) -> None:
        super().__init__(stack, lambda: Text(_("Amend"), LARGE, palette.CREAM, "bold", "left"))
        self._line = line
        jasmine = None if captain is None else captain == JASMINE
        forms: dict[str, Form] = {"line": _Overview(stack, payment, players, self._change)}
        if payout := payment.payout:
            serve = payment.serve
            chip = jasmine if payout.to == "captain" else None

            def figures(meal: Payout, met: bool) -> None:
                self._change(meal=meal, jasmine=None if jasmine is None else met)

            forms["total"] = TotalServe(
                stack, figures, payout.to, jasmine=chip, total=payout.printed
            )
            forms["serve"] = QuickServe(
                stack,
                figures,
                payout.to,
                temperature=payout.temperature,
                jasmine=chip,
                bounty=None if payout.is_total else payout.bounty,
                dishes=payout.dishes,
            )
            forms["check"] = CheckedServe(
                stack,
                lambda meal, ruling: self._change(meal=meal, pays_as=ruling),
                payout.to,
                temperature=payout.temperature or None,
                tea=serve.tea if serve else None,
                dishes=serve.dishes if serve else (),
            )
        if captain is not None:
            forms["captain"] = _CaptainForm(stack, captain, self._change)
        forms["amount"] = NumberForm(
            stack,
            lambda: _("Amount"),
            lambda: _("What should this line pay?"),
            lambda amount: self._change(doubloons=amount),
            signed=payment.reason == "adjustment",
        )
        self.forms = forms
        key = ("amend", self.station.snapshot.game_number, line, payment, captain)
        self.keep_on_back(key, "typed")

    def _change(self, **changes: Any) -> None:
        self.play(Amend(self._line, **changes))
