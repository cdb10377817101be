"""Words for what has none, so that a screen reader can say every key and picture."""

from collections.abc import Sequence

from companion.duel.cards import ACTIONS
from companion.game import COLORS
from companion.high_teas.cards import FLAVOR_PATTERNS, FLAVORS, FLEET_PATTERNS, Card, Tea
from ui.art.artworks import Artwork, DieArt, FanArt, IconArt
from ui.art.palette import PLAYER_COLORS
from ui.text import _
from ui.text.duel import kind_name
from ui.text.serves import flavor_name, flavor_pattern_name, fleet_name
from ui.text.solo import compartment_name
from ui.text.voice import color_name, listed
from ui.views.widgets import Art, Key, Text, Widget


def add_labels(root: Widget) -> None:
    """Label each picture that tells something, and each key that shows only a sign."""
    names = _icon_names()
    for widget in root.walk():
        if isinstance(widget, Art):
            widget.label = widget.label or _describe(widget.artwork, names)
    for key in root.walk():
        if isinstance(key, Key) and not key.label:
            _label_key(key)


def _label_key(key: Key) -> None:
    words = [widget.text.casefold() for widget in key.walk() if isinstance(widget, Text)]
    pictures = [widget for widget in key.walk() if isinstance(widget, Art)]
    for picture in pictures:
        if picture.label and picture.label.casefold() in words:
            picture.label = None
    if not any(words) and not any(picture.label for picture in pictures):
        icons = [art.artwork.icon for art in pictures if isinstance(art.artwork, IconArt)]
        signs = _sign_names()
        key.label = next((signs[n] for n in (key.name, *icons) if n in signs), None)


def _describe(artwork: Artwork, icon_names: dict[str, str]) -> str | None:
    match artwork:
        case DieArt(0):
            return _("A die that could not be read")
        case DieArt(face):
            return _("A die showing {face}").format(face=face)
        case FanArt(cards):
            return "; ".join(map(_card, cards))
        case IconArt("meeple", color):
            return next((color_name(one) for one in COLORS if PLAYER_COLORS[one] == color), None)
        case IconArt(icon):
            return icon_names.get(icon)
    return None


def _card(card: Card) -> str:
    if isinstance(card, Tea):
        return _("Tea for {flavors}, flags {fleet}, bounties {bounties}").format(
            flavors=flavor_pattern_name(card.flavor),
            fleet=fleet_name(card.fleet),
            bounties=f"{card.flavor_bounty}, {card.fleet_bounty}, {card.combo_bounty}",
        )
    flavors: Sequence[str] = [*map(flavor_name, card.flavors)] or [_("no flavour")]
    return _("Dish of {flavors}, flag {fleet}, value {value}").format(
        flavors=listed(flavors), fleet=fleet_name(card.fleet), value=card.value
    )


def _icon_names() -> dict[str, str]:
    return {
        **{flavor: flavor_name(flavor) for flavor in FLAVORS},
        **{pattern: flavor_pattern_name(pattern) for pattern in FLAVOR_PATTERNS},
        **{fleet: fleet_name(fleet) for fleet in FLEET_PATTERNS},
        **{action: kind_name(action) for action in ACTIONS},
        "tea": _("Tea"),
        "dish": _("Dish"),
        "monkey": _("Monkey"),
        "parrot": _("Parrot"),
        "hearts": _("Hearts"),
        "stars": _("Stars"),
    }


def _sign_names() -> dict[str | None, str]:
    """By the name of a key, or else of its icon."""
    return {
        "erase": _("erase"),
        "page-back": _("Previous page"),
        "page-on": _("Next page"),
        "back": _("Go back"),
        "next": _("Next"),
        "ledger": _("Ledger"),
        "plus": _("Add"),
        "minus": _("Take away"),
        "check": _("OK"),
        "cross": _("Cancel"),
        "captain": compartment_name("quarters"),
        "pencil": _("Correct it"),
    }
