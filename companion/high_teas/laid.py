"""The unscored cards on the mat, as the games see them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain

from companion import marker_ids
from companion.game import Answer, Intent, Proposal
from companion.high_teas.cards import Card, CardSet
from companion.high_teas.practice import PRACTICE
from companion.high_teas.reading import Reading, read_cards
from companion.high_teas.serving import DISHES_PER_SERVE, MAX_CARDS, Guest, Serve
from companion.sightings import Group, Mat
from companion.table import UNSEEN, Table
from companion.values import Note, note

IGNORE = Answer(note("ignore-cards"))


def lying(mat: Mat) -> frozenset[str]:
    """Every High Teas card has an id of its own, which is name enough."""
    return frozenset(str(marker.id) for marker in mat.markers)


@dataclass(frozen=True)
class Laid:
    """A reading of the cards that are not spent, and the names under which they will be."""

    reading: Reading
    cards: frozenset[str]
    beside_spent: bool = False

    @property
    def markers(self) -> list[int]:
        return sorted(map(int, self.cards))

    @property
    def lone_card(self) -> Card | None:
        cards: list[Card] = [*self.reading.teas, *chain(*self.reading.dishes)]
        return cards[0] if len(cards) == 1 and not self.reading.doubts else None

    @property
    def holdup(self) -> Note | None:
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

    def nothing_new(self, table: Table) -> Proposal | None:
        """What there is to say when no unspent card can be read."""
        if table.spent & table.lying:
            return Proposal(note("already-scored"), blocks_next=False)
        doubts = self.reading.doubts
        return Proposal(doubts[0], blocks_next=False) if doubts else None

    def held_up(self, by: Note, touch_serve: type[Intent]) -> Proposal:
        """If this serve is scored by touch, the rest of it must not be offered when it shows."""
        cards = self.cards | {UNSEEN}
        return Proposal(by, (IGNORE,), exhibit=self.reading, cards=cards, settled_by=(touch_serve,))

    def serve(self, to: Guest) -> Serve:
        return Serve(tea=self.reading.teas[0], dishes=self.reading.dishes, to=to)


def read_laid(mat: Mat, stickers: Mapping[int, Card], spent: frozenset[str] = frozenset()) -> Laid:
    """Read the mat without its spent cards. Fresh cards on top of those cannot be trusted.

    Ids tell practice cards from stickered ones, so nobody has to say which are in use.
    """

    def names(group: Group) -> frozenset[str]:
        return lying(Mat(True, (group,)))

    fresh = replace(mat, groups=tuple(group for group in mat.groups if names(group) - spent))
    stickered = any(marker.id in marker_ids.STICKERS for marker in fresh.markers)
    reading = read_cards(fresh, CardSet("stickers", stickers) if stickered else PRACTICE)
    if lying(fresh) & spent:
        reading = replace(reading, doubts=(note("on-scored-cards"), *reading.doubts))
    return Laid(reading, lying(fresh) - spent, beside_spent=fresh != mat)


def laid_on(table: Table) -> Laid | None:
    """What is new on the mat, if the camera can see it."""
    if table.mat is None or not table.mat.found:
        return None
    return read_laid(table.mat, table.faces, table.spent)
