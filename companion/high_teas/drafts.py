"""Cards as they are being tapped in, with gaps where nobody has said yet."""

from dataclasses import dataclass, field, replace
from typing import Self

from companion.high_teas.cards import (
    MAX_ICONS,
    Dish,
    Flavor,
    FlavorPattern,
    Fleet,
    FleetPattern,
    Stack,
    Tea,
)
from companion.high_teas.serving import DISHES_PER_SERVE, MAX_CARDS, Bounty, Serve, judge_serve

MAX_STACK = MAX_CARDS // DISHES_PER_SERVE


def bounty_to_ask(serve: Serve) -> Bounty:
    """Name the one figure that prices a serve. For a refused one the table gives any figure."""
    return judge_serve(serve).bounty or "combo"


@dataclass(frozen=True)
class TeaDraft:
    """Only the bounty that a serve meets has to be entered. The others stand at 0."""

    flavor: FlavorPattern | None = None
    fleet: FleetPattern | None = None
    bounties: dict[Bounty, int] = field(default_factory=dict)

    @classmethod
    def of(cls, tea: Tea) -> Self:
        printed: dict[Bounty, int] = {
            "flavor": tea.flavor_bounty,
            "fleet": tea.fleet_bounty,
            "combo": tea.combo_bounty,
        }
        return cls(tea.flavor, tea.fleet, {kind: pays for kind, pays in printed.items() if pays})

    def paying(self, bounty: Bounty, doubloons: int) -> Self:
        return replace(self, bounties={**self.bounties, bounty: doubloons})

    def prices(self, serve: Serve) -> bool:
        """Whether the bounty that this serve needs has been given."""
        return bounty_to_ask(serve) in self.bounties

    @property
    def tea(self) -> Tea | None:
        if self.flavor is None or self.fleet is None:
            return None
        return Tea(
            flavor=self.flavor,
            fleet=self.fleet,
            flavor_bounty=self.bounties.get("flavor", 0),
            fleet_bounty=self.bounties.get("fleet", 0),
            combo_bounty=self.bounties.get("combo", 0),
        )


@dataclass(frozen=True)
class DishDraft:
    """The icons of each card, top first. Nobody is asked for a buried card's flag or value."""

    layers: tuple[tuple[Flavor, ...], ...] = ((),)
    fleet: Fleet | None = None
    value: int | None = None

    @classmethod
    def of(cls, stack: Stack) -> Self:
        return cls(
            tuple(card.flavors for card in stack[:MAX_STACK]), stack[0].fleet, stack[0].value
        )

    def with_icon(self, flavor: Flavor) -> Self:
        """Icons go on the card that was added last."""
        return replace(self, layers=(*self.layers[:-1], (*self.layers[-1], flavor)[:MAX_ICONS]))

    def smashed(self) -> Self:
        return replace(self, layers=(*self.layers, ())[:MAX_STACK]) if self.layers[-1] else self

    def erased(self) -> Self:
        """The draft without its last icon, or without its last card if that has none."""
        *above, last = self.layers
        return replace(self, layers=(*above, last[:-1]) if last or not above else tuple(above))

    @property
    def stack(self) -> Stack | None:
        if self.fleet is None or self.value is None or not self.layers[0]:
            return None
        return tuple(
            Dish(flavors=icons, fleet=self.fleet, value=0 if depth else self.value)
            for depth, icons in enumerate(self.layers)
            if icons
        )
