"""A new duel: who has which end of the mat, and which cards they play with."""

from functools import partial

from kivy.uix.widget import Widget

from companion.duel import GAME
from companion.duel.box import PRACTICE_BOX, Box
from companion.duel.state import SEATS, DuelSetup
from companion.store.choices import BOX_MEMO
from ui.app.duel.box import BoxScreen
from ui.app.screens.new_game import NewGameScreen
from ui.app.theme import CHOSEN, MAIN, SMALL, portrait
from ui.app.widgets import Key, Text, across, sheet
from ui.art import palette
from ui.text import _


class NewDuelScreen(NewGameScreen):
    """Start always names the cards, as the practice deck and a real box win on different totals."""

    def build(self) -> Widget:
        box = self.records.memos.get(BOX_MEMO, Box)
        copy = partial(self.shell.open, BoxScreen(self.shell, box, self._keep))
        practice = partial(self._start, PRACTICE_BOX)
        hint = _(
            "The player on the left has the mat’s left end. Tap a pirate to change its colour."
        )
        return self.page(
            _("Dice duel"),
            sheet(
                self.seats(len(SEATS)),
                Text(hint, SMALL + 1, palette.FADED_INK, h=44 if portrait() else 24),
                gap=10,
                pad=12,
            ),
            across(
                Key(_("Start with the practice deck"), practice, CHOSEN, name="start-practice"),
                Key(_("Start with my box"), partial(self._start, box), MAIN, name="start-box")
                if box
                else Key(_("Copy my box’s figures, once"), copy, MAIN, name="copy-box"),
                h=130 if portrait() else 62,
            ),
            tools=box and Key(_("My box"), copy, icon="pencil", w=140, name="edit-box"),
        )

    def _keep(self, box: Box) -> None:
        self.records.memos.keep(BOX_MEMO, box)
        self.refresh()

    def _start(self, box: Box) -> None:
        players = self.roster.seats[: len(SEATS)]
        self.start(
            GAME, DuelSetup(players=players, box=box, rules=self.records.settings.value.duel)
        )
