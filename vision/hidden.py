"""Looking for cards that no marker accounts for.

A marker under a thumb, glare or another card is simply not found, so the picture itself has to
show that nothing else lies on the mat: not beside the fans, not at their ends, not inside them.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion import marker_ids
from companion.sightings import Doubt, DoubtCode
from vision import layout
from vision.edges import ANY_STEP, BOLD_LINE, BOLD_STEP, BOTTOM_LINE, find_lines
from vision.outlines import Outline
from vision.overhead import HALF_MAT_MM, PX_PER_MM, Overhead, Patch
from vision.pixels import Floats, Pixels, project, rectangle
from vision.stacks import Fan
from vision.strips import hidden_strips

SLACK_MM = 3.0  # around a card: for its shadow, its sleeve and our own error
MIN_CLUTTER_MM = 52.0  # longer than two dice side by side, shorter than a card is wide
MIN_CUT_OFF_MM = 28.0  # the same, for something that runs out of the picture
MIN_PLAIN_MM2 = 40.0  # faint lines alone are the mat's print, or shadows
BLIND_SPOT_MM = 26.0  # an unseen square this large could be all of a card that is on the mat
PLAY_HALF_HEIGHT_MM = 72.0  # beyond this lie the mat's markers, and whatever covers them
COVER_MM = 16.0  # how far from a mat marker's centre something may lie just to have covered it
FRAME_MM = 1.5  # more slack for other art, whose frame may have passed for its edge
WIDE_COVER_MM = 22.0
REMAINS_ZONE_MM = (3.5, 19.0)
REMAINS_MM2 = 60.0
END_ZONE_MM = (2.0, 6.5)  # beyond the end of a fan
STRIP_ZONE_MM = (2.0, 15.0)
FURTHER_CARD_MM = (3.0, 32.0)  # where the edge of one more card would be
_SQUARE = rectangle(-1, -1, 1, 1)


def _ring(inner: tuple[float, float], outer: tuple[float, float]) -> Floats:
    """Four shapes that fill the space between two rectangles, given by their half sizes."""
    near, far = _SQUARE * inner, _SQUARE * outer
    return np.stack([near, far, np.roll(far, 1, axis=0), np.roll(near, 1, axis=0)], axis=1)


_BARE_MM = (138.0, 78.0)  # the half sizes of the paper that has only pale print on it
_OFF_BARE_PAPER = _ring(_BARE_MM, (1000, 1000))
_OFF_PAPER = _ring((138, 104), (1000, 1000))
_BORDER = _ring(_BARE_MM, (151, 110))  # the rows of markers, and the edge of A4 or Letter


def hidden_cards(overhead: Overhead, fans: Sequence[Fan], cards: Sequence[Outline]) -> list[Doubt]:
    """Doubts about these fans. `cards` has every known card, on the mat or beside it."""
    search = _Search(overhead, cards)
    doubts = [*search.clutter(), *search.blind_spots()]
    for fan in fans:
        doubts += search.beyond(fan[0], -1)
        doubts += search.beyond(fan[-1], 1)
        doubts += search.over(fan)
        doubts += hidden_strips(overhead, fan, cards)
    return doubts


def reach(card: Outline) -> Floats:
    """The part of the mat's plane that is looked at for this card's sake."""
    far = FURTHER_CARD_MM[1]
    ends = card.to_mat([(card.middle, card.top), (card.middle, card.bottom)])
    if _near_the_edge(ends):
        return card.to_mat(rectangle(card.left, card.top - far, card.right, card.bottom + far))
    return card.corners(1.0)


class _Search:
    def __init__(self, overhead: Overhead, cards: Sequence[Outline]) -> None:
        self.overhead = overhead
        self.cards = cards
        self.shapes = np.array([card.corners(SLACK_MM) for card in cards]).reshape(-1, 4, 2)
        self.play = overhead.mask([_SQUARE * (HALF_MAT_MM[0] - 2, PLAY_HALF_HEIGHT_MM)])
        read = {marker.id for marker in overhead.placement.markers}
        covered = [at for marker, at in layout.MAT_MARKER_CENTRES_MM.items() if marker not in read]
        self.covered = np.reshape(covered, (-1, 1, 2))
        self.covers = self.covered + _SQUARE * COVER_MM

    def clutter(self) -> Iterator[Doubt]:
        """Anything card-sized on the mat outside the known cards: a card, or a hand over one."""
        overhead = self.overhead
        bare = self.play & ~(overhead.mask(self.shapes) | overhead.unseen)
        stray = cv2.morphologyEx(overhead.traces & bare, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        blobs, _ = cv2.findContours(stray, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        for blob in blobs:
            if len(blob) < MIN_CUT_OFF_MM * PX_PER_MM:
                continue
            x, y, width, height = cv2.boundingRect(blob)
            box = np.s_[y : y + height, x : x + width]
            if np.count_nonzero(overhead.laid[box] & bare[box]) < MIN_PLAIN_MM2 * PX_PER_MM**2:
                continue
            centre, sides, _ = cv2.minAreaRect(blob)
            length_mm = max(sides) / PX_PER_MM
            place = project(overhead.window.to_mm, centre)
            if length_mm >= MIN_CLUTTER_MM:
                yield _doubt("unreadable-card", place)
            elif length_mm >= MIN_CUT_OFF_MM:
                brink = cv2.dilate(overhead.unseen, np.ones((7, 7), np.uint8))
                if brink[blob[:, 0, 1], blob[:, 0, 0]].any():
                    yield _doubt("out-of-view", place)

    def blind_spots(self) -> Iterator[Doubt]:
        """A part of the mat that is outside the picture, and large enough to matter."""
        blind = self.overhead.unseen & self.play
        if blind.any():
            side = round(BLIND_SPOT_MM * PX_PER_MM)
            blind = cv2.erode(blind, np.ones((side, side), np.uint8), borderValue=(0,))
            spots = np.argwhere(blind)
            if len(spots):
                spot = spots[len(spots) // 2, ::-1]
                yield _doubt("out-of-view", project(self.overhead.window.to_mm, spot))

    def beyond(self, card: Outline, way: int) -> Iterator[Doubt]:
        """One more card showing above a fan's first card (`way` -1) or below its last (1)."""
        end = card.bottom if way > 0 else card.top
        place = card.to_mat((card.middle, end + way * layout.STRIP_MM / 2))
        others = self.shapes[[other is not card for other in self.cards]]

        def span(distances_mm: tuple[float, float]) -> tuple[float, float]:
            near, far = (end + way * (mm + FRAME_MM * (not card.printed)) for mm in distances_mm)
            return min(near, far), max(near, far)

        def zone(
            layer: Pixels, distances_mm: tuple[float, float], ignore: Floats
        ) -> tuple[Pixels, ...]:
            top, bottom = span(distances_mm)
            patch = Patch(self.overhead, card, (card.left - 5, top, card.right + 5, bottom))
            unseen = patch.of(self.overhead.unseen)
            open_ = 1 - (patch.mask(np.concatenate([others, self.covers, ignore])) | unseen)
            return patch.of(layer) & open_, open_, unseen

        laid, open_, unseen = zone(self.overhead.traces, END_ZONE_MM, _OFF_BARE_PAPER)
        if unseen.mean() > 0.6:
            yield _doubt("out-of-view", place)
            return
        depth = open_.sum(axis=0)
        open_mm = np.count_nonzero(depth >= 3) / PX_PER_MM
        taken = np.flatnonzero((depth >= 3) & (laid.sum(axis=0) >= 0.6 * depth)) / PX_PER_MM
        taken_mm = len(taken) / PX_PER_MM
        # More than a die's width of it, or both ends of a strip whose middle is lost in glare.
        found = taken_mm > max(0.32 * open_mm, 7) or (taken_mm > 1 and taken[-1] - taken[0] > 50)
        if not found and (way < 0 or card.marker.id in marker_ids.STICKERS):
            # Dice seldom come to rest here, so anything plain may be the remains of a strip.
            ignore = np.concatenate([_OFF_BARE_PAPER, self.covered + _SQUARE * WIDE_COVER_MM])
            laid, _, _ = zone(self.overhead.laid, REMAINS_ZONE_MM, ignore)
            found = laid.sum() > REMAINS_MM2 * PX_PER_MM**2
        if not found and open_mm < layout.CARD_SIZE_MM[0] / 2:
            # Among the mat's own pictures and words, only a strip that fills the space stands out.
            laid, open_, _ = zone(self.overhead.laid, STRIP_ZONE_MM, _OFF_PAPER)
            found = laid.sum() > 0.66 * max(open_.sum(), open_.size / 8)

        # A pale or grey card shows only by its edge, and so does any card off the paper.
        overhanging = _near_the_edge(card.to_mat([(card.middle, end)]))
        if not found and (overhanging or way < 0 or not card.printed):
            ignore = np.concatenate([others, _BORDER if overhanging else _OFF_BARE_PAPER])
            kind = BOLD_LINE if card.printed else BOLD_STEP
            lines = find_lines(self.overhead, card, span(FURTHER_CARD_MM), ignore, kind)
            found = lines.share(min_open=12).max() >= (0.55 if overhanging or card.printed else 0.8)
        if found:
            yield _doubt("unreadable-card", place)

    def over(self, fan: Fan) -> Iterator[Doubt]:
        """Something lying on a fan's last card, which shows by hiding that card's bottom edge."""
        card = fan[-1]
        if not card.printed and not _near_the_edge(card.to_mat([(card.middle, card.bottom)])):
            return  # a real card's edge may be as white as the paper, which `beyond` has seen
        others = self.shapes[[other not in fan for other in self.cards]]
        span = (card.bottom - SLACK_MM, card.bottom + SLACK_MM - 1)
        kind = BOTTOM_LINE if card.printed else ANY_STEP
        lines = find_lines(self.overhead, card, span, others, kind, max_slope=0.05)
        if lines.open.sum(axis=-1).max() >= 6 and lines.share().max() < 0.7:
            yield _doubt("unreadable-card", card.to_mat((card.middle, card.bottom)))


def _near_the_edge(points_mm: Floats) -> bool:
    """Whether the end of a card leaves too little mat beyond it to judge by bare paper."""
    return bool((np.abs(points_mm) > HALF_MAT_MM - END_ZONE_MM[1]).any())


def _doubt(code: DoubtCode, place_mm: Floats) -> Doubt:
    return Doubt(code, float(place_mm[0]), float(place_mm[1]))
