"""Boxes of High Teas cards with no markers, drawn by code, as stand-ins for a published game."""

import random
from dataclasses import dataclass
from functools import cache
from math import cos, pi, sin

import cv2
import font_fredoka_one
import font_source_sans_pro
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.high_teas.cards import (
    FLAVOR_PATTERNS,
    FLAVORS,
    FLEET_PATTERNS,
    FLEETS,
    Card,
    Dish,
    Tea,
)
from vision.layout import CARD_SIZE_MM

DISHES, TEAS = 72, 30
DISH_TWINS, TEA_TWINS = 14, 6
DIGIT_MM = 4.0
PX_PER_MM = 8
ROUND_FONT = font_fredoka_one.font_files["FredokaOne"]
PLAIN_FONT = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]

Colour = tuple[int, int, int]
Place = tuple[float, float]  # in millimetres from a card's top left corner

_FLEET_COLOURS = {
    "pink": (232, 98, 160),
    "purple": (122, 72, 176),
    "green": (52, 152, 84),
    "orange": (238, 134, 36),
}
_FLAVOR_COLOURS = {"salt": (150, 200, 232), "fruit": (212, 44, 52), "chocolate": (104, 62, 36)}
_FLAVOR_CORNERS = {"salt": 3, "fruit": 24, "chocolate": 4}
_PATTERN_ICONS = {
    "all-salt": ("salt",) * 3,
    "all-fruit": ("fruit",) * 3,
    "all-chocolate": ("chocolate",) * 3,
    "one-of-each": FLAVORS,
    "two-icons": ("fruit", "fruit"),
    "two-of-each": ("salt", "chocolate"),
}
_WORDS = ("Salty", "Plank", "Scone", "Kraken", "Trifle", "Galley", "Bilge", "Crumpet", "Jolly")


@dataclass(frozen=True)
class Style:
    """How the cards of one box are laid out."""

    name: str
    ink: Colour
    paper: Colour  # of the panels and of the badges that fields stand on
    border: Colour | None
    panels: tuple[tuple[float, float, float, float], ...]
    badges: bool
    arts: int  # how many pictures the box has; cards share them if there are few
    font: str
    icons: Place  # the first icon
    icon_step_mm: float  # to the next one
    flag: Place
    flag_mm: float
    value: Place
    parrot: Place
    title: Place
    tea_rows: tuple[float, float, float]  # the heights of its two patterns and its combo
    sleeved: bool = False
    fan_shows_top: bool = True


@dataclass(frozen=True)
class MadeUpCard:
    face: Card
    art: int
    twin: str | None = None  # the key of a card that differs in one digit or its flag


GALLEY = Style(
    name="galley",
    ink=(40, 32, 60),
    paper=(246, 232, 200),
    border=(252, 252, 250),
    panels=((3, 3, 60, 17), (3, 66, 60, 85)),
    badges=False,
    arts=1000,
    font=ROUND_FONT,
    icons=(9.5, 10),
    icon_step_mm=9.5,
    flag=(43, 10),
    flag_mm=9,
    value=(54, 10),
    parrot=(54, 79),
    title=(28, 71),
    tea_rows=(27, 42, 57),
)


@cache
def made_up_deck(style: Style) -> dict[str, MadeUpCard]:
    """A box of 102 cards by key, with 20 pairs of twins."""
    chance = random.Random(style.name)
    deck: dict[str, MadeUpCard] = {}
    for kind, count, twins in (("dish", DISHES, DISH_TWINS), ("tea", TEAS, TEA_TWINS)):
        for number in range(count - twins):
            face = _dish(chance) if kind == "dish" else _tea(chance)
            art, key = len(deck) % style.arts, f"{kind}-{number}"
            deck[key] = MadeUpCard(face, art, f"{key}-twin" if number < twins else None)
            if number < twins:
                deck[f"{key}-twin"] = MadeUpCard(_twin_of(face, chance), art, key)
    return deck


def _dish(chance: random.Random) -> Dish:
    flavors = sorted(chance.choices(FLAVORS, k=chance.choice((1, 1, 2, 2, 3))), key=FLAVORS.index)
    value, parrot = chance.randint(0, 9), chance.randint(1, 3)
    return Dish(flavors=tuple(flavors), fleet=chance.choice(FLEETS), value=value, parrot=parrot)


def _tea(chance: random.Random) -> Tea:
    return Tea(
        flavor=chance.choice(FLAVOR_PATTERNS),
        fleet=chance.choice(FLEET_PATTERNS),
        flavor_bounty=chance.randint(2, 6),
        fleet_bounty=chance.randint(2, 6),
        combo_bounty=chance.randint(6, 9),
        parrot=chance.randint(1, 3),
        deck=chance.choice(("hearts", "stars")),
    )


def _twin_of(face: Card, chance: random.Random) -> Card:
    choices: dict[str, tuple[object, ...]] = {"value": tuple(range(10)), "fleet": FLEETS}
    if isinstance(face, Tea):
        choices = {"flavor_bounty": (2, 3, 4, 5, 6), "combo_bounty": (6, 7, 8, 9)}
    field = chance.choice(list(choices))
    others = [value for value in choices[field] if value != getattr(face, field)]
    return face.replace(**{field: chance.choice(others)})


def draw_card(style: Style, card: MadeUpCard) -> Image.Image:
    """An RGBA picture at PX_PER_MM, with round corners, and with its sleeve if it has one."""
    picture = _art(style, card.art)
    pen = _Pen(picture, style)
    if style.border:
        pen.draw.rectangle((0, 0, *picture.size), outline=style.border, width=3 * PX_PER_MM)
    for panel in style.panels:
        pen.box(panel, style.paper)
    title = " ".join(random.Random(card.art).sample(_WORDS, 2))
    pen.draw.text(_px(style.title), title, style.ink, _font(style.font, 2.4), "mm")
    pen.digit(style.parrot, card.face.parrot or 0)
    if isinstance(card.face, Dish):
        pen.icons(style.icons, card.face.flavors, style.icon_step_mm)
        pen.flag(style.flag, card.face.fleet)
        pen.digit(style.value, card.face.value)
    else:
        _draw_tea(pen, style, card.face)
    return _cut(picture, style.sleeved)


def _draw_tea(pen: "_Pen", style: Style, tea: Tea) -> None:
    bounties = (tea.flavor_bounty, tea.fleet_bounty, tea.combo_bounty)
    for y, bounty in zip(style.tea_rows, bounties, strict=True):
        pen.box((6, y - 6, 57, y + 6), style.paper)
        pen.digit((50, y), bounty)
    first, second, third = style.tea_rows
    pen.icons((13, first), _PATTERN_ICONS[tea.flavor], 9)
    fleets = {"same": ("", "", ""), "different": FLEETS[:3]}.get(tea.fleet, (tea.fleet,) * 3)
    for place, fleet in enumerate(fleets):
        pen.flag((13 + 10 * place, second), fleet, badge=False)
    pen.draw.text(_px((22, third)), "both", style.ink, _font(style.font, 3), "mm")
    pen.badge(style.flag, 4.5)
    if tea.deck == "stars":
        pen.polygon(style.flag, [3.4, 1.4] * 5, (236, 190, 40))
    else:
        pen.polygon(style.flag, [1.2, 3.4, 3.2, 2.4, 3.3, 2.4, 3.2, 3.4], (204, 40, 70))


class _Pen:
    def __init__(self, picture: Image.Image, style: Style) -> None:
        self.draw, self.style = ImageDraw.Draw(picture), style

    def box(self, box_mm: tuple[float, float, float, float], fill: Colour) -> None:
        corners = (*_px(box_mm[:2]), *_px(box_mm[2:]))
        self.draw.rounded_rectangle(corners, PX_PER_MM, fill, self.style.ink, 2)

    def badge(self, at: Place, radius_mm: float) -> None:
        if self.style.badges:
            self.polygon(at, [radius_mm] * 36, self.style.paper)

    def polygon(self, at: Place, radii_mm: list[float], fill: Colour) -> None:
        step = 2 * pi / len(radii_mm)
        points = [
            _px((at[0] + radius * sin(n * step), at[1] - radius * cos(n * step)))
            for n, radius in enumerate(radii_mm)
        ]
        self.draw.polygon(points, fill, self.style.ink, 2)

    def digit(self, at: Place, number: int) -> None:
        self.badge(at, 4.2)
        font, rim = _font(self.style.font, DIGIT_MM), self.style.paper
        self.draw.text(
            _px(at), str(number), self.style.ink, font, "mm", stroke_width=6, stroke_fill=rim
        )

    def icons(self, at: Place, flavors: tuple[str, ...], step_mm: float) -> None:
        for place, flavor in enumerate(flavors):
            centre = (at[0] + place * step_mm, at[1])
            self.badge(centre, 4.4)
            self.polygon(centre, [3.4] * _FLAVOR_CORNERS[flavor], _FLAVOR_COLOURS[flavor])

    def flag(self, at: Place, fleet: str, *, badge: bool = True) -> None:
        (x, y), half = at, self.style.flag_mm / 2
        if badge:
            self.badge(at, half + 1.8)
        shape = [(-1, -0.65), (1, -0.65), (0.6, 0), (1, 0.65), (-1, 0.65)]
        points = [_px((x + half * across, y + half * down)) for across, down in shape]
        self.draw.polygon(points, _FLEET_COLOURS.get(fleet, (170, 170, 170)), self.style.ink, 2)


def _art(style: Style, number: int) -> Image.Image:
    chance = np.random.default_rng([number, *style.name.encode()])
    size = _px(CARD_SIZE_MM)
    wash = chance.uniform(50, 215, 3) + chance.normal(0, 32, (6, 4, 3))
    art = cv2.resize(np.clip(wash, 0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)
    for _ in range(36):
        centre = chance.integers(0, size)
        reach = chance.uniform(2, 13) * PX_PER_MM
        colour = np.clip(wash.mean(axis=(0, 1)) + chance.normal(0, 60, 3), 0, 255).tolist()
        if chance.random() < 0.5:
            axes = (round(reach), round(reach * chance.uniform(0.3, 1)))
            thickness = int(chance.choice([-1, -1, 4]))
            turn = chance.uniform(0, 180)
            cv2.ellipse(art, centre.tolist(), axes, turn, 0, 360, colour, thickness, cv2.LINE_AA)
        else:
            points = (centre + chance.normal(0, reach / 1.5, (4, 2))).astype(np.int32)
            cv2.fillPoly(art, [points], colour, cv2.LINE_AA)
    return Image.fromarray(art)


def _cut(picture: Image.Image, sleeved: bool) -> Image.Image:
    shape = Image.new("L", picture.size)
    corners = (0, 0, picture.width - 1, picture.height - 1)
    ImageDraw.Draw(shape).rounded_rectangle(corners, 3 * PX_PER_MM, 255)
    picture.putalpha(shape)
    if not sleeved:
        return picture
    spare = round(1.5 * PX_PER_MM)
    size = (picture.width + 2 * spare, picture.height + 2 * spare)
    sleeve = Image.new("RGBA", size, (120, 125, 135, 70))
    sleeve.alpha_composite(picture, (spare, spare))
    return Image.alpha_composite(sleeve, Image.new("RGBA", size, (255, 255, 255, 14)))


@cache
def _font(path: str, digit_mm: float) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    return ImageFont.truetype(path, round(100 * digit_mm * PX_PER_MM / (bottom - top)))


def _px(at_mm: tuple[float, ...]) -> tuple[int, int]:
    return round(at_mm[0] * PX_PER_MM), round(at_mm[1] * PX_PER_MM)
