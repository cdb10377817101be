"""“Try it”: a game in progress, with serves to lay on the virtual table."""

from functools import partial

from companion.game import Question
from companion.high_teas.cards import CardSet
from companion.high_teas.multiplayer import GAME
from companion.high_teas.multiplayer.bots import HighTeasBots
from companion.high_teas.multiplayer.state import Pace
from companion.match import Match
from companion.store.card_sets.choice import FIRST_SET
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import LaidPicture, lay_serve
from ui.demo.virtual_camera import VirtualCamera
from ui.text import _
from ui.views.multiplayer.play import HighTeasPage
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.theme import PAPER, TOUCH, portrait
from ui.views.widgets import Key, Widget, grid

_PLAYERS, _SEED = 3, 4
_STARTS_AT = (6, "actions")  # under Serve Twice, so there is room to try several serves


def start_demo(stack: PageStack) -> None:
    bots = HighTeasBots(_PLAYERS, _SEED, with_captains=False)
    match = Match.of(GAME, bots.setup.replace(card_set=FIRST_SET))
    while (match.state.round, match.state.phase) != _STARTS_AT:
        played = match.play(bots.move(match.state))
        assert not isinstance(played, Question)
        match = played
    camera = VirtualCamera()
    stack.station.begin_demo(camera)
    stack.station.take_up(match)
    stack.start_over(HighTeasDemoPage(stack, camera))


class HighTeasDemoPage(HighTeasPage):
    """The keys lay cards on the virtual table. The game hears of them only through the camera."""

    def __init__(self, stack: PageStack, camera: VirtualCamera) -> None:
        super().__init__(stack)
        self._camera = camera
        self._drawing: Pending[tuple[CardSet, list[LaidPicture]]] | None = None

    def build(self) -> Widget:
        if self._drawing and (drawn := self._drawing.value):
            self._drawing, (card_set, serve) = None, drawn
            if not self.station.sets_in_use.faces(FIRST_SET):
                self.station.keep_set(card_set)
            self._camera.lay(serve)
        return super().build()

    def side_keys(self) -> Widget:
        labels = {
            "good": _("Lay a good serve"),
            "smash": _("Lay a smash"),
            "wrong": _("Lay a wrong serve"),
            None: _("Clear the mat"),
        }
        keys = [
            Key(label, partial(self._lay, name), PAPER, size=17, name=f"lay-{name or 'nothing'}")
            for name, label in labels.items()
        ]
        unmarked = Key(
            _("Lay unmarked cards"), self._lay_unmarked, PAPER, size=17, name="lay-print"
        )
        keys.insert(-1, unmarked)
        return grid(keys, 3 if portrait() else 2, TOUCH)

    def remember_pace(self, pace: Pace) -> None:
        """Nothing that is done in a demo is kept."""

    def _lay_unmarked(self) -> None:
        from ui.demo.unmarked import part_taught_box

        if not (self._camera.busy or self._drawing):
            self._drawing = self.in_background(partial(part_taught_box, FIRST_SET))

    def _lay(self, name: str | None) -> None:
        if not self._camera.busy:
            self._camera.lay(lay_serve(*DEMO_SERVES[name]) if name else ())
