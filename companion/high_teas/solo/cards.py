"""The practice cards and gear of one solo game, handled as a sensible player would.

The bot and the demo have no real cards, so they play with these. A card is its key.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import ceil
from random import Random

from companion.decks import Deck
from companion.high_teas.cards import FLAVORS, Dish, SoloDeck, Tea
from companion.high_teas.patterns import FLAVOR_NEEDS
from companion.high_teas.practice import PRACTICE
from companion.high_teas.serving import DISHES_PER_SERVE
from companion.high_teas.ships import GEAR, PANTRY_SLOTS, PRACTICE_BONUS_TILES, Gear, Space
from companion.high_teas.solo.state import CARD_LIMIT, GEAR_LIMIT

DISHES = PRACTICE.dishes
_STARTING_HAND = 2
_LOOKED_AT = 2  # by a monkey or a parrot
_WORTH_TAKING = 1.0  # a face-up dish with less appeal loses to a blind draw


def lack(hand: Sequence[Dish], tea: Tea) -> int:
    """Roughly how many more cards a hand needs for a tea's combo."""
    flags = Counter(dish.fleet for dish in hand)
    if tea.fleet == "different":
        tops = len(flags)
    else:
        tops = max((n for fleet, n in flags.items() if tea.fleet in ("same", fleet)), default=0)
    if tea.flavor == "two-icons":
        flavors = DISHES_PER_SERVE - sum(min(2, len(dish.flavors)) for dish in hand) // 2
    elif tea.flavor == "two-of-each":
        icons = Counter(flavor for dish in hand for flavor in dish.flavors)
        flavors = ceil(sum(max(0, 2 - icons[flavor]) for flavor in FLAVORS) / 1.5)
    else:
        wanted = FLAVOR_NEEDS[tea.flavor][0]
        flavors = max(
            len(some) - sum(not set(some).isdisjoint(dish.flavors) for dish in hand)
            for some in (wanted, *combinations(set(wanted), 1))
        )
    return max(0, DISHES_PER_SERVE - tops) + max(0, flavors)


def appeal(card: str, hand: Sequence[str], teas: Sequence[Tea]) -> float:
    """How much a dish would add to a hand. Help with a tea that is nearly ready counts most."""
    dish, held = DISHES[card], [DISHES[other] for other in hand]
    lacks = ((lack(held, tea), lack([*held, dish], tea)) for tea in teas)
    progress = sum(4 * (before - after) / (1 + after) for before, after in lacks)
    return progress + 0.3 * len(dish.flavors) + 0.15 * dish.value


class Cards:
    def __init__(self, seed: int, deck: SoloDeck) -> None:
        rng = Random(seed)
        self.teas = [key for key, tea in PRACTICE.teas.items() if tea.deck == deck]
        self.tiles = [tile for tile in PRACTICE_BONUS_TILES if tile != "serve-twice"]
        rng.shuffle(self.teas)
        rng.shuffle(self.tiles)
        self.dishes = Deck(DISHES, rng)
        self.hand = self.dishes.draw(_STARTING_HAND)
        self.pantry: list[str | None] = [None] * PANTRY_SLOTS
        self.gear = Counter(GEAR)
        self.gear_used: set[Gear] = set()
        self._refill()

    def take_bonus(self, round: int) -> None:
        tile = self.tiles[round - 1]
        if tile == "dish":
            self.hand += self.dishes.draw()
        elif tile in GEAR:
            self.gear[tile] += 1

    def steal(self, slot: int) -> None:
        if (card := self.pantry[slot]) is not None:
            self.dishes.discards.append(card)
        self.pantry[slot] = None

    def shop(self, space: Space, teas: Sequence[Tea]) -> None:
        for _ in range(space.picks):
            if self._best_on_show(teas) is None and self._spend("cannon"):
                for slot in range(PANTRY_SLOTS):
                    self.steal(slot)
                self._refill()
            if (card := self._best_on_show(teas)) is None:
                self.hand += self.dishes.draw()
            else:
                self.pantry[self.pantry.index(card)] = None
                self.hand.append(card)
        self.gear["monkey"] += space.gear

    def send_animals(self, teas: Sequence[Tea]) -> None:
        """Monkeys and parrots fetch dishes for as long as the hand has room."""
        while len(self.hand) < CARD_LIMIT and self._spend("monkey"):
            self._keep_one(self.dishes.draw(_LOOKED_AT), self.dishes.cards, teas)
        discards = self.dishes.discards
        while len(self.hand) < CARD_LIMIT and discards and self._spend("parrot"):
            self._keep_one([discards.pop() for _ in discards[:_LOOKED_AT]], discards, teas)

    def clean_up(self, teas: Sequence[Tea]) -> None:
        self._refill()
        while len(self.hand) > CARD_LIMIT:
            worst = min(self.hand, key=lambda c: appeal(c, [o for o in self.hand if o != c], teas))
            self.hand.remove(worst)
            self.dishes.discards.append(worst)
        self.gear = Counter(sorted(self.gear.elements())[-GEAR_LIMIT:])

    def _refill(self) -> None:
        self.pantry = [card or next(iter(self.dishes.draw()), None) for card in self.pantry]

    def _best_on_show(self, teas: Sequence[Tea]) -> str | None:
        worth = {card: appeal(card, self.hand, teas) for card in self.pantry if card}
        best = max(worth, key=worth.__getitem__, default=None)
        return best if best and worth[best] >= _WORTH_TAKING else None

    def _spend(self, gear: Gear) -> bool:
        if not self.gear[gear]:
            return False
        self.gear[gear] -= 1
        self.gear_used.add(gear)
        return True

    def _keep_one(self, cards: list[str], pile: list[str], teas: Sequence[Tea]) -> None:
        """Keep the better card, and put the other at the bottom of its pile."""
        cards.sort(key=lambda card: appeal(card, self.hand, teas))
        self.hand += cards[-1:]
        pile[:0] = cards[:-1]
