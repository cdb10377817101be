"""“Try it”: a solo game whose cards are dealt on the virtual table."""

from typing import Unpack, cast

from kivy.uix.widget import Widget

from companion.game import COLORS, Decision, Event, Intent, Next, Player, Question, Setup
from companion.high_teas.practice import PRACTICE
from companion.high_teas.solo import Solo, dealt
from companion.high_teas.solo.cards import DISHES
from companion.high_teas.solo.dealt import Dealt
from companion.high_teas.solo.state import AnyState, SoloSetup, State
from companion.match import Match
from ui.app.fronts import show_game
from ui.app.high_teas.card_views import Fan
from ui.app.shell import Shell
from ui.app.theme import DECK, SMALL
from ui.app.widgets import Sizing, Text, row, space
from ui.art import palette
from ui.demo.table import Laid, lay_serve
from ui.demo.virtual_camera import VirtualCamera
from ui.text import _
from vision.layout import COLUMN_CENTRES_MM

SEED = 14  # a kind deal, so that a first game can end with trophies
_HAND_PLACES = 9


class DemoSolo(Solo):
    @staticmethod
    def start(setup: Setup) -> State:
        return dealt.deal(setup, SEED)

    @staticmethod
    def decide(state: State, intent: Intent) -> Decision:
        assert isinstance(state, Dealt)
        return dealt.decide(state, intent)

    @staticmethod
    def apply(state: AnyState, event: Event) -> AnyState:
        assert isinstance(state, Dealt)
        return cast(AnyState, dealt.apply(state, event))


def start_demo(shell: Shell) -> None:
    match = Match.of(DemoSolo(), SoloSetup(players=(Player(color=COLORS[0]),))).play(Next())
    assert not isinstance(match, Question)
    shell.runtime.begin_demo(VirtualCamera())
    shell.runtime.take_up(match)
    show_game(shell)


def hand_row(state: Dealt, **sizing: Unpack[Sizing]) -> Widget:
    cards = [Fan([DISHES[card]]) for card in state.cards.hand]
    blanks = (space() for _ in range(_HAND_PLACES - len(cards)))
    title = Text(_("Hand"), SMALL, palette.CREAM, "bold", w=52)
    return row(title, *cards, *blanks, fill=DECK, pad=(5, 3), gap=2, **sizing)


def laid_hand(state: Dealt) -> list[Laid]:
    """In a fan for each column of the mat."""
    columns = len(COLUMN_CENTRES_MM) - 1
    hand = [*map(int, state.cards.hand)]
    return lay_serve(None, [hand[first::columns] for first in range(columns)])


def laid_serve(state: Dealt) -> list[Laid]:
    """The hand's best serve, or nothing if it has none."""
    if (serve := state.best_now) is None:
        return []
    tea = next(marker for marker in state.cards.teas if PRACTICE.cards[marker] == serve.tea)
    return lay_serve(int(tea), [[*map(int, dish)] for dish in state.keys(serve)])
