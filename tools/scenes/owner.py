"""The answers that the owner of a made-up box gives, who can see its cards."""

from collections.abc import Mapping
from functools import cache
from math import dist
from typing import Any

import cv2
import numpy as np

from companion.high_teas.cards import Card, Dish
from companion.high_teas.teaching import BOUNTIES, Face, Kind, in_usual_order, kind_of
from tools.scenes.decks import sprite
from tools.scenes.printed import TEACHING_LIGHT
from tools.scenes.tavern import TAVERN, TEA_COLUMNS_MM, TEA_FIGURES_MM, icon_places
from ui.demo.made_up_decks import PX_PER_MM, Place, Style, made_up_deck
from ui.station.teaching.interview import ICONS, WhatIs, WhereIs, WhichField
from ui.station.teaching.pile import Pile, Study
from vision.layout import CARD_SIZE_MM
from vision.pixels import Floats, Pixels
from vision.teaching.survey import Box, Survey

_SEEN_PX = (158, 220)
_TEA_FIGURES_MM, _TEA_PATTERNS_MM, _TEA_PATTERN_STEP_MM = 50, 13, 9.5
_NEAR_MM = 2.0


def places(style: Style, kind: Kind) -> dict[str, list[Place]]:
    """Where each field's symbols are printed."""
    if kind == "dish":
        icons = dict.fromkeys(place for count in (1, 2, 3) for place in _icons(style, count))
        return {
            ICONS: [*icons],
            "fleet": [style.flag],
            "value": [style.value],
            "parrot": [style.parrot],
        }
    if style is TAVERN:
        figures: list[Place] = [(x, TEA_FIGURES_MM) for x in TEA_COLUMNS_MM]
        patterns: list[list[Place]] = [[(x, y) for y in style.tea_rows] for x in TEA_COLUMNS_MM]
    else:
        figures = [(_TEA_FIGURES_MM, y) for y in style.tea_rows]
        across = [_TEA_PATTERNS_MM + at * _TEA_PATTERN_STEP_MM for at in range(3)]
        patterns = [[(x, y) for x in across] for y in style.tea_rows]
    return {
        **{f"{name}_bounty": [at] for name, at in zip(BOUNTIES, figures, strict=True)},
        "flavor": patterns[0],
        "fleet": patterns[1],
        "parrot": [style.parrot],
        "deck": [style.flag],
    }


def _icons(style: Style, count: int) -> list[Place]:
    if style is TAVERN:
        return icon_places(count)
    x, y = style.icons
    return [(x + at * style.icon_step_mm, y) for at in range(count)]


def share_of_card(place: Place) -> tuple[float, float]:
    return place[0] / CARD_SIZE_MM[0], place[1] / CARD_SIZE_MM[1]


def field_in(style: Style, kind: Kind, box: Box) -> str | None:
    """The field that is nearest the middle of a box, if any is within it."""
    within = [
        (dist(place, _middle(box)), name)
        for name, own in places(style, kind).items()
        for place in own
        if _holds(box, place)
    ]
    return min(within)[1] if within else None


def value_in(style: Style, key: str, name: str, box: Box) -> Any:
    """What one card shows of a field within a box."""
    face = made_up_deck(style)[key].face
    if name != ICONS:
        return getattr(face, name)
    assert isinstance(face, Dish)
    printed = zip(face.flavors, _icons(style, len(face.flavors)), strict=True)
    return tuple(flavor for flavor, place in printed if _holds(box, place))


def keys_of(style: Style, kind: Kind) -> list[str]:
    return [key for key, card in made_up_deck(style).items() if kind_of(card.face) == kind]


def teach(style: Style, kind: Kind, pictures: Mapping[str, Pixels]) -> tuple[int, dict[str, Face]]:
    """Answer every question about these cards. Return how many, and the filled-in cards."""
    pile = Pile(kind)
    pile.add(pictures.values())
    true_key = dict(zip(pile.pictures, pictures, strict=True))
    survey = Survey(pile.pictures)
    pile.begin(Study(survey, {}))
    while pile.interview and (questions := pile.interview.questions):
        match questions[0]:
            case WhichField(spot):
                pile.answer(field_in(style, kind, spot.box))
            case WhereIs(name):
                pile.answer(survey.spot_at(*share_of_card(places(style, kind)[name][0])))
            case WhatIs(name, _, keys, box):
                pile.answer(value_in(style, true_key[keys[0]], name, box))
    return pile.answers, {true_key[key]: face for key, face in pile.faces().items()}


def to_correct(style: Style, faces: Mapping[str, Face]) -> list[str]:
    """The keys of the cards that were filled in wrongly or only in part."""
    deck = made_up_deck(style)
    return [
        key
        for key, face in faces.items()
        if face.card is None or in_usual_order(face.card) != deck[key].face
    ]


def which_card(style: Style, kind: Kind, picture: Pixels, box: Box) -> str:
    """The card in a picture on the screen, told from its twins by what is in the marked box."""
    seen = cv2.resize(picture, _SEEN_PX, interpolation=cv2.INTER_AREA).astype(np.float32)
    left, top, right, bottom = (round(s * n) for s, n in zip(box, _SEEN_PX * 2, strict=True))
    within = seen[top + 3 : bottom - 3, left + 3 : right - 3]

    def likeness(key: str) -> float:
        card = _as_lit(style, key)
        near = card[max(top - 2, 0) : bottom + 2, max(left - 2, 0) : right + 2]
        whole = cv2.matchTemplate(card, seen[6:-6, 6:-6], cv2.TM_CCOEFF_NORMED).max()
        return float(0.1 * whole + cv2.matchTemplate(near, within, cv2.TM_CCOEFF_NORMED).max())

    return max(keys_of(style, kind), key=likeness)


def form_taps(face: Card) -> list[str]:
    """The keys that fill an empty form in."""
    if isinstance(face, Dish):
        icons = [f"icon-{flavor}" for flavor in face.flavors]
        value = ["value-more", "digit-9", "ok"] if face.value == 9 else [f"value-{face.value}"]
        return [*icons, f"flag-{face.fleet}", *value]
    bounties = (face.flavor_bounty, face.fleet_bounty, face.combo_bounty)
    patterns = [f"tea-{face.flavor}", f"tea-{face.fleet}", f"mark-{face.deck}"]
    return [*patterns, *(f"bounty-{bounty}" for bounty in bounties)]


@cache
def _as_lit(style: Style, key: str) -> Floats:
    rim = round(1.5 * PX_PER_MM) * style.sleeved
    card = sprite(style, key)[rim : -rim or None, rim : -rim or None, :3]
    small = cv2.resize(card, _SEEN_PX, interpolation=cv2.INTER_AREA)
    lit: Floats = cv2.GaussianBlur(small, (0, 0), 0.7) * np.array(TEACHING_LIGHT, "f")
    return lit


def _middle(box: Box) -> Place:
    return (box[0] + box[2]) / 2 * CARD_SIZE_MM[0], (box[1] + box[3]) / 2 * CARD_SIZE_MM[1]


def _holds(box: Box, place: Place) -> bool:
    left, top, right, bottom = (share * CARD_SIZE_MM[at % 2] for at, share in enumerate(box))
    inset = min(_NEAR_MM, (right - left) / 4, (bottom - top) / 4)
    return left + inset < place[0] < right - inset and top + inset < place[1] < bottom - inset
