"""What three dishes lack for a tea's patterns ("Tea Card Icons"). No notes means a match.

A smashed dish has the icons of all its cards and the flag of its top card. Icon counts are
minimums. Dishes are numbered from 1 in notes, as the table counts them.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from companion.high_teas.cards import FLAVORS, Flavor, FlavorPattern, FleetPattern, Stack
from companion.values import Note, note

# For each pattern: the flavour that each of three separate dishes needs, and how many icons of it.
FLAVOR_NEEDS: dict[FlavorPattern, tuple[tuple[Flavor, ...], int]] = {
    "all-salt": (("salt",) * 3, 1),
    "all-fruit": (("fruit",) * 3, 1),
    "all-chocolate": (("chocolate",) * 3, 1),
    "one-of-each": (FLAVORS, 1),
    "two-of-each": (FLAVORS, 2),
}


def icons(stack: Stack) -> Counter[Flavor]:
    return Counter(flavor for card in stack for flavor in card.flavors)


def flavor_gaps(pattern: FlavorPattern, dishes: Sequence[Stack]) -> tuple[Note, ...]:
    """Name the missing icons, under the assignment of dishes to flavours that misses fewest."""
    held = [icons(stack) for stack in dishes]
    if pattern == "two-icons":
        return tuple(
            note("dish-lacks-icons", dish=number, count=2 - dish.total())
            for number, dish in enumerate(held, 1)
            if dish.total() < 2
        )
    flavors, needed = FLAVOR_NEEDS[pattern]
    assignments = (
        tuple(
            note("dish-lacks-flavor", dish=number, flavor=flavor, count=needed - dish[flavor])
            for number, (dish, flavor) in enumerate(zip(held, order, strict=True), 1)
            if dish[flavor] < needed
        )
        for order in permutations(flavors)
    )
    return min(assignments, key=lambda gaps: (sum(gap.facts["count"] for gap in gaps), len(gaps)))


def fleet_gaps(pattern: FleetPattern, dishes: Sequence[Stack]) -> tuple[Note, ...]:
    """Name the fewest dishes whose top flag would have to change."""
    flags = [stack[0].fleet for stack in dishes]
    if pattern == "different":
        return tuple(
            note("dish-repeats-fleet", dish=number, fleet=flag)
            for number, flag in enumerate(flags, 1)
            if flag in flags[: number - 1]
        )
    wanted = max(flags, key=flags.count) if pattern == "same" else pattern
    return tuple(
        note("dish-lacks-fleet", dish=number, fleet=wanted)
        for number, flag in enumerate(flags, 1)
        if flag != wanted
    )
