"""Where the scallywags stand on the ship and in the Pantry, this round and the next."""

from companion.high_teas.solo import rounds
from companion.high_teas.solo.board import Places
from companion.high_teas.solo.state import State
from ui.art import palette
from ui.text import _
from ui.views.page import Page, PageStack
from ui.views.solo.board_views import hull, offer, pantry, scallywag
from ui.views.theme import portrait
from ui.views.widgets import Text, Widget, column, row


class ScallywagPage(Page):
    for_phones = True

    def __init__(self, stack: PageStack, state: State) -> None:
        super().__init__(stack)
        self._state = state

    def build(self) -> Widget:
        state, coming = self._state, rounds.next_round(self._state)
        now = self._round(state.round, state.ship, state.pantry)
        later = coming and self._round(coming[0].round, coming[0].ship, coming[0].pantry)
        return self.frame(_("Scallywags"), now, later)

    def _round(self, number: int, ship: Places, slots: Places) -> Widget:
        spaces = self._state.board.spaces

        def seat(at: int) -> Widget:
            if at in ship:
                return scallywag(ship.index(at), 30)
            return row(offer(spaces[at]), fill=palette.CREAM, pad=4)

        title = Text(
            _("Round {round}").format(round=number), 24, palette.GOLD, "title", "left", h=30
        )
        ship_view = hull(spaces, seat, h=170 if portrait() else None, grow=2)
        below = pantry(slots, h=64 if portrait() else None)
        return column(title, ship_view, below, gap=3, name=f"round-{number}")
