"""The best-paying serve that a hand can make.

Pay depends only on the tea, the three top cards, and whether the flavours match. So we rank every
choice of tea and tops by what it would pay, and only for the leaders work out the fewest cards
that must be buried to supply the flavours.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from companion.high_teas.cards import Dish, Flavor, FlavorPattern, Tea
from companion.high_teas.patterns import FLAVOR_NEEDS, flavor_gaps, fleet_gaps
from companion.high_teas.serving import DISHES_PER_SERVE, Guest, Serve, pay

_Tops = tuple[int, ...]  # places in the hand
_Burials = tuple[tuple[int, int], ...]  # (dish, place in the hand)


class _Option(NamedTuple):
    doubloons: int
    offer: int
    tops: _Tops
    needs_flavors: bool


def find_best(
    offers: Sequence[tuple[Tea, int | None]], hand: Sequence[Dish], to: Guest
) -> Serve | None:
    """The best serve for any of the teas, each with its temperature. Fewest cards break a tie."""
    fewest = cache(lambda pattern, tops: _fewest_burials(pattern, tops, hand))
    best: tuple[_Option, _Burials] | None = None
    for option in sorted(_options(offers, hand, to), key=lambda option: -option.doubloons):
        if best and (option.doubloons < best[0].doubloons or not best[1]):
            break
        pattern = offers[option.offer][0].flavor
        if option.needs_flavors:
            burials = fewest(pattern, option.tops)
        else:
            # Tops that match unaided make a combo, which is compulsory even if it pays less.
            burials = () if flavor_gaps(pattern, [(hand[top],) for top in option.tops]) else None
        if burials is not None and (best is None or len(burials) < len(best[1])):
            best = option, burials
    if best is None:
        return None
    option, burials = best
    tea, temperature = offers[option.offer]
    dishes = tuple(
        (hand[top], *(hand[card] for under, card in burials if under == dish))
        for dish, top in enumerate(option.tops)
    )
    return Serve(tea=tea, dishes=dishes, to=to, temperature=temperature)


def _options(
    offers: Sequence[tuple[Tea, int | None]], hand: Sequence[Dish], to: Guest
) -> Iterator[_Option]:
    flies: dict[object, bool] = {}
    for tops in combinations(range(len(hand)), DISHES_PER_SERVE):
        value = sum(hand[top].value for top in tops)
        flags = tuple(hand[top].fleet for top in tops)
        for offer, (tea, temperature) in enumerate(offers):
            if (tea.fleet, flags) not in flies:
                flies[tea.fleet, flags] = not fleet_gaps(tea.fleet, [(hand[t],) for t in tops])
            bounties = [(tea.combo_bounty, True)] if flies[tea.fleet, flags] else []
            if to != "solo":
                bounties.append(
                    (tea.fleet_bounty, False) if bounties else (tea.flavor_bounty, True)
                )
            for bounty, needs_flavors in bounties:
                doubloons = pay(bounty + value, to, temperature or 0)
                yield _Option(doubloons, offer, tops, needs_flavors)


def _fewest_burials(pattern: FlavorPattern, tops: _Tops, hand: Sequence[Dish]) -> _Burials | None:
    if pattern == "two-icons":
        return _fill((None,) * DISHES_PER_SERVE, 2, tops, hand)
    flavors, count = FLAVOR_NEEDS[pattern]
    if any(sum(card.flavors.count(flavor) for card in hand) < count for flavor in flavors):
        return None
    ways = (_fill(order, count, tops, hand) for order in dict.fromkeys(permutations(flavors)))
    return min((way for way in ways if way is not None), key=len, default=None)


def _fill(
    wanted: Sequence[Flavor | None], count: int, tops: _Tops, hand: Sequence[Dish]
) -> _Burials | None:
    """Bring each dish up to `count` icons of its wanted flavour (None: any), with fewest cards."""

    def gives(card: int, dish: int) -> int:
        flavor = wanted[dish]
        return hand[card].flavors.count(flavor) if flavor else len(hand[card].flavors)

    lacking = tuple(max(0, count - gives(top, dish)) for dish, top in enumerate(tops))
    # The shortest way found to each remaining lack, taking the spare cards one at a time.
    ways: dict[tuple[int, ...], _Burials] = {lacking: ()}
    for card in (card for card in range(len(hand)) if card not in tops):
        gifts = [
            (dish, n) for dish, lack in enumerate(lacking) if lack and (n := gives(card, dish))
        ]
        for lack, way in list(ways.items()):
            for dish, given in gifts:
                left = (*lack[:dish], max(0, lack[dish] - given), *lack[dish + 1 :])
                if left not in ways or len(way) + 1 < len(ways[left]):
                    ways[left] = (*way, (dish, card))
    return ways.get((0,) * DISHES_PER_SERVE)
