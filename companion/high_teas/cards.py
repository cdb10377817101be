"""The faces of Tea and Dish cards."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from companion.values import Record

Flavor = Literal["salt", "fruit", "chocolate"]
Fleet = Literal["pink", "purple", "green", "orange"]
FlavorPattern = Literal[
    "all-salt", "all-fruit", "all-chocolate", "one-of-each", "two-icons", "two-of-each"
]
FleetPattern = Literal["pink", "purple", "green", "orange", "same", "different"]
SoloDeck = Literal["hearts", "stars"]

FLAVORS: tuple[Flavor, ...] = get_args(Flavor)
FLEETS: tuple[Fleet, ...] = get_args(Fleet)
FLAVOR_PATTERNS: tuple[FlavorPattern, ...] = get_args(FlavorPattern)
FLEET_PATTERNS: tuple[FleetPattern, ...] = get_args(FleetPattern)

MAX_FIGURE = 999
MAX_ICONS = 12
MAX_PICTURES_OF_A_CARD = 4
Figure = Annotated[int, Field(ge=0, le=MAX_FIGURE)]


class Dish(Record):
    """One Dish card. `flavors` has an entry per icon; `parrot` is None until it is known."""

    flavors: Annotated[tuple[Flavor, ...], Field(max_length=MAX_ICONS)]
    fleet: Fleet
    value: Figure
    parrot: Figure | None = None


class Tea(Record):
    """One Tea card: two patterns, and what matching either or both pays."""

    flavor: FlavorPattern
    fleet: FleetPattern
    flavor_bounty: Figure
    fleet_bounty: Figure
    combo_bounty: Figure
    parrot: Figure | None = None
    deck: SoloDeck | None = None


def same_tea(one: Tea | None, other: Tea) -> bool:
    """Whether the patterns and combo bounty agree, which is all that a tea named by touch has."""
    faces = [(tea.flavor, tea.fleet, tea.combo_bounty) for tea in (one, other) if tea]
    return one is not None and faces[0] == faces[1]


Card = Tea | Dish

# One dish as it is served: a single card or a smash, top card first.
Stack = tuple[Dish, ...]


@dataclass(frozen=True)
class CardSet:
    """One box's cards by key, and the pictures by which the camera knows the printed ones.

    A picture is an encoded upright image of a card or of its visible strip. `pictures` holds the
    one that is shown, and `more_pictures` those that corrected readings have added, oldest first.
    A duel card has pictures and no face, since its key names its kind.
    """

    name: str
    cards: Mapping[str, Card]
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    more_pictures: Mapping[str, tuple[bytes, ...]] = field(default_factory=dict, repr=False)

    @property
    def teas(self) -> dict[str, Tea]:
        return {key: card for key, card in self.cards.items() if isinstance(card, Tea)}

    @property
    def dishes(self) -> dict[str, Dish]:
        return {key: card for key, card in self.cards.items() if isinstance(card, Dish)}

    def pictures_of(self, key: str) -> tuple[bytes, ...]:
        """Every picture of a card, beginning with the one that is shown."""
        if key not in self.pictures:
            return ()
        return self.pictures[key], *self.more_pictures.get(key, ())

    def with_cards(self, cards: Mapping[str, Card]) -> Self:
        """The set with these faces in place of its own. A card that goes takes its pictures."""
        gone = self.cards.keys() - cards.keys()
        return replace(self._without_pictures(gone), cards=cards)

    def with_card(self, key: str, card: Card, picture: bytes | None = None) -> Self:
        """The set with one card taught or corrected."""
        taught = replace(self, cards={**self.cards, key: card})
        return taught if picture is None else taught.with_picture(key, picture)

    def with_picture(self, key: str, picture: bytes) -> Self:
        """The set with another picture of a card. Past the limit, the oldest addition goes."""
        if key not in self.pictures:
            return replace(self, pictures={**self.pictures, key: picture})
        if picture in self.pictures_of(key):
            return self
        more = (*self.more_pictures.get(key, ()), picture)[1 - MAX_PICTURES_OF_A_CARD :]
        return replace(self, more_pictures={**self.more_pictures, key: more})

    def without(self, key: str) -> Self:
        """The set without one card of either game."""
        cards = {other: card for other, card in self.cards.items() if other != key}
        return replace(self._without_pictures({key}), cards=cards)

    def _without_pictures(self, keys: Collection[str]) -> Self:
        return replace(
            self,
            pictures={key: one for key, one in self.pictures.items() if key not in keys},
            more_pictures={
                key: more for key, more in self.more_pictures.items() if key not in keys
            },
        )
