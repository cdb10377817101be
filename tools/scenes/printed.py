"""Seeded photos of unmarked cards: handfuls laid out for teaching, and serves."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sightings import Mat
from tools.scenes import paper
from tools.scenes.camera import Flaws, aim, spoil
from tools.scenes.decks import sprite
from tools.scenes.serves import FULL_HD
from ui.card_library import WHEN_COVERED, fields_of
from ui.demo.made_up_decks import PX_PER_MM, Style, made_up_deck
from ui.demo.painting import lay, wood
from ui.demo.table import placing
from vision import layout
from vision.pixels import Floats, Pixels, project
from vision.teaching.handful import cut_out_handful

HANDFUL = 8
TEACHING_LIGHT = (0.72, 0.86, 0.98)  # a warm lamp; serves are under any other

Placed = tuple[str, float, float, float]  # a key, its centre on the mat and its angle


@dataclass(frozen=True)
class PrintedServe:
    style: Style
    picture: Pixels
    groups: list[list[str]]  # left to right, each with its top card first

    def verdict(self, mat: Mat) -> str:
        """A reading is exact if all that scores is right: of a covered dish, its flavours."""
        if mat.doubts or not mat.found or not all(card.sure for card in mat.cards):
            return "not sure"
        read = [[card.key for card in group.cards] for group in mat.groups]
        return "exact" if self._scoring(read) == self._scoring(self.groups) else "wrong"

    def _scoring(self, groups: Sequence[Sequence[str]]) -> list[object]:
        deck = made_up_deck(self.style)
        return [
            (deck[top].face, [[fields_of(deck[k].face).get(n) for n in WHEN_COVERED] for k in rest])
            for top, *rest in groups
        ]


def make_serve(
    style: Style, seed: int, keys: Sequence[str] | None = None, *, mat: bool = True
) -> PrintedServe:
    """A tea and three dishes, some of them smashed, from the whole box or from `keys`."""
    random = np.random.default_rng([seed, *style.name.encode()])
    teas, dishes = (
        [key for key in keys or made_up_deck(style) if key.startswith(kind)]
        for kind in ("tea", "dish")
    )
    counts = random.choice([1, 1, 2, 3, 4], 3).tolist()
    drawn = iter(random.choice(dishes, sum(counts), replace=False).tolist())
    groups = [[str(random.choice(teas))], *([next(drawn) for _ in range(n)] for n in counts)]
    way = 1 if style.fan_shows_top else -1
    first_mm = layout.COLUMN_TOP_MM + layout.CARD_SIZE_MM[1] / 2
    placed: list[Placed] = []
    for column_mm, group in zip(layout.COLUMN_CENTRES_MM, groups, strict=True):
        x, y, angle = random.uniform(-1, 1, 3) * (1.5, 5, 2.5)
        x, y = x + column_mm * (1.06 if style.sleeved else 1.02), y + way * (first_mm + 3)
        for key in reversed(group):
            shift, twist = random.uniform(-1.5, 1.5, 2)
            placed.append((key, x + shift, y, angle + twist))
            y += way * (layout.STRIP_MM + random.uniform(-0.5, 5) + 1.5 * style.sleeved)
    turn_deg = random.uniform(-8, 8) + 180 * int(random.integers(2))
    to_frame = aim(FULL_HD, turn_deg, random.uniform(0, 22), random)
    frame = photograph(style, placed, to_frame, random, mat=mat)
    if random.random() < 0.3:
        _add_glare(frame, project(to_frame, random.uniform(-1, 1, 2) * (120, 70)), random)
    flaws = Flaws(
        blur_px=random.uniform(0.5, 1.4),
        noise=random.uniform(1, 6),
        shadow=random.uniform(0.15, 0.35) * (random.random() < 0.25),
        cast=tuple(random.uniform(0.8, 1.05, 3) * random.uniform(0.6, 1)),
        jpeg_quality=int(random.integers(70, 96)) if random.random() < 0.5 else None,
    )
    return PrintedServe(style, spoil(frame, flaws, random), groups)


def make_handful(style: Style, keys: Sequence[str], seed: int, *, mat: bool = False) -> Pixels:
    """Up to eight cards apart from each other, in rows of four; on the mat, one row."""
    random = np.random.default_rng([seed, len(keys)])
    rows = (0.0,) if len(keys) <= HANDFUL // 2 else (-50.0, 50.0)
    places = [(x, y) for y in rows for x in (-111.0, -37.0, 37.0, 111.0)]
    placed = [
        (key, x + random.uniform(-1, 1), y + random.uniform(-1, 1), random.uniform(-2, 2))
        for key, (x, y) in zip(keys, places, strict=False)
    ]
    to_frame = aim(FULL_HD, random.uniform(-3, 3), random.uniform(0, 10), random)
    frame = photograph(style, placed, to_frame, random, mat=mat)
    return spoil(frame, Flaws(blur_px=0.8, noise=3, cast=TEACHING_LIGHT, jpeg_quality=90), random)


def taught_pictures(style: Style, keys: Sequence[str]) -> dict[str, Pixels]:
    """Each card as the product cuts it from a handful. One that fails is laid out afresh."""
    pictures: dict[str, Pixels] = {}
    for first in range(0, len(keys), HANDFUL):
        some = keys[first : first + HANDFUL]
        tries = (cut_out_handful(make_handful(style, some, first + 1000 * n)) for n in range(5))
        cards = next(handful.cards for handful in tries if len(handful.cards) == len(some))
        pictures.update(zip(some, (card.picture for card in cards), strict=True))
    return pictures


def photograph(
    style: Style,
    placed: Sequence[Placed],
    to_frame: Floats,
    random: np.random.Generator,
    *,
    mat: bool,
) -> Pixels:
    """Cards on a wooden table, the last on top, in a picture with no flaw."""
    colour = np.array((62, 104, 158)) * random.uniform(0.5, 1.3) + random.uniform(0, 20)
    half = (FULL_HD[0] // 2, FULL_HD[1] // 2)
    frame = cv2.resize(wood(half, half[1] / 4, int(random.integers(1000)), colour), FULL_HD)
    layers = [(paper.sheet("a4"), 0.0, 0.0, 0.0)] if mat else []
    layers += [(sprite(style, key), x, y, angle) for key, x, y, angle in placed]
    shadow_px = 0.4 * float(np.sqrt(abs(np.linalg.det(to_frame))))
    shade = random.uniform(0.15, 0.4)
    for picture, x, y, angle in layers:
        to_mat = placing(picture, picture.shape[1] / PX_PER_MM, (x, y), angle)
        lay(frame, cv2.blur(picture, (2, 2)), to_frame @ to_mat, shadow_px, shade)
    return frame


def _add_glare(frame: Pixels, centre_px: Floats, random: np.random.Generator) -> None:
    """A lamp's reflection, which veils the print by up to a half."""
    height, width = frame.shape[:2]
    ys, xs = np.mgrid[0:height:8, 0:width:8]
    spread = ((xs - centre_px[0]) ** 2 + (ys - centre_px[1]) ** 2) / random.uniform(60, 170) ** 2
    veil = (255 * random.uniform(0.2, 0.5) * np.exp(-spread)).astype(np.uint8)
    veil = cv2.cvtColor(cv2.resize(veil, (width, height)), cv2.COLOR_GRAY2BGR)
    cv2.add(frame, cv2.multiply(cv2.bitwise_not(frame), veil, scale=1 / 255), frame)
