"""Dice of every make, and the blocks that are not dice: cubes, tiles and beads."""

import numpy as np

from tools.dice import chance, emblems
from tools.dice.chance import Array, Rng, happens
from tools.dice.emblems import MAP_PX
from tools.dice.tracer import DECAL, Block

LUMA = np.array([0.114, 0.587, 0.299])
PLAIN = np.zeros((MAP_PX, MAP_PX), np.float32)
BLANK = np.zeros((MAP_PX, MAP_PX), np.uint8)


def contrast(a: Array, b: Array) -> float:
    return float(abs((a - b) @ LUMA) + 0.25 * np.abs(a - b).max())


def _red(rng: Rng) -> Array:
    return chance.hsv(rng.normal(0, 0.015), rng.uniform(0.7, 1), rng.uniform(0.4, 0.95))


def _gold(rng: Rng) -> Array:
    return chance.hsv(rng.uniform(0.09, 0.17), rng.uniform(0.4, 0.95), rng.uniform(0.55, 1))


def _deep(rng: Rng) -> Array:
    return chance.vivid(rng) * np.float32(rng.uniform(0.3, 0.7))


def _paints(rng: Rng) -> tuple[Array, Array]:
    """A body colour, and a pip colour that can be told from it."""
    bodies = {chance.white: 36, chance.vivid: 27, _deep: 9, chance.black: 11, _gold: 6}
    body = chance.weighted(rng, bodies | {chance.brown: 5, chance.muted: 6})(rng)
    inks = {chance.black: 40, chance.white: 34, _gold: 9, _red: 8, chance.vivid: 5, chance.muted: 5}
    while contrast(body, ink := chance.weighted(rng, inks)(rng)) < 0.22:
        pass
    return body, ink


def _marbling(rng: Rng, body: Array, ink: Array) -> tuple[Array, Array]:
    if happens(rng, 0.68):
        return body, PLAIN
    vein = chance.colour(rng) if happens(rng, 0.35) else body * np.float32(rng.uniform(0.4, 1.7))
    vein = np.minimum(vein, np.float32(1))
    while contrast(vein, ink) < min(0.3, 0.9 * contrast(body, ink)):
        vein = (vein + body) / np.float32(2)
    grain = chance.spread(rng, 1, 20)
    pattern = chance.noise(rng, MAP_PX, grain, grain * chance.spread(rng, 1, 4))
    pattern += 0.4 * chance.noise(rng, MAP_PX, max(grain / 3, 1))
    return vein, np.clip(pattern * rng.uniform(0.2, 0.7) + rng.uniform(0, 0.5), 0, 1)


def _with_sheen(rng: Rng, block: Block) -> Block:
    if happens(rng, 0.8 if block.body @ LUMA > 0.5 else 0.45):
        return block
    slope = chance.noise(rng, MAP_PX, rng.uniform(22, 70)) - rng.uniform(0, 1)
    slope /= chance.spread(rng, 0.08, 0.4)
    sink = rng.uniform(4, 11) * happens(rng, 0.55)
    if sink:
        slope = slope * rng.uniform(0.03, 0.3) - sink / rng.uniform(1.3, 2.3)
    fading = np.clip(rng.uniform(0.25, 0.9) + 0.45 * chance.noise(rng, MAP_PX, 25), 0, 1)
    sheen = np.array([slope, fading * rng.uniform(0.35, 1)], np.float32)
    return block._replace(sheen=sheen, sink=sink)


def _usual(rng: Rng) -> Block:
    body, ink = _paints(rng)
    vein, marble = _marbling(rng, body, ink)
    ball = rng.uniform(1.33, 1.6) if happens(rng, 0.5) else 2.0
    radius = rng.triangular(0.125, 0.195, 0.26)
    widest = min(0.63, 0.84 - radius, 0.41 * ball - 0.04)
    spacing = rng.uniform(max(0.35, 1.7 * radius), widest)
    along = max(spacing * rng.uniform(0.97, 1.1), 2.05 * radius)
    across = max(spacing * rng.uniform(0.56, 1.08), 1.25 * radius)
    inks = np.tile(ink, (7, 1))
    one_radius = radius * (rng.uniform(1, 1.5) if happens(rng, 0.25) else 1)
    if body @ LUMA > 0.65 and happens(rng, 0.15):  # a large red one
        inks[[1, 4] if happens(rng, 0.6) else [1]] = _red(rng)
        one_radius = rng.uniform(0.24, 0.5)
    elif body @ LUMA > 0.65 and happens(rng, 0.05):
        inks = np.array([_deep(rng) for _ in inks])
    two = spacing * (rng.uniform(0.7, 1) if happens(rng, 0.2) else 1)
    clear = body @ LUMA < 0.6 and happens(rng, 0.35)
    return Block(
        half=(1.0, 1.0, 1.0),
        edge_radius=chance.spread(rng, 0.04, 0.36 if ball == 2.0 else 0.2),
        ball_radius=ball,
        faces=np.zeros(6, np.int64),
        turned=np.zeros(6, np.bool_),
        pip_radius=radius,
        one_radius=one_radius,
        two_radius=radius,
        pip_spacing=spacing,
        odd_spacing=(across, along, two, two),
        pip_depth=rng.uniform(0, 1.3) if happens(rng, 0.85) else 0.0,
        pip_hole=rng.uniform(0.3, 0.6) if happens(rng, 0.02) else 0.0,
        pip_wear=rng.uniform(0, 0.35) * happens(rng, 0.3),
        pip_gloss=rng.uniform(0, 1.2),
        body=body,
        vein=vein,
        disc_radius=0.0,
        disc=body,
        pip_colours=inks,
        marble=marble,
        decal=BLANK,
        sheen=np.array([PLAIN, PLAIN]),
        sink=0.0,
        pip_metal=rng.uniform(0.2, 0.75) * happens(rng, 0.2),
        clarity=rng.uniform(0.1, 0.75) if clear else 0.0,
        gloss=rng.uniform(0, 1.2),
        rim=rng.uniform(-0.35, 0.4) if clear else rng.normal(0, 0.06),
    )


def _chinese(rng: Rng) -> Block:
    """Close pips, a two on the centre line, a large one, and mostly a red one and four."""
    block, radius = _usual(rng), rng.uniform(0.16, 0.24)
    if happens(rng, 0.8):
        inks = np.tile(chance.hsv(0.62, rng.random(), rng.uniform(0.05, 0.6)), (7, 1))
        inks[[1, 4]] = _red(rng)
        block = block._replace(body=chance.white(rng), marble=PLAIN, pip_colours=inks, clarity=0.0)
    spacing, two_radius = radius * rng.uniform(1.5, 2.1), radius * rng.uniform(1, 1.3)
    six = radius * rng.uniform(1.15, 1.7), radius * rng.uniform(2.05, 2.4)
    return block._replace(
        pip_radius=radius,
        one_radius=rng.uniform(0.28, 0.52),
        two_radius=two_radius,
        pip_spacing=spacing,
        odd_spacing=(*six, 0.0, two_radius * rng.uniform(1.1, 1.8)),
    )


def _with_pips_within(rng: Rng, block: Block, reach: float) -> Block:
    radius = reach * rng.uniform(0.18, 0.25)
    spacing = (reach - radius) * rng.uniform(0.55, 0.7)
    return block._replace(
        pip_radius=radius,
        one_radius=radius * rng.uniform(1, 1.3),
        two_radius=radius,
        pip_spacing=spacing,
        odd_spacing=(spacing * 0.85, max(spacing * 1.1, 2.1 * radius), spacing, spacing),
    )


def _round(rng: Rng) -> Block:
    block = _usual(rng)._replace(ball_radius=rng.uniform(1, 1.25), clarity=0.0)
    return _with_pips_within(rng, block, rng.uniform(0.62, 0.76))


def _with_disc(rng: Rng) -> Block:
    block, reach = _usual(rng), rng.uniform(0.72, 0.92)
    body = chance.white(rng) if happens(rng, 0.6) else block.body
    ink = body if happens(rng, 0.6) else block.pip_colours[2]
    while contrast(ink, disc := chance.colour(rng)) < 0.25:
        pass
    return _with_pips_within(rng, block, reach * 0.95)._replace(
        body=body, marble=PLAIN, clarity=0.0, pip_colours=np.tile(ink, (7, 1)),
        disc_radius=reach, disc=disc,
    )  # fmt: skip


def _dark_on_dark(rng: Rng) -> Block:
    body = chance.black(rng)
    inks = np.tile(body * np.float32(rng.uniform(0.3, 1.6)), (7, 1))
    return _usual(rng)._replace(body=body, marble=PLAIN, pip_colours=inks, clarity=0.0)


def die(rng: Rng) -> Block:
    """A new make of die. `rolled` chooses what it shows."""
    makes = {_usual: 83, _chinese: 8, _round: 3.5, _with_disc: 3.5, _dark_on_dark: 2}
    return chance.weighted(rng, makes)(rng)


def rolled(rng: Rng, make: Block) -> Block:
    top = chance.whole(rng, 1, 6)
    sides = [value for value in rng.permutation(6) + 1 if value not in (top, 7 - top)]
    first, second = sides[0], next(value for value in sides[1:] if value != 7 - sides[0])
    faces = np.array([first, 7 - first, second, 7 - second, top, 7 - top], np.int64)
    marked = chance.weighted(rng, {"none": 80, "side": 8, "top": 8, "all": 4})
    if marked != "none" and make.ball_radius > 1.3:
        where = {"side": [chance.whole(rng, 0, 3)], "top": [4], "all": list(range(6))}
        faces[where[marked]] = DECAL
        numerals = marked == "all" and happens(rng, 0.7)
        make = make._replace(decal=emblems.numeral(rng) if numerals else emblems.logo(rng))
    return _with_sheen(rng, make)._replace(faces=faces, turned=rng.random(6) < 0.5)


def decoy(rng: Rng) -> Block:
    """Something of a die's size and gloss that is no die."""
    block = _usual(rng)._replace(clarity=0.0)
    kind = chance.weighted(rng, {"cube": 1.5, "tile": 1, "bead": 3, "bar": 1.5})
    if kind == "tile":
        decal = emblems.lettering(rng, chance.whole(rng, 1, 2))
        return block._replace(decal=decal, half=(1.0, rng.uniform(0.6, 0.8), 0.25))
    if kind == "bead":
        return block._replace(ball_radius=1.0, half=(1.0, 1.0, rng.choice([0.4, 1.0])))
    if kind == "bar":
        return block._replace(half=(1.0, rng.uniform(0.4, 0.7), 0.4))
    # A blank cube of black or white is no decoy: a die looks so in the dark or in glare.
    while not 0.25 < (body := chance.vivid(rng)) @ LUMA < 0.7:
        pass
    return block._replace(body=body, marble=PLAIN, ball_radius=2.0, edge_radius=0.06)
