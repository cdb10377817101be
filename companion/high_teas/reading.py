"""From groups of seen cards to a tea and its dishes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.card_keys import is_practice, is_printed_duel, is_sticker, marker_of
from companion.high_teas.cards import CardSet, Dish, Stack, Tea
from companion.high_teas.serving import DISHES_PER_SERVE
from companion.sightings import Doubt, Group, Mat, SeenCard
from companion.values import Note, note

SAME_COLUMN_MM = 33.0  # about half a card
_TEACHABLE = ("unknown-sticker", "unknown-card", "unsure-card")


@dataclass(frozen=True)
class Reading:
    """The High Teas cards on the mat. Dishes run left to right, each with its top card first.

    `doubts` holds every reason not to score it as it stands; too few cards is not a doubt.
    `unknown` holds the cards, left to right, that teaching or confirming would let us read.
    """

    teas: tuple[Tea, ...] = ()
    dishes: tuple[Stack, ...] = ()
    doubts: tuple[Note, ...] = ()
    unknown: tuple[SeenCard, ...] = ()


def read_cards(mat: Mat, cards: CardSet) -> Reading:
    """Name the cards that the camera saw. A tea is a tea wherever it lies."""
    if not mat.found:
        return Reading(doubts=(note("no-mat"),))

    teas: list[Tea] = []
    dishes: list[Stack] = []
    dish_groups: list[Group] = []
    doubts: list[Note] = []
    for group in mat.groups:
        faces = [cards.cards[card.key] for card in group.cards if card.key in cards.cards]
        teas += [face for face in faces if isinstance(face, Tea)]
        if stack := tuple(face for face in faces if isinstance(face, Dish)):
            dishes.append(stack)
            dish_groups.append(group)
        if len(group.cards) > 1 and any(isinstance(face, Tea) for face in faces):
            doubts.append(note("tea-in-stack"))

    copies = Counter(card.key for card in mat.cards)
    unknown: list[SeenCard] = []
    for card in mat.cards:
        if card.key not in cards.cards:
            doubts.append(_stranger(card, cards))
            unknown += [card] if doubts[-1].code in _TEACHABLE else []
        elif copies[card.key] > 1 and (marker := marker_of(card.key)) is not None:
            doubts.append(note("sticker-twice", marker=marker))  # printed cards may have copies

    seen = [note(doubt.code, dish=_dish_number(doubt, dish_groups)) for doubt in mat.doubts]
    doubts = seen + doubts
    once_each = (doubt for place, doubt in enumerate(doubts) if doubt not in doubts[:place])
    return Reading(tuple(teas), tuple(dishes), tuple(once_each), tuple(unknown))


def _stranger(card: SeenCard, cards: CardSet) -> Note:
    """Why a card that the set lacks cannot be scored."""
    marker = marker_of(card.key)
    if marker is None and not is_printed_duel(card.key):
        return note("unsure-card" if card.guesses else "unknown-card")
    if is_practice(card.key):
        return note("practice-card")
    if not is_sticker(card.key):
        return note("other-game-card")
    if any(map(is_practice, cards.cards)):
        return note("stickered-card", marker=marker)
    return note("unknown-sticker", marker=marker)


def _dish_number(doubt: Doubt, dish_groups: Sequence[Group]) -> int | None:
    """The dish, counted from 1, in whose column a doubt lies."""
    distances = [
        (min(abs(card.x_mm - doubt.x_mm) for card in group.cards), number)
        for number, group in enumerate(dish_groups, start=1)
    ]
    distance, number = min(distances, default=(SAME_COLUMN_MM, 0))
    return number if distance < SAME_COLUMN_MM and number <= DISHES_PER_SERVE else None
