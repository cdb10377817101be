"""Flat things that lie near dice, many chosen to look like them. Each is a BGRA square."""

from functools import cache

import cv2
import numpy as np

from companion import marker_ids
from companion.duel.cards import PRACTICE_IDS
from companion.high_teas.practice import PRACTICE
from tools.dice import chance, tables
from tools.dice.chance import Array, Rng, happens, whole
from ui.art import pictures
from ui.art.icons import ICON_NAMES

SIZE_PX = 128
Points = list[tuple[float, float]]
MIDDLE = (SIZE_PX // 2, SIZE_PX // 2)

_card_picture, _icon_picture = cache(pictures.card_picture), cache(pictures.icon_picture)
_duel_card_picture = cache(pictures.duel_card_picture)


def _sheet() -> Array:
    return np.zeros((SIZE_PX, SIZE_PX, 4), np.uint8)


def _ink(colour: Array) -> list[float]:
    return [*tables.ink(colour), 255]


def _disc(sheet: Array, x: float, y: float, radius: float, colour: Array, line: int = -1) -> None:
    cv2.circle(sheet, (round(x), round(y)), round(radius), _ink(colour), line, cv2.LINE_AA)


def _polygon(sheet: Array, points: Array, colour: Array) -> None:
    cv2.fillPoly(sheet, [np.rint(points).astype(np.int32)], _ink(colour), cv2.LINE_AA)


def _slab(sheet: Array, half_width: int, half_height: int, corner: int, colour: Array) -> None:
    signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    points = (signs * (half_width - corner, half_height - corner) + MIDDLE).astype(np.int32)
    _polygon(sheet, points, colour)
    cv2.polylines(sheet, [points], True, _ink(colour), 2 * corner, cv2.LINE_AA)


def _shaded(sheet: Array, shade: Array) -> Array:
    sheet[..., :3] = np.clip(sheet[..., :3] * shade[..., None], 0, 255)
    return sheet


def _coin(rng: Rng) -> Array:
    sheet = _sheet()
    metal = chance.hsv(rng.uniform(0.04, 0.16), rng.uniform(0, 0.7), rng.uniform(0.3, 0.95))
    _disc(sheet, *MIDDLE, 60, metal * rng.uniform(0.5, 1.3))
    _disc(sheet, *MIDDLE, 55, metal)
    if happens(rng, 0.3):
        _disc(sheet, *MIDDLE, 41, chance.hsv(0.12, rng.uniform(0, 0.6), rng.uniform(0.4, 0.9)))
    if happens(rng, 0.5):
        chance.write(rng, sheet, str(whole(rng, 1, 50)), (60, 64, 60, 50), _ink(metal * 0.6))
    for angle in np.arange(12) * np.pi / 6 if happens(rng, 0.4) else ():
        _disc(sheet, 64 + 48 * np.cos(angle), 64 + 48 * np.sin(angle), 3, metal * 0.6)
    relief = chance.clouds(rng, SIZE_PX, chance.spread(rng, 4, 24)) * rng.uniform(0.03, 0.25)
    if happens(rng, 0.6):
        relief = np.gradient(np.tanh(relief * 25), axis=0) * rng.uniform(0.2, 0.7)
    return _shaded(sheet, 1 + relief + 0.12 * chance.noise(rng, SIZE_PX, 80))


def _round(rng: Rng) -> Array:
    """Studs, washers, buttons, poker chips and numbered tokens."""
    sheet, face, mark = _sheet(), chance.colour(rng), chance.colour(rng)
    _disc(sheet, *MIDDLE, 60, face)
    kind = whole(rng, 0, 5)
    if kind == 1:
        _disc(sheet, *MIDDLE, rng.uniform(22, 52), mark, rng.choice([-1, 4, 9]).item())
    elif kind == 2:
        _disc(sheet, *MIDDLE, 48, face * 0.7, 4)
        for x, y in [(50, 50), (78, 78), (50, 78), (78, 50)][: rng.choice([2, 4])]:
            _disc(sheet, x, y, 7, mark)
    elif kind == 3:
        for angle in range(0, 360, 60):
            cv2.ellipse(sheet, MIDDLE, (52, 52), angle, 0, 18, _ink(mark), 14)
    elif kind == 4:
        chance.write(rng, sheet, chance.word(rng, whole(rng, 1, 2)), (64, 60, 70, 50), _ink(mark))
    return _shaded(sheet, 1 + rng.uniform(0, 0.15) * chance.noise(rng, SIZE_PX, 60))


def _suit(sheet: Array, suit: int, x: float, y: float, size: float, colour: Array) -> None:
    """A diamond, heart, spade or club."""
    shapes: tuple[tuple[Points, Points], ...] = (
        ([(0, -1.2), (0.85, 0), (0, 1.2), (-0.85, 0)], []),
        ([(-0.95, -0.2), (0.95, -0.2), (0, 1.1)], [(-0.48, -0.45), (0.48, -0.45)]),
        ([(-0.9, 0.1), (0, -1.15), (0.9, 0.1), (0, 0.4), (0.3, 1.1), (-0.3, 1.1), (0, 0.4)],
         [(-0.45, 0.3), (0.45, 0.3)]),
        ([(0, -0.2), (0.3, 1.1), (-0.3, 1.1)], [(-0.55, 0.2), (0.55, 0.2), (0, -0.6)]),
    )  # fmt: skip
    outline, lobes = shapes[suit]
    stretch = np.array([size, size if y <= MIDDLE[1] else -size])
    _polygon(sheet, np.array(outline) * stretch + (x, y), colour)
    for lobe_x, lobe_y in lobes:
        _disc(sheet, x + lobe_x * size, y + lobe_y * stretch[1], 0.47 * size, colour)


def _playing_card(rng: Rng) -> Array:
    sheet, suit, rank = _sheet(), whole(rng, 0, 3), whole(rng, 1, 10)
    colour = chance.hsv(0, 0.9, 0.8) if suit < 2 else chance.black(rng)
    _slab(sheet, whole(rng, 39, 45), 62, 5, chance.white(rng))
    rows = np.linspace(-1, 1, 0 if rank < 4 else 2 if rank < 6 else 3 if rank < 9 else 4).tolist()
    middle: dict[int, list[float]] = {
        0: [],
        1: [0.0],
        2: [-1, 1] if rank == 2 else [-0.55, 0.55],
        3: [-1, 0, 1],
    }
    places = [(x, y) for x in (-1, 1) for y in rows]
    size, height = rng.uniform(6, 10), rng.uniform(28, 40)
    for x, y in places + [(0, y) for y in middle[rank - len(places)]]:
        _suit(sheet, suit, 64 + 18 * x, 64 + height * y, size, colour)
    for x, y, step in ((31, 13, 12), (97, 115, -12)):
        chance.write(rng, sheet, str(rank), (x, y, 11, 11), _ink(colour))
        _suit(sheet, suit, x, y + step, 3.5, colour)
    return sheet


def domino(rng: Rng) -> Array:
    """A domino that lies across its square, each half much like the top of a die."""
    sheet = _sheet()
    body = chance.weighted(rng, {chance.white: 6, chance.black: 2.5, chance.colour: 1})(rng)
    ink = chance.black(rng) if body.mean() > 0.45 else chance.white(rng)
    corner, radius, spacing = whole(rng, 2, 8), rng.uniform(4, 6.5), rng.uniform(14, 20)
    _slab(sheet, 62, 31, corner, body * 0.8)
    _slab(sheet, 61, 30, corner, body)
    inset, bar = whole(rng, 0, 8), whole(rng, 1, 5)
    cv2.rectangle(sheet, (64 - bar // 2, 34 + inset, bar, 60 - 2 * inset), _ink(ink), -1)
    if happens(rng, 0.25):
        _disc(sheet, *MIDDLE, 3, chance.hsv(0.12, 0.6, 0.7))
    coloured, glint = happens(rng, 0.4), happens(rng, 0.5)
    for x in (32, 96):
        colour = chance.vivid(rng) if coloured else ink
        value = whole(rng, 0, 6) if happens(rng, 0.75) else whole(rng, 7, 12)
        rows = np.linspace(-1, 1, 0 if value < 4 else 2 if value < 6 else 3 if value < 10 else 4)
        places: Points = [(along, across) for along in rows for across in (-1, 1)]
        left = value - len(places)
        middles = np.linspace(-1, 1, left) if left > 1 else [0.0] * left
        places += [(along, along * (value < 4)) for along in middles]
        for along, across in places:
            pip = x + along * spacing, 64 + across * spacing
            _disc(sheet, *pip, radius * (0.85 if value > 9 else 1), colour)
            if glint:
                _disc(sheet, pip[0] - 1, pip[1] - 1, 1, colour * 0.4 + 0.6)
    return _shaded(sheet, 1 + 0.04 * chance.noise(rng, SIZE_PX, 70))


def _marker(rng: Rng) -> Array:
    sheet, cells = _sheet(), whole(rng, 4, 6)
    _slab(sheet, 62, 62, 2, chance.white(rng))
    bits = np.pad(rng.random((cells, cells)) < 0.5, 1).astype(np.uint8)
    dark = cv2.resize(bits, (96, 96), interpolation=cv2.INTER_NEAREST) == 0
    sheet[16:112, 16:112][dark] = _ink(chance.black(rng))
    return sheet


def _label(rng: Rng) -> Array:
    sheet, colour = _sheet(), _ink(chance.colour(rng))
    if happens(rng, 0.5):
        _slab(sheet, 62, whole(rng, 40, 62), whole(rng, 2, 14), chance.colour(rng))
    lines = whole(rng, 1, 5)
    for line in range(lines):
        box = (64, 24 + 80 * (line + 0.5) / lines, 110, 60 / lines)
        chance.write(rng, sheet, chance.word(rng, whole(rng, lines, 3 * lines)), box, colour)
    return sheet


def _letter(rng: Rng) -> Array:
    """One bold letter, as on a key or in a logo, sometimes lit from behind."""
    sheet = _sheet()
    if happens(rng, 0.7):
        _slab(sheet, 62, 62, 8, (chance.black if happens(rng, 0.6) else chance.colour)(rng))
    colour = _ink(chance.hsv(rng.random(), rng.random(), rng.uniform(0.6, 1)))
    size = rng.uniform(28, 70)
    chance.write(rng, sheet, chance.word(rng, whole(rng, 1, 2)), (64, 64, 1.3 * size, size), colour)
    glow = cv2.GaussianBlur(sheet, (0, 0), 3)
    return cv2.addWeighted(sheet, 1, glow, rng.uniform(0.3, 1) * happens(rng, 0.5), 0)


def _gadget(rng: Rng) -> Array:
    """Plugs, sockets and boxes: slabs with square holes, slots and pictures."""
    sheet, half_height = _sheet(), whole(rng, 20, 62)
    _slab(sheet, 62, half_height, whole(rng, 2, 16), chance.colour(rng))
    if happens(rng, 0.35):
        return _filled(sheet, tables.table(rng))
    hole, width, height = _ink(chance.colour(rng)), whole(rng, 10, 30), whole(rng, 6, 18)
    x, gap = whole(rng, 12, 80), whole(rng, 3, max(4, half_height // 3))
    for y in (64 - gap - height, 64 + gap):
        cv2.rectangle(sheet, (x, y, width, height), hole, -1)
    if happens(rng, 0.5):
        cv2.rectangle(sheet, (x + width + 14, 62 - half_height, 128, 2 * half_height + 4), hole, -1)
    return _shaded(sheet, 1 + 0.1 * chance.noise(rng, SIZE_PX, 50))


def _plug(rng: Rng) -> Array:
    """A metal plug with two square holes, which passes for a two."""
    sheet, half = _sheet(), whole(rng, 15, 22)
    metal = chance.hsv(rng.uniform(0.05, 0.2), 0.6 * rng.random() ** 2, rng.uniform(0.4, 1))
    length, hole = int(2 * half * rng.uniform(0.85, 1.2)), int(half * rng.uniform(0.28, 0.45))
    cv2.rectangle(sheet, (124 - length, 64 - half, length, 2 * half), _ink(metal), -1)
    x, dark = 124 - int(length * rng.uniform(0.45, 0.7)), _ink(metal * rng.uniform(0, 0.5))
    for y in (64 - half // 2, 64 + half // 2):
        cv2.rectangle(sheet, (x, y - hole // 2, hole, hole), dark, -1)
        cv2.rectangle(sheet, (x, y, hole - 2, hole // 2 - 1), _ink(chance.colour(rng) * 0.6), -1)
    grip = half + whole(rng, 2, 10)
    cv2.rectangle(sheet, (2, 64 - grip, 122 - length, 2 * grip), _ink(chance.colour(rng)), -1)
    chance.write(rng, sheet, chance.word(rng, 4), (40, 64, 50, 14), _ink(chance.colour(rng)))
    return _shaded(sheet, 1 + 0.08 * chance.clouds(rng, SIZE_PX, 30))


def _filled(sheet: Array, texture: Array) -> Array:
    part = cv2.resize(texture, (SIZE_PX, SIZE_PX), interpolation=cv2.INTER_AREA)
    sheet[..., :3] = part * (sheet[..., 3:] / 255)
    return sheet


def _scrap(rng: Rng) -> Array:
    sheet = _sheet()
    outline = cv2.convexHull(rng.integers(4, 124, (whole(rng, 4, 20), 2)).astype(np.int32))
    _polygon(sheet, outline, chance.white(rng))
    return _filled(sheet, tables.table(rng))


def _meeple(rng: Rng) -> Array:
    sheet, colour = _sheet(), chance.colour(rng)
    half = np.array([(12, -30), (54, -14), (52, 4), (26, 4), (48, 54), (12, 54), (0, 30)])
    for drop, shade in ((6, 0.6), (0, 1)):
        _polygon(
            sheet,
            np.vstack([half, half[::-1] * (-1, 1)]) + np.array([64, 64 + drop]),
            colour * shade,
        )
        _disc(sheet, 64, 24 + drop, 19, colour * shade)
    return sheet


def _spotted(rng: Rng) -> Array:
    """Spots on something that is not a cube: a bar with studs, a disc, or nothing at all."""
    sheet, face, mark = _sheet(), chance.colour(rng), chance.colour(rng)
    kind, radius = whole(rng, 0, 2), rng.uniform(4, 11)
    if kind == 0:
        _slab(sheet, 62, whole(rng, 14, 30), whole(rng, 2, 12), face)
        places = [(x, 64.0) for x in (rng.uniform(14, 30), 108) if happens(rng, 0.8)]
    else:
        places = rng.uniform(24, 104, (whole(rng, 2, 12), 2)).tolist()
        if kind == 1:
            _polygon(sheet, cv2.convexHull(rng.integers(2, 126, (9, 2), np.int32)), face)
    for x, y in places:
        _disc(sheet, x, y, radius * (rng.uniform(0.4, 1.3) if kind else 1), mark)
    return sheet


def _rod(rng: Rng) -> Array:
    """Pens, ferrites and plugs on their cables."""
    sheet, colour = _sheet(), chance.black(rng) if happens(rng, 0.5) else chance.colour(rng)
    half_height = whole(rng, 10, 30)
    _slab(sheet, 62, whole(rng, 4, 8), 2, colour)
    _slab(sheet, whole(rng, 26, 50), half_height, whole(rng, 2, 9), colour)
    for x in rng.integers(36, 88, whole(rng, 0, 3)).tolist():
        notch = (x, 64 + whole(rng, -half_height, half_height - 8), 4, 8)
        cv2.rectangle(sheet, notch, _ink(colour * 0.3), -1)
    band = np.exp(-(((np.arange(SIZE_PX) - rng.uniform(56, 72)) / rng.uniform(1, 8)) ** 2))
    shine = band[:, None] * np.clip(0.4 + 0.4 * chance.noise(rng, SIZE_PX, 8), 0, 1) * rng.random()
    sheet[..., :3] += (
        (sheet[..., 3:] - sheet[..., :3].astype(float)).clip(0) * shine[..., None]
    ).astype(np.uint8)
    return sheet


def _practice_card(rng: Rng) -> Array:
    marker = marker_ids.PRACTICE_HIGH_TEAS[whole(rng, 0, len(PRACTICE.cards) - 1)]
    picture = _card_picture(PRACTICE.cards[str(marker)], 2.5, marker)
    if happens(rng, 0.4):
        kind, marker = list(PRACTICE_IDS.items())[whole(rng, 0, len(PRACTICE_IDS) - 1)]
        picture = _duel_card_picture(kind, range(whole(rng, 2, 9), 12, 2), 2.5, marker)
    card = tables.bgra(picture)
    return np.pad(card, ((2, 2), ((len(card) + 4 - card.shape[1]) // 2,) * 2, (0, 0)))


def _icon(rng: Rng) -> Array:
    return tables.bgra(_icon_picture(ICON_NAMES[whole(rng, 0, len(ICON_NAMES) - 1)], SIZE_PX))


def _skin(rng: Rng) -> Array:
    return chance.hsv(rng.uniform(0.01, 0.08), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))


def finger(rng: Rng) -> Array:
    sheet = _sheet()
    _slab(sheet, 17, 62, 15, _skin(rng))
    return _shaded(sheet, 1 - rng.uniform(0, 0.6) * np.linspace(-3.7, 3.7, SIZE_PX) ** 2)


def hand(rng: Rng) -> Array:
    sheet = _sheet()
    skin = _skin(rng)
    cv2.line(sheet, (64, 88), (64, 112), _ink(skin), 30)
    _disc(sheet, 64, 80, 24, skin)
    fan = rng.uniform(0.04, 0.3)
    for digit in range(5):
        angle = (digit - 1.5) * fan if digit < 4 else rng.uniform(0.6, 1.2)
        root = np.array([47 + 11 * digit, 66] if digit < 4 else [80, 88])
        tip = root + np.array([np.sin(angle), -np.cos(angle)]) * rng.uniform(20, 50)
        for width, shade in ((12, 0.65), (9, 1)):
            cv2.line(sheet, root.tolist(), tip.astype(int).tolist(), _ink(skin * shade), width)
        _disc(sheet, tip[0], tip[1] + 1, 3, skin * 0.7 + 0.3)
    depth = cv2.GaussianBlur(sheet[..., 3] / 255, (0, 0), 3)
    return _shaded(sheet, 0.45 + 0.55 * depth + 0.05 * chance.clouds(rng, SIZE_PX, 12))


def piece(rng: Rng) -> tuple[Array, float]:
    """A thing, and its usual width in dice."""
    widths = {
        _coin: 1.4, _round: 1.0, _playing_card: 2.2, _marker: 1.2, _label: 2.0, _gadget: 1.8,
        _scrap: 2.5, _meeple: 1.2, hand: 9.0, _spotted: 2.0, _rod: 2.2, _practice_card: 5.0,
        _icon: 1.2, _plug: 3.2, _letter: 1.8,
    }  # fmt: skip
    kind = chance.weighted(
        rng,
        dict.fromkeys(widths, 1.0)
        | {_coin: 2, _round: 2, _playing_card: 3.5, _practice_card: 2, _rod: 2, _letter: 2},
    )
    return kind(rng), widths[kind]
