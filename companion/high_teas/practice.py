"""The practice set's cards: our own figures, in the rulebook's component counts.

People print these, so a marker id keeps its face for ever.
"""

from companion import marker_ids
from companion.high_teas.cards import (
    FLAVORS,
    FLEETS,
    Card,
    CardSet,
    Dish,
    FlavorPattern,
    FleetPattern,
    SoloDeck,
    Tea,
)
from companion.set_names import PRACTICE_NAME


def _fleet_of_dishes(turn: int) -> list[Dish]:
    """One fleet's 18 dishes. Each fleet's two extra mixed dishes favour another flavour."""
    pairs = [(FLAVORS[0], FLAVORS[1]), (FLAVORS[1], FLAVORS[2]), (FLAVORS[0], FLAVORS[2])]
    faces = [
        *(((flavor,), value, 1 + value // 3) for flavor in FLAVORS for value in (1, 2, 3)),
        *(((flavor, flavor), 1, 2) for flavor in FLAVORS),
        *((pair, 1, 2) for pair in pairs),
        *((pairs[(turn + step) % 3], 2, 2) for step in (0, 1)),
        (FLAVORS, 1, 3),
    ]
    return [
        Dish(flavors=flavors, fleet=FLEETS[turn], value=value, parrot=parrot)
        for flavors, value, parrot in faces
    ]


# A harder pattern pays more. The combo pays both bounties and one doubloon on top.
_FLAVOR_BOUNTY: dict[FlavorPattern, int] = {
    "one-of-each": 2,
    "all-salt": 3,
    "all-fruit": 3,
    "all-chocolate": 3,
    "two-icons": 4,
    "two-of-each": 6,
}
_FLEET_BOUNTY: dict[FleetPattern, int] = {"different": 2, "same": 4, **dict.fromkeys(FLEETS, 5)}

_TEAS: dict[SoloDeck | None, tuple[tuple[FlavorPattern, FleetPattern], ...]] = {
    "hearts": (
        ("one-of-each", "different"),
        ("two-of-each", "same"),
        ("two-icons", "pink"),
        ("two-icons", "green"),
        ("all-salt", "purple"),
        ("all-fruit", "green"),
        ("all-chocolate", "orange"),
        ("all-fruit", "pink"),
        ("two-of-each", "different"),
        ("two-icons", "same"),
    ),
    "stars": (
        ("two-of-each", "purple"),
        ("two-icons", "orange"),
        ("all-salt", "green"),
        ("all-chocolate", "purple"),
        ("two-of-each", "green"),
        ("two-of-each", "orange"),
        ("two-of-each", "pink"),
        ("two-icons", "purple"),
        ("all-chocolate", "pink"),
        ("two-of-each", "same"),
    ),
    None: (
        ("all-salt", "pink"),
        ("all-salt", "same"),
        ("all-fruit", "different"),
        ("all-fruit", "same"),
        ("all-chocolate", "different"),
        ("all-chocolate", "same"),
        ("one-of-each", "same"),
        ("two-icons", "different"),
        ("one-of-each", "orange"),
        ("one-of-each", "different"),
    ),
}


def _tea(flavor: FlavorPattern, fleet: FleetPattern, deck: SoloDeck | None) -> Tea:
    combo = _FLAVOR_BOUNTY[flavor] + _FLEET_BOUNTY[fleet] + 1
    return Tea(
        flavor=flavor,
        fleet=fleet,
        flavor_bounty=_FLAVOR_BOUNTY[flavor],
        fleet_bounty=_FLEET_BOUNTY[fleet],
        combo_bounty=combo,
        parrot=2 if combo < 9 else 3,
        deck=deck,
    )


_CARDS: list[Card] = [
    *(dish for turn in range(len(FLEETS)) for dish in _fleet_of_dishes(turn)),
    *(_tea(flavor, fleet, deck) for deck, teas in _TEAS.items() for flavor, fleet in teas),
]

_KEYS = map(str, marker_ids.PRACTICE_HIGH_TEAS)
PRACTICE = CardSet(PRACTICE_NAME, dict(zip(_KEYS, _CARDS, strict=True)))
