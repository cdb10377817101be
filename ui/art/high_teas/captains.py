"""The 14 captain cards. The camera never reads them, so they have no marker."""

from companion.high_teas.captains import JASMINE, JASMINE_DOUBLOONS, letter_of
from companion.high_teas.cards import FLAVORS, FLEETS
from ui.art.cards import HEIGHT, MIDDLE, STRIP_MIDDLE, WIDTH, draw_blank, draw_small_print
from ui.art.high_teas.wishes import wish_icons
from ui.art.icons import draw_coin, draw_icon
from ui.art.palette import CREAM, DARK_WOOD, FLEET_COLORS, GOLD, RED, SEA, tint
from ui.art.paper import draw_waves
from ui.art.pen import BOLD, TITLE, Pen
from ui.text import _
from ui.text.serves import captain_name, flavor_name, fleet_name

_COLORS = {"a": RED, "b": FLEET_COLORS["green"], "c": SEA, "d": GOLD}


def _rewards() -> dict[str, tuple[str, str]]:
    return {
        "a": ("chest", _("Any one gear token")),
        "b": ("doubloon", _("Extra doubloons")),
        "c": ("dish", _("One card, from the top of either deck")),
        "d": ("tea", _("Two cards, from the tops of the decks")),
    }


def _wish(card: str) -> str:
    """The words for a captain's wish, which the card's id spells out."""
    match card.split("-"):
        case ["a", flavor, fleet]:
            words = _("One dish with {flavor}, whose flag is {fleet}")
            return words.format(flavor=_name(flavor), fleet=_name(fleet))
        case ["b", "no", _absent]:
            return _("Three flags: {}, {} and {}").format(*map(_name, wish_icons(card)))
        case ["c", "two", flavor]:
            return _("One dish with two {flavor} icons").format(flavor=_name(flavor))
        case ["d", "all", "smashed"]:
            return _("Every dish a smash of two or more cards")
        case ["d", "all", "three"]:
            return _("All three flavours in every dish")
        case _:
            return _("A double-salt, a double-fruit and a double-chocolate dish")


def draw_captain(pen: Pen, card: str) -> None:
    letter = letter_of(card)
    draw_blank(pen, CREAM, tint(_COLORS[letter], 0.35))
    draw_icon(pen, "captain", 11.5, STRIP_MIDDLE + 0.5, 15.5)
    name = _("Captain {letter}").format(letter=letter.upper())
    known_as = "" if captain_name(letter) == name else captain_name(letter)
    pen.text(name, 22, STRIP_MIDDLE - 2 * bool(known_as), 7.5, TITLE, align="left", fit=WIDTH - 26)
    pen.text(known_as, 22.5, STRIP_MIDDLE + 5, 3.8, BOLD, align="left")
    icons, words = wish_icons(card), _wish(card)
    for place, icon in enumerate(icons):
        size = 22 if len(icons) < 3 else 17
        draw_icon(pen, icon, MIDDLE + (place - (len(icons) - 1) / 2) * (size + 1), 34, size)
    pen.paragraph(words, MIDDLE, 50, WIDTH - 10, 3.9, BOLD, align="centre")
    draw_waves(pen, 5, 61, WIDTH - 10, DARK_WOOD, crest=4)
    icon, reward = _rewards()[letter]
    if letter == JASMINE:
        draw_coin(pen, JASMINE_DOUBLOONS, 13, HEIGHT - 15, 14)
    else:
        draw_icon(pen, icon, 13, HEIGHT - 15, 14)
    pen.text(_("Reward"), 24, HEIGHT - 20, 4.2, TITLE, align="left", fit=WIDTH - 28)
    pen.paragraph(reward, 24, HEIGHT - 15, WIDTH - 28, 3.5)
    draw_small_print(pen)


def _name(icon: str) -> str:
    names: dict[str, str] = {flavor: flavor_name(flavor) for flavor in FLAVORS}
    names.update({fleet: fleet_name(fleet) for fleet in FLEETS})
    return names[icon]
