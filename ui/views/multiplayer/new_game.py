"""A new game for two to four: how many, who, and whether the captains are in."""

from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.state import HighTeasSetup
from companion.store.choices import TABLE_MEMO, TableChoices
from ui.art import palette
from ui.text import _
from ui.views.common.new_game import NewGamePage
from ui.views.page import PageStack
from ui.views.theme import SMALL, TOUCH, portrait
from ui.views.widgets import Text, Widget, across, choices, row, sheet, toggle


class NewHighTeasPage(NewGamePage):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.chosen = self.storage.memos.get(TABLE_MEMO, TableChoices) or TableChoices()

    def build(self) -> Widget:
        chosen = self.chosen
        counts = choices(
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
        hint = _("First player on the left. Tap a pirate to change its colour.")
        return self.frame(
            _("Pirates of the High Teas"),
            sheet(
                across(
                    row(*counts, grow=1 if portrait() else 1.7),
                    captains,
                    h=(TOUCH + 10) * (1 + portrait()),
                ),
                self.seats(chosen.players),
                Text(hint, SMALL + 1, palette.FADED_INK, h=24),
                gap=10,
                pad=12,
            ),
            self.start_keys(self._start),
        )

    def _start(self, card_set: str) -> None:
        self.storage.memos.keep(TABLE_MEMO, self.chosen)
        setup = HighTeasSetup(
            players=self.roster.seats[: self.chosen.players],
            card_set=card_set,
            captains=self.chosen.captains,
            rules=self.storage.settings.value.high_teas,
        )
        self.start(GAME, setup)
