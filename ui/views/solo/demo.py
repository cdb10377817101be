"""“Try it”: a solo game whose cards are dealt on the virtual table."""

from collections.abc import Sequence

from companion.game import COLORS, Next, Player, Question
from companion.high_teas.practice import PRACTICE
from companion.high_teas.solo.cards import DISHES
from companion.high_teas.solo.dealt import Dealt
from companion.high_teas.solo.dealt_game import DealtSolo
from companion.high_teas.solo.state import SoloSetup
from companion.high_teas.solo.trophies import Cabinet
from companion.match import Match
from ui.art import palette
from ui.demo.table import LaidPicture, lay_serve
from ui.demo.virtual_camera import VirtualCamera
from ui.text import _
from ui.views.common.menu import MenuItem
from ui.views.high_teas.card_views import Fan
from ui.views.page import PageStack
from ui.views.pending import Pending
from ui.views.solo.play import SoloPage
from ui.views.solo.trophies import TrophyPage
from ui.views.theme import CHOSEN, DECK, SMALL, portrait
from ui.views.widgets import Key, Text, Widget, across, row, space
from vision.layout import COLUMN_CENTRES_MM

_HAND_PLACES = 9


def start_demo(stack: PageStack) -> None:
    match = Match.of(DealtSolo(), SoloSetup(players=(Player(color=COLORS[0]),))).play(Next())
    assert not isinstance(match, Question)
    camera = VirtualCamera()
    stack.station.begin_demo(camera)
    stack.station.take_up(match)
    stack.start_over(SoloDemoPage(stack, camera))


class SoloDemoPage(SoloPage):
    """The virtual player holds the cards, and lays them on the virtual table when asked."""

    def __init__(self, stack: PageStack, camera: VirtualCamera) -> None:
        super().__init__(stack)
        self._camera = camera
        self._laid_for: object = None

    @property
    def _dealt(self) -> Dealt:
        assert isinstance(self.state, Dealt)
        return self.state

    def body(self) -> Widget:
        """A hand is picked up again after its hint, and a serve once it is settled."""
        if self._laid_for not in (None, (self.state.round, self.state.served)):
            self._laid_for = None
            self._camera.lay(())
        return super().body()

    def chores(self) -> Widget:
        words = _(
            "Your pirates pick dishes and spend gear by themselves. Lay a serve once you can."
        )
        return Text(words, 21, align="left", grow=1.3)

    def below_teas(self) -> Widget:
        cards = self._dealt.cards
        hand = [*cards.hand, *[None] * (_HAND_PLACES - len(cards.hand))]
        rows = _cards(_("Pantry"), cards.pantry), _cards(_("Hand"), hand)
        return across(*rows, h=110 if portrait() else 56)

    def read_earlier_games(self) -> Pending[Cabinet]:
        return self.pending()

    def side_key(self) -> Key:
        lay = self._lay_serve if self._dealt.best_now else None
        return Key(_("Lay a serve"), lay, CHOSEN, size=SMALL + 2, name="lay-serve")

    def menu_items(self) -> list[MenuItem]:
        return [item for item in super().menu_items() if item[0] != "match-table"]

    def open_hint(self) -> None:
        super().open_hint()
        self._camera.lay(laid_hand(self._dealt))
        self._laid_for = "hint"

    def open_trophies(self) -> None:
        self.stack.open(DemoTrophyPage(self.stack, self.players[0], practice=True))

    def _lay_serve(self) -> None:
        if not (self._camera.busy and self._camera.cards):
            self._camera.lay(laid_serve(self._dealt))
            self._laid_for = (self.state.round, self.state.served)


class DemoTrophyPage(TrophyPage):
    """The trophies of the demo's own game alone."""

    def read_cabinet(self) -> Pending[Cabinet]:
        cabinet: Pending[Cabinet] = self.pending()
        if session := self.station.snapshot.session:
            cabinet.value = Cabinet.of([(session.match.setup.players[0], session.match.result)])
        return cabinet

    def board_keys(self, practice: bool) -> Widget:
        return Text(_("Demo trophies are not kept."), color=palette.SHALLOWS, font="bold")


def _cards(title: str, cards: Sequence[str | None]) -> Widget:
    places = (Fan([DISHES[card]]) if card else space() for card in cards)
    words = Text(title, SMALL + 2, palette.CREAM, "bold", w=60)
    return row(
        words, *places, fill=DECK, pad=(5, 3), gap=2, grow=1 if portrait() else len(cards) + 2
    )


def laid_hand(state: Dealt) -> list[LaidPicture]:
    """In a fan for each column of the mat."""
    columns = len(COLUMN_CENTRES_MM) - 1
    hand = [*map(int, state.cards.hand)]
    return lay_serve(None, [hand[first::columns] for first in range(columns)])


def laid_serve(state: Dealt) -> list[LaidPicture]:
    """The hand's best serve, or nothing if it has none."""
    if (serve := state.best_now) is None:
        return []
    tea = next(marker for marker in state.cards.teas if PRACTICE.cards[marker] == serve.tea)
    return lay_serve(int(tea), [[*map(int, dish)] for dish in state.keys(serve)])
