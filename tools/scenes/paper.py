"""The things on the table: the printed sheets cut up, and stand-ins for a bought game's cards."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import pypdfium2

from companion import marker_ids
from companion.high_teas.practice import PRACTICE
from ui.art.high_teas.practice import practice_pdf
from ui.art.mat import mat_pdf
from ui.art.pictures import card_picture
from ui.demo.painting import to_bgra
from vision import layout
from vision.markers.finder import glance
from vision.pixels import Pixels, to_grey

PX_PER_MM = 8
_POINTS_PER_MM = 72 / 25.4


def _page(document: pypdfium2.PdfDocument, number: int) -> Pixels:
    picture = document[number].render(scale=PX_PER_MM / _POINTS_PER_MM).to_pil()
    return to_bgra(picture)


@cache
def sheet(paper: str, game: str = "high-teas") -> Pixels:
    """The mat's whole page, as BGRA."""
    return _page(pypdfium2.PdfDocument(mat_pdf(game, paper)), 0)


@cache
def practice_cards() -> dict[int, Pixels]:
    """Every practice card, cut from its page along the outside of its line, with square corners."""
    document = pypdfium2.PdfDocument(practice_pdf("a4", solo=False))
    width, height = (round(side * PX_PER_MM) for side in layout.CARD_SIZE_MM)
    cards = {}
    for number in range(len(document)):
        page = _page(document, number)
        for marker in glance(to_grey(page), 4).markers:
            if abs(marker.side_px / PX_PER_MM - layout.CARD_MARKER_MM) < 0.5:
                corner = np.add(marker.centre, 0.5) - np.multiply(
                    layout.CARD_MARKER_CENTRE_MM, PX_PER_MM
                )
                left, top = np.rint(corner).astype(int)
                cards[marker.id] = page[top : top + height, left : left + width].copy()
        if len(cards) == len(marker_ids.PRACTICE_HIGH_TEAS):
            break
    return cards


@dataclass(frozen=True)
class Handiwork:
    """How the sheets were printed and cut."""

    grey: bool = False
    trim_mm: float = 0.0  # how far inside the line the scissors went; outside, if negative
    square: bool = False

    def printed(self, page: Pixels) -> Pixels:
        if not self.grey:
            return page
        return cv2.cvtColor(cv2.cvtColor(page, cv2.COLOR_BGRA2GRAY), cv2.COLOR_GRAY2BGRA)

    def card(self, marker: int) -> tuple[Pixels, tuple[float, float]]:
        """A practice card, and where its marker is, in mm."""
        spare = PX_PER_MM  # of white paper all round
        whole = np.pad(practice_cards()[marker], ((spare,), (spare,), (0,)), constant_values=255)
        cut = spare + round(self.trim_mm * PX_PER_MM)
        card = self.printed(whole[cut : len(whole) - cut, cut : whole.shape[1] - cut].copy())
        x, y = layout.CARD_MARKER_CENTRE_MM
        return card if self.square else _rounded(card), (x - self.trim_mm, y - self.trim_mm)


def stickered_card(
    marker: int, style: int, random: np.random.Generator
) -> tuple[Pixels, tuple[float, float]]:
    """A card of other art with a sticker somewhere on its strip, and where the sticker is, in mm.

    Cards of one `style` share a border, a frame and a sleeve, as the cards of one box do.
    """
    box = np.random.default_rng(style)
    if style % 4 == 0:
        face = PRACTICE.cards[str(random.choice(marker_ids.PRACTICE_HIGH_TEAS))]
        card = to_bgra(card_picture(face, PX_PER_MM))
    else:
        card = _rounded(_artwork(box, random))
    sleeve = round(1.5 * PX_PER_MM) if box.random() < 0.4 else 0
    card = cv2.copyMakeBorder(
        card, sleeve, sleeve, sleeve, sleeve, cv2.BORDER_CONSTANT, value=(30, 30, 30, 40)
    )

    inset = sleeve / PX_PER_MM + layout.STICKER_MM / 2 + 0.5
    x_mm = random.uniform(inset, card.shape[1] / PX_PER_MM - inset)
    y_mm = inset + random.uniform(0, 2.5)
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
    side = round(layout.CARD_MARKER_MM * PX_PER_MM)
    sticker = np.pad(dictionary.generateImageMarker(marker, side), side // 8, constant_values=255)
    middle = (sticker.shape[0] - 1) / 2
    turn = cv2.getRotationMatrix2D((middle, middle), random.uniform(-4, 4), 1)
    turn[:, 2] += (x_mm * PX_PER_MM - middle, y_mm * PX_PER_MM - middle)
    sprite = cv2.cvtColor(sticker, cv2.COLOR_GRAY2BGRA)
    cv2.warpAffine(sprite, turn, card.shape[1::-1], card, borderMode=cv2.BORDER_TRANSPARENT)
    return card, (x_mm, y_mm)


def _artwork(box: np.random.Generator, random: np.random.Generator) -> Pixels:
    width, height = (round(side * PX_PER_MM) for side in layout.CARD_SIZE_MM)
    wash = random.uniform(30, 245, 3) + random.normal(0, box.uniform(5, 45), (7, 5, 3))
    pale = box.random() < 0.25
    if pale:
        wash[:] = box.uniform(232, 255)
    art = cv2.resize(np.clip(wash, 0, 255).astype(np.uint8), (width, height))
    for _ in range(random.integers(3, 8 if pale else 25)):
        centre = random.integers(0, (width, height)).tolist()
        axes = random.integers(2 * PX_PER_MM, 14 * PX_PER_MM, 2).tolist()
        colour = random.integers(0, 256, 3).tolist()
        thickness = int(random.choice([-1, -1, 5]))
        cv2.ellipse(art, centre, axes, random.uniform(0, 180), 0, 360, colour, thickness)
    if box.random() < 0.5:  # a box of rules text
        top = int(box.uniform(50, 66) * PX_PER_MM)
        cv2.rectangle(art, (40, top), (width - 40, height - 45), (215, 232, 240), -1)
        for y in range(top + 35, height - 55, 36):
            cv2.putText(art, "Yo ho, and a pot of tea", (55, y), 0, 0.95, (30, 30, 30), 2)
    if border := [None, (250, 250, 250), (20, 20, 20), (60, 110, 170)][box.integers(4)]:
        cv2.rectangle(art, (0, 0), (width, height), border, int(box.uniform(4, 6) * PX_PER_MM))
    if pale:
        cv2.rectangle(art, (0, 0), (width, height), (150, 150, 150), 6)
    return cv2.cvtColor(art, cv2.COLOR_BGR2BGRA)


def _rounded(card: Pixels) -> Pixels:
    radius = 3 * PX_PER_MM
    keep = np.zeros(card.shape[:2], np.uint8)
    keep[radius:-radius] = keep[:, radius:-radius] = 1
    for x in (radius, card.shape[1] - 1 - radius):
        for y in (radius, card.shape[0] - 1 - radius):
            cv2.circle(keep, (x, y), radius, (1,), -1)
    card[keep == 0] = 0
    return card
