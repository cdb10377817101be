"""Bots that play the practice set by the whole rulebook, and tell the app what a table would."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from random import Random

from companion.decks import Deck
from companion.game import COLORS, Intent, Next, Player
from companion.high_teas import captains
from companion.high_teas.captains import NO_CAPTAIN
from companion.high_teas.cards import Card, Dish, Tea
from companion.high_teas.multiplayer.intents import BreakTie, ScoreServe, SellByParrot
from companion.high_teas.multiplayer.state import HighTeasSetup, State, start
from companion.high_teas.practice import PRACTICE
from companion.high_teas.serving import Guest, Serve, judge_serve
from companion.high_teas.ships import (
    GEAR,
    GEAR_STOCK,
    PANTRY_SLOTS,
    PRACTICE_BONUS_TILES,
    PRACTICE_SHIPS,
    ROUNDS,
    TEA_TIN_SLOTS,
    Gear,
    Space,
)
from companion.high_teas.solver import find_best

_CARD_LIMIT = 10
_GEAR_LIMIT = 5
_TEAS_WANTED = 2


@dataclass
class _Hand:
    teas: list[Tea]
    dishes: list[Dish]
    gear: Counter[Gear] = field(default_factory=lambda: Counter(GEAR))

    @property
    def cards(self) -> list[Card]:
        return [*self.dishes, *self.teas]

    def best(self, to: Guest) -> Serve | None:
        return find_best([(tea, None) for tea in self.teas], self.dishes, to)


class HighTeasBots:
    def __init__(self, players: int, seed: int, *, with_captains: bool = True) -> None:
        self._rng = rng = Random(seed)
        self.setup = HighTeasSetup(
            players=tuple(Player(color=color) for color in COLORS[:players]),
            captains=with_captains,
        )
        self._state = start(self.setup)
        self._teas = Deck(PRACTICE.teas.values(), rng)
        self._dishes = Deck(PRACTICE.dishes.values(), rng)
        self._hands = [_Hand(self._teas.draw(), self._dishes.draw(2)) for _ in range(players)]
        self._tin = self._teas.draw(TEA_TIN_SLOTS)
        self._pantry = self._dishes.draw(PANTRY_SLOTS)
        self._captain_cards = captains.draw(rng)
        self._order = list(self._state.pirates)
        self._moves = self._play()

    def move(self, state: State) -> Intent:
        self._state = state
        return next(self._moves)

    def _play(self) -> Iterator[Intent]:
        tiles = [tile for tile in PRACTICE_BONUS_TILES if tile != "serve-twice"]
        self._rng.shuffle(tiles)
        if len(self._hands) > 2:
            tiles[self.setup.rules.serve_twice_round - 1] = "blank"
        for tile in tiles[:ROUNDS]:
            yield Next()  # to Bonus
            for seat in dict.fromkeys(self._order):
                self._take(self._hands[seat], tile)
            yield Next()  # to Deploy
            placed = self._deploy()
            yield Next()  # to Actions
            for seat, space in placed:
                yield from self._act(seat, space)
            self._order = [seat for seat, _ in placed]
            yield Next()  # to Clean Up
            yield from self._clean_up()
        yield Next()  # to the final serves
        for seat in dict.fromkeys(self._order):
            yield from self._finish(seat)
        left = {
            s: len(self._hands[s].cards) + self._hands[s].gear.total() for s in self._state.leaders
        }
        winners = tuple(seat for seat in left if left[seat] == max(left.values()))
        yield BreakTie(winners) if len(left) > 1 else Next()

    def _take(self, hand: _Hand, thing: str) -> None:
        """Take a card from the top of a deck, or a token if one is in stock."""
        if thing == "tea":
            hand.teas += self._teas.draw()
        elif thing == "dish":
            hand.dishes += self._dishes.draw()
        elif thing in GEAR and sum(other.gear[thing] for other in self._hands) < GEAR_STOCK:
            hand.gear[thing] += 1

    def _deploy(self) -> list[tuple[int, Space]]:
        ship = PRACTICE_SHIPS[len(self._hands)]
        taken: dict[int, int] = {}
        for seat in self._order:
            hand = self._hands[seat]
            serving = any(taken[at] == seat and ship[at].reward for at in taken)
            appeal = {
                "quarters": 9 if not serving and hand.best("captain") else -9,
                "hold": 5 if not hand.teas else -1,
                "galley": 0,
            }
            worth = {
                at: appeal[space.compartment] + space.picks + space.gear + self._rng.random()
                for at, space in enumerate(ship)
                if at not in taken
            }
            taken[max(worth, key=worth.__getitem__)] = seat
        return [(taken[at], ship[at]) for at in sorted(taken)]

    def _act(self, seat: int, space: Space) -> Iterator[Intent]:
        hand = self._hands[seat]
        self._send_monkeys(hand)
        if space.compartment == "hold":
            for _ in range(space.picks):
                if len(hand.teas) >= _TEAS_WANTED:
                    self._take(hand, self._rng.choice(("monkey", "parrot")))
                else:
                    hand.teas += [self._tin.pop()] if self._tin else self._teas.draw()
        elif space.compartment == "galley":
            self._shop(hand, space)
        elif hand.best("captain"):
            for _ in range(self._state.serves_allowed if len(self._hands) > 2 else 1):
                yield from self._serve(seat, "captain")
            self._take(hand, space.reward or "")

    def _shop(self, hand: _Hand, space: Space) -> None:
        if len(self._pantry) < space.picks and hand.gear["cannon"]:
            hand.gear["cannon"] -= 1
            self._dishes.discards += self._pantry
            self._pantry = self._dishes.draw(PANTRY_SLOTS)
        self._pantry.sort(key=lambda dish: dish.value + len(dish.flavors))
        for _ in range(space.picks):
            hand.dishes += [self._pantry.pop()] if self._pantry else self._dishes.draw()
        for _ in range(space.gear):
            self._take(hand, "monkey")

    def _send_monkeys(self, hand: _Hand) -> None:
        for _ in range(hand.gear.pop("monkey", 0)):
            self._take(hand, "dish" if hand.teas else "tea")

    def _serve(self, seat: int, to: Guest) -> Iterator[Intent]:
        hand = self._hands[seat]
        if (serve := hand.best(to)) is None:
            return
        self._discard(hand, serve.tea)
        for card in chain(*serve.dishes):
            self._discard(hand, card)
        pleased = {card[0] for card in judge_serve(serve).captains if card in self._captain_cards}
        if not self.setup.captains or seat in self._state.paid_this_round("captain"):
            pleased.clear()
        captain = next((letter for letter in "bdca" if letter in pleased), NO_CAPTAIN)
        yield ScoreServe(seat, serve, captain, self._captain_cards)
        for thing in {"a": ["parrot"], "c": ["dish"], "d": ["tea", "dish"]}.get(captain, []):
            self._take(hand, thing)

    def _discard(self, hand: _Hand, card: Card) -> None:
        if isinstance(card, Tea):
            hand.teas.remove(card)
            self._teas.discards.append(card)
        else:
            hand.dishes.remove(card)
            self._dishes.discards.append(card)

    def _shed(self, seat: int) -> Iterator[Intent]:
        """Get rid of a card, by parrot if there is one."""
        hand = self._hands[seat]
        card = max(hand.cards, key=lambda card: card.parrot or 0)
        self._discard(hand, card)
        if hand.gear["parrot"]:
            hand.gear["parrot"] -= 1
            yield SellByParrot(seat, card.parrot, card)

    def _clean_up(self) -> Iterator[Intent]:
        for seat in dict.fromkeys(self._order):
            hand = self._hands[seat]
            while len(hand.cards) > _CARD_LIMIT:
                yield from self._shed(seat)
            hand.gear = Counter(sorted(hand.gear.elements())[-_GEAR_LIMIT:])
        self._tin += self._teas.draw(TEA_TIN_SLOTS - len(self._tin))
        self._pantry += self._dishes.draw(PANTRY_SLOTS - len(self._pantry))

    def _finish(self, seat: int) -> Iterator[Intent]:
        hand = self._hands[seat]
        self._send_monkeys(hand)
        for _ in range(len(hand.teas)):
            yield from self._serve(seat, "crew")
        while hand.cards and hand.gear["parrot"]:
            yield from self._shed(seat)
