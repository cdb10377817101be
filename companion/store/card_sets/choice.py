"""Which set a game or a photo is read with."""

from collections.abc import Mapping

from companion.high_teas.cards import Card
from companion.high_teas.practice import PRACTICE
from companion.store.card_sets.sets import Sets

FIRST_SET = "My box"  # comes into being when its first card is taught


def set_choices(sets: Sets) -> list[str]:
    """The sets that a card might belong to. With more than one, somebody must be asked."""
    return [name for name in sets.names() if name != PRACTICE.name] or [FIRST_SET]


def taught_faces(sets: Sets, name: str | None) -> Mapping[str, Card]:
    """A set's faces: none if it has yet to be taught a card."""
    return sets.cards(name) if name and name in sets.names() else {}
