"""The unscored cards on the mat, as the games see them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain

from companion.card_keys import is_sticker, marker_of
from companion.game import IGNORE, Intent, Proposal
from companion.high_teas.cards import Card, CardSet
from companion.high_teas.practice import PRACTICE
from companion.high_teas.reading import Reading, read_cards
from companion.high_teas.serving import DISHES_PER_SERVE, MAX_CARDS, Guest, Serve
from companion.on_mat import UNSEEN, OnMat
from companion.sightings import Mat, SeenCard
from companion.values import Note, note


def lying(mat: Mat) -> frozenset[str]:
    """The names under which the cards on the mat can be spent."""
    return frozenset(chain(*_names(mat)))


def _names(mat: Mat) -> list[list[str]]:
    """Each group's names. A card's name is its key, and a second printed copy's is "key#2".

    An unsure card goes by its best guess, so that a scored card stays spent under a glint.
    """
    copies: Counter[str] = Counter()

    def name(card: SeenCard) -> str:
        key = card.likeliest
        copies[key] += 1
        plain = marker_of(key) is not None or (copies[key] == 1 and key != UNSEEN)
        return key if plain else f"{key}#{copies[key]}"

    return [[name(card) for card in group.cards] for group in mat.groups]


@dataclass(frozen=True)
class Laid:
    """A reading of the cards that are not spent, and the names under which they will be."""

    reading: Reading
    cards: frozenset[str]
    beside_spent: bool = False
    keys: tuple[str, ...] = ()  # of the cards that were read, left to right

    @property
    def lone_card(self) -> Card | None:
        cards: list[Card] = [*self.reading.teas, *chain(*self.reading.dishes)]
        return cards[0] if len(cards) == 1 and not self.reading.doubts else None

    @property
    def why_incomplete(self) -> Note | None:
        """Why these cards are not yet a serve that can be judged."""
        teas, dishes = self.reading.teas, self.reading.dishes
        if self.reading.doubts:
            return self.reading.doubts[0]
        if not self.cards:
            return note("no-cards")
        if len(teas) > 1:
            return note("several-teas")
        if len(dishes) > DISHES_PER_SERVE:
            return note("not-three-dishes", count=len(dishes))
        if sum(map(len, dishes)) > MAX_CARDS:
            return note("too-many-cards", limit=MAX_CARDS)
        if self.beside_spent and (not teas or len(dishes) < DISHES_PER_SERVE):
            return note("on-scored-cards")  # or we would wait for a card that is plainly there
        if len(dishes) < DISHES_PER_SERVE:
            return note("waiting-for-dish", dish=len(dishes) + 1)
        return None if teas else note("waiting-for-tea")

    def nothing_new(self, on_mat: OnMat) -> Proposal | None:
        """What there is to say when no unspent card can be read."""
        if on_mat.spent & on_mat.lying:
            return Proposal(note("already-scored"), blocks_next=False)
        doubts = self.reading.doubts
        return Proposal(doubts[0], blocks_next=False, amiss=True) if doubts else None

    def held_up(self, by: Note, touch_serve: type[Intent]) -> Proposal:
        """If this serve is scored by touch, the rest of it must not be offered when it shows."""
        cards = self.cards | {UNSEEN}
        return Proposal(
            by,
            (IGNORE,),
            exhibit=self.reading,
            cards=cards,
            settled_by=(touch_serve,),
            amiss=not by.code.startswith("waiting-for"),
        )

    def serve(self, to: Guest) -> Serve:
        return Serve(tea=self.reading.teas[0], dishes=self.reading.dishes, to=to)


def read_laid(mat: Mat, faces: Mapping[str, Card], spent: frozenset[str] = frozenset()) -> Laid:
    """Read the mat without its spent cards. Fresh cards on top of those cannot be trusted.

    Keys tell practice cards from a box's own, so nobody has to say which are in use.
    """
    named = zip(mat.groups, map(frozenset, _names(mat)), strict=True)
    unspent = [(group, names) for group, names in named if names - spent]
    fresh = replace(mat, groups=tuple(group for group, _ in unspent))
    names = frozenset[str]().union(*(names for _, names in unspent))
    keys = tuple(card.key for card in fresh.cards)
    known = faces if any(map(is_sticker, keys)) else {**faces, **PRACTICE.cards}
    reading = read_cards(fresh, CardSet("in play", known))
    if names & spent:
        reading = replace(reading, doubts=(note("on-scored-cards"), *reading.doubts))
    return Laid(reading, names - spent, beside_spent=fresh != mat, keys=keys)


def laid_on(on_mat: OnMat) -> Laid | None:
    """What is new on the mat, if the camera can see it."""
    if on_mat.mat is None or not on_mat.mat.found:
        return None
    return read_laid(on_mat.mat, on_mat.faces, on_mat.spent)
