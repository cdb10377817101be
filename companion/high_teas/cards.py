"""The faces of Tea and Dish cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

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
    """By what matters in a solo game, which is all that a tea named by touch has."""
    faces = [(tea.flavor, tea.fleet, tea.combo_bounty) for tea in (one, other) if tea]
    return one is not None and faces[0] == faces[1]


Card = Tea | Dish

# One dish as it is served: a single card or a smash, top card first.
Stack = tuple[Dish, ...]


@dataclass(frozen=True)
class CardSet:
    """One box's cards, by the marker id on each."""

    name: str
    cards: Mapping[int, Card]

    @property
    def teas(self) -> dict[int, Tea]:
        return {marker: card for marker, card in self.cards.items() if isinstance(card, Tea)}

    @property
    def dishes(self) -> dict[int, Dish]:
        return {marker: card for marker, card in self.cards.items() if isinstance(card, Dish)}
