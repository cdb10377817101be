"""A ray tracer for one rounded block with drilled pips, compiled by Numba.

It works in the block's own frame: z is up, and a die's faces lie at -1 and 1 on each axis.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from tools.dice.chance import Array

Vector = tuple[float, float, float]
Spacings = tuple[float, float, float, float]  # across and along a six, then across and along a two

# Which of a face's nine places hold a pip: one bit for each place, row by row.
PIP_PLACES = np.array([0, 0o020, 0o401, 0o421, 0o505, 0o525, 0o555])
DECAL = 0  # the value of a face that shows the decal in place of pips
INSIDE_BEND = 1 / 1.5  # refraction into acrylic

BARE_TOP, TOP_PIP = 1, 2  # the parts of a block that `trace` marks

compiled = njit(fastmath=True, error_model="numpy")


class Block(NamedTuple):
    """Shape and paint. Lengths are in halves of a die's side."""

    half: Vector
    edge_radius: float
    ball_radius: float  # corners are cut off by a ball of this radius
    faces: Array  # the values on +x, -x, +y, -y, +z and -z
    turned: Array  # whether each face's pips are turned by a quarter
    pip_radius: float
    one_radius: float
    two_radius: float
    pip_spacing: float
    odd_spacing: Spacings
    pip_depth: float
    pip_hole: float  # ring-shaped pips have a bare middle, of this share of the radius
    pip_wear: float
    pip_gloss: float
    body: Array
    vein: Array
    disc_radius: float  # of a coloured disc under the pips, or 0
    disc: Array
    pip_colours: Array  # by face value
    marble: Array  # a square map of how much of the vein colour shows
    decal: Array
    # A top is never quite flat, so it mirrors a lamp in streaks, where its slope is just right.
    sheen: Array  # square maps of that slope, which is 0 on a streak, and of the brightness
    sink: float  # how much moulding adds to the slope around each pip
    pip_metal: float  # gilt pips are bright on one side and dull on the other
    clarity: float
    gloss: float
    rim: float  # how much lighter (or darker) the rounded edges are


class View(NamedTuple):
    """Camera and lamps, in the block's frame."""

    centre: Array  # the block's centre in the picture
    unproject: Array  # 2 x 2, from pixels to lengths along `right` and `down`
    right: Vector
    down: Vector
    eye: Vector
    ambient: float
    lamps: Array  # rows of direction (3), diffuse, specular, and the cosines of the lamp's edge
    table: Array  # the colour that the table throws onto the sides


@compiled
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def _along(start: Vector, step: Vector, length: float) -> Vector:
    return start[0] + step[0] * length, start[1] + step[1] * length, start[2] + step[2] * length


@compiled
def _unit(a: Vector) -> Vector:
    scale = 1 / math.sqrt(_dot(a, a) + 1e-12)
    return a[0] * scale, a[1] * scale, a[2] * scale


@compiled
def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)


@compiled
def _surface(p: Vector, half: Vector, edge: float, ball: float) -> tuple[float, Vector]:
    """Distance to the block, and the way out."""
    out = (
        math.copysign(max(abs(p[0]) - half[0] + edge, 0.0), p[0]),
        math.copysign(max(abs(p[1]) - half[1] + edge, 0.0), p[1]),
        math.copysign(max(abs(p[2]) - half[2] + edge, 0.0), p[2]),
    )
    to_box, to_ball = math.sqrt(_dot(out, out)) - edge, math.sqrt(_dot(p, p)) - ball
    share = _ramp(to_ball - to_box, -0.03, 0.03)
    normal = _along(_along((0.0, 0.0, 0.0), _unit(out), 1 - share), _unit(p), share)
    return max(to_box, to_ball), _unit(normal)


@compiled
def _span(start: Vector, ray: Vector, half: Vector) -> tuple[float, float]:
    """Where a ray enters and leaves the sharp box around the block."""
    enter, leave = -1e9, 1e9
    for axis in range(3):
        slope = 1 / (ray[axis] + 1e-9)
        reach = half[axis] * abs(slope)
        enter = max(enter, -start[axis] * slope - reach)
        leave = min(leave, -start[axis] * slope + reach)
    return enter, leave


@compiled
def _on_face(p: Vector, half: Vector) -> tuple[int, float, float]:
    x, y, z = abs(p[0]) - half[0], abs(p[1]) - half[1], abs(p[2]) - half[2]
    if z >= x and z >= y:
        return 4 + int(p[2] < 0), p[0], p[1]
    if x >= y:
        return int(p[0] < 0), p[1], p[2]
    return 2 + int(p[1] < 0), p[0], p[2]


@compiled
def _from_pip(
    value: int, turned: bool, u: float, v: float, spacing: float, odd: Spacings, radius: float
) -> tuple[float, float]:
    """The offset from the nearest pip, in pip radii."""
    across = odd[0] if value == 6 else odd[2] if value == 2 else spacing
    along = odd[1] if value == 6 else odd[3] if value == 2 else spacing
    if turned:
        u, v = v, -u
    best_u, best_v = 9.0, 9.0
    for place in range(9):
        if PIP_PLACES[value] >> place & 1:
            du, dv = u - (place % 3 - 1) * across, v - (place // 3 - 1) * along
            if du * du + dv * dv < best_u * best_u + best_v * best_v:
                best_u, best_v = du, dv
    if turned:
        best_u, best_v = -best_v, best_u
    return best_u / radius, best_v / radius


@compiled
def _hit(eye: Vector, ray: Vector, half: Vector, edge: float, ball: float) -> tuple[float, Vector]:
    """How far along the ray the block is (0 for a miss), and its normal there."""
    length, leave = _span(eye, ray, half)
    # The block is convex, so Newton's steps never overshoot it.
    while length < leave:
        gap, normal = _surface(_along(eye, ray, length), half, edge, ball)
        if gap < 0.004:
            return length, normal
        length += gap / max(-_dot(normal, ray), 1e-6)
    return 0.0, ray


@compiled
def trace(
    picture: Array, owners: Array, owner: int, block: Block, view: View, reach: int, samples: int
) -> tuple[float, int, int, int, int]:
    """Paint the block and mark `owners` with (owner, part). Returns its area and its bounds."""
    half, lamps, marble, decal = block.half, view.lamps, block.marble, block.decal
    body, vein, inks, table = block.body, block.vein, block.pip_colours, view.table
    faces, turned, unproject = block.faces, block.turned, view.unproject
    sheen, disc = block.sheen, block.disc
    centre_x, centre_y = view.centre[0], view.centre[1]
    area, left, top, right, bottom = 0.0, 9999, 9999, -9999, -9999
    total, is_ball = np.zeros(3), block.ball_radius < 1.3
    for y in range(int(centre_y) - reach, int(centre_y) + reach + 1):
        for x in range(int(centre_x) - reach, int(centre_x) + reach + 1):
            seen = 0 <= y < picture.shape[0] and 0 <= x < picture.shape[1]
            hits = part = 0
            total[0] = total[1] = total[2] = 0
            for sample in range(samples * samples):
                dx = x + (sample % samples + 0.5) / samples - centre_x
                dy = y + (sample // samples + 0.5) / samples - centre_y
                aim = _along((0.0, 0.0, 0.0), view.eye, -1.0)
                aim = _along(aim, view.right, unproject[0, 0] * dx + unproject[0, 1] * dy)
                ray = _unit(_along(aim, view.down, unproject[1, 0] * dx + unproject[1, 1] * dy))
                length, normal = _hit(view.eye, ray, half, block.edge_radius, block.ball_radius)
                hits += length > 0
                if length == 0 or not seen:
                    continue
                p = _along(view.eye, ray, length)
                face, u, v = _on_face(p, half)
                value = faces[face]
                veined = marble[
                    int(32 + 15 * (p[1] + 0.6 * p[2])) & 63, int(32 + 15 * (p[0] - 0.7 * p[2])) & 63
                ]
                bend = 1 - max(abs(normal[0]), abs(normal[1]), abs(normal[2]))
                rim = block.rim * min(8 * bend, 1.0)

                radius = block.one_radius if value == 1 else block.pip_radius
                radius = block.two_radius if value == 2 else radius
                du, dv = _from_pip(
                    value, turned[face], u, v, block.pip_spacing, block.odd_spacing, radius
                )
                out = math.sqrt(du * du + dv * dv)
                ink = _ramp(out + block.pip_wear * veined, 1.06, 0.94) * (out >= block.pip_hole)
                if value == DECAL:
                    row, column = int(32 + 31 * v / half[1]), int(32 + 31 * u / half[0])
                    ink = decal[row & 63, column & 63] / 255
                on_disc = _ramp(block.disc_radius - math.sqrt(u * u + v * v), 0.0, 0.04)
                gloss, flat = block.gloss, normal
                if out < 1:
                    hollow = (du, dv, 0.0)
                    if face < 4:
                        hollow = (0.0, du, dv) if face < 2 else (du, 0.0, dv)
                    normal = _unit(_along(normal, hollow, -block.pip_depth))
                    gloss = block.pip_gloss
                    ink *= 1 - block.pip_metal * _ramp(
                        du * lamps[0, 0] + dv * lamps[0, 1], -0.2, 0.2
                    )
                elif bend < 0.002:
                    gloss *= 0.4  # a mirror-bright face would leave nothing to read

                ghost, glow = 0.0, 0.0
                if block.clarity > 0:
                    facing = -_dot(flat, ray)
                    sink = math.sqrt(1 - INSIDE_BEND**2 * (1 - facing**2)) / INSIDE_BEND - facing
                    inner = _unit(_along(ray, flat, -sink))
                    far, fu, fv = _on_face(_along(p, inner, _span(p, inner, half)[1]), half)
                    fu, fv = _from_pip(
                        faces[far], turned[far], fu, fv, block.pip_spacing, block.odd_spacing,
                        block.pip_radius,
                    )  # fmt: skip
                    ghost = block.clarity * _ramp(fu * fu + fv * fv, 1.4, 0.6)
                    glow = block.clarity * (0.5 if far == 5 else 0.3 * (far % 3) - 0.6)

                light, shine = view.ambient * (0.75 + 0.25 * normal[2]), 0.0
                mirrored = _along(ray, normal, -2 * _dot(ray, normal))
                for k in range(len(lamps)):
                    lamp = (lamps[k, 0], lamps[k, 1], lamps[k, 2])
                    light += lamps[k, 3] * max(_dot(normal, lamp), 0.0)
                    shine += lamps[k, 4] * _ramp(_dot(mirrored, lamp), lamps[k, 5], lamps[k, 6])
                light = math.sqrt(light * (0.7 + 0.3 * _ramp(p[2] + half[2], 0.0, 1.0)))
                shine = min(shine * gloss, 0.45 if bend < 0.002 and out >= 1 else 0.95)
                if face == 4:
                    row, column = int(32 + 31 * v) & 63, int(32 + 31 * u) & 63
                    slope = sheen[0, row, column] + block.sink / max(out, 1.0)
                    streak = sheen[1, row, column] * max(1 - slope * slope, 0.0)
                    shine = max(shine, streak * (out > 1) + 0.3 * streak * (out <= 1))
                    part = (
                        TOP_PIP
                        if out < 0.8
                        else BARE_TOP * (out > 1.4 and (bend < 0.002 or is_ball))
                    )
                    part = TOP_PIP if value == DECAL and ink > 0.5 else part
                bounce = 0.25 * (1 - abs(flat[2]))
                for c in range(3):
                    paint = body[c] + (vein[c] - body[c]) * veined
                    paint += (disc[c] - paint) * on_disc
                    paint *= 1 + glow * table[c]
                    paint += ghost * (inks[2, c] - paint) * (0.25 + 0.6 * body[c])
                    paint += rim * (0.3 + 0.5 * paint)
                    paint += (inks[value, c] - paint) * ink
                    paint *= light * (1 + bounce * (table[c] - 0.6))
                    total[c] += paint + shine * (1.15 - paint)
            cover = hits / samples**2
            area += cover
            if cover >= 0.5:
                left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
            if hits and seen:
                owners[y, x, 0], owners[y, x, 1] = owner, part
                for c in range(3):
                    picture[y, x, c] = picture[y, x, c] * (1 - cover) + total[c] / samples**2
    return area, left, top, right + 1, bottom + 1
