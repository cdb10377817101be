"""The solo game with cards that the program deals, for trying it with no box."""

from typing import cast

from companion.game import Decision, Event, Intent, Setup
from companion.high_teas.solo import Solo, dealt
from companion.high_teas.solo.state import AnyState, State

SEED = 14  # a kind deal, so that a first game can end with trophies


class DealtSolo(Solo):
    @staticmethod
    def start(setup: Setup) -> State:
        return dealt.deal(setup, SEED)

    @staticmethod
    def decide(state: State, intent: Intent) -> Decision:
        assert isinstance(state, dealt.Dealt)
        return dealt.decide(state, intent)

    @staticmethod
    def apply(state: AnyState, event: Event) -> AnyState:
        assert isinstance(state, dealt.Dealt)
        return cast(AnyState, dealt.apply(state, event))
