"""A card set as the camera needs it: pictures, and what each card says as plain fields."""

from collections.abc import Hashable, Mapping

from companion.high_teas.cards import Card, CardSet, Dish
from vision.cards.library import Library

KIND = "kind"  # "dish", "tea", or a duel card's key
WHEN_COVERED = (KIND, "flavors")


def fields_of(card: Card) -> Mapping[str, Hashable]:
    return {KIND: "dish" if isinstance(card, Dish) else "tea", **dict(card)}


def library_for(card_set: CardSet, earlier: Library | None = None) -> Library:
    """The set's printed cards. The work done on an `earlier` library is kept where it still holds.

    A covered card counts only for its flavours.
    """
    pictures = {key: card_set.pictures_of(key) for key in card_set.pictures}
    faces = card_set.cards
    fields = {key: fields_of(faces[key]) if key in faces else {KIND: key} for key in pictures}
    return (earlier or Library({})).changed(pictures, fields, WHEN_COVERED)


def for_a_hand(library: Library) -> Library:
    """Any card of a hand may be served on top, so a fan may hide only what no serve depends on."""
    return library.counting_all_but(("parrot", "deck"))
