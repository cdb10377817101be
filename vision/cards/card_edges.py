"""Finding the card around a sticker, which may sit anywhere on its top strip.

Every place, width and slight turn that the card could have is scored by how much edge lies along
its sides. Scores are in millimetres of full edge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import layout
from vision.cards.outlines import Outline
from vision.cards.patches import Patch
from vision.pixels import SQUARE, Floats, Mask, Pixels, rectangle
from vision.plane.top_view import PX_PER_MM, TONE_STEPS, Overhead

WIDTH_MM, HEIGHT_MM = layout.CARD_SIZE_MM
WIDTHS_MM = (56.0, 70.0)  # from a bridge card to a loose sleeve
INSET_MM = layout.CARD_MARKER_MM / 2 + 0.5  # a marker's centre is at least this far inside its card
MAX_DROP_MM = 14.5  # and at most this far below its top edge
MAX_SKEW_DEG = 8.0  # between a sticker and its card
FULL_EDGE = 0.22 * TONE_STEPS  # a step this strong is an edge; a stronger one counts no more
NO_EDGE = 0.4  # of a full edge: anything weaker counts against a side lying there

BODY_WEIGHT = 0.5  # the strip is sure to be in view, and counts more than the rest of a side
STRIP_WEIGHT = 2.0
PAPER_COST = 0.02  # for each square millimetre inside that looks like the mat
WIDTH_COST = 1.5  # for each millimetre away from the usual width
SKEW_COST = 0.8  # for each degree
CROWDING_COST = 15.0  # for sharing the strip with another card's marker
FAN_BONUS = 18.0  # for lining up with a card that lies on this one
FAN_SPREAD_MM = 7.0
COLUMN_BONUS = 15.0  # for lying in one of the mat's printed columns
COLUMN_SPREAD_MM = 12.0
STRADDLING_COST = 20.0  # for lying half under another card
MIN_EDGES = 0.0  # the least that a card's sides must score
RIVAL_MM = 22.0  # a rectangle this far from the best could belong to another fan
MIN_LEAD = 10.0
OUTER_BONUS = 0.6  # for each millimetre: of two like edges, the inner one is the frame of the art

SEARCH_BOX_MM = (-72.0, -24.0, 72.0, 96.0)
_BAND_PX = 6  # edges are summed in short bands, which are then shifted to try each skew
_EVIDENCE = (np.minimum(np.arange(256) / FULL_EDGE, 1) - NO_EDGE).astype(np.float32)


def search_area(card: Outline) -> Floats:
    return card.to_mat(rectangle(*SEARCH_BOX_MM))


def fit_cards(overhead: Overhead, guesses: Sequence[Outline]) -> list[Outline]:
    """Move each stickered card's outline onto its edges.

    The lowest cards go first: they lie on top, and their edges must not pass for another's.
    """
    fitted = [card for card in guesses if card.practice]
    stickered = [card for card in guesses if not card.practice]
    markers_mm = np.array([card.marker_mm for card in guesses])
    for guess in sorted(stickered, key=lambda card: -card.down @ card.marker_mm):
        fitted.append(_fit(overhead, guess, fitted, markers_mm))
    return fitted


class _Grid:
    """Where the search box's pixels and bands lie, and the rectangles to try."""

    def __init__(self) -> None:
        left, top, right, bottom = SEARCH_BOX_MM
        self.xs = np.arange(left, right, 1 / PX_PER_MM)
        self.ys = np.arange(top, bottom, 1 / PX_PER_MM)
        self.band_xs = self.xs.reshape(-1, _BAND_PX).mean(axis=1)
        self.band_ys = self.ys.reshape(-1, _BAND_PX).mean(axis=1)
        self.skews_deg = np.arange(-MAX_SKEW_DEG, MAX_SKEW_DEG + 0.1)
        slopes = np.tan(np.radians(self.skews_deg))[:, None] * PX_PER_MM
        self._drops = np.rint(slopes * self.band_xs).astype(int)

        on_strip, on_body = np.abs(self.band_ys) < 8, np.abs(self.band_ys - 41) < 33
        weights = (STRIP_WEIGHT * on_strip + BODY_WEIGHT * on_body) * _BAND_PX / PX_PER_MM
        counted = np.flatnonzero(weights)
        drifts = np.rint(-slopes * self.band_ys[counted]).astype(int)
        columns = np.clip(np.arange(len(self.xs)) + drifts[..., None], 0, len(self.xs) - 1)
        self._weights = weights[counted].astype(np.float32)
        self._side_places = counted[:, None] * len(self.xs) + columns
        self.tops = self._rows(-MAX_DROP_MM, -INSET_MM)
        self.bottoms = self._rows(HEIGHT_MM - MAX_DROP_MM - 4, HEIGHT_MM)
        self.body = self._rows(-INSET_MM, 74)
        self._end_places = [self._places(rows) for rows in (self.tops, self.bottoms)]

        spans = self.xs - self.xs[:, None]
        around = (self.xs[:, None] <= -INSET_MM) & (self.xs >= INSET_MM)
        self.lefts, self.rights = np.nonzero(
            around & (spans >= WIDTHS_MM[0]) & (spans <= WIDTHS_MM[1])
        )
        self.middles = (self.xs[self.lefts] + self.xs[self.rights]) / 2
        self.widths = spans[self.lefts, self.rights]
        # Rectangles share their middles, so what depends on that alone is worked out once.
        doubled, self.middle_of = np.unique(self.lefts + self.rights, return_inverse=True)
        self.every_middle = left + doubled / 2 / PX_PER_MM
        # Level edges are scored once for each pair of bands that rectangles start and end in.
        self._band_pairs, pair_of = np.unique(
            np.stack([self.lefts, self.rights]) // _BAND_PX, axis=1, return_inverse=True
        )
        self.pair_of = pair_of.ravel()

    def _rows(self, first_mm: float, last_mm: float) -> slice:
        return slice(np.searchsorted(self.ys, first_mm), np.searchsorted(self.ys, last_mm, "right"))

    def _places(self, rows: slice) -> Floats:
        """Where each row, band and skew of a level edge lies in the flattened bands."""
        shifted = np.arange(len(self.ys))[rows, None, None] + self._drops.T
        bands = np.arange(len(self.band_xs))[:, None]
        places: Floats = np.clip(shifted, 0, len(self.ys) - 1) * len(self.band_xs) + bands
        return places

    def along_sides(self, layer: Floats) -> Floats:
        """For each skew and column, the weighted sum down it."""
        bands = cv2.resize(layer, (len(self.xs), len(self.band_ys)), interpolation=cv2.INTER_AREA)
        sums: Floats = self._weights @ bands.take(self._side_places)
        return sums

    def along_ends(self, layer: Floats) -> Iterator[Floats]:
        """For tops and then bottoms: for each row, pair of bands and skew, the sum between them."""
        bands = cv2.resize(layer, (len(self.band_xs), len(self.ys)), interpolation=cv2.INTER_AREA)
        first, last = self._band_pairs
        for places in self._end_places:
            sums = np.cumsum(bands.take(places), axis=1)
            yield (sums.take(last - 1, 1) - sums.take(first, 1)) * (_BAND_PX / PX_PER_MM)


_GRID = _Grid()


def _fit(
    overhead: Overhead, guess: Outline, known: Sequence[Outline], markers_mm: Floats
) -> Outline:
    grid = _GRID
    patch = Patch(overhead, guess, SEARCH_BOX_MM)
    covering = [card for card in known if not card.holds(guess.marker_mm)]
    sticker = guess.to_mat(SQUARE * (layout.STICKER_MM / 2 + 0.5))
    shut = patch.mask(np.array([sticker, *(card.corners(1.0) for card in covering)]))
    open_ = 1 - (shut | patch.where(overhead.unseen) if overhead.cropped else shut)
    tones = cv2.GaussianBlur(patch.of(overhead.tones), (3, 3), 0.7)

    sides = grid.along_sides(_edges(tones, (1, 3), open_))
    tops, bottoms = grid.along_ends(_edges(tones, (3, 1), open_))
    ends = (tops.max(axis=0) + BODY_WEIGHT * bottoms.max(axis=0)).T
    edges = sides.take(grid.lefts, 1) + sides.take(grid.rights, 1) + ends.take(grid.pair_of, 1)
    skew_costs = SKEW_COST * np.abs(grid.skews_deg, dtype=np.float32)
    bare = (open_ & ~patch.where(overhead.laid))[grid.body]
    paper = cv2.reduce(bare, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S).cumsum()
    scores = (edges - skew_costs[:, None]).max(axis=0) + _likelihood(guess, covering, markers_mm)
    scores -= PAPER_COST * (paper[grid.rights] - paper[grid.lefts]) / PX_PER_MM**2

    best = scores.argmax()
    skew, pair = (edges[:, best] - skew_costs).argmax(), grid.pair_of[best]
    middle, width = float(grid.middles[best]), float(grid.widths[best])
    rival = scores[np.abs(grid.middles - middle) > RIVAL_MM].max(initial=-np.inf)
    top_ys, bottom_ys = grid.ys[grid.tops], grid.ys[grid.bottoms]
    heights = bottom_ys - top_ys[:, None]
    matching = (bottoms[:, pair, skew] * (np.abs(heights - HEIGHT_MM) < 3.5)).max(axis=1)
    top = float(
        top_ys[(tops[:, pair, skew] + BODY_WEIGHT * matching - OUTER_BONUS * top_ys).argmax()]
    )
    longest = max(width, WIDTH_MM) * HEIGHT_MM / WIDTH_MM + 3
    fits = (bottom_ys > top + HEIGHT_MM - 6) & (bottom_ys < top + longest)
    bottom_edges = bottoms[:, pair, skew] * fits
    bottom = top + HEIGHT_MM
    if bottom_edges.max() > WIDTH_MM / 6:
        bottom = float(bottom_ys[(bottom_edges + OUTER_BONUS * bottom_ys * fits).argmax()])
    return replace(
        guess,
        angle_deg=guess.angle_deg + float(grid.skews_deg[skew]),
        left=middle - width / 2,
        top=top,
        right=middle + width / 2,
        bottom=bottom,
        guessed=bool(edges[skew, best] < MIN_EDGES or scores.max() - rival < MIN_LEAD),
    )


def _likelihood(guess: Outline, covering: Sequence[Outline], markers_mm: Floats) -> Floats:
    """What speaks for or against each rectangle before the picture is looked at."""
    grid = _GRID
    middles = grid.every_middle
    score: Floats = -WIDTH_COST * np.abs(grid.widths - WIDTH_MM - 1)
    for x, y in guess.to_own(markers_mm).tolist():
        if abs(y) < 10 and abs(x) > 1:
            score -= CROWDING_COST * (np.abs(x - grid.middles) < grid.widths / 2)
    middle_mm = guess.to_mat(np.column_stack([middles, np.full_like(middles, 25)]))
    off_column = np.abs(middle_mm[:, :1] - layout.COLUMN_CENTRES_MM).min(axis=1)
    in_column = _closeness(off_column, COLUMN_SPREAD_MM)
    lined_up, straddling = np.zeros_like(middles), np.zeros_like(middles)
    for card in covering:
        x, y = guess.to_own(card.head)
        aside = np.abs(middles - x)
        if 0 < y < 2 * layout.STRIP_MM:
            lined_up = np.maximum(lined_up, _closeness(aside, FAN_SPREAD_MM))
        if abs(y) < HEIGHT_MM / 2:
            straddling = np.maximum(straddling, _closeness(aside - WIDTH_MM / 2, WIDTH_MM / 5))
    by_middle = COLUMN_BONUS * in_column + FAN_BONUS * lined_up - STRADDLING_COST * straddling
    score += by_middle[grid.middle_of]
    return score


def _closeness(distance_mm: Floats, spread_mm: float) -> Floats:
    return np.array(np.exp(-((distance_mm / spread_mm) ** 2) / 2))


def _edges(tones: Pixels, window: tuple[int, int], open_: Mask) -> Floats:
    """Evidence for an edge, from -NO_EDGE up, and 0 where hidden. A thin line counts as a step."""
    change = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones(window, np.uint8))
    blue, green, red = cv2.split(change)
    return cv2.copyTo(cv2.LUT(cv2.max(cv2.max(blue, green), red), _EVIDENCE), open_)
