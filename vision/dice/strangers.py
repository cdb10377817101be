"""Things of a die's size that came with a throw, and that the reader did not take for dice."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.sightings import Die
from vision.dice import frame_diff
from vision.dice.arrival import TUMBLE_PLACES, flight_seen, spot_of, trace_back
from vision.dice.faces import apart
from vision.dice.frame_diff import Shot, around, looks_the_same, square
from vision.dice.net_io import Spot
from vision.dice.reader import SURE
from vision.pixels import Pixels

# Lengths are in sizes of a die.
SIZES = (0.6, 1.9)
BODY = 0.55  # from the middle of a die, which is left out of the search
CLEAR = 0.9  # anything nearer to a die is its side or its shadow
ROUND = 0.88  # the correlation of a spinning die with itself, turned
TURNED_ROUND = 0.93  # the same, beyond what a one with soft corners reaches
LOPSIDED = 0.65  # the same of a logo, whose strokes may pass for the rings of a spin
SHADED = 0.5  # the same of a pale spinning die, which shows less than its shadow does
COLOUR_HANDICAP = 0.04  # a small, soft square is nearly as round
TURNS_DEG = (40, 100)
RING, CORNERS = 0.06, 0.06  # of the contrast between pip and body
FILLED = 0.75  # of the middle of a spot
LEAST_SPREAD = 4  # of grey levels; a blank patch is no thing, though it is round
MOST_STRANGERS = 6


def overlooked(
    dice: Sequence[Die],
    spots: Sequence[Spot],
    now: Shot,
    frames: Sequence[Shot],
    *,
    spun: bool,
) -> tuple[bool, list[Spot]]:
    """Whether a die may still spin, and which of the strange `spots` were thrown and are unread.

    `frames` begin with the table at rest. A die that spins fast looks the same in every frame, so
    no movement gives it away. Once one has `spun`, it is waited for until it can be read, for it
    is no longer round as it slows.
    """
    rest, places = frames[0], [spot_of(die) for die in dice]
    ones = [d for d in dice if d.face == 1 and not looks_the_same(rest, now, spot_of(d))]
    spinning = any(_is_false_one(now, die, spun=spun) for die in ones)
    unread = []
    for spot in spots:
        others = [place for place in places if apart(spot, place) > CLEAR]
        arrival = trace_back(spot, now, frames, others)
        if arrival.manner == "uncovered" or 0 < len(arrival.earlier) <= TUMBLE_PLACES:
            continue  # a hand set it down, or it came between one photo and the next
        logo = others != places and _roundness(now, _centred(now, spot)) < LOPSIDED
        spinning |= spun or _roundness(now, spot) > ROUND or (_is_ringed(now, spot) and not logo)
        unseen = others == places and _is_solid(rest, now, spot)
        if unseen and flight_seen(spot, now, arrival) >= TUMBLE_PLACES:
            unread.append(spot)
    return spinning or bool(unread), unread


def strangers(
    rest: Shot, now: Shot, size_px: float, dice: Sequence[Spot], vacated: Sequence[Spot]
) -> list[Spot]:
    """What has come since `rest`, the `dice` apart. Dice lay at the `vacated` places then."""
    zoom = now.coarse_zoom(size_px)
    new = frame_diff.differences(rest, now, size_px)
    new &= 1 - frame_diff.large_parts(new, size_px * zoom, from_outside=True)
    new = _without(new, dice, zoom)
    sized = _die_sized(new, size_px, zoom)
    # A newcomer beside a vacated place makes one large patch with it.
    apart_from_old = _die_sized(_without(new, vacated, zoom), size_px, zoom)
    sized += [spot for spot in apart_from_old if all(apart(spot, s) > BODY for s in sized)]
    body = new & ~frame_diff.shadowed(frame_diff.change(rest, now, size_px))
    centred = (_roundest(now, _on_body(body, spot, zoom)) for spot in sized[:MOST_STRANGERS])
    return [
        spot
        for spot in centred
        if all(apart(spot, die) > CLEAR for die in dice)
        and now.patch(spot, 1.2).std() > max(LEAST_SPREAD, rest.patch(spot, 1.2).std() / 2)
        and not looks_the_same(rest, now, spot)
    ]


def _without(mask: Pixels, dice: Sequence[Spot], zoom: float) -> Pixels:
    left = mask.copy()
    for spot in dice:
        around(left, spot, zoom, BODY)[:] = 0
    return left


def _die_sized(mask: Pixels, size_px: float, zoom: float) -> list[Spot]:
    blobs = frame_diff.blobs(cv2.morphologyEx(mask, cv2.MORPH_OPEN, square(2)), zoom)
    return [b._replace(size=size_px) for b in blobs if SIZES[0] < b.size / size_px < SIZES[1]]


def _is_false_one(now: Shot, die: Die, *, spun: bool) -> bool:
    """Whether what was read as a one is a spinning three or five."""
    spot = spot_of(die)
    suspect = spun or die.confidence < SURE or _roundness(now, _centred(now, spot)) > TURNED_ROUND
    return _is_ringed(now, spot, suspect)


def _is_solid(rest: Shot, now: Shot, spot: Spot) -> bool:
    """Whether a body fills the spot, and not a shadow or the edge of something that has shifted."""
    body = frame_diff.differences(rest, now, spot.size)
    body &= ~frame_diff.shadowed(frame_diff.change(rest, now, spot.size))
    filled = around(body, spot, now.coarse_zoom(spot.size), 0.3).mean() > FILLED
    then, here = (s.colour_patch(spot, 1.4).std(axis=(0, 1)).max() for s in (rest, now))
    return bool(filled and here > then)


def _roundness(shot: Shot, spot: Spot) -> float:
    """How alike a spot looks however it is turned, as a die does that spins fast.

    That is judged in grey, which shows pips, and in colour, for a die as bright as the table.
    """

    def of(upright: Pixels, *turned: Pixels) -> float:
        alike = (cv2.matchTemplate(upright, other, cv2.TM_CCOEFF_NORMED)[0, 0] for other in turned)
        return float(min(alike)) if upright.std(axis=(0, 1)).max() > LEAST_SPREAD else 0.0

    turns = (0, *TURNS_DEG)
    in_grey = of(*(_softened(shot.patch(spot, 0.9, turn)) for turn in turns))
    in_colour = of(*(shot.colour_patch(spot, 1.3, turn) for turn in turns))
    return max(in_grey, in_colour - COLOUR_HANDICAP)


def _on_body(body: Pixels, spot: Spot, zoom: float) -> Spot:
    """The middle of what is no shadow in a blob, if enough of it is none."""
    near = np.zeros_like(body)
    around(near, spot, zoom, 0.9)[:] = around(body, spot, zoom, 0.9)
    part = max(frame_diff.blobs(near, zoom), key=lambda blob: blob.size, default=spot)
    return part._replace(size=spot.size) if part.size > SIZES[0] * spot.size else spot


def _is_ringed(shot: Shot, spot: Spot, suspect: bool = False) -> bool:
    """Whether a thing with no corners has a pip and a ring around it: a spinning three or five.

    A fainter ring will do for one that is `suspect` already.
    """
    patch = shot.patch(_centred(shot, spot), 1.3).astype(np.float32)
    middle = (len(patch) - 1) / 2
    # Each row is a bearing, and each column a fortieth of a size further out.
    polar = cv2.warpPolar(patch, (26, 32), (middle, middle), middle, cv2.INTER_LINEAR)
    polar -= polar[:, :2].mean()
    polar *= np.sign(polar[:, 6:10].mean())  # now the pip is at 0, and the body above it
    levels = np.median(polar[:, :19], axis=0)
    inside, outside = np.maximum.accumulate(levels), np.maximum.accumulate(levels[::-1])[::-1]
    ring = (np.minimum(inside, outside) - levels).max()
    corners = np.abs(np.fft.rfft(polar[:, 19:], axis=0)[4]).max() / 16
    ease, contrast = 2 if suspect else 1, levels.max()
    return bool(ring > RING * contrast / ease and corners < CORNERS * contrast * ease)


def _softened(patch: Pixels) -> Pixels:
    return cv2.GaussianBlur(patch, (0, 0), len(patch) / 25)


def _roundest(shot: Shot, spot: Spot) -> Spot:
    """The middle of something round near the spot, if there is one. A shadow draws a blob aside."""
    steps = [step * spot.size for step in (-0.3, 0, 0.3)]
    starts = (Spot(spot.x + x, spot.y + y, spot.size) for x in steps for y in steps)
    centres = (spot, *(_centred(shot, start) for start in starts))
    roundness, centre = max((_roundness(shot, centre), centre) for centre in centres)
    ringed = roundness > SHADED and _is_ringed(shot, centre)
    return centre if roundness > ROUND or ringed else spot


def _centred(shot: Shot, spot: Spot) -> Spot:
    """The point nearby about which a half turn changes least."""
    turned, near = shot.patch(spot, 1, 180), shot.patch(spot, 2.2)
    match = cv2.matchTemplate(near, turned, cv2.TM_CCOEFF_NORMED)
    y, x = (np.array(np.unravel_index(match.argmax(), match.shape)) - (len(match) - 1) / 2).tolist()
    return Spot(spot.x + x / 2 / shot.zoom, spot.y + y / 2 / shot.zoom, spot.size)
