"""The best-paying serve that a hand can make.

Pay depends only on the tea, the three top cards, and whether the flavours match. So we rank every
choice of tea and tops by what it would pay, and only for the leaders work out the fewest cards
that must be buried to supply the flavours.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from companion.errors import BadInput
from companion.high_teas.cards import FLAVORS, Dish, FlavorPattern, Tea
from companion.high_teas.patterns import FLAVOR_NEEDS, fleet_gaps
from companion.high_teas.serving import DISHES_PER_SERVE, Guest, Serve, pay
from companion.language import _

MAX_HAND = 20
MAX_TEAS = 30  # all that a box holds

_Tops = tuple[int, ...]  # places in the hand
_Burials = tuple[tuple[int, int], ...]  # (dish, place in the hand)
_Icons = tuple[int, ...]  # one number for each dish
# One way to meet a pattern: what each card of the hand gives each dish, and what a dish needs.
_Recipe = tuple[list[_Icons], int]


class Offer(NamedTuple):
    """A tea that may be served. Only a solo tea has a temperature."""

    tea: Tea
    temperature: int | None = None


class _Option(NamedTuple):
    doubloons: int
    offer: int
    tops: _Tops
    needs_flavors: bool


def best_serve(teas: Sequence[Offer], hand: Sequence[Dish], to: Guest = "captain") -> Serve | None:
    """The serve that pays most, captains' rewards aside, or None if no serve is legal.

    Of those that pay the same it is one with the fewest cards. Raises BadInput past 20 dishes or
    30 teas, and for a temperature outside a solo game.
    """
    if len(hand) > MAX_HAND:
        raise BadInput(
            _("a hand holds at most {max_hand} cards, not {count}").format(
                max_hand=MAX_HAND, count=len(hand)
            )
        )
    if len(teas) > MAX_TEAS:
        raise BadInput(
            _("at most {max_teas} teas can be offered, not {count}").format(
                max_teas=MAX_TEAS, count=len(teas)
            )
        )
    if to != "solo" and any(temperature for _tea, temperature in teas):
        raise BadInput(_('a temperature applies only when "to" is "solo"'))
    return find_best(teas, hand, to)


def find_best(
    offers: Sequence[tuple[Tea, int | None]], hand: Sequence[Dish], to: Guest
) -> Serve | None:
    """The search itself, with no limit on its size."""
    recipes = cache(lambda pattern: _recipes(pattern, hand))
    best: tuple[_Option, _Burials] | None = None
    tried: set[object] = set()
    for option in sorted(_options(offers, hand, to), key=lambda option: -option.doubloons):
        if best and (option.doubloons < best[0].doubloons or not best[1]):
            break
        pattern = offers[option.offer][0].flavor
        # Tops with the same icons leave the same icons to bury, so they fare alike.
        alike = (pattern, option.needs_flavors, *sorted(hand[top].flavors for top in option.tops))
        if alike in tried:
            continue
        tried.add(alike)
        if option.needs_flavors:
            limit = len(best[1]) - 1 if best else len(hand)
            burials = _fewest_burials(recipes(pattern), option.tops, limit)
        else:
            # Tops that match unaided make a combo, which is compulsory even if it pays less.
            burials = () if _fewest_burials(recipes(pattern), option.tops, 0) is None else None
        if burials is not None:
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


def _recipes(pattern: FlavorPattern, hand: Sequence[Dish]) -> list[_Recipe]:
    """Each assignment of flavours to dishes; none, if the whole hand could not meet the pattern."""
    if pattern == "two-icons":
        recipes = [([(len(card.flavors),) * DISHES_PER_SERVE for card in hand], 2)]
    else:
        flavors, count = FLAVOR_NEEDS[pattern]
        orders = permutations(flavors) if flavors == FLAVORS else [flavors]
        recipes = [
            ([tuple(map(card.flavors.count, order)) for card in hand], count) for order in orders
        ]
    gives, count = recipes[0]
    possible = _fill(gives, (count,) * DISHES_PER_SERVE, (), len(hand)) is not None
    return recipes if possible else []


def _fewest_burials(recipes: Sequence[_Recipe], tops: _Tops, limit: int) -> _Burials | None:
    """The fewest cards to bury under these tops, or None if that takes more than `limit`."""
    fewest = None
    for gives, count in recipes:
        lacking = tuple(max(0, count - gives[top][dish]) for dish, top in enumerate(tops))
        if (burials := _fill(gives, lacking, tops, limit)) is not None:
            fewest, limit = burials, len(burials) - 1
    return fewest


def _fill(gives: Sequence[_Icons], lacking: _Icons, tops: _Tops, limit: int) -> _Burials | None:
    """Make up what each dish lacks with the fewest spare cards, and no more than `limit`."""
    if DISHES_PER_SERVE - lacking.count(0) > limit:
        return None
    # The shortest way found to each remaining lack, taking the spare cards one at a time.
    ways: dict[_Icons, _Burials] = {lacking: ()}
    for card in (card for card in range(len(gives)) if card not in tops):
        gifts = [(dish, given) for dish, given in enumerate(gives[card]) if given]
        for lack, way in [(lack, way) for lack, way in ways.items() if len(way) < limit]:
            for dish, given in gifts:
                if lack[dish]:
                    left = (*lack[:dish], max(0, lack[dish] - given), *lack[dish + 1 :])
                    if left not in ways or len(way) + 1 < len(ways[left]):
                        ways[left] = (*way, (dish, card))
    return ways.get((0,) * DISHES_PER_SERVE)
