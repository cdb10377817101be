"""What moves in a steadied picture: a hand, a light that always blinks, or what may be a die."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import frame_diff
from vision.dice.frame_diff import CHANGE, FAINT, Shot, around, blobs, closed, square
from vision.dice.net_io import Spot
from vision.pixels import Pixels

Box = tuple[int, int, int, int]  # x, y, width and height in pixels

SETTLE_S = 0.1  # a frame is compared with one that is this much older
LEAST_SIZE = 0.35  # in sizes of a die; anything smaller that moves is noise
SAME_PLACE = 0.6  # in sizes of a die
SAME_SIZE = 2  # the ratio of two blobs' sizes, where either is larger than a die
PAUSE_S = 1.3  # the longest that a blinking light keeps still
HABIT_S = 1.5  # a place that had stirred for so long when the dice lay at rest is scenery
OPENING_S = 0.3  # so is one that has stirred since the first pictures
HABIT_FRAMES = 4  # either must also have stirred by itself this often
SPIN_S = 8.0  # the longest that a die is waited for
ON_THE_SPOT_S = 0.5
MOST_PLACES = 60


@dataclass(frozen=True)
class Stir:
    """What moves in one frame, scenery apart."""

    changed: bool  # the picture differs from the table at rest
    travelling: bool  # something moves that was not moving at that place a moment ago
    hand: bool  # a hand or a shadow moves
    loose: bool  # something moves by itself, as a tumbling die does
    by_a_hand: bool  # something moves that may be a die or a part of a hand
    endless: bool  # something has moved on the spot for too long to be waited for

    @property
    def calm(self) -> bool:
        return not (self.hand or self.loose or self.by_a_hand)


@dataclass
class _Place:
    spot: Spot
    seen: Shot
    since_s: float
    alone: int = 0  # the frames in which it stirred while nothing travelled


class Stirring:
    """Remembers where things have been moving, to tell scenery from dice."""

    def __init__(self, first: Shot) -> None:
        self._opened_s = first.time_s
        self._recent = deque([first])
        self._places: list[_Place] = []

    def look(self, rest: Shot, now: Shot, size_px: float, tray: Box | None) -> Stir:
        """`rest` is the table as it last lay, seen from `now`."""
        while len(self._recent) > 1 and now.time_s - self._recent[1].time_s >= SETTLE_S - 1e-3:
            self._recent.popleft()
        before = self._recent[0].seen_from(now)
        self._recent.append(now)
        zoom = now.coarse_zoom(size_px)
        contrast = frame_diff.contrast(rest, now, size_px)
        watched = _watched(contrast.shape, tray, zoom)
        new = closed(contrast > CHANGE) & watched
        moving = frame_diff.differences(before, now, size_px) & watched
        large = frame_diff.large_parts(closed(contrast > FAINT), size_px * zoom)
        excused = _hands_and_shadows(rest, now, size_px, new, large) if large.any() else large

        def sizable(mask: Pixels) -> list[Spot]:
            found = blobs(mask, zoom) if mask.any() else []
            return [blob for blob in found if blob.size > LEAST_SIZE * size_px][:MOST_PLACES]

        self._places = [p for p in self._places if now.time_s - p.seen.time_s < PAUSE_S]
        ages_s = [self._note(blob, now, size_px) for blob in sizable(moving & (1 - excused))]
        travelling = bool(sizable(moving & excused)) or any(age < ON_THE_SPOT_S for age in ages_s)
        for place in self._places:
            place.alone += place.seen is now and not travelling
            if self._is_scenery(place, rest):
                for mask in (new, moving):
                    around(mask, now.place(place.spot, place.seen), zoom, 1)[:] = 0
        stray = sizable(moving & new & (1 - excused))
        awaited = [blob for blob in stray if self._age_s(blob, now, size_px) < SPIN_S]
        beside = [around(large, blob, zoom, 0.7).any() for blob in awaited]
        hand = bool(sizable(moving & excused))
        return Stir(
            changed=bool(sizable(new)),
            travelling=travelling,
            hand=hand,
            loose=not all(beside),
            by_a_hand=any(beside),
            endless=len(awaited) < len(stray),
        )

    def _is_scenery(self, place: _Place, rest: Shot) -> bool:
        early = place.since_s <= self._opened_s + OPENING_S
        return place.alone >= HABIT_FRAMES and (early or rest.time_s - place.since_s > HABIT_S)

    def _place_of(self, blob: Spot, now: Shot, size_px: float) -> _Place | None:
        def fits(place: _Place) -> bool:
            small, large = sorted(max(spot.size, size_px) for spot in (blob, place.spot))
            away_px = math.dist(blob[:2], now.place(place.spot, place.seen)[:2])
            return large < SAME_SIZE * small and away_px < SAME_PLACE * size_px

        return next(filter(fits, self._places), None)

    def _age_s(self, blob: Spot, now: Shot, size_px: float) -> float:
        place = self._place_of(blob, now, size_px)
        return now.time_s - place.since_s if place else 0.0

    def _note(self, blob: Spot, now: Shot, size_px: float) -> float:
        """Remember that something moves here, and say for how long something has."""
        place = self._place_of(blob, now, size_px)
        if place is None:
            self._places = [*self._places, _Place(blob, now, now.time_s)][-MOST_PLACES:]
            return 0.0
        place.spot, place.seen = now.place(place.spot, place.seen), now
        return now.time_s - place.since_s


def _hands_and_shadows(rest: Shot, now: Shot, size_px: float, new: Pixels, large: Pixels) -> Pixels:
    """A mask of what has reached in from outside, and of large shadows, but not of dice in them."""
    shadow: Pixels = large & frame_diff.shadowed(frame_diff.change(rest, now, size_px))
    solid = closed(large & new > shadow)
    die_px = size_px * now.coarse_zoom(size_px)
    arms = frame_diff.large_parts(solid, die_px / 1.5, from_outside=True)
    return cv2.bitwise_or(cv2.dilate(arms, square(frame_diff.COARSE_SIZE_PX)), shadow)


def _watched(shape: tuple[int, ...], tray: Box | None, zoom: float) -> Pixels:
    if tray is None:
        return np.ones(shape, np.uint8)
    box = [round(length * zoom) for length in tray]
    return cv2.rectangle(np.zeros(shape, np.uint8), box, (1,), cv2.FILLED)
