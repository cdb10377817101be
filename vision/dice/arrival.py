"""How a die came to lie where it does, worked out backwards from the frames before it stopped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from companion.sightings import Die
from vision.dice.views import Spot
from vision.pixels import Floats, Pixels, to_grey

SNAPSHOT_PX = 640
# Lengths are in sizes of the die.
TOP_SIDE = 0.72  # the part of a die that is followed: its pips, without the table around them
REACH = 1.6  # how far from where it is expected a sliding die is looked for
STEP = 0.04  # a smaller move between frames is none
LONG_SLIDE = 1.5
LONG_SLIDE_S = 0.45  # a thrown die does not skid on one face for so long
TWISTS_DEG = (0, -9, 9)  # how a sliding die may turn between frames
ALIKE = 0.78  # the correlation of two pictures of the same thing
HAND_AREA = 9  # in areas of the die; a die with its shadow and its blur is smaller
COARSE_SIZE_PX = 5  # a die's size in the pictures that are searched for hands
LOOK_BACK_FRAMES = 6
CHANGE = 0.12  # of a pixel's brightness
FAINT = 0.05  # a hand on wood of its own colour


def spot_of(die: Die) -> Spot:
    left, top, width, height = die.box
    return Spot(left + width / 2, top + height / 2, 0.88 * math.sqrt(width * height))


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A frame kept small, and its colours smaller still. Spots are in the whole frame's pixels."""

    grey: Pixels
    colours: Pixels
    zoom: float
    time_s: float
    _coarse: dict[int, Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: Pixels, time_s: float) -> "Snapshot":
        zoom = min(1.0, SNAPSHOT_PX / max(frame.shape))
        size = [max(1, round(side * zoom)) for side in frame.shape[1::-1]]
        small = cv2.resize(frame, size)
        colours = cv2.resize(small, [max(1, side // 2) for side in size])
        return cls(to_grey(small), colours, zoom, time_s)

    def coarse(self, size_px: float) -> Floats:
        """With dice a few pixels wide, on a log scale, where more light adds the same to all."""
        shrink = max(1, round(size_px * self.zoom / 2 / COARSE_SIZE_PX))
        if shrink not in self._coarse:
            small = cv2.blur(self.colours, (shrink, shrink), anchor=(0, 0))[::shrink, ::shrink]
            self._coarse[shrink] = np.log(small + np.float32(24))
        return self._coarse[shrink]

    def patch(self, spot: Spot, side: float, turned_deg: float = 0) -> Pixels:
        """A grey square around the spot, `side` sizes wide."""
        side_px = max(3, round(side * spot.size * self.zoom))
        centre = (spot.x * self.zoom - 0.5, spot.y * self.zoom - 0.5)
        matrix = np.array(cv2.getRotationMatrix2D(centre, turned_deg, 1))
        matrix[:, 2] += (side_px - 1) / 2 - np.array(centre)
        size = (side_px, side_px)
        return cv2.warpAffine(self.grey, matrix, size, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True)
class Arrival:
    """`start` is the earliest place where the die was seen with the same face up."""

    manner: Literal["slid", "tumbled", "uncovered"]
    start: Spot
    away: int = 0  # the earlier frames in which that place showed neither a hand nor the die


def looks_the_same(a: Snapshot, b: Snapshot, spot: Spot, least: float = ALIKE) -> bool:
    """Whether a spot shows the same thing in both, whatever the light and the focus."""
    first, second = (
        cv2.resize(snapshot.patch(spot, 1.3), (10, 10), interpolation=cv2.INTER_AREA)
        for snapshot in (a, b)
    )
    varied = min(first.std(), second.std()) > 1
    return bool(varied and cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0] > least)


def _differences(a: Snapshot, b: Snapshot, size_px: float, least: float = CHANGE) -> Pixels:
    change = a.coarse(size_px) - b.coarse(size_px)
    change -= np.median(change[::3, ::3], axis=(0, 1))  # a change of light
    changed = (np.maximum.reduce(cv2.split(np.abs(change))) > least).astype(np.uint8)
    return cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))


def hands(a: Snapshot, b: Snapshot, size_px: float, least: float = CHANGE) -> Pixels:
    """A coarse mask of the differences that are far larger than a die."""
    changed = _differences(a, b, size_px, least)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(changed)
    coarse_size_px = size_px * a.zoom * changed.shape[1] / a.grey.shape[1]
    large = stats[:, cv2.CC_STAT_AREA] > HAND_AREA * coarse_size_px**2
    mask: Pixels = large[np.asarray(labels, np.int32)] & changed
    return mask


def only_hands_move(rest: Snapshot, before: Snapshot, now: Snapshot, size_px: float) -> bool:
    """Whether hands have come since `rest`, and nothing else moved between the other two."""
    mask: Pixels = hands(rest, now, size_px, FAINT) | hands(rest, before, size_px, FAINT)
    around = cv2.dilate(mask, np.ones((COARSE_SIZE_PX, COARSE_SIZE_PX), np.uint8))
    stray = np.count_nonzero(_differences(before, now, size_px) > around)
    return bool(mask.any() and stray < COARSE_SIZE_PX)


def under_a_hand(a: Snapshot, b: Snapshot, spot: Spot) -> bool:
    """Whether something large lies on or right beside the spot in just one of the two."""
    mask = hands(a, b, spot.size)
    x, y, size = (length * a.zoom * mask.shape[1] / a.grey.shape[1] for length in spot)
    rows = slice(max(0, round(y - 0.7 * size)), round(y + 0.7 * size) + 1)
    return bool(mask[rows, max(0, round(x - 0.7 * size)) : round(x + 0.7 * size) + 1].any())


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
