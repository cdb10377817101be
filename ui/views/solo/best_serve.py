"""“Best serve?” in a solo game, where the hand is no secret and is kept all game."""

from collections.abc import Callable
from functools import partial

from companion.high_teas.hand import Hand
from companion.high_teas.solo.intents import ScoreServe
from companion.high_teas.solo.kept_hand import KeptHand
from companion.high_teas.solo.state import State
from companion.high_teas.solver import Offer
from ui.text import _
from ui.text.solo import tea_label
from ui.views.high_teas.hint import HintPage
from ui.views.page import PageStack
from ui.views.theme import DARK_RED, LARGE, MAIN, TOUCH
from ui.views.widgets import Key, Text, Widget


class KeptHandPage(HintPage):
    """`keep` hears of every change to the hand."""

    def __init__(
        self, stack: PageStack, state: State, kept: KeptHand, keep: Callable[[KeptHand], object]
    ) -> None:
        self._kept, self._keep_hand = kept.following(state), keep
        if self._kept != kept:
            keep(self._kept)
        named = [(cup, cup.tea) for cup in state.track if cup.tea]

        def caveat() -> str:
            return _("Unnamed teas are left out. To name one, tap it on the table screen.")

        super().__init__(
            stack,
            "solo",
            self._kept.hand,
            self._hold,
            ScoreServe,
            [Offer(tea, state.temperature(cup)) for cup, tea in named],
            names=[partial(tea_label, cup.number) for cup, _tea in named],
            caveat=caveat if len(named) < len(state.track) else None,
        )
        self.keep_on_back(("hand", self.station.snapshot.game_number), "typed")

    def on_landed(self) -> None:
        """Leave the hand as it is: it follows the ledger, so that Undo gives its cards back."""

    def verdict(self) -> list[Widget | None]:
        """Give no advice from a hand that may still hold the cards of a serve."""
        if not self._kept.may_hold_served_cards:
            return super().verdict()
        words = _("The cards of a serve are not known. Tap them to leave them out.")
        check = partial(self._hold, self.hand, checked=True)
        return [
            Text(words, LARGE, DARK_RED, "bold", name="served-which"),
            Key(_("This is my hand now"), check, MAIN, h=TOUCH + 4, name="hand-checked"),
        ]

    def _hold(self, hand: Hand, *, checked: bool = False) -> None:
        self._kept = self._kept.holding(hand, checked=checked)
        self._keep_hand(self._kept)
