"""Setting both ships, and whose turn it is, to what is really on the table."""

from functools import partial

from companion.duel import matching
from companion.duel.matching import Count, Token
from companion.duel.state import SEATS, State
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
        self.draft = matching.draft_of(state)
        self.keep_on_back(("match-table", self.station.snapshot.game_number, self.draft), "draft")

    def build(self) -> Widget:
        ok = Key(_("OK"), self._accept, MAIN, size=LARGE, w=140, name="ok")
        return self.frame(_("Match the table"), across(*map(self._ship, SEATS)), tools=ok)

    @property
    def waits_for_next(self) -> bool:
        return True

    def press(self, press: Press) -> None:
        if press.button == "next":
            self._accept()
        else:
            super().press(press)

    def _ship(self, seat: int) -> Widget:
        ship, player = self.draft.ships[seat], self._players[seat]
        counts: dict[Count, str] = {
            "crew": _("Crew aboard"),
            "lost": _("Lost pirates beside it"),
            "damage": _("Cannon hits"),
        }
        tokens: dict[Token, str] = {"gold": _("Gold"), "ghost": _("Ghost")}
        name = Text(player_name(player), BODY + 2, font="bold", align="left")
        return sheet(
            row(meeple(player, w=34), name, h=40),
            *(
                stepper(
                    label,
                    getattr(ship, key),
                    matching.COUNTS[key],
                    partial(self._put, seat, key),
                    f"{key}-{seat}",
                    inline=True,
                )
                for key, label in counts.items()
            ),
            row(
                *(
                    toggle(
                        label,
                        getattr(ship, key),
                        partial(self._give, seat, key),
                        name=f"{key}-{seat}",
                    )
                    for key, label in tokens.items()
                )
            ),
            toggle(
                _("Plays next"),
                self.draft.mover == seat,
                lambda on: self.set(draft=matching.with_turn(self.draft, seat, on)),
                h=TOUCH + 4,
                name=f"mover-{seat}",
            ),
        )

    def _put(self, seat: int, count: Count, value: int) -> None:
        self.draft = matching.with_count(self.draft, seat, count, value)

    def _give(self, seat: int, token: Token, aboard: bool) -> None:
        self.draft = matching.with_token(self.draft, seat, token, aboard)

    def _accept(self) -> None:
        self.play(self.draft)
