"""A player's hand, as shown to the camera or tapped in, for finding its best serve."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from companion.high_teas.cards import Card, Dish, Tea, same_tea
from companion.high_teas.laid import read_laid
from companion.high_teas.serving import Serve
from companion.high_teas.solver import Offer
from companion.sightings import Mat
from companion.values import Note, note

_HARMLESS_DOUBTS = ("unclear-order", "unclear-group", "tea-in-stack")  # any order will do


@dataclass(frozen=True, repr=False)
class Hand:
    """A hand may be secret, so it is no part of a session and has no repr."""

    seen: tuple[Card, ...] = ()
    tapped: tuple[Card, ...] = ()
    doubts: tuple[Note, ...] = ()  # why a card that was shown may be missing

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.seen, *self.tapped)

    @property
    def dishes(self) -> list[Dish]:
        return [card for card in self.cards if isinstance(card, Dish)]

    def teas_beside(self, known: Sequence[Offer]) -> list[Tea]:
        """List the hand's teas, but for those that the game already knows of."""
        teas = (card for card in self.cards if isinstance(card, Tea))
        return [tea for tea in teas if not any(same_tea(offer.tea, tea) for offer in known)]

    def with_mat(self, mat: Mat, faces: Mapping[str, Card]) -> Self:
        """Take the cards on the mat in place of those seen before.

        A bare mat changes nothing, so the hand can be picked up again.
        """
        reading = read_laid(mat, faces).reading
        cards: tuple[Card, ...] = (*reading.teas, *chain(*reading.dishes))
        doubts = tuple(
            note(doubt.code, dish=None) if "dish" in doubt.facts else doubt
            for doubt in reading.doubts
            if doubt.code not in _HARMLESS_DOUBTS
        )
        if not mat.found or not (cards or doubts or not self.seen):
            return self
        return replace(self, seen=cards or self.seen, doubts=doubts)

    def with_card(self, card: Card) -> Self:
        return replace(self, tapped=(*self.tapped, card))

    def without(self, *cards: Card) -> Self:
        """Drop one copy of each of these cards, where the hand has it or one just like it."""
        seen, tapped = list(self.seen), list(self.tapped)
        for card in cards:
            alike = (held for held in (*tapped, *seen) if _alike(held, card))
            if found := card if card in (*tapped, *seen) else next(alike, None):
                (tapped if found in tapped else seen).remove(found)
        return replace(self, seen=tuple(seen), tapped=tuple(tapped))

    def regaining(self, before: "Hand", after: "Hand") -> Self:
        """Take back what left between two earlier hands, unless it has been put back already."""
        lacking = Counter(before.without(*self.cards).cards)
        seen = (Counter(before.seen) - Counter(after.seen)) & lacking
        tapped = (Counter(before.tapped) - Counter(after.tapped)) & (lacking - seen)
        return replace(
            self, seen=(*self.seen, *seen.elements()), tapped=(*self.tapped, *tapped.elements())
        )

    def after(self, serve: Serve) -> Self:
        """Drop the cards of a serve."""
        return self.without(serve.tea, *chain(*serve.dishes))


def _alike(one: Card, other: Card) -> bool:
    """A dish that is tapped in has no parrot value, and its icons come in any order."""
    faces = [
        (sorted(card.flavors), card.fleet, card.value) if isinstance(card, Dish) else card
        for card in (one, other)
    ]
    return faces[0] == faces[1]


def lies_alone(serve: Serve, mat: Mat, faces: Mapping[str, Card]) -> bool:
    """Whether there are cards on the mat, and all of them are part of this serve."""
    laid = Hand().with_mat(mat, faces)
    return len(laid.cards) == len(mat.cards) > 0 and not laid.after(serve).cards
