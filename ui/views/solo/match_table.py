"""Setting the round, the teas and the scallywags to what is really on the table."""

from functools import partial

from companion.high_teas.ships import ROUNDS
from companion.high_teas.solo import matching
from companion.high_teas.solo.board import SCALLYWAGS
from companion.high_teas.solo.intents import MatchTable
from companion.high_teas.solo.state import TEAS, Cup, State
from ui.art import palette
from ui.text import _
from ui.text.solo import SoloVoice, tea_label
from ui.text.voice import signed
from ui.views.high_teas.card_forms import DrawnForm
from ui.views.high_teas.forms import FormsPage
from ui.views.page import PageStack
from ui.views.solo.pickers import Picked, pantry_picker, ship_picker, tea_round_keys
from ui.views.theme import DARK_RED, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import (
    Key,
    Text,
    Widget,
    across,
    choices,
    column,
    grid,
    row,
    sheet,
    space,
    toggle,
)
from ui.views.widgets.stepper import stepper


class MatchTablePage(FormsPage):
    def __init__(self, stack: PageStack, state: State) -> None:
        super().__init__(
            stack, lambda: Text(_("Match the table"), LARGE, palette.CREAM, "bold", "left")
        )
        self._state = state
        self.layout = state.layout
        self._said_reheated = state.reheated
        self.ship: Picked = state.ship
        self.pantry: Picked = state.pantry
        self.forms = {
            "round": DrawnForm(stack, lambda: _("Round"), self._round),
            "teas": DrawnForm(stack, lambda: _("Teas"), self._teas),
            "scallywags": DrawnForm(stack, lambda: _("Scallywags"), self._scallywags),
        }
        key = ("match", self.station.snapshot.game_number, state.layout, state.last_cup)
        self.keep_on_back(key, "layout", "ship", "pantry", "_said_reheated")

    def _sheet(self, *parts: Widget) -> Widget:
        fault = matching.layout_fault(self._state, self.layout)
        words = SoloVoice().say(fault) if fault else ""
        if min(len(self.ship), len(self.pantry)) < len(SCALLYWAGS):
            words = _("Place all three scallywags.")
        ok = Key(_("OK"), None if words else self._accept, MAIN, size=LARGE, w=150, name="ok")
        foot = row(Text(words, SMALL + 2, DARK_RED, "bold", name="fault"), ok, h=TOUCH + 4)
        return sheet(*parts, foot, gap=8)

    def _round(self) -> Widget:
        numbers = {number: str(number) for number in range(1, ROUNDS + 1)}
        keys = choices(numbers, self.layout.round, self._go_to, "round", size=LARGE)
        return self._sheet(
            Text(_("This round"), font="bold", align="left", h=28),
            grid(keys, 3 if portrait() else ROUNDS, 64),
            Text(_("The scallywags move with the round. The teas do not."), SMALL + 1, h=40),
            Text(_("Rounds with a Take a Tea tile"), font="bold", align="left", h=28),
            tea_round_keys(self.layout.tea_rounds, self._mark),
            space(),
        )

    def _teas(self) -> Widget:
        layout = self.layout
        cups = [self._cup(cup) for cup in layout.track]
        if len(cups) < TEAS:
            cups.append(Key(_("Add a tea"), self._add, PAPER, size=SMALL + 2, name="add-tea"))
        deck = stepper(
            _("Teas in the deck"),
            layout.deck,
            range(TEAS + 1),
            lambda count: self._change(deck=count),
            "deck",
        )
        reheated = toggle(
            _("I have reheated a tea in this game"),
            layout.reheated,
            self._say_reheated,
            name="reheated",
        )
        return self._sheet(
            Text(_("Oldest first. Tap a temperature to change it."), SMALL + 1, h=22),
            grid(cups, 3 if portrait() else 5, 84),
            space(),
            across(deck, reheated, gap=14, h=69 * (1 + portrait()) + 14 * portrait()),
        )

    def _cup(self, cup: Cup) -> Widget:
        heat = signed(self._state.board.temperatures[cup.space])
        cool, remove = partial(self._cool, cup), partial(self._remove, cup)
        keys = row(
            Key(heat, cool, PAPER, size=LARGE, repeats=True, name=f"heat-{cup.number}"),
            Key(None, remove, PAPER, icon="cross", w=TOUCH, name=f"remove-{cup.number}"),
            gap=2,
        )
        return column(Text(tea_label(cup.number), SMALL + 1, font="bold", h=22), keys, gap=0)

    def _scallywags(self) -> Widget:
        return self._sheet(
            Text(_("Tap where A, B and C stand, in that order."), font="bold"),
            ship_picker(self._state.board.spaces, self.ship, lambda at: self.set(ship=at)),
            pantry_picker(self.pantry, lambda at: self.set(pantry=at)),
            space(),
        )

    def _change(self, **changes: object) -> None:
        self.set(layout=self.layout.replace(**changes))

    def _go_to(self, round: int) -> None:
        layout = matching.in_round(self._state, self.layout, round)
        self.set(layout=layout, ship=layout.ship, pantry=layout.pantry)

    def _mark(self, round: int) -> None:
        self.set(layout=matching.with_tile_toggled(self.layout, round))

    def _say_reheated(self, reheated: bool) -> None:
        self._said_reheated = reheated
        self._change(reheated=reheated)

    def _cool(self, cup: Cup) -> None:
        self.set(layout=matching.cooled(self._state, self.layout, cup, self._said_reheated))

    def _remove(self, cup: Cup) -> None:
        self.set(layout=matching.without_tea(self._state, self.layout, cup))

    def _add(self) -> None:
        self.set(layout=matching.with_new_tea(self._state, self.layout))

    def _accept(self) -> None:
        layout = self.layout.replace(ship=self.ship, pantry=self.pantry)
        self.play(MatchTable(layout))
