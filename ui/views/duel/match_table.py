"""Setting both ships, and whose turn it is, to what is really on the table."""

from functools import partial

from companion.duel.intents import MatchTable
from companion.duel.state import HITS_TO_SINK, MAX_PIRATES, SEATS, State, foe_of
from ui.text import _
from ui.text.voice import player_name
from ui.views.common.move import MovePage
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.theme import BODY, LARGE, MAIN, TOUCH
from ui.views.widgets import Key, Text, Widget, across, meeple, row, sheet, toggle
from ui.views.widgets.stepper import stepper


class MatchTablePage(MovePage):
    def __init__(self, stack: PageStack, state: State) -> None:
        super().__init__(stack)
        self._players = state.setup.players
        self.ships = [
            ship.replace(damage=min(ship.damage, HITS_TO_SINK - 1)) for ship in state.ships
        ]
        self.mover = state.mover or 0

    def build(self) -> Widget:
        ok = Key(_("OK"), self._accept, MAIN, size=LARGE, w=140, name="ok")
        return self.frame(_("Match the table"), across(*map(self._ship, SEATS)), tools=ok)

    def press(self, press: Press) -> None:
        if press.button == "next":
            self._accept()
        else:
            super().press(press)

    def _ship(self, seat: int) -> Widget:
        ship, player = self.ships[seat], self._players[seat]
        counts = (
            ("crew", _("Crew aboard"), ship.crew, MAX_PIRATES),
            ("lost", _("Lost pirates beside it"), ship.lost, MAX_PIRATES),
            ("damage", _("Cannon hits"), ship.damage, HITS_TO_SINK - 1),
        )
        tokens = (("gold", _("Gold"), ship.gold), ("ghost", _("Ghost"), ship.ghost))
        name = Text(player_name(player), BODY + 2, font="bold", align="left")
        return sheet(
            row(meeple(player, w=34), name, h=40),
            *(
                stepper(
                    label,
                    value,
                    range(most + 1),
                    partial(self._put, seat, key),
                    f"{key}-{seat}",
                    inline=True,
                )
                for key, label, value, most in counts
            ),
            row(
                *(
                    toggle(label, on, partial(self._give, seat, key), name=f"{key}-{seat}")
                    for key, label, on in tokens
                )
            ),
            toggle(
                _("Plays next"),
                self.mover == seat,
                lambda on: self.set(mover=seat if on else foe_of(seat)),
                h=TOUCH + 4,
                name=f"mover-{seat}",
            ),
        )

    def _put(self, seat: int, key: str, value: int) -> None:
        self.ships[seat] = self.ships[seat].replace(**{key: value})

    def _give(self, seat: int, key: str, aboard: bool) -> None:
        """There is one gold and one ghost."""
        if aboard:
            self._put(foe_of(seat), key, False)
        self._put(seat, key, aboard)

    def _accept(self) -> None:
        self.play(MatchTable((self.ships[0], self.ships[1]), self.mover))
