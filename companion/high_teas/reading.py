"""From groups of markers to a tea and its dishes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion import marker_ids
from companion.high_teas.cards import CardSet, Dish, Stack, Tea
from companion.high_teas.serving import DISHES_PER_SERVE
from companion.sightings import Doubt, Group, Mat
from companion.values import Note, note

SAME_COLUMN_MM = 33.0  # about half a card


@dataclass(frozen=True)
class Reading:
    """The High Teas cards on the mat. Dishes run left to right, each with its top card first.

    `doubts` holds every reason not to score it as it stands; too few cards is not a doubt.
    """

    teas: tuple[Tea, ...] = ()
    dishes: tuple[Stack, ...] = ()
    doubts: tuple[Note, ...] = ()


def read_cards(mat: Mat, cards: CardSet) -> Reading:
    """Name the cards that the camera saw. A tea is a tea wherever it lies."""
    if not mat.found:
        return Reading(doubts=(note("no-mat"),))

    teas: list[Tea] = []
    dishes: list[Stack] = []
    dish_groups: list[Group] = []
    doubts: list[Note] = []
    for group in mat.groups:
        faces = [cards.cards[marker.id] for marker in group.markers if marker.id in cards.cards]
        teas += [face for face in faces if isinstance(face, Tea)]
        if stack := tuple(face for face in faces if isinstance(face, Dish)):
            dishes.append(stack)
            dish_groups.append(group)
        if len(group.markers) > 1 and any(isinstance(face, Tea) for face in faces):
            doubts.append(note("tea-in-stack"))

    for marker, copies in Counter(marker.id for marker in mat.markers).items():
        if marker not in cards.cards:
            doubts.append(_stranger(marker, cards))
        elif copies > 1:
            doubts.append(note("sticker-twice", marker=marker))

    seen = [note(doubt.code, dish=_dish_number(doubt, dish_groups)) for doubt in mat.doubts]
    doubts = seen + doubts
    once_each = (doubt for place, doubt in enumerate(doubts) if doubt not in doubts[:place])
    return Reading(tuple(teas), tuple(dishes), tuple(once_each))


def _stranger(marker: int, cards: CardSet) -> Note:
    """Why a marker that the set lacks cannot be scored."""
    if marker in marker_ids.PRACTICE_HIGH_TEAS:
        return note("practice-card")
    if marker not in marker_ids.STICKERS:
        return note("other-game-card")
    if any(known in marker_ids.PRACTICE_HIGH_TEAS for known in cards.cards):
        return note("stickered-card", marker=marker)
    return note("unknown-sticker", marker=marker)


def _dish_number(doubt: Doubt, dish_groups: Sequence[Group]) -> int | None:
    """The dish, counted from 1, in whose column a doubt lies."""
    distances = [
        (min(abs(marker.x_mm - doubt.x_mm) for marker in group.markers), number)
        for number, group in enumerate(dish_groups, start=1)
    ]
    distance, number = min(distances, default=(SAME_COLUMN_MM, 0))
    return number if distance < SAME_COLUMN_MM and number <= DISHES_PER_SERVE else None
