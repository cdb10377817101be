"""Remembers the dice on the table, to tell which of those seen next were thrown."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.sightings import Die
from vision.dice.arrival import TUMBLE_PLACES, Arrival, flight_seen, spot_of, trace_back
from vision.dice.faces import apart
from vision.dice.frame_diff import (
    ALIKE,
    Shot,
    is_refocused,
    likeness,
    looks_the_same,
    under_a_hand,
)
from vision.dice.net_io import Spot
from vision.dice.reader import SURE

NO_FACE = 0  # of a die that could not be read

# In sizes of a die.
UNMOVED = 0.3
SKID = 0.1
NUDGE = 1.2
SHAKEN = 0.8  # dice that are pushed together keep their places in the group better than this

UNTOUCHED = 0.93  # a correlation that a die does not reach with what it has landed on
AWAY_FRAMES = 4  # a jolted die is a blur for fewer frames than this
RETURN_PLACES = 4  # sights of a tumbling die that comes from under a hand, or lies as before


@dataclass(frozen=True)
class Sighted:
    """A die, and the shot that its box belongs to."""

    die: Die
    seen: Shot

    def at(self, now: Shot) -> Die:
        """The die with its box where the camera has it now."""
        then = spot_of(self.die)
        spot, (left, top, width, height) = now.place(then, self.seen), self.die.box
        box = (round(left + spot.x - then.x), round(top + spot.y - then.y), width, height)
        return replace(self.die, box=box)


@dataclass(frozen=True)
class ThrowVerdict:
    """The dice that were thrown. The throw is `plain` unless they might only have been moved."""

    thrown: tuple[Die, ...] = ()
    plain: bool = True


@dataclass(frozen=True)
class _Move:
    die: Die
    arrival: Arrival
    twin: Die | None  # the die with the same face that is missing from its old place


class LastRest:
    """The dice as they lay when last at rest, with those that a hand has covered since."""

    def __init__(self, dice: Sequence[Die], now: Shot) -> None:
        self.shot = now
        self._lying = [Sighted(die, now) for die in dice]
        # The last roll, and before it the last sure one, even when their dice have left the table.
        self._rolls = [self._lying]

    def judge(
        self, dice: Sequence[Die], now: Shot, past: Sequence[Shot], *, blind: bool
    ) -> ThrowVerdict:
        """What brought the table to show `dice`, given the frames in which something moved.

        After a `blind` picture, which may have hidden dice, only those seen to tumble are thrown.
        """
        rest, lying = self.shot.seen_from(now), [known.at(now) for known in self._lying]
        unmoved = [die for die in dice if _lay_there(die, lying, rest, now)]
        if len(unmoved) == len(dice):
            return ThrowVerdict()
        frames = [rest, *(shot.seen_from(now) for shot in past)]
        rolls = [[known.at(now) for known in roll] for roll in self._rolls]
        faces = Counter(die.face for die in dice if die.face != NO_FACE)
        repeated = next((r for r in rolls if faces <= Counter(die.face for die in r)), None)
        moves = _moves([die for die in dice if die not in unmoved], unmoved, lying, now, frames)
        arrived = [move for move in moves if move.arrival.manner != "slid"]
        read = [move for move in arrived if move.die.face != NO_FACE]
        new_faces = not blind and repeated is None and any(move.twin is None for move in read)
        flights = (_flight(move, repeated or [], now) for move in arrived)
        seen = TUMBLE_PLACES if new_faces else max(flights, default=0)
        if seen >= TUMBLE_PLACES:
            kept = [move.die for move in moves if _only_shifted(move)]
            kept += [die for die in unmoved if not _came_back(die, unmoved, now, frames)]
            return ThrowVerdict(tuple(die for die in dice if die not in kept))
        if not blind and _maybe_thrown(read, repeated or [], unmoved, glimpsed=seen > 0):
            return ThrowVerdict(tuple(move.die for move in read), plain=False)
        return ThrowVerdict()

    def note_rest(self, dice: Sequence[Die], now: Shot) -> None:
        """Take note of dice that were not thrown. Those out of sight are still waited for."""
        hidden = [known for known in self._lying if _hidden(known, dice, now)]
        counted = [d for d in dice if d.face != NO_FACE or self._is_known(spot_of(d), now)]
        in_sight = [Sighted(die, now) for die in counted]
        self._lying, self.shot = in_sight + hidden, now
        if len(in_sight) >= len(self._rolls[0]) and all(die.confidence >= SURE for die in counted):
            same = _faces(in_sight) == _faces(self._rolls[0])
            self._rolls = [in_sight, *self._rolls[same:][-1:]]

    def note_roll(self, dice: Sequence[Die], now: Shot, *, sure: bool) -> None:
        self._lying, self.shot = [Sighted(die, now) for die in dice], now
        self._rolls = [self._lying] if sure else [self._lying, self._rolls[-1]]

    def has_turned(self, now: Shot) -> bool:
        """Whether any die looks different, though the picture as a whole may not."""
        rest = self.shot.seen_from(now)
        return any(likeness(now, rest, spot_of(known.at(now))) < ALIKE for known in self._lying)

    def is_scenery(self, spot: Spot, now: Shot, rest: Shot) -> bool:
        """Whether a spot is as it was at `rest` and was no die then, however like one it looks."""
        return not self._is_known(spot, now) and looks_the_same(rest, now, spot, UNTOUCHED)

    def _is_known(self, spot: Spot, now: Shot) -> bool:
        return any(apart(spot_of(known.at(now)), spot) < 1 for known in self._lying)


def _faces(dice: Sequence[Sighted]) -> list[int]:
    return sorted(known.die.face for known in dice)


def _lay_there(die: Die, lying: Sequence[Die], rest: Shot, now: Shot) -> bool:
    spot = spot_of(die)
    for known in lying:
        if apart(spot_of(known), spot) < UNMOVED:
            misread = min(known.confidence, die.confidence) < SURE
            return known.face == die.face or misread or is_refocused(rest, now, spot)
    return looks_the_same(rest, now, spot) or is_refocused(rest, now, spot)  # it was overlooked


def _missing(old: Sequence[Die], unmoved: Sequence[Die]) -> list[Die]:
    return [d for d in old if all(apart(spot_of(d), spot_of(u)) > UNMOVED for u in unmoved)]


def _take_twin(die: Die, near: Spot, missing: list[Die]) -> Die | None:
    twins = [old for old in missing if old.face == die.face]
    twin = min(twins, key=lambda old: apart(spot_of(old), near), default=None)
    if twin:
        missing.remove(twin)
    return twin


def _moves(
    moved: list[Die], unmoved: list[Die], lying: list[Die], now: Shot, frames: list[Shot]
) -> list[_Move]:
    missing, places = _missing(lying, unmoved), [spot_of(die) for die in unmoved]
    arrivals = [trace_back(spot_of(die), now, frames, places) for die in moved]
    return [
        _Move(die, arrival, _take_twin(die, arrival.start, missing))
        for die, arrival in zip(moved, arrivals, strict=True)
    ]


def _only_shifted(move: _Move) -> bool:
    """Whether a die was slid or jolted from where it lay, and kept its face."""
    if move.twin is None:
        return False
    near = apart(spot_of(move.twin), move.arrival.start) <= NUDGE
    return near and move.arrival.away < AWAY_FRAMES


def _flight(move: _Move, last_roll: Sequence[Die], now: Shot) -> int:
    """How many sights of a die speak for a tumble. A skid after a flight is one more."""
    if _only_shifted(move):
        return 0
    spot = spot_of(move.die)
    places = flight_seen(spot, now, move.arrival)
    back = any(d.face == move.die.face and apart(spot_of(d), spot) < UNMOVED for d in last_roll)
    if back or move.arrival.manner == "uncovered":
        return places if places >= RETURN_PLACES else 0
    skidded = apart(move.arrival.start, spot) > SKID
    return places + (places > 0 and skidded)


def _came_back(die: Die, unmoved: list[Die], now: Shot, frames: list[Shot]) -> bool:
    """Whether a die that seems not to have moved was thrown, and landed where one had lain."""
    spot, others = spot_of(die), [spot_of(other) for other in unmoved if other != die]
    arrival = trace_back(spot, now, frames, others)
    return arrival.away >= AWAY_FRAMES and flight_seen(spot, now, arrival) >= RETURN_PLACES


def _maybe_thrown(
    moves: list[_Move], last_roll: list[Die], unmoved: list[Die], *, glimpsed: bool
) -> bool:
    """Whether old faces lie as a cup might have left them, and not as a hand carries them.

    One glimpse of a die on its way is enough, unless the dice have kept their pattern.
    """
    missing = _missing(last_roll, [*unmoved, *(move.twin for move in moves if move.twin)])
    twins = [move.twin or _take_twin(move.die, spot_of(move.die), missing) for move in moves]
    pairs = [(spot_of(t), spot_of(m.die)) for t, m in zip(twins, moves, strict=True) if t]
    if glimpsed and len(pairs) < max(2, len(moves)):
        return True
    if len(pairs) < 2:  # one die has no pattern: it is in doubt if it had left the table
        alone = len(moves) == 1 and moves[0].twin is None and not unmoved
        return alone and all(apart(*pair) > NUDGE for pair in pairs)
    before, after = (np.array(spots) for spots in zip(*pairs, strict=True))
    old, new = (spots[:, :2] - spots[:, :2].mean(axis=0) for spots in (before, after))
    furthest = max(min(math.dist(a, b) for b in new) for a in old)
    return bool(furthest > SHAKEN * after[:, 2].mean())


def _hidden(known: Sighted, dice: Sequence[Die], now: Shot) -> bool:
    spot = spot_of(known.at(now))
    if any(apart(spot, spot_of(die)) < 2 * UNMOVED for die in dice):
        return False
    seen = known.seen.seen_from(now)
    return looks_the_same(seen, now, spot) or under_a_hand(seen, now, spot)
