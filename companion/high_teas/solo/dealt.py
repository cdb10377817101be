"""A solo game whose cards are dealt and moved by the program. Undo puts them back too."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from companion.game import Decision, Event, Intent, Question, Setup
from companion.high_teas.cards import Tea
from companion.high_teas.ledger import Paid
from companion.high_teas.practice import PRACTICE
from companion.high_teas.serving import Serve
from companion.high_teas.solo import moves, prompts
from companion.high_teas.solo import state as plain
from companion.high_teas.solo.board import PIRATES
from companion.high_teas.solo.cards import DISHES, Cards
from companion.high_teas.solo.state import Poured, RoundBegan, SoloSetup, State, TeaNamed, TeaServed
from companion.high_teas.solver import Offer, best_serve

_TEAS = PRACTICE.teas


@dataclass(frozen=True, kw_only=True)
class Dealt(State):
    """Pirates can be moved until one serves, so only then are the round's cards settled."""

    dealt: Cards
    settled: bool = False

    @property
    def teas(self) -> list[Tea]:
        return [cup.tea for cup in self.track if cup.tea]

    @cached_property
    def cards(self) -> Cards:
        """The cards as they lie now, which the caller must not change."""
        deployed = len(self.pirates) == PIRATES
        return _after_actions(self) if deployed and not self.settled else self.dealt

    @cached_property
    def best_now(self) -> Serve | None:
        return self.best_with(self.cards.hand)

    def tea_in(self, cup: int) -> Tea:
        """The card that was poured, whatever the player has since named it."""
        teas = self.dealt.teas
        return _TEAS[teas[(cup - 1) % len(teas)]]

    def best_with(self, hand: list[str]) -> Serve | None:
        offers = [Offer(self.tea_in(cup.number), self.temperature(cup)) for cup in self.track]
        return best_serve(offers, [DISHES[card] for card in hand], "solo")

    def keys(self, serve: Serve) -> list[list[str]]:
        """The cards in hand that make up each dish. One that is not held is left out."""
        held = {DISHES[card]: card for card in self.cards.hand}
        twins = [card for card in self.cards.hand if card not in held.values()]
        dishes: list[list[str]] = []
        for stack in serve.dishes:
            dishes.append([])
            for dish in stack:
                card = held.pop(dish, None) or next((c for c in twins if DISHES[c] == dish), None)
                dishes[-1] += [card] if card else []
        return dishes


def deal(setup: Setup, seed: int) -> Dealt:
    assert isinstance(setup, SoloSetup)
    cards = Cards(seed, setup.deck)
    rounds = tuple(number for number, tile in enumerate(cards.tiles, 1) if tile == "tea")
    state = Dealt(**vars(plain.start(setup)), dealt=cards)
    return plain.apply(replace(state, tea_rounds=rounds), _naming(state, state.last_cup))


def _naming(state: Dealt, cup: int) -> TeaNamed:
    return TeaNamed(cup=cup, tea=state.tea_in(cup))


def decide(state: Dealt, intent: Intent) -> Decision:
    """Decide as in any solo game, but name each tea as it is poured."""
    decision = moves.decide(state, intent)
    if isinstance(decision, Question):
        return decision
    named = ((e, _naming(state, e.cup)) if isinstance(e, Poured) else (e,) for e in decision)
    return tuple(chain.from_iterable(named))


def apply(state: Dealt, event: Event) -> Dealt:
    match event:
        case RoundBegan():
            cards = deepcopy(state.cards)
            cards.clean_up([cup.tea for cup in event.track if cup.tea])
            cards.take_bonus(event.round)
            state = replace(state, dealt=cards, settled=False)
        case TeaServed():
            state = replace(state, dealt=state.cards, settled=True)
        case Paid() if event.payment.reason == "serve":
            cards, serve = deepcopy(state.cards), event.payment.serve
            for card in chain(*state.keys(serve)) if serve else ():
                cards.hand.remove(card)
            cards.gear["monkey"] += 1
            state = replace(state, dealt=cards)
    return plain.apply(state, event)


def _after_actions(state: Dealt) -> Cards:
    cards = deepcopy(state.dealt)
    for action in prompts.actions(state):
        if action.scallywag is not None:
            cards.steal(state.pantry[action.scallywag])
            continue
        cards.shop(state.board.spaces[action.space], state.teas)
        if state.hold_choice(action.space) == "gear":
            cards.gear.update(("monkey", "parrot"))
        cards.send_animals(state.teas)
    return cards
