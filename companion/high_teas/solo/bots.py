"""A bot that plays the practice set by the whole solo chapter, and tells the app as a player would.

The bot decides on what a player can see: its hand, the Pantry and the track.
"""

from functools import reduce
from itertools import chain

from companion.game import COLORS, Intent, Next, Player, Question
from companion.high_teas.cards import SoloDeck
from companion.high_teas.ships import ROUNDS
from companion.high_teas.solo import dealt, prompts
from companion.high_teas.solo.board import PIRATES
from companion.high_teas.solo.cards import DISHES, appeal, lack
from companion.high_teas.solo.dealt import Dealt
from companion.high_teas.solo.intents import (
    Finish,
    MarkTeaRound,
    NameTea,
    PlacePirate,
    ScoreServe,
    UseHold,
)
from companion.high_teas.solo.state import CARD_LIMIT, TEAS_TO_WIN, SoloSetup, State

_TEAS_WANTED = 2
_WORTH_REHEATING = 2  # how many cards a tea may lack


class SoloBot:
    def __init__(self, seed: int, deck: SoloDeck) -> None:
        self.setup = SoloSetup(players=(Player(color=COLORS[0]),), deck=deck)
        self.table = dealt.deal(self.setup, seed)

    def move(self, state: State) -> Intent:
        """Tell the app what it does not yet know, and otherwise play on."""
        if unmarked := set(self.table.tea_rounds) - set(state.tea_rounds):
            return MarkTeaRound(min(unmarked))
        for known, real in zip(state.track, self.table.track, strict=True):
            if known.tea is None:
                return NameTea(real.number, real.tea)
        intent = choose(self.table)
        events = dealt.decide(self.table, intent)
        if not isinstance(events, Question):
            self.table = reduce(dealt.apply, events, self.table)
        return intent


def choose(state: Dealt) -> Intent:
    if state.phase == "setup":
        return Next()
    if len(state.pirates) < PIRATES:
        return PlacePirate(next(at for at in _plan(state) if at not in state.pirates))
    for space in state.pirates_in("hold"):
        if not state.hold_choice(space):
            return _hold(state, space)
    if state.pirate_waits_to_serve and (serve := state.best_now):
        return ScoreServe(serve, next(cup.number for cup in state.track if cup.tea == serve.tea))
    if state.round == ROUNDS and state.served >= TEAS_TO_WIN:
        return Finish(tuple(sorted(state.cards.gear_used)))
    return Next(whole_round=True)


def _plan(state: Dealt) -> list[int]:
    """The open spaces, best first: a serve if one is in sight, with the best Galley space."""
    spaces = state.board.spaces
    open_spaces = sorted((*state.free_spaces(), *state.pirates))
    hold, galley, quarters = (
        [at for at in open_spaces if spaces[at].compartment == compartment]
        for compartment in ("hold", "galley", "quarters")
    )
    galley.sort(key=lambda at: -spaces[at].picks - spaces[at].gear / 2)
    hand = state.cards.hand
    if first := state.best_now:
        served = set(chain(*state.keys(first)))
        rest = [DISHES[card] for card in hand if card not in served]
        if any(lack(rest, tea) == 0 for tea in state.teas if tea != first.tea):
            return [*quarters, *galley, *hold]
    hopeful = first or (galley and state.best_with(_hand_in_sight(state, galley[0])))
    serving = quarters[:1] if hopeful or state.round == ROUNDS else []
    if (len(state.track) < _TEAS_WANTED and state.deck) or len(hand) >= CARD_LIMIT - 1:
        return [*serving, *galley[:1], *hold, *galley[1:], *quarters]
    return [*serving, *galley, *hold, *quarters]


def _hand_in_sight(state: Dealt, space: int) -> list[str]:
    """The hand after a Galley visit, without counting on what is face down or will be stolen."""
    robbed = {
        state.pantry[action.scallywag]
        for action in prompts.actions(state)
        if action.scallywag is not None and action.space < space
    }
    hand = list(state.cards.hand)
    on_show = [card for slot, card in enumerate(state.cards.pantry) if card and slot not in robbed]
    for _ in on_show[: state.board.spaces[space].picks]:
        on_show.sort(key=lambda card: appeal(card, hand, state.teas))
        hand.append(on_show.pop())
    return hand


def _hold(state: Dealt, space: int) -> UseHold:
    hand = [DISHES[card] for card in state.dealt.hand]
    for cup in state.track:
        if cup.tea and state.temperature(cup) < 0 and lack(hand, cup.tea) <= _WORTH_REHEATING:
            return UseHold(space, "reheat", cup.number)
    return UseHold(space, "pour" if state.deck and len(state.track) < _TEAS_WANTED else "gear")
