"""Paints dice on a frame, lying or tumbling, quickly enough for a live demo.

This painter shares nothing with the ray tracer that the reader was trained on.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from hw.cameras.camera import FRAMES_PER_S
from vision.pixels import Floats, Pixels

Colour = tuple[int, int, int]  # BGR
Paint = tuple[Colour, Colour]  # the body, then the pips
Area = tuple[float, float, float, float]  # x, y, width and height in pixels

IVORY: Paint = ((226, 240, 246), (30, 26, 26))
RED: Paint = ((44, 36, 196), (244, 244, 244))
BLACK: Paint = ((40, 36, 36), (238, 238, 238))
BLUE: Paint = ((170, 88, 24), (244, 244, 244))
PAINTS = (IVORY, RED, BLACK, BLUE)

THROW_S = (0.55, 0.9)  # the shortest and the longest tumble
FINE = 3  # dice are drawn this many times too large, then shrunk
EDGE = 0.2  # the radius of a die's edges, in halves of its side, as are the next two
PIP_RADIUS = 0.19
PIP_SPACING = 0.5
LAMP = np.array([-0.35, -0.45, 0.82])  # towards the lamp; z points at the camera
CAMERA_HEIGHT = 1.3  # in frame widths

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_CIRCLE = np.array([(math.cos(a), math.sin(a)) for a in np.arange(20) * math.tau / 20])
_CUBE = np.array(list(itertools.product((-1, 1), repeat=3))) * (1 - EDGE)


@dataclass(frozen=True)
class PaintedDie:
    """A die by its centre in pixels. In flight, `tumble` is a rotation vector away from rest."""

    face: int
    x: float
    y: float
    side_px: float
    angle_deg: float = 0.0
    paint: Paint = IVORY
    tumble: tuple[float, float, float] = (0.0, 0.0, 0.0)


def scatter(
    faces: Sequence[int],
    area: Area,
    side_px: float,
    rng: np.random.Generator,
    *,
    paints: Sequence[Paint] = (IVORY,),
    avoid: Sequence[PaintedDie] = (),
) -> list[PaintedDie]:
    """Places in `area` for dice with these faces, clear of each other and of `avoid`."""
    left, top, width, height = area
    dice: list[PaintedDie] = []
    for face, paint in zip(faces, itertools.cycle(paints)):
        inset = min(side_px, width / 2, height / 2)
        places = rng.uniform(
            (left + inset, top + inset), (left + width - inset, top + height - inset), (200, 2)
        )
        room = np.full(len(places), 1.6 * side_px)
        for other in (*avoid, *dice):
            room = np.minimum(room, np.hypot(*(places - (other.x, other.y)).T))
        x, y = places[room.argmax()].tolist()
        dice.append(PaintedDie(face, x, y, side_px, rng.uniform(0, 360), paint))
    return dice


def paint_dice(frame: Pixels, dice: Sequence[PaintedDie]) -> Pixels:
    """A copy of a BGR frame with the dice on it, as a camera above its middle sees them."""
    painted = frame.copy()
    for die in dice:
        _overlay(painted, die, _shadow(die))
    for die in dice:
        _overlay(painted, die, _sprite(die, frame))
    return painted


def throw(
    frame: Pixels,
    dice: Sequence[PaintedDie],
    rng: np.random.Generator,
    *,
    lying: Sequence[PaintedDie] = (),
    rest_s: float = 0.6,
) -> Iterator[Pixels]:
    """Frames at the camera's rate: `dice` tumble in among those `lying`, then rest for `rest_s`."""
    for flying in flight(dice, frame.shape[1], rng):
        yield paint_dice(frame, [*lying, *flying])
    yield from itertools.repeat(paint_dice(frame, [*lying, *dice]), round(rest_s * FRAMES_PER_S))


def flight(
    dice: Sequence[PaintedDie], frame_width: int, rng: np.random.Generator
) -> Iterator[list[PaintedDie]]:
    """Where the dice are in each frame of a throw, up to the last before they all rest."""
    bearing = rng.uniform(0, math.tau)
    paths = [
        (rng.uniform(*THROW_S), bearing + rng.normal(0, 0.2), rng.uniform(-300, 300)) for _ in dice
    ]
    for step in range(math.ceil(max((path[0] for path in paths), default=0) * FRAMES_PER_S)):
        flying = []
        for die, (duration_s, heading, spin_deg) in zip(dice, paths, strict=True):
            to_go = max(0.0, 1 - step / FRAMES_PER_S / duration_s)
            back_x, back_y = math.cos(heading), math.sin(heading)
            distance, turns = 0.5 * frame_width * to_go**2, 11 * to_go**1.3
            bounce = 0.35 * to_go * abs(math.sin(9 * to_go))
            flying.append(
                replace(
                    die,
                    x=die.x + back_x * distance,
                    y=die.y + back_y * distance,
                    side_px=die.side_px * (1 + bounce),
                    angle_deg=die.angle_deg + spin_deg * to_go**2,
                    tumble=(-back_y * turns, back_x * turns, 0.0),
                )
            )
        yield flying


def _rotation(*vector: float) -> Floats:
    return cv2.Rodrigues(np.array(vector, np.float64))[0]


def _pose(die: PaintedDie) -> Floats:
    return _rotation(*die.tumble) @ _rotation(0, 0, math.radians(die.angle_deg))


def _reach(die: PaintedDie) -> int:
    return math.ceil(1.2 * die.side_px)


def _fill(canvas: Pixels, die: PaintedDie, points: Floats, colour: Sequence[float]) -> None:
    """Fill the hull of points given in halves of a side from the die's centre."""
    zoom = len(canvas) / (2 * _reach(die))
    pixels = points.reshape(-1, 2) * die.side_px / 2 + _reach(die) + (die.x % 1, die.y % 1)
    cv2.fillConvexPoly(canvas, cv2.convexHull((pixels * zoom).astype(np.int32)), colour)


def _shadow(die: PaintedDie) -> Pixels:
    canvas = np.zeros((2 * _reach(die), 2 * _reach(die), 4), np.uint8)
    corners = _CUBE @ _pose(die).T
    cast = corners[:, :2] - (corners[:, 2:] + 1) * LAMP[:2] * 0.5
    _fill(canvas, die, cast[:, None] + _CIRCLE * EDGE * 1.4, (0, 0, 0, 105))
    return cv2.GaussianBlur(canvas, (0, 0), 0.07 * die.side_px)


def _sprite(die: PaintedDie, frame: Pixels) -> Pixels:
    """The die as BGRA, with its colours multiplied by its alpha."""
    height, width = frame.shape[:2]
    away = np.array([height / 2 - die.y, die.x - width / 2]) / (CAMERA_HEIGHT * width)
    pose = _rotation(away[0], away[1], 0) @ _pose(die)
    body, pips = np.array(die.paint)
    canvas = np.zeros((2 * _reach(die) * FINE, 2 * _reach(die) * FINE, 4), np.uint8)
    _fill(canvas, die, (_CUBE @ pose.T)[:, None, :2] + _CIRCLE * EDGE, [*(body * 0.72 + 14), 255])
    first, second = (value for value in (1, 2, 3) if value not in (die.face, 7 - die.face))
    for (axis, value), sign in itertools.product(enumerate((first, second, die.face)), (1, -1)):
        normal, plane = pose[:, axis] * sign, np.delete(pose, axis, axis=1)[:2].T
        if normal[2] < 0.05:
            continue
        light = 0.6 + 0.48 * max(float(normal @ LAMP), 0)
        for corner, shade in ((0.3, 0.92), (0.23, 1.0)):
            flat = np.array(_CORNERS)[:, None] * 0.65 + _CIRCLE * corner
            _fill(canvas, die, flat @ plane + 0.96 * normal[:2], [*(body * light * shade), 255])
        for place in np.array(_PIPS[value if sign > 0 else 7 - value]) * PIP_SPACING:
            pip = (place + _CIRCLE * PIP_RADIUS) @ plane + 0.96 * normal[:2]
            _fill(canvas, die, pip, [*(pips * light), 255])
    return cv2.resize(canvas, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)


def _overlay(frame: Pixels, die: PaintedDie, sprite: Pixels) -> None:
    left, top = math.floor(die.x) - _reach(die), math.floor(die.y) - _reach(die)
    under = frame[
        max(top, 0) : max(top + len(sprite), 0), max(left, 0) : max(left + len(sprite), 0)
    ]
    over = sprite[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
    under[:] = np.minimum(under * (1 - over[..., 3:] / np.float32(255)) + over[..., :3], 255)
