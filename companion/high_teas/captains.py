"""The 14 captain cards ("Advanced Mode: The Captains"). An id starts with its captain's letter."""

from collections.abc import Callable, Sequence
from random import Random

from companion.high_teas.cards import FLAVORS, FLEETS, Flavor, Fleet, Stack
from companion.high_teas.patterns import flavor_gaps, icons

LETTERS = "abcd"
NO_CAPTAIN = "none"
JASMINE = "b"
JASMINE_DOUBLOONS = 3  # the only captain's reward that touches the score

_Wish = Callable[[Sequence[Stack]], bool]


def _icon_under_flag(flavor: Flavor, fleet: Fleet) -> _Wish:
    return lambda dishes: any(icons(dish)[flavor] and dish[0].fleet == fleet for dish in dishes)


def _every_flag_but(fleet: Fleet) -> _Wish:
    return lambda dishes: {dish[0].fleet for dish in dishes} == set(FLEETS) - {fleet}


def _double(flavor: Flavor) -> _Wish:
    return lambda dishes: any(icons(dish)[flavor] >= 2 for dish in dishes)


_WISHES: dict[str, _Wish] = {
    "a-salt-pink": _icon_under_flag("salt", "pink"),
    "a-fruit-purple": _icon_under_flag("fruit", "purple"),
    "a-chocolate-green": _icon_under_flag("chocolate", "green"),
    "a-chocolate-orange": _icon_under_flag("chocolate", "orange"),
    **{f"b-no-{fleet}": _every_flag_but(fleet) for fleet in FLEETS},
    **{f"c-two-{flavor}": _double(flavor) for flavor in FLAVORS},
    "d-all-smashed": lambda dishes: all(len(dish) >= 2 for dish in dishes),
    "d-two-of-each": lambda dishes: not flavor_gaps("two-of-each", dishes),
    "d-all-three": lambda dishes: all(len(icons(dish)) == len(FLAVORS) for dish in dishes),
}
CAPTAIN_CARDS = tuple(_WISHES)


def letter_of(card: str) -> str:
    return card[0]


def cards_of(letter: str) -> tuple[str, ...]:
    return tuple(card for card in CAPTAIN_CARDS if letter_of(card) == letter)


def draw(rng: Random) -> tuple[str, ...]:
    """Draw one card for each captain."""
    return tuple(rng.choice(cards_of(letter)) for letter in LETTERS)


def is_one_each(cards: Sequence[str]) -> bool:
    return set(cards) <= set(CAPTAIN_CARDS) and "".join(map(letter_of, cards)) == LETTERS


def satisfied(dishes: Sequence[Stack]) -> tuple[str, ...]:
    """The sorted ids of all the captain cards that three dishes satisfy."""
    return tuple(sorted(card for card, wish in _WISHES.items() if wish(dishes)))
