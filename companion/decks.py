"""A shuffled deck with its discard pile, for the bots."""

from collections.abc import Iterable
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class Deck(Generic[T]):
    """The top of either pile is the end of its list."""

    def __init__(self, cards: Iterable[T], rng: Random) -> None:
        self._rng = rng
        self.cards: list[T] = []
        self.discards = list(cards)

    def draw(self, count: int = 1) -> list[T]:
        """An empty deck is rebuilt from its discards; with both empty the draw is lost."""
        drawn: list[T] = []
        while len(drawn) < count and (self.cards or self.discards):
            if not self.cards:
                self.cards, self.discards = self.discards, []
                self._rng.shuffle(self.cards)
            drawn.append(self.cards.pop())
        return drawn
