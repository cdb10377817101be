"""How a die came to lie where it does, worked out backwards from the frames before it stopped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from companion.sightings import Die
from vision.dice.net_io import Spot
from vision.dice.snapshots import ALIKE, Snapshot, under_a_hand
from vision.pixels import Floats, Pixels

# Lengths are in sizes of the die.
TOP_SIDE = 0.72  # the part of a die that is followed: its pips, without the table around them
REACH = 1.6  # how far from where it is expected a sliding die is looked for
STEP = 0.04  # a smaller move between frames is none
LONG_SLIDE = 1.5
LONG_SLIDE_S = 0.45  # a thrown die does not skid on one face for so long
TWISTS_DEG = (0, -9, 9)  # how a sliding die may turn between frames
LOOK_BACK_FRAMES = 6


def spot_of(die: Die) -> Spot:
    left, top, width, height = die.box
    return Spot(left + width / 2, top + height / 2, 0.88 * math.sqrt(width * height))


@dataclass(frozen=True)
class Arrival:
    """`start` is the earliest place where the die was seen with the same face up."""

    manner: Literal["slid", "tumbled", "uncovered"]
    start: Spot
    away: int = 0  # the earlier frames in which that place showed neither a hand nor the die


def trace_back(spot: Spot, now: Snapshot, past: Sequence[Snapshot], others: list[Spot]) -> Arrival:
    """Follow a die's top face back through `past` until it is lost. `others` did not move."""
    place, speed, angle_deg = np.array(spot[:2]), np.zeros(2), 0.0
    sliding_s, later = 0.0, now
    for index, snapshot in reversed(list(enumerate(past))):
        gap_s = later.time_s - snapshot.time_s
        expected = Spot(place[0] + speed[0], place[1] + speed[1], spot.size)
        matches = [
            (*_best_match(now.patch(spot, TOP_SIDE, angle), snapshot, expected, others), angle)
            for angle in (angle_deg + twist for twist in TWISTS_DEG)
        ]
        likeness, found, angle_deg = max(matches, key=lambda match: match[0])
        start = Spot(place[0], place[1], spot.size)
        if likeness < ALIKE and under_a_hand(now, snapshot, start):
            return Arrival("uncovered", start)
        if likeness < ALIKE:
            top = now.patch(spot, TOP_SIDE)
            away = sum(
                _best_match(top, earlier, start, others)[0] < ALIKE
                and not under_a_hand(now, earlier, start)
                for earlier in past[1 : index + 1][-LOOK_BACK_FRAMES:]
            )
            return Arrival("tumbled", start, away)
        place, speed, later = found, found - place, snapshot
        sliding_s += min(gap_s, 0.15) * (math.hypot(*speed) > STEP * spot.size)
        if sliding_s > LONG_SLIDE_S and math.dist(place, spot[:2]) > LONG_SLIDE * spot.size:
            break
    return Arrival("slid", Spot(place[0], place[1], spot.size))


def _best_match(
    top: Pixels, snapshot: Snapshot, expected: Spot, others: list[Spot]
) -> tuple[float, Floats]:
    around = snapshot.patch(expected, TOP_SIDE + 2 * REACH)
    likeness: Floats = cv2.matchTemplate(around, top, cv2.TM_CCOEFF_NORMED)
    offsets = (np.arange(len(likeness)) - (len(likeness) - 1) / 2) / snapshot.zoom
    x, y = np.meshgrid(expected.x + offsets, expected.y + offsets)
    # Of two dice that look alike, the nearer is meant.
    likeness -= 0.04 * np.hypot(x - expected.x, y - expected.y) / expected.size
    for other in others:
        likeness[np.hypot(x - other.x, y - other.y) < other.size / 2] = 0
    best = np.unravel_index(likeness.argmax(), likeness.shape)
    return float(likeness[best]), np.array([x[best], y[best]])
