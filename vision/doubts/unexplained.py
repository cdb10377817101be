"""Looking for cards that no marker accounts for.

A marker under a thumb, glare or another card is simply not found, so the picture itself has to
show that nothing else lies on the mat: not beside the fans, not at their ends, not inside them.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.sightings import Doubt
from vision.cards.fans import Fan
from vision.cards.outlines import SLACK_MM, Outline
from vision.doubts.fan_ends import Ends
from vision.doubts.fan_gaps import hidden_strips
from vision.pixels import Mask, project
from vision.plane.top_view import PX_PER_MM, Overhead

PLAY_MM = (132.0, 72.0)  # half sizes; beyond lie the mat's markers, and whatever covers them
MIN_CLUTTER_MM = 52.0  # longer than two dice side by side, shorter than a card is wide
MIN_CUT_OFF_MM = 28.0  # the same, for something that runs out of the picture
MIN_PLAIN_MM2 = 40.0  # faint lines alone are the mat's print, or shadows
MIN_ART_MM2 = 300.0
BLIND_SPOT_MM = 26.0  # an unseen square this large could be all of a card that is on the mat


def hidden_cards(
    overhead: Overhead, fans: Sequence[Fan], cards: Sequence[Outline], *, dice: bool
) -> list[Doubt]:
    """Doubts about these fans. `cards` has every known card, on the mat or beside it."""
    known = overhead.mask(np.array([card.corners(SLACK_MM) for card in cards])) | overhead.unseen
    play = overhead.box(PLAY_MM)
    doubts = [*_clutter(overhead, play & ~known), *_blind_spots(overhead, play)]
    if not (doubts or dice or all(card.practice for card in cards)):
        doubts += _scattered_art(overhead, play & ~known)
    ends = Ends(overhead, cards, known, dice=dice)
    for fan in fans:
        doubts += ends.doubts(fan)
        doubts += hidden_strips(overhead, fan, cards)
    return doubts


def _clutter(overhead: Overhead, bare: Mask) -> Iterator[Doubt]:
    """Anything card-sized where the mat should be bare: a card, or a hand over one."""
    plain = overhead.laid & bare
    if cv2.countNonZero(plain) < MIN_PLAIN_MM2 * PX_PER_MM**2:
        return
    stray = cv2.morphologyEx(overhead.traces & bare, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    blobs, _ = cv2.findContours(stray, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    for blob in blobs:
        if len(blob) < MIN_CUT_OFF_MM * PX_PER_MM:
            continue
        left, top, width, height = cv2.boundingRect(blob)
        inside = plain[top : top + height, left : left + width]
        if cv2.countNonZero(inside) < MIN_PLAIN_MM2 * PX_PER_MM**2:
            continue
        centre, sides, _ = cv2.minAreaRect(blob)
        length_mm = max(sides) / PX_PER_MM
        x, y = project(overhead.window.to_mm, centre).tolist()
        if length_mm >= MIN_CLUTTER_MM:
            yield Doubt("unreadable-card", x, y)
        elif length_mm >= MIN_CUT_OFF_MM and overhead.cropped:
            brink = cv2.dilate(overhead.unseen, np.ones((7, 7), np.uint8))
            if brink[top : top + height, left : left + width].any():
                yield Doubt("out-of-view", x, y)


def _scattered_art(overhead: Overhead, bare: Mask) -> Iterator[Doubt]:
    """A card as white as the paper shows only as separate patches of its art."""
    art = overhead.laid & bare
    if cv2.countNonZero(art) > MIN_ART_MM2 * PX_PER_MM**2:
        x, y = project(overhead.window.to_mm, np.median(np.argwhere(art), axis=0)[::-1]).tolist()
        yield Doubt("unreadable-card", x, y)


def _blind_spots(overhead: Overhead, play: Mask) -> Iterator[Doubt]:
    """A part of the mat that is outside the picture, and large enough to matter."""
    blind = overhead.unseen & play
    if cv2.countNonZero(blind):
        side = round(BLIND_SPOT_MM * PX_PER_MM)
        spots = np.argwhere(cv2.erode(blind, np.ones((side, side), np.uint8), borderValue=(0,)))
        if len(spots):
            x, y = project(overhead.window.to_mm, spots[len(spots) // 2, ::-1]).tolist()
            yield Doubt("out-of-view", x, y)
