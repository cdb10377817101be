"""What dice lie on: squares of wood, cloth, carpet, print and photographs, as 8-bit BGR."""

import itertools
from functools import cache

import cv2
import numpy as np
from PIL import Image
from skimage import data

from companion import marker_ids
from tools.dice import chance
from tools.dice.chance import Array, Rng, clouds, happens, noise, spread
from ui.art.pictures import mat_picture

SIZE_PX = 320
# The samples that install with scikit-image. None of them shows a die.
SAMPLE_PHOTOS = (
    "astronaut brick camera chelsea coffee coins grass gravel hubble_deep_field "
    "immunohistochemistry page rocket text"
)


def _shades(pattern: Array, low: Array, high: Array) -> Array:
    """Colour a pattern: `low` at -2 and `high` at 2."""
    matrix = np.stack([(high - low) / 4, (high + low) / 2], axis=1) * 255
    return np.clip(cv2.transform(pattern.astype(np.float32), matrix), 0, 255).astype(np.uint8)


def ink(colour: Array) -> list[float]:
    return [255 * float(channel) for channel in colour]


def _plain(rng: Rng) -> Array:
    base = chance.weighted(rng, {chance.white: 2, chance.muted: 3, chance.colour: 3})(rng)
    pattern = clouds(rng, SIZE_PX, spread(rng, 2, 120))
    table = _shades(pattern, base * (1 - spread(rng, 0.01, 0.25)), base)
    for x, y in rng.integers(SIZE_PX, size=(int(spread(rng, 1, 40)) - 1, 2)).tolist():
        cv2.circle(table, (x, y), chance.whole(rng, 0, 2), ink(base * rng.uniform(0.3, 1.5)), -1)
    return table


def _wood(rng: Rng) -> Array:
    wander = noise(rng, SIZE_PX, spread(rng, 25, 90), spread(rng, 90, 400)) * rng.uniform(0.3, 2.5)
    rings = (np.arange(SIZE_PX, dtype=np.float32) / spread(rng, 4, 50) + wander) % 1
    pattern = (rings ** rng.uniform(1, 4) - 0.4) * rng.uniform(0, 3)
    pores = noise(rng, SIZE_PX, spread(rng, 1, 4), spread(rng, 6, 90))
    pattern += (np.maximum(pores - 1, 0) * 3 if happens(rng, 0.3) else pores) * rng.uniform(0.2, 1)
    pattern += noise(rng, SIZE_PX, 30, 200) * 0.5
    base = chance.brown(rng) if happens(rng, 0.8) else chance.muted(rng)
    return _shades(pattern, base, base * rng.uniform(0.4, 0.92))


def _weave(rng: Rng) -> Array:
    """A small motif repeated unevenly: cloth, loop carpet, mesh."""
    motif = noise(rng, 32, spread(rng, 7, 20), spread(rng, 7, 20))
    motif = (motif - motif.mean()) / motif.std()
    period = spread(rng, 3, 26)
    y, x = np.mgrid[:SIZE_PX, :SIZE_PX].astype(np.float32) * (32 / period)
    slack = rng.uniform(0, 7)
    x = x * rng.uniform(0.6, 1.4) + slack * noise(rng, SIZE_PX, 1.5 * period)
    y = y + slack * noise(rng, SIZE_PX, 1.5 * period)
    pattern = cv2.remap(motif, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    pattern += rng.uniform(0.1, 0.9) * clouds(rng, SIZE_PX, period * 0.6)
    return _two_tone(rng, pattern)


def _embossed(rng: Rng) -> Array:
    """Lumps lit from one side: carpet pile, knitting, leather, hammered metal."""
    grain = spread(rng, 4, 22)
    if happens(rng, 0.5):
        height = clouds(rng, SIZE_PX, grain, grain * spread(rng, 1, 3))
    else:
        y, x = np.mgrid[0:SIZE_PX:grain, 0 : SIZE_PX : grain * rng.uniform(1, 1.7)]
        y, x = (
            np.array([y, x]) + rng.normal(0, grain * rng.uniform(0.05, 0.4), (2, *x.shape))
        ).astype(int)
        tufts = np.ones((SIZE_PX, SIZE_PX), np.uint8)
        tufts[y % SIZE_PX, x % SIZE_PX] = 0
        height = -(cv2.distanceTransform(tufts, cv2.DIST_L2, 5) ** 2)
        height = (height - height.mean()) / height.std() + 0.4 * clouds(rng, SIZE_PX, grain / 2)
    slope = cv2.Sobel(height, cv2.CV_32F, 1, 0)
    return _two_tone(rng, rng.uniform(0, 1) * height + rng.uniform(0.2, 1) * slope / slope.std())


def _speckle(rng: Rng) -> Array:
    return _two_tone(rng, clouds(rng, SIZE_PX, spread(rng, 1.5, 14)))


def _two_tone(rng: Rng, pattern: Array) -> Array:
    if happens(rng, 0.35):
        pattern = 2 * np.tanh(2 * (pattern - rng.uniform(-1, 1)))
    base = chance.colour(rng)
    other = chance.colour(rng) if happens(rng, 0.3) else base * rng.uniform(0.05, 0.8)
    return _shades(pattern, other, base)


def _repeats(rng: Rng) -> Array:
    """Polka dots and checks."""
    table, dotted = _plain(rng), happens(rng, 0.67)
    step = int(spread(rng, 8, 50) if dotted else spread(rng, 20, 70))
    fill = ink((chance.black if happens(rng, 0.4) else chance.colour)(rng))
    size, shift = int(step * rng.uniform(0.12, 0.35)), rng.choice([0, 0.3, 0.5])
    for row, y in enumerate(range(0, SIZE_PX + step, step)):
        for column, x in enumerate(range(-int(row * shift % 1 * step), SIZE_PX + step, step)):
            if dotted:
                cv2.circle(table, (x, y), size, fill, -1, cv2.LINE_AA)
            elif (row + column) % 2:
                cv2.rectangle(table, (x, y, step, step), fill, -1)
    return table


def _keys(rng: Rng) -> Array:
    """A keyboard, which may be lit from below. Each key is much like a die with a logo."""
    table, step = _plain(rng), int(spread(rng, 20, 70))
    fill = (chance.black if happens(rng, 0.65) else chance.colour)(rng)
    lit = happens(rng, 0.45)
    glow = chance.hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.6, 1))
    letters = glow if lit else 1 - fill * rng.uniform(0.6, 1)
    relief, nook, shift = rng.uniform(0.7, 1.5), rng.uniform(0.3, 0.5), rng.choice([0, 0.25, 0.5])
    side = int(step * rng.uniform(0.8, 0.93))
    width, height = (int(SIZE_PX * min(spread(rng, 0.5, 3), 1.1)) for _ in range(2))
    for row, y in enumerate(range(0, height, step)):
        for x in range(-int(row * shift % 1 * step), width, step):
            gap = fill * 0.4 + letters * lit * rng.uniform(0.1, 0.9)
            cv2.rectangle(table, (x - 2, y - 2, step + 2, step + 2), ink(gap), -1)
            cv2.rectangle(table, (x, y, side, side), ink(fill), -1)
            cap = (x + side // 7, y + side // 10, side * 5 // 7, side * 5 // 7)
            cv2.rectangle(table, cap, ink(fill * relief + 0.05 * relief), -1)
            for down in (nook, 0.68)[: 1 + happens(rng, 0.3)]:
                marks = "".join(rng.choice(list(",.:;<>'+-="), 2))
                text = marks if happens(rng, 0.2) else chance.word(rng, chance.whole(rng, 1, 2))
                box = (x + side * nook, y + side * down, side * 1.2 * nook, side * 0.6 * nook)
                chance.write(rng, table, text, box, ink(letters))
    return table


def _print(rng: Rng) -> Array:
    """Lines of large letters, as on a box, a book or a mouse mat."""
    table, y = _plain(rng), 0.0
    while y < SIZE_PX:
        height = spread(rng, 10, 60)
        text = chance.word(rng, chance.whole(rng, 3, int(SIZE_PX / height) + 1))
        box = (rng.uniform(0.3, 0.7) * SIZE_PX, y + height / 2, SIZE_PX, height)
        chance.write(rng, table, text, box, ink(chance.colour(rng)))
        y += height * rng.uniform(1.2, 2.5)
    return table


def _jumble(rng: Rng) -> Array:
    """Shapes of all sizes on top of each other, like a busy game board."""
    table = _speckle(rng)
    palette = [chance.colour(rng) for _ in range(chance.whole(rng, 2, 7))]
    for _ in range(int(spread(rng, 10, 250))):
        centre, size = rng.uniform(0, SIZE_PX, 2), 3 / rng.uniform(0.035, 1) ** 1.1
        paint = ink(palette[chance.whole(rng, 0, len(palette) - 1)] * rng.uniform(0.7, 1.2))
        corners = np.linspace(0, 2 * np.pi, rng.choice([3, 4, 6, 20]), endpoint=False)
        outline = np.c_[np.cos(corners), np.sin(corners) * rng.uniform(0.2, 1.2)] * size
        points = [(outline @ chance.turn(rng.uniform(0, 7)) + centre).astype(np.int32)]
        if happens(rng, 0.75):
            cv2.fillPoly(table, points, paint, cv2.LINE_AA)
        else:
            cv2.polylines(table, points, True, paint, chance.whole(rng, 1, 3), cv2.LINE_AA)
    return cv2.addWeighted(table, 0.8, _speckle(rng), 0.2, 0)


@cache
def _samples() -> list[Array]:
    photos = [getattr(data, name)() for name in SAMPLE_PHOTOS.split()]
    photos.append(data.stereo_motorcycle()[0])
    return [
        cv2.cvtColor(p, cv2.COLOR_GRAY2BGR if p.ndim == 2 else cv2.COLOR_RGB2BGR) for p in photos
    ]


def _part(rng: Rng, picture: Array, least_share: float) -> Array:
    side = int(min(picture.shape[:2]) * spread(rng, least_share, 1))
    top, left = (chance.whole(rng, 0, extent - side) for extent in picture.shape[:2])
    part = picture[top : top + side, left : left + side]
    shrinking = cv2.INTER_AREA if side > SIZE_PX else cv2.INTER_CUBIC
    return cv2.resize(part, (SIZE_PX, SIZE_PX), interpolation=shrinking)


def _photo(rng: Rng) -> Array:
    part = _part(rng, _samples()[chance.whole(rng, 0, len(_samples()) - 1)], 0.35)
    return cv2.transform(part, np.eye(3)[rng.permutation(3)] * rng.uniform(0.6, 1.3, 3))


def bgra(picture: Image.Image) -> Array:
    """Some of the project's own art, its colours multiplied by its alpha."""
    return cv2.cvtColor(np.asarray(picture.convert("RGBA").convert("RGBa")), cv2.COLOR_RGBA2BGRA)


@cache
def _mats() -> list[Array]:
    return [bgra(mat_picture(3, game))[..., :3] for game in ("duel", "high-teas")]


def _mat(rng: Rng) -> Array:
    """The mats, mostly their busy edges, where a part of a marker can pass for a white die."""
    mats = _mats()
    if happens(rng, 0.25):
        return _part(rng, mats[chance.whole(rng, 0, 1)], 0.4)
    edges = [edge for mat in mats for edge in (mat[:66], mat[-66:])]
    rows = [np.roll(edges[k], chance.whole(rng, 0, 800), 1) for k in rng.integers(4, size=10)]
    return _part(rng, np.vstack(rows), 0.45)


def _marker_sheet(rng: Rng) -> Array:
    """Markers on paper, half of them the mat's own. At a glance each is a black die."""
    paper, toner = chance.white(rng), chance.black(rng)
    book = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
    side = int(spread(rng, 20, 90))
    step = int(side * rng.uniform(1.3, 2.6))
    sheet: Array = np.full((2 * SIZE_PX, 2 * SIZE_PX), 255, np.uint8)
    for top, left in itertools.product(range(0, len(sheet) - side, step), repeat=2):
        marker = chance.whole(rng, 0, len(marker_ids.MAT) - 1 if happens(rng, 0.5) else 249)
        sheet[top : top + side, left : left + side] = book.generateImageMarker(marker, side)
    sheet = cv2.resize(sheet, (SIZE_PX, SIZE_PX), interpolation=cv2.INTER_AREA)
    return _shades(sheet / 63.75 - 2, toner, paper)


def table(rng: Rng) -> Array:
    kinds = {
        _plain: 22, _wood: 13, _weave: 13, _embossed: 11, _speckle: 6, _repeats: 4, _jumble: 9,
        _keys: 7, _print: 5, _photo: 15, _mat: 9, _marker_sheet: 3,
    }  # fmt: skip
    return chance.weighted(rng, kinds)(rng)
