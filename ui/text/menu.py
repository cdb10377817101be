"""A serve as a line to read aloud, made from its flavours and smashes."""

from companion.high_teas.cards import FLAVORS, FLEETS, Stack
from companion.high_teas.patterns import icons
from companion.high_teas.serving import Serve
from ui.text import _
from ui.text.voice import listed


def _treat(dish: Stack, place: int) -> str:
    """Named for its flavours. Flag and place pick the variety, so the three seldom repeat."""
    varieties: dict[tuple[str, ...], list[str]] = {
        (): [_("hardtack"), _("ship's biscuit"), _("plain scone")],
        ("salt",): [_("barnacle biscuit"), _("bilge pretzel"), _("kelp crumpet")],
        ("fruit",): [_("scurvy tart"), _("castaway crumble"), _("plundered plum")],
        ("chocolate",): [_("cannonball truffle"), _("gunpowder fudge"), _("tar-barrel brownie")],
        ("salt", "fruit"): [_("pickled mango"), _("briny lime pie"), _("sea-spray sorbet")],
        ("salt", "chocolate"): [_("old salt's toffee"), _("reef brittle"), _("plank caramel")],
        ("fruit", "chocolate"): [_("mutiny gateau"), _("black spot cherry"), _("rum raisin slab")],
        FLAVORS: [_("kraken trifle"), _("shipwreck sundae"), _("treasure pudding")],
    }
    held = icons(dish)
    names = varieties[tuple(flavor for flavor in FLAVORS if held[flavor])]
    treat = names[(FLEETS.index(dish[0].fleet) + place) % len(names)]
    if len(dish) > 2:
        return _("keelhauled {treat}").format(treat=treat)
    if len(dish) == 2:
        return _("smashed {treat}").format(treat=treat)
    return _("double {treat}").format(treat=treat) if held.total() > len(held) else treat


def menu_line(serve: Serve) -> str:
    opening = {
        "all-salt": _("Ahoy! Sea-dog's brew with {treats}!"),
        "all-fruit": _("Avast! Lagoon punch with {treats}!"),
        "all-chocolate": _("Arr! Midnight cocoa with {treats}!"),
        "one-of-each": _("Yo-ho! Three-seas blend with {treats}!"),
        "two-icons": _("Heave to! Storm in a teacup with {treats}!"),
        "two-of-each": _("All hands! Admiral's reserve with {treats}!"),
    }[serve.tea.flavor]
    return opening.format(treats=listed(_treat(d, at) for at, d in enumerate(serve.dishes) if d))
