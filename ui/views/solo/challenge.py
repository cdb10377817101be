"""Choosing the challenge whose progress the table shows."""

from functools import partial

from companion.high_teas.solo.challenges import CHALLENGES
from companion.high_teas.solo.intents import ChooseChallenge
from companion.high_teas.solo.state import Challenge, State
from companion.high_teas.solo.trophies import Cabinet, Trophies
from ui.text import _
from ui.text.solo import challenge_name
from ui.views.common.move import MovePage
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.solo.trophies import challenge_icon
from ui.views.theme import CHOSEN, PAPER, portrait
from ui.views.widgets import Icon, Key, Text, Widget, grid, row, sheet


class ChallengePage(MovePage):
    """`earlier` holds the earlier games, whose challenges are marked as won."""

    def __init__(self, stack: PageStack, state: State, earlier: Pending[Cabinet]) -> None:
        super().__init__(stack)
        self._state, self._earlier = state, earlier

    def build(self) -> Widget:
        cabinet = self._earlier.value
        trophies = cabinet.shelf_for(self._state) if cabinet else Trophies()
        keys = [self._key(challenge, challenge in trophies.challenges) for challenge in CHALLENGES]
        about = _("The table shows its progress. Any other that you meet counts too.")
        return self.frame(
            _("Choose a challenge"),
            sheet(grid(keys, 2 if portrait() else 4), Text(about, h=30 + 26 * portrait())),
        )

    def _key(self, challenge: Challenge, won: bool) -> Key:
        colors = CHOSEN if challenge == self._state.challenge else PAPER
        face = row(
            Icon(challenge_icon(challenge), w=36),
            Text(challenge_name(challenge), 22, colors.ink, "bold"),
            Icon("check", colors.ink, w=22, name=f"won-{challenge}") if won else None,
            gap=2,
        )
        choose = partial(self.play, ChooseChallenge(challenge))
        return Key(face, choose, colors, name=f"challenge-{challenge}")
