"""A made-up box that shares no drawing with the others.

Its cards are engravings on parchment, with small text. The icons are tokens of one shape in a
centred row, the flag hangs down one side, and a tea has three columns.
"""

import random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.high_teas.cards import FLAVORS, FLEETS, Dish, Tea
from ui.demo.made_up_decks import (
    DIGIT_MM,
    PLAIN_FONT,
    PX_PER_MM,
    Colour,
    MadeUpCard,
    Place,
    Style,
)
from vision.layout import CARD_SIZE_MM

TAVERN = Style(
    name="tavern",
    ink=(58, 38, 24),
    paper=(226, 206, 164),
    border=(96, 58, 36),
    panels=(),
    badges=True,
    arts=40,
    font=PLAIN_FONT,
    icons=(31.5, 9.5),  # the middle of the row
    icon_step_mm=8.5,
    flag=(8.5, 34),
    flag_mm=11,
    value=(10.5, 77),
    parrot=(54.5, 30),
    title=(31.5, 19),
    tea_rows=(54, 61, 68),  # the heights of a pattern's three symbols
)
TEA_COLUMNS_MM, TEA_FIGURES_MM = (14, 31.5, 49), 78

_CREAM, _DARK = (248, 240, 218), (44, 52, 70)
_FLEETS = {
    "pink": (214, 120, 146),
    "purple": (104, 66, 136),
    "green": (74, 124, 72),
    "orange": (214, 124, 48),
}
_PATTERNS = {
    "one-of-each": FLAVORS,
    "two-icons": ("chocolate", "salt"),
    "two-of-each": ("fruit", "fruit"),
}
_WORDS = "serve with 2 cups of rum and 6 limes before 8 bells or the crew will mutiny".split()  # noqa: SIM905


def icon_places(count: int) -> list[Place]:
    x, y = TAVERN.icons
    return [(x + (at - (count - 1) / 2) * TAVERN.icon_step_mm, y) for at in range(count)]


def draw_tavern_card(card: MadeUpCard) -> Image.Image:
    """An RGBA picture at PX_PER_MM, with round corners."""
    face = card.face
    picture = _engraving(card.art, bottom_mm=62 if isinstance(face, Dish) else 48)
    pen, words = _Pen(picture), random.Random(card.art)
    pen.draw.rectangle((0, 0, *picture.size), outline=TAVERN.border, width=2 * PX_PER_MM)
    pen.text(TAVERN.title, " ".join(words.sample(_WORDS, 3)).upper(), 2.2)
    pen.disc(TAVERN.parrot, 3.8, (70, 128, 96))
    pen.text(TAVERN.parrot, str(face.parrot), DIGIT_MM, _CREAM)
    if isinstance(face, Dish):
        for place, flavor in zip(icon_places(len(face.flavors)), face.flavors, strict=True):
            pen.token(place, flavor, 3.8)
        pen.pennant(TAVERN.flag, face.fleet, TAVERN.flag_mm)
        pen.disc(TAVERN.value, 5, _DARK)
        pen.text(TAVERN.value, str(face.value), DIGIT_MM, _CREAM)
        for y in (68, 72, 76, 80):
            pen.text((38, y), " ".join(words.sample(_WORDS, 6)), 1.7)
    else:
        _draw_tea(pen, face)
    shape = Image.new("L", picture.size)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *picture.size), 3 * PX_PER_MM, 255)
    picture.putalpha(shape)
    return picture


def _draw_tea(pen: "_Pen", tea: Tea) -> None:
    flavors = _PATTERNS.get(tea.flavor, (tea.flavor.removeprefix("all-"),) * 3)
    fleets = {"same": ("",) * 3, "different": FLEETS[1:]}.get(tea.fleet, (tea.fleet,) * 3)
    first, second, third = TEA_COLUMNS_MM
    for y, flavor in zip(TAVERN.tea_rows, flavors, strict=False):
        pen.token((first, y), flavor, 3.1)
    for y, fleet in zip(TAVERN.tea_rows, fleets, strict=True):
        pen.pennant((second, y), fleet, 6)
    pen.text((third, TAVERN.tea_rows[1]), "BOTH", 2.4)
    bounties = (tea.flavor_bounty, tea.fleet_bounty, tea.combo_bounty)
    for x, bounty in zip(TEA_COLUMNS_MM, bounties, strict=True):
        pen.text((x, TEA_FIGURES_MM), str(bounty), DIGIT_MM)
    heart = [(0, -1.2), (1.5, -2.6), (3, -1), (0, 3), (-3, -1), (-1.5, -2.6)]
    star = [(0, -3.2), (1.9, 2.6), (-3, -1), (3, -1), (-1.9, 2.6)]
    pen.shape(TAVERN.flag, heart if tea.deck == "hearts" else star, TAVERN.ink)


class _Pen:
    def __init__(self, picture: Image.Image) -> None:
        self.draw = ImageDraw.Draw(picture)

    def text(self, at: Place, words: str, height_mm: float, ink: Colour = TAVERN.ink) -> None:
        font = ImageFont.truetype(TAVERN.font, round(1.5 * height_mm * PX_PER_MM))
        self.draw.text((at[0] * PX_PER_MM, at[1] * PX_PER_MM), words, ink, font, "mm")

    def disc(self, at: Place, radius_mm: float, fill: Colour) -> None:
        box = [(side + way * radius_mm) * PX_PER_MM for way in (-1, 1) for side in at]
        self.draw.ellipse(box, fill, TAVERN.ink, 2)

    def shape(self, at: Place, points: list[Place], fill: Colour, size: float = 1) -> None:
        own = [((at[0] + size * x) * PX_PER_MM, (at[1] + size * y) * PX_PER_MM) for x, y in points]
        self.draw.polygon(own, fill, TAVERN.ink, 2)

    def token(self, at: Place, flavor: str, radius_mm: float) -> None:
        self.disc(at, radius_mm, _CREAM)
        if flavor == "fruit":
            for side in (-1, 1):
                self.disc((at[0] + side * 0.35 * radius_mm, at[1]), 0.4 * radius_mm, (186, 48, 60))
        elif flavor == "salt":
            self.shape(at, [(-1, -3), (1, -3), (2, 3), (-2, 3)], (132, 164, 190), radius_mm / 4.5)
        else:
            self.shape(at, [(-3, -2), (3, -2), (3, 2), (-3, 2)], (92, 54, 36), radius_mm / 4.5)

    def pennant(self, at: Place, fleet: str, height_mm: float) -> None:
        tail = [(-0.6, -1), (0.6, -1), (0.6, 1), (0, 0.5), (-0.6, 1)]
        self.shape(at, tail, _FLEETS.get(fleet, _CREAM), height_mm / 2)


def _engraving(number: int, bottom_mm: float) -> Image.Image:
    """Stained parchment, with an oval of lines and pale washes."""
    chance = np.random.default_rng([number, *TAVERN.name.encode()])
    size = tuple(round(side * PX_PER_MM) for side in CARD_SIZE_MM)
    stains = cv2.resize(chance.normal(0, 7, (9, 6)), size, interpolation=cv2.INTER_CUBIC)
    paper = np.clip(stains[..., None] + TAVERN.paper, 0, 255).astype(np.uint8)
    art, oval = paper.copy(), np.zeros(paper.shape[:2], np.uint8)
    middle = np.array((31.5, (23 + bottom_mm) / 2)) * PX_PER_MM
    axes = np.array((18, (bottom_mm - 23) / 2)) * PX_PER_MM
    for _ in range(30):
        points = middle + axes * chance.uniform(-1, 1, 2) + chance.normal(0, 34, (5, 2))
        wash = np.clip(chance.normal(-35, 28, 3) + TAVERN.paper, 0, 255).tolist()
        cv2.fillPoly(art, [points.astype(np.int32)], wash, cv2.LINE_AA)
        cv2.polylines(art, [points.astype(np.int32)], False, TAVERN.ink, 2, cv2.LINE_AA)
    cv2.ellipse(oval, (middle.tolist(), (2 * axes).tolist(), 0), (1,), -1)
    paper[oval > 0] = art[oval > 0]
    cv2.ellipse(paper, (middle.tolist(), (2 * axes).tolist(), 0), TAVERN.ink, 3, cv2.LINE_AA)
    return Image.fromarray(paper)
