"""How a die came to lie where it does, worked out backwards from the frames before it stopped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import cv2
import numpy as np

from companion.sightings import Die
from vision.dice import frame_diff
from vision.dice.faces import apart
from vision.dice.frame_diff import ALIKE, Shot, around, shadowed, strongest, under_a_hand
from vision.dice.net_io import Spot
from vision.pixels import Floats, Pixels

# Lengths are in sizes of the die.
TOP_SIDE = 0.72  # the part of a die that is followed: its pips, without the table around them
REACH = 1.6  # how far from where it is expected a sliding die is looked for
STEP = 0.04  # a smaller move between frames is none
LONG_SLIDE = 1.5
LONG_SLIDE_S = 0.45  # a thrown die does not skid on one face for so long
TWISTS_DEG = (0, -9, 9)  # how a sliding die may turn between frames
LONG_GAP_S, LONG_TWISTS_DEG = 0.2, (0, -9, 9, -18, 18)  # fewer frames are kept of a slow slide
LOOK_BACK_FRAMES = 6
TUMBLE_PLACES = 2  # a die has tumbled if it was seen in so many places on its way
FLIGHT_FRAMES = 12  # how far back a tumble is looked for
FLIGHT_REACH = 3.5  # from one sight of a tumbling die to the next
FLIGHT_STEP = 0.3  # a tumbling die is counted again only when it has come this far
FLYING = (0.45, 2.6)  # the least and the greatest size of its blur
NEARER = 0.75  # its blur is at most this far from the die's colour, where the table is at 1


def spot_of(die: Die) -> Spot:
    left, top, width, height = die.box
    return Spot(left + width / 2, top + height / 2, 0.88 * math.sqrt(width * height))


@dataclass(frozen=True)
class Arrival:
    """`start` is the earliest place where the die was seen with the same face up."""

    manner: Literal["slid", "appeared", "uncovered"]
    start: Spot
    away: int = 0  # the earlier frames in which that place showed neither a hand nor the die
    earlier: Sequence[Shot] = ()  # the frames before the die showed that face


def trace_back(spot: Spot, now: Shot, past: Sequence[Shot], others: list[Spot]) -> Arrival:
    """Follow a die's top face back through `past` until it is lost. `others` did not move."""
    place, speed, angle_deg = np.array(spot[:2]), np.zeros(2), 0.0
    sliding_s, later = 0.0, now
    for index, shot in reversed(list(enumerate(past))):
        gap_s = later.time_s - shot.time_s
        expected = Spot(place[0] + speed[0], place[1] + speed[1], spot.size)
        twists_deg = LONG_TWISTS_DEG if gap_s > LONG_GAP_S else TWISTS_DEG
        matches = [
            (*_best_match(now.patch(spot, TOP_SIDE, angle), shot, expected, others), angle)
            for angle in (angle_deg + twist for twist in twists_deg)
        ]
        likeness, found, angle_deg = max(matches, key=lambda match: match[0])
        start = Spot(place[0], place[1], spot.size)
        if likeness < ALIKE and under_a_hand(now, shot, start):
            return Arrival("uncovered", start, 0, past[: index + 1])
        if likeness < ALIKE:
            top = now.patch(spot, TOP_SIDE)
            away = sum(
                _best_match(top, earlier, start, others)[0] < ALIKE
                and not under_a_hand(now, earlier, start)
                for earlier in past[1 : index + 1][-LOOK_BACK_FRAMES:]
            )
            return Arrival("appeared", start, away, past[: index + 1])
        place, speed, later = found, found - place, shot
        sliding_s += min(gap_s, 0.15) * (math.hypot(*speed) > STEP * spot.size)
        if sliding_s > LONG_SLIDE_S and math.dist(place, spot[:2]) > LONG_SLIDE * spot.size:
            break
    return Arrival("slid", Spot(place[0], place[1], spot.size))


def flight_seen(spot: Spot, now: Shot, arrival: Arrival) -> int:
    """In how many places the die was seen on its way, clear of any hand, before its face showed."""
    middle = around(now.coarse(spot.size), spot, now.coarse_zoom(spot.size), 0.3)
    colour = np.array(cv2.mean(middle)[:3], np.float32)
    place, reach, places = arrival.start, FLIGHT_REACH, [spot, arrival.start]
    for before, shot in reversed(list(pairwise(arrival.earlier))[-FLIGHT_FRAMES:]):
        flying = _flying(before, shot, now, spot.size, colour)
        near = [(away, blob) for blob in flying if (away := apart(blob, place)) <= reach]
        if not near:
            reach += 1
            continue
        place, reach = min(near)[1], FLIGHT_REACH
        if all(apart(place, other) > FLIGHT_STEP for other in places):
            places.append(place)
    return len(places) - 2


def _flying(before: Shot, shot: Shot, now: Shot, size_px: float, colour: Floats) -> list[Spot]:
    """The things of a die's size and colour that had just moved in `shot`, and are gone now."""
    zoom, table = now.coarse_zoom(size_px), now.coarse(size_px)
    brighter = frame_diff.change(now, shot, size_px)
    nearer = strongest(np.abs(table + brighter - colour)) < NEARER * strongest(
        np.abs(table - colour)
    )
    gone = frame_diff.differences(now, shot, size_px)
    moved = frame_diff.differences(before, shot, size_px)
    arms = frame_diff.large_parts(frame_diff.closed(gone > shadowed(brighter)), size_px * zoom)
    found = frame_diff.blobs(frame_diff.closed(gone & nearer > 0), zoom)
    sized = (b._replace(size=size_px) for b in found if FLYING[0] < b.size / size_px < FLYING[1])
    shadows = frame_diff.large_parts(gone, size_px * zoom)  # or hands as dark as shadows

    def is_free(spot: Spot) -> bool:
        if around(arms, spot, zoom, 0.8).any():
            return False
        dark = around(shadowed(brighter), spot, zoom, 0.3).mean() > 1 / 2
        if dark and around(shadows, spot, zoom, 0.8).any():
            return False
        own, near = (around(table + brighter, spot, zoom, reach) for reach in (0.3, 1.2))
        beside = np.median(near, axis=(0, 1))
        return bool(np.abs(own.mean(axis=(0, 1)) - beside).max() > frame_diff.CHANGE)

    return [s for s in sized if around(moved, s, zoom, 0.5).mean() > 1 / 5 and is_free(s)]


def _best_match(
    top: Pixels, shot: Shot, expected: Spot, others: list[Spot]
) -> tuple[float, Floats]:
    around = shot.patch(expected, TOP_SIDE + 2 * REACH)
    likeness: Floats = cv2.matchTemplate(around, top, cv2.TM_CCOEFF_NORMED)
    offsets = (np.arange(len(likeness)) - (len(likeness) - 1) / 2) / shot.zoom
    x, y = np.meshgrid(expected.x + offsets, expected.y + offsets)
    # Of two dice that look alike, the nearer is meant.
    likeness -= 0.04 * np.hypot(x - expected.x, y - expected.y) / expected.size
    for other in others:
        likeness[np.hypot(x - other.x, y - other.y) < other.size / 2] = 0
    best = np.unravel_index(likeness.argmax(), likeness.shape)
    return float(likeness[best]), np.array([x[best], y[best]])
