"""A new duel: who has which end of the mat, and which cards they play with."""

from functools import partial

from companion.duel import GAME
from companion.duel.box import PRACTICE_BOX, BoxFigures
from companion.duel.state import SEATS, DuelSetup
from companion.store.choices import BOX_MEMO
from ui.art import palette
from ui.text import _
from ui.views.common.new_game import NewGamePage
from ui.views.duel.box import BoxPage
from ui.views.theme import CHOSEN, MAIN, SMALL, portrait
from ui.views.widgets import Key, Text, Widget, across, sheet


class NewDuelPage(NewGamePage):
    """Start always names the cards, as the practice deck and a real box win on different totals."""

    def build(self) -> Widget:
        box = self.storage.memos.get(BOX_MEMO, BoxFigures)
        copy = partial(self.stack.open, BoxPage(self.stack, box, self._keep))
        practice = partial(self._start, PRACTICE_BOX)
        hint = _(
            "The player on the left has the mat’s left end. Tap a pirate to change its colour."
        )
        return self.frame(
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
            tools=Key(_("My box"), copy, icon="pencil", w=140, name="edit-box") if box else None,
        )

    def _keep(self, box: BoxFigures) -> None:
        self.storage.memos.keep(BOX_MEMO, box)

    def _start(self, box: BoxFigures) -> None:
        players = self.roster.seats[: len(SEATS)]
        card_set = None if box.practice else self.station.sets_in_use.duel_set()
        rules = self.storage.settings.value.duel
        self.start(GAME, DuelSetup(players=players, box=box, card_set=card_set, rules=rules))
