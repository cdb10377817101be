"""What a captain's card wishes for, in icons."""

from companion.high_teas.cards import FLAVORS, FLEETS


def wish_icons(card: str) -> tuple[str, ...]:
    """A card's id spells out what it shows."""
    match card.split("-"):
        case ["a", flavor, fleet]:
            return flavor, fleet
        case ["b", "no", absent]:
            return tuple(fleet for fleet in FLEETS if fleet != absent)
        case ["c", "two", flavor]:
            return flavor, flavor
        case ["d", "all", "smashed"]:
            return "dish", "plus", "dish"
        case ["d", "all", "three"]:
            return FLAVORS
        case _:
            return ("two-of-each",)
