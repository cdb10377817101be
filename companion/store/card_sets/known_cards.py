"""Which card of an old set each row of a new sheet is. Stickers are glued on, and cannot move."""

from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher

from companion.card_keys import key_order
from companion.high_teas.cards import Card


def known_keys(rows: Sequence[Card], known: Mapping[str, Card]) -> dict[int, str]:
    """The key that each row's card already has, by the row's place in the list.

    A row is a known card if it has that card's print, or if it stands in that card's place and
    differs in one field, as a corrected slip does. Places also decide between copies of a card.
    """
    keys = sorted(known, key=key_order)
    old, new = [_print(known[key]) for key in keys], [*map(_print, rows)]
    pairs: dict[int, int] = {}  # from a place in `new` to one in `old`

    def pair(fits: Callable[[int, int], bool]) -> bool:
        before, free = len(pairs), sorted({*range(len(old))} - {*pairs.values()})
        for row in (row for row in range(len(new)) if row not in pairs):
            if (place := next((at for at in free if fits(row, at)), None)) is not None:
                pairs[row] = place
                free.remove(place)
        return len(pairs) > before

    def corrected(row: int, place: int) -> bool:
        neighbours = {-1: -1, len(new): len(old), **pairs}
        in_place = any(neighbours.get(row + step) == place + step for step in (-1, 1))
        return in_place and _one_field_apart(new[row], old[place])

    if len(new) == len(old):
        pair(lambda row, place: row == place and rows[row] == known[keys[place]])
    rest_new = [row for row in range(len(new)) if row not in pairs]
    rest_old = [place for place in range(len(old)) if place not in pairs.values()]
    runs = SequenceMatcher(
        None, [rows[row] for row in rest_new], [known[keys[at]] for at in rest_old], False
    )
    for start, place, length in runs.get_matching_blocks():
        pairs.update(zip(rest_new[start : start + length], rest_old[place:], strict=False))
    pair(lambda row, place: rows[row] == known[keys[place]])
    pair(lambda row, place: new[row] == old[place])
    while pair(corrected):
        pass
    return {row: keys[place] for row, place in pairs.items()}


def same_print(one: Card, other: Card) -> bool:
    return _print(one) == _print(other)


def _print(card: Card) -> dict[str, object]:
    """A card without what is often learnt later, and with its icons in one order."""
    fields = card.model_dump(exclude={"parrot", "deck"})
    return fields | {"flavors": sorted(fields["flavors"])} if "flavors" in fields else fields


def _one_field_apart(one: Mapping[str, object], other: Mapping[str, object]) -> bool:
    return one.keys() == other.keys() and sum(one[field] != other[field] for field in one) == 1
