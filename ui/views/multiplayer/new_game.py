"""A new game: who plays in what order, at what pace, and with or without captains."""

from random import randrange
from typing import get_args

from companion.game import Player
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.state import HighTeasSetup, Pace, usual_pace
from companion.standings import counts
from companion.store.choices import TABLE_MEMO, TableChoices
from companion.store.journal import Journal
from ui.art import palette
from ui.text import _
from ui.text.high_teas import pace_name
from ui.text.voice import player_name
from ui.views.common.new_game import NewGamePage
from ui.views.page import PageStack
from ui.views.theme import SMALL, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, across, choices, row, sheet, toggle


def _has_played(journal: Journal) -> bool:
    return any(counts(game.result) for game in journal.summaries_of(GAME.name))


class NewHighTeasPage(NewGamePage):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.chosen = self.storage.memos.get(TABLE_MEMO, TableChoices) or TableChoices()
        self.keep_on_back(("table-choices", self.chosen), "chosen")
        self.drawn: Player | None = None
        self._has_played = self.pending(self.storage.games.look_up(_has_played))

    @property
    def _pace(self) -> Pace | None:
        rules = self.storage.settings.value.high_teas
        return self.chosen.pace or usual_pace(rules, bool(self._has_played.value))

    def build(self) -> Widget:
        chosen = self.chosen
        players = choices(
            {count: _("{count} players").format(count=count) for count in GAME.player_counts},
            chosen.players,
            lambda count: self.set(chosen=chosen.replace(players=count)),
            "players",
        )
        captains = toggle(
            _("Play with the captains"),
            chosen.captains,
            lambda on: self.set(chosen=chosen.replace(captains=on)),
            name="captains",
        )
        paces = choices(
            {pace: pace_name(pace) for pace in get_args(Pace)},
            self._pace or "guided",
            lambda pace: self.set(chosen=chosen.replace(pace=pace)),
            "pace",
        )
        hint = _("Sit in this order, clockwise. Tap a pirate to change its colour.")
        if self.drawn == self.roster.seats[0]:
            hint = _("{name} is drawn to go first.").format(name=player_name(self.drawn))
        draw = Key(_("Draw who starts"), self._draw, icon="die", size=18, w=200, name="draw-first")
        return self.frame(
            _("High Teas"),
            sheet(
                across(
                    row(*players, grow=1 if portrait() else 1.7),
                    captains,
                    h=(TOUCH + 4) * (1 + portrait()),
                ),
                self.seats(chosen.players, ordered=True),
                Text(hint, SMALL + 1, palette.FADED_INK, h=24 + 20 * portrait(), name="order"),
                row(*paces, h=TOUCH + 4),
                gap=8,
                pad=12,
            ),
            self.start_keys(self._start),
            tools=draw,
        )

    def _draw(self) -> None:
        count = self.chosen.players
        self.roster = self.roster.led_by(randrange(count), count)
        self.drawn = self.roster.seats[0]

    def _start(self, card_set: str) -> None:
        self.storage.memos.keep(TABLE_MEMO, self.chosen)
        setup = HighTeasSetup(
            players=self.roster.seats[: self.chosen.players],
            card_set=card_set,
            captains=self.chosen.captains,
            rules=self.storage.settings.value.high_teas,
            pace=self._pace,
        )
        self.start(GAME, setup)
