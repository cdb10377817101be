"""Two bots with the practice deck, who play whichever pair promises most."""

from collections import Counter
from random import Random

from companion.decks import Deck
from companion.duel.battle import raisable
from companion.duel.box import PRACTICE_BOX
from companion.duel.cards import ACTIONS, FACES, PRACTICE_COPIES, Action, Kind, winning_rolls
from companion.duel.intents import Play, RollForFirst
from companion.duel.state import (
    HAND,
    SEATS,
    Began,
    DuelSetup,
    Pair,
    Passed,
    Played,
    State,
    foe_of,
)
from companion.game import COLORS, Intent, Next, Player

MAX_SWAP = 2
# What a hit is worth, in pirates gained or taken.
_WORTH: dict[Action, float] = {"cannon": 1.2, "desertion": 2.0, "locker": 0.8}


class Hands:
    """A seeded deck and both hands, which follow a game from its history.

    A player with no pair makes the turn's swap of up to two cards at once.
    """

    def __init__(self, seed: int) -> None:
        kinds = Counter(PRACTICE_COPIES).elements()
        self.deck: Deck[Kind] = Deck(kinds, Random(f"deck {seed}"))
        self.cards = [self.deck.draw(HAND) for _ in SEATS]
        self._followed = 0

    def follow(self, state: State) -> None:
        for event in state.history[self._followed :]:
            match event:
                case Began():
                    self._swap(event.first, state)
                case Passed():
                    self._swap(foe_of(event.seat), state)
                case Played():
                    self._settle(event, state)
                    self._swap(foe_of(event.pair.seat), state)
        self._followed = len(state.history)

    def pairs(self, seat: int, state: State) -> dict[Action, tuple[Kind, Kind]]:
        """What a player can play, and with which cards. Doubloons are kept while they can be."""
        held = Counter(self.cards[seat])
        pairs: dict[Action, tuple[Kind, Kind]] = {}
        for action in ACTIONS:
            if held[action] >= 2:
                pairs[action] = (action, action)
            elif held[action] and held["doubloon"]:
                pairs[action] = (action, "doubloon")
            elif held["doubloon"] >= 2 and state.setup.rules.doubloon_pair:
                pairs[action] = ("doubloon", "doubloon")
        return pairs

    def _swap(self, seat: int, state: State) -> None:
        if not self.pairs(seat, state):
            self._discard(seat, MAX_SWAP)
            self.cards[seat] += self.deck.draw(MAX_SWAP)

    def _settle(self, played: Played, state: State) -> None:
        seat = played.pair.seat
        for kind in self.pairs(seat, state).get(played.pair.action, ()):
            self.cards[seat].remove(kind)
            self.deck.discards.append(kind)
        for seat in SEATS:
            self._discard(seat, len(self.cards[seat]) - played.ships[seat].hand)
        for seat in SEATS:
            self.cards[seat] += self.deck.draw(played.ships[seat].hand - len(self.cards[seat]))

    def _discard(self, seat: int, count: int) -> None:
        """The cards least likely to make a pair go first."""
        hand = self.cards[seat]
        held = Counter(hand)
        hand.sort(key=lambda kind: (kind != "doubloon", -held[kind], -PRACTICE_COPIES[kind]))
        self.deck.discards += [hand.pop() for _ in range(count)]


def best_action(state: State, choices: list[Action]) -> Action:
    def promise(action: Action) -> float:
        useless = action == "locker" and not raisable(state)
        return (
            0 if useless else winning_rolls(state.setup.box.totals[action]) * _WORTH.get(action, 1)
        )

    return max(choices, key=promise)


class DuelBots:
    def __init__(self, seed: int, setup: DuelSetup | None = None) -> None:
        players = tuple(Player(color=COLORS[seat]) for seat in SEATS)
        self.setup = setup or DuelSetup(players=players, box=PRACTICE_BOX)
        self.hands = Hands(seed)
        self._dice = Random(f"dice {seed}")

    def move(self, state: State) -> Intent:
        dice = (self._dice.choice(FACES), self._dice.choice(FACES))
        if (seat := state.mover) is None:
            return RollForFirst(dice)
        self.hands.follow(state)
        if not (pairs := self.hands.pairs(seat, state)):
            return Next()
        pair = Pair(seat=seat, action=best_action(state, list(pairs)))
        return Play(pair, dice, raise_from=foe_of(seat))
