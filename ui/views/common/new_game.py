"""What every new-game screen has: the players, and a Start key."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.game import Game, Setup
from companion.store.roster import ROSTER_MEMO, Roster
from ui.text import _
from ui.text.library import set_title
from ui.text.voice import color_name, player_name
from ui.views.common.names import NamePage
from ui.views.page import Page, PageStack
from ui.views.registry import show_game
from ui.views.theme import LARGE, MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, column, grid, meeple, row
from ui.views.widgets.pager import paged


class NewGamePage(Page):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.roster = (self.storage.memos.get(ROSTER_MEMO, Roster) or Roster()).without_twins()
        self.keep_on_back(("roster", self.roster), "roster")
        self.sets_page = 0

    def seats(self, count: int, *, ordered: bool = False) -> Widget:
        """A tap on the meeple changes its colour, and one on the name changes that.

        Where the seats are `ordered`, an arrow moves a player one place nearer the first.
        """

        def earlier(seat: int) -> Widget | None:
            if not ordered:
                return None
            if seat == 0:
                return Text(_("1st"), LARGE - 4, font="title", w=TOUCH)
            swap = partial(self.set, roster=self.roster.swapped(seat, seat - 1))
            return Key(None, swap, PAPER, icon="back", w=TOUCH, name=f"earlier-{seat}")

        tiles = [
            column(
                row(
                    earlier(seat),
                    Key(
                        row(meeple(player), pad=8),
                        partial(self._recolor, seat),
                        PAPER,
                        repeats=True,
                        name=f"color-{seat}",
                    ),
                    gap=3,
                ),
                Key(
                    player_name(player),
                    partial(self.ask_name, seat, count),
                    PAPER,
                    icon="pencil",
                    h=TOUCH + 10,
                    name=f"name-{seat}",
                ),
                gap=3,
            )
            for seat, player in enumerate(self.roster.seats[:count])
        ]
        return grid(tiles, min(count, 2) if portrait() else count)

    def start_keys(self, start: Callable[[str], object]) -> Widget:
        """For games with stickers. All sets share their ids, so with several, Start asks which."""
        names = self.storage.sets.names()
        if len(names) == 1:
            return Key(_("Start"), partial(start, names[0]), MAIN, size=LARGE, h=62, name="start")
        shown, pager = paged(
            names, 2 if portrait() else 3, self.sets_page, lambda to: self.set(sets_page=to)
        )
        keys = [
            Key(
                _("Start with {cards}").format(cards=set_title(name)),
                partial(start, name),
                MAIN,
                name=f"start-{at}",
            )
            for at, name in enumerate(shown)
        ]
        return row(*keys, pager, h=62)

    def start(self, game: Game[Any], setup: Setup) -> None:
        self.storage.memos.keep(ROSTER_MEMO, self.roster)
        self.station.start_game(game, setup)
        show_game(self.stack)

    def _recolor(self, seat: int) -> None:
        self.set(roster=self.roster.recolored(seat))

    def ask_name(self, seat: int, count: int) -> None:
        player = self.roster.seats[seat]

        def objection(name: str) -> str | None:
            other = self.roster.seat_of(name)
            if other is None or other == seat or other >= count:
                return None
            return _("{name} already has a seat.").format(name=self.roster.seats[other].name)

        self.stack.open(
            NamePage(
                self.stack,
                lambda: _("Who plays {color}?").format(color=color_name(player.color)),
                player.name,
                lambda name: self.set(roster=self.roster.renamed(seat, name)),
                [
                    name
                    for name in self.roster.names
                    if self.roster.seat_of(name) not in range(count)
                ],
                objection,
            )
        )
