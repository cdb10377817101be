"""The keys with which a card's face is tapped in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.high_teas.cards import FLAVOR_PATTERNS, FLAVORS, FLEET_PATTERNS, FLEETS
from companion.high_teas.drafts import DishDraft, TeaDraft
from ui.text.serves import flavor_name, flavor_pattern_name, fleet_name
from ui.views.theme import CHOSEN, PAPER
from ui.views.widgets import Key

_CAPTION = 14


def _key(icon: str, caption: str, lit: bool, action: Callable[[], object], name: str) -> Key:
    colors = CHOSEN if lit else PAPER
    return Key(
        caption, action, colors, icon=icon, size=_CAPTION, stacked=True, name=f"{name}-{icon}"
    )


def tea_flavor_keys(draft: TeaDraft, change: Callable[[TeaDraft], object]) -> list[Key]:
    return [
        _key(
            p,
            flavor_pattern_name(p),
            p == draft.flavor,
            partial(change, replace(draft, flavor=p)),
            "tea",
        )
        for p in FLAVOR_PATTERNS
    ]


def tea_fleet_keys(draft: TeaDraft, change: Callable[[TeaDraft], object]) -> list[Key]:
    return [
        _key(p, fleet_name(p), p == draft.fleet, partial(change, replace(draft, fleet=p)), "tea")
        for p in FLEET_PATTERNS
    ]


def icon_keys(draft: DishDraft, change: Callable[[DishDraft], object]) -> list[Key]:
    """Each tap adds one icon."""
    return [
        Key(
            flavor_name(flavor),
            partial(change, draft.with_icon(flavor)),
            PAPER,
            icon=flavor,
            size=_CAPTION,
            stacked=True,
            repeats=True,
            name=f"icon-{flavor}",
        )
        for flavor in FLAVORS
    ]


def flag_keys(draft: DishDraft, change: Callable[[DishDraft], object]) -> list[Key]:
    return [
        _key(f, fleet_name(f), f == draft.fleet, partial(change, replace(draft, fleet=f)), "flag")
        for f in FLEETS
    ]
