"""The live picture, with its dice marked and its tray outlined."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import dist

from companion.dice.rolls import UNREAD, LoggedRoll
from companion.sightings import Die
from ui.art import palette
from ui.station.consumers.dice import Sight
from ui.text import _
from ui.views.theme import SMALL
from ui.views.widgets import Mark, Picture, Point, Text
from vision.dice.arrival import spot_of
from vision.dice.faces import apart
from vision.dice.reader import SURE
from vision.dice.throws import NUDGE
from vision.dice.watcher import Box

_SURE, _UNSURE, _CHOSEN, _IDLE = "#6FDC8C", palette.GOLD, palette.WHITE, palette.STEEL
_CLEARANCE = 0.008  # round a die, as a share of the picture's width
_MOST_LABELLED = 12  # more labels would hide the dice
_FINGER = 0.13  # likewise


@dataclass(frozen=True)
class _Lying:
    """A die in the picture. `at` is its place in the roll on show; None if it is no part of it."""

    box: Box
    face: int
    at: int | None


def _matched(lying: tuple[Die, ...], roll: LoggedRoll | None) -> Iterator[_Lying]:
    """Each die in the picture, with the face that the roll gives it if it has been corrected."""
    unclaimed = dict(enumerate(lying))
    for at, logged in enumerate(roll.dice if roll else ()):
        if (seen := logged.seen) is None:
            continue
        twins = [
            (apart(spot_of(seen), spot_of(die)), place)
            for place, die in unclaimed.items()
            if die.face in (seen.face, logged.face)
        ]
        if twins and min(twins)[0] < NUDGE:
            yield _Lying(unclaimed.pop(min(twins)[1]).box, logged.face, at)
    yield from (_Lying(die.box, die.face, None) for die in unclaimed.values())


def marked_picture(
    sight: Sight, roll: LoggedRoll | None, chosen: int | None, pick: Callable[[int], object]
) -> Picture:
    """The picture with the roll's dice labelled. A tap on or near one of them picks it."""
    dice = list(_matched(sight.dice, roll))
    doubted = roll is not None and roll.status == "unsure" and not roll.unread
    crowded = len(dice) > _MOST_LABELLED
    left, top, width, height = sight.region

    def mark(die: _Lying) -> Mark:
        box = _in_shares(sight, die.box, _CLEARANCE * width)
        if die.at is None:
            return Mark(box, _IDLE, 1, "?" if die.face == UNREAD else "")
        label = "?" if die.face == UNREAD else f"{die.face}?" if doubted else str(die.face)
        if die.at == chosen:
            return Mark(box, _CHOSEN, 2.6, label)
        if crowded and roll and not _is_of_interest(roll, die.at, chosen):
            return Mark(box, _SURE, 1)
        if die.face == UNREAD:
            return Mark(box, _UNSURE, 2.6, label)
        return Mark(box, _UNSURE if doubted else _SURE, label=label)

    def tapped(point: Point) -> None:
        spot = (left + point[0] * width, top + point[1] * height)
        near = [
            (away, die.at)
            for die in dice
            for x, y, across, down in [die.box]
            for away in [dist(spot, (x + across / 2, y + down / 2))]
            if die.at is not None and away < max(_FINGER * width, across) * 0.7
        ]
        if near:
            pick(min(near)[1])

    return Picture(sight.picture, (*_tray(sight), *map(mark, dice)), tapped, name="live-view")


def _is_of_interest(roll: LoggedRoll, at: int, chosen: int | None) -> bool:
    """Whether a die in a crowd needs its label: it is in doubt, or like the one being corrected."""
    die = roll.dice[at]
    in_doubt = roll.status == "unsure" and die.seen is not None and die.seen.confidence < SURE
    alike = chosen is not None and chosen < len(roll.dice) and roll.dice[chosen].face == die.face
    return in_doubt or alike


def restless_sign(sight: Sight) -> Text | None:
    words = _("The picture does not come to rest. Steady the camera, or set a tray.")
    return (
        Text(words, SMALL, palette.GOLD, "bold", h=44, name="restless") if sight.restless else None
    )


def corner_picture(sight: Sight, corner: Point | None, pick: Callable[[Point], object]) -> Picture:
    """The picture on which a tray's corners are tapped, with a cross through the first."""
    lines = ((0, corner[1], 1, 0), (corner[0], 0, 0, 1)) if corner else ()
    cross = (Mark(line, palette.GOLD, 1.4) for line in lines)
    return Picture(sight.picture, (*_tray(sight), *cross), pick, name="tray-view")


def _tray(sight: Sight) -> list[Mark]:
    return [Mark(_in_shares(sight, sight.tray), palette.SHALLOWS, 1.4)] if sight.tray else []


def _in_shares(sight: Sight, box: Box, margin: float = 0) -> tuple[float, float, float, float]:
    (x, y, across, down), (left, top, width, height) = box, sight.region
    return (
        (x - margin - left) / width,
        (y - margin - top) / height,
        (across + 2 * margin) / width,
        (down + 2 * margin) / height,
    )
