"""Remembers the dice on the table, to tell which of those seen next were thrown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.sightings import Die
from vision.dice.arrival import spot_of, trace_back
from vision.dice.faces import apart
from vision.dice.net_io import Spot
from vision.dice.reader import SURE
from vision.dice.snapshots import Snapshot, is_refocused, looks_the_same, under_a_hand

# In sizes of a die.
UNMOVED = 0.3
NUDGE = 1.2
SHAKEN = 0.8  # dice that are pushed together keep their places in the group better than this

UNTOUCHED = 0.93  # a correlation that a die does not reach with what it has landed on
AWAY_FRAMES = 4  # a jolted die is a blur for fewer frames than this


@dataclass(frozen=True)
class _Lying:
    die: Die
    seen: Snapshot


@dataclass(frozen=True)
class Change:
    """The dice that were thrown. It is `plain` unless they might only have been moved."""

    thrown: tuple[Die, ...]
    plain: bool = True


class Table:
    """The dice as they lay when last at rest, with those that a hand has covered since."""

    def __init__(self, now: Snapshot) -> None:
        self._lying: list[_Lying] = []
        self.last_rest = now

    def change(self, dice: Sequence[Die], now: Snapshot, past: Sequence[Snapshot]) -> Change:
        """What brought the table to show `dice`, given the frames in which something moved."""
        unmoved = [die for die in dice if self._lay_there(die, now)]
        places = [spot_of(die) for die in unmoved]
        missing = [
            known.die
            for known in self._lying
            if all(apart(spot_of(known.die), place) > UNMOVED for place in places)
        ]
        # Several dice moved with nothing seen in between, as when the camera froze.
        jumped = len(past) <= 1 and len(missing) > 1
        thrown, carried = [], []
        for die in (die for die in dice if die not in unmoved):
            arrival = trace_back(spot_of(die), now, [self.last_rest, *past], places)
            if arrival.manner == "slid":
                continue
            twins = [old for old in missing if old.face == die.face]
            twin = min(twins, key=lambda old: apart(spot_of(old), arrival.start), default=None)
            if twin is None:
                thrown.append(die)
                continue
            missing.remove(twin)
            if arrival.manner == "uncovered" or jumped:
                carried.append((twin, die))
            elif apart(spot_of(twin), arrival.start) > NUDGE or arrival.away >= AWAY_FRAMES:
                thrown.append(die)
        if thrown:
            return Change((*thrown, *(die for _, die in carried)))
        if len(carried) > 1 and _shaken(carried):  # the same numbers again, from under a cup
            return Change(tuple(die for _, die in carried), plain=jumped)
        return Change(())

    def rest(self, dice: Sequence[Die], now: Snapshot, *, thrown: bool) -> None:
        """Take note of the dice. After a throw, those not in sight are no longer waited for."""
        hidden = [] if thrown else [known for known in self._lying if _hidden(known, dice, now)]
        self._lying = [_Lying(die, now) for die in dice] + hidden
        self.last_rest = now

    def is_scenery(self, spot: Spot, now: Snapshot) -> bool:
        """Whether a spot has not changed and was no die before, however like one it looks."""
        known = any(apart(spot_of(known.die), spot) < 1 for known in self._lying)
        return not known and looks_the_same(self.last_rest, now, spot, UNTOUCHED)

    def _lay_there(self, die: Die, now: Snapshot) -> bool:
        spot = spot_of(die)
        if is_refocused(self.last_rest, now, spot):
            return True
        for known in self._lying:
            if apart(spot_of(known.die), spot) < UNMOVED:
                misread = min(known.die.confidence, die.confidence) < SURE
                return known.die.face == die.face or misread
        return looks_the_same(self.last_rest, now, spot)  # it was there, and overlooked


def _hidden(known: _Lying, dice: Sequence[Die], now: Snapshot) -> bool:
    spot = spot_of(known.die)
    if any(apart(spot, spot_of(die)) < 2 * UNMOVED for die in dice):
        return False
    return looks_the_same(known.seen, now, spot) or under_a_hand(known.seen, now, spot)


def _shaken(moves: list[tuple[Die, Die]]) -> bool:
    before, after = (np.array([spot_of(die) for die in dice]) for dice in zip(*moves, strict=True))
    old, new = (spots[:, :2] - spots[:, :2].mean(axis=0) for spots in (before, after))
    furthest = max(min(math.dist(a, b) for b in new) for a in old)
    return bool(furthest > SHAKEN * after[:, 2].mean())
