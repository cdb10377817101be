"""A new score pad: the game's name, who plays, and which way it is won."""

from collections.abc import Iterable
from functools import partial

from companion.game import ALL_COLORS, COLORS, Player, one_seat_each
from companion.score_pad import GAME
from companion.score_pad.state import PadSetup
from companion.store.journal import Journal
from ui.text import _
from ui.text.voice import Voice
from ui.views.common.names import NamePage
from ui.views.common.new_game import NewGamePage
from ui.views.page import PageStack
from ui.views.theme import BODY, LARGE, MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, across, choices, grid, meeple, row, sheet, space

_GAMES_RECALLED = 200


def _earlier_pads(journal: Journal) -> list[PadSetup]:
    """Give the latest set-up of each game that was lately scored, newest first."""
    latest: dict[str, PadSetup] = {}
    for game in journal.summaries(_GAMES_RECALLED):
        if game.header.game == GAME.name:
            setup = PadSetup.model_validate_json(game.setup_json)
            latest.setdefault(setup.title.casefold(), setup)
    return [*latest.values()]


class NewPadPage(NewGamePage):
    """The page begins as the last pad did. The first four seats are those of the other games."""

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._earlier = self.pending(self.storage.games.look_up(_earlier_pads))
        self.title, self.lowest_wins = "", False
        self.count = 0  # until the last pad has been looked up
        self.more_seats: tuple[Player, ...] = ()
        self.keep_on_back("new-pad", "title", "lowest_wins", "count", "more_seats")
        self._add_seats(self.more_seats)

    def back(self) -> None:
        self._take_more_seats()
        super().back()

    def _add_seats(self, more: Iterable[Player]) -> None:
        self.roster = self.roster.replace(seats=one_seat_each((*self.roster.seats, *more)))

    def _take_more_seats(self) -> None:
        """Leave the roster with the four seats that the other games share."""
        seats = self.roster.seats
        self.more_seats = seats[len(COLORS) :]
        self.roster = self.roster.replace(seats=seats[: len(COLORS)])

    def build(self) -> Widget:
        if not self.count:
            if self._earlier.busy:
                return self.frame(_("Score pad"), sheet())
            self._begin_like(next(iter(self._earlier.value or ()), None))
        title = self.title or _("Name the game")
        ways = {False: _("Highest wins"), True: _("Lowest wins")}
        way = choices(ways, self.lowest_wins, lambda low: self.set(lowest_wins=low), "lowest")
        counts = {count: str(count) for count in GAME.player_counts}
        count = choices(counts, self.count, lambda n: self.set(count=n), "players", size=LARGE)
        body = sheet(
            across(
                Key(title, self._ask_title, PAPER, icon="pencil", size=22, name="title"),
                row(*way),
                h=(TOUCH + 8) * (2 if portrait() else 1),
            ),
            Text(_("How many play?"), BODY - 1, font="bold", h=26),
            row(*count, h=TOUCH + 6, gap=4),
            grid([*map(self._seat, range(self.count))], 2 if portrait() else 4, TOUCH + 22),
            space(),
        )
        start = Key(_("Start"), self._start, MAIN, size=LARGE, h=62, name="start")
        return self.frame(_("Score pad"), body, start)

    def _begin_like(self, last: PadSetup | None) -> None:
        names = {player.color: player.name for player in last.players} if last else {}
        self._add_seats(
            Player(color=c, name=names.get(c, "")) for c in ALL_COLORS if c not in COLORS
        )
        self.count = len(last.players) if last else 2
        if last:
            self.title, self.lowest_wins = last.title, last.lowest_wins

    def _seat(self, seat: int) -> Key:
        name = Text(Voice(self.roster.seats).name(seat), BODY + 1, font="bold", align="left")
        face = row(meeple(self.roster.seats[seat], w=40), name)
        return Key(face, partial(self.ask_name, seat, self.count), PAPER, name=f"name-{seat}")

    def _ask_title(self) -> None:
        known = [pad.title for pad in self._earlier.value or () if pad.title]
        self.stack.open(NamePage(self.stack, lambda: _("Which game?"), "", self._entitle, known))

    def _entitle(self, title: str) -> None:
        """A game that has been scored before is won the same way again."""
        ways = {pad.title.casefold(): pad.lowest_wins for pad in self._earlier.value or ()}
        self.title, self.lowest_wins = title, ways.get(title.casefold(), self.lowest_wins)

    def _start(self) -> None:
        setup = PadSetup(
            players=self.roster.seats[: self.count], title=self.title, lowest_wins=self.lowest_wins
        )
        self._take_more_seats()
        self.start(GAME, setup)
