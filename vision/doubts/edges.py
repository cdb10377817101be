"""Straight edges that run across a card: where one card ends on another, or on the mat."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.cards.outlines import Outline
from vision.cards.patches import Patch
from vision.pixels import Floats, Pixels
from vision.plane.top_view import PX_PER_MM, TONE_STEPS, Overhead

COLUMNS = 20  # stretches across the card, each judged on its own
_REACH_PX = 2  # to either side of an edge
_ONES = np.ones(COLUMNS, np.float32)
_SLOPE_STEP = 0.025


@dataclass(frozen=True)
class Edge:
    """What to take for an edge: a change this strong, in tone or colour.

    With `lighter`, only an unbroken dark line counts, against the rows above (-1) or below (1).
    """

    tones: float
    lighter: tuple[int, ...] = ()


# A practice card has a dark edge; other cards may have any. The mat's own lines are not bold.
LINE = Edge(0.10 * TONE_STEPS, lighter=(-1, 1))
BOTTOM_LINE = Edge(0.14 * TONE_STEPS, lighter=(-1,))
ANY_STEP = Edge(0.16 * TONE_STEPS)
BOLD_STEP = Edge(0.24 * TONE_STEPS)


@dataclass(frozen=True)
class Lines:
    """Every line tried, as (slope, row, column): where it is in view, and where on an edge."""

    ys_mm: Floats  # where each row crosses the middle of the card
    open: Pixels
    hits: Pixels

    def share(self, min_open: int = 6) -> Floats:
        """For each slope and row, how much of the line's open part is edge."""
        share: Floats = (self.hits @ _ONES) / np.maximum(self.open @ _ONES, min_open)
        return share


def find_lines(
    overhead: Overhead,
    card: Outline,
    span_mm: tuple[float, float],
    ignore_mm: Floats,
    kind: Edge,
    max_slope: float = 0.25,
) -> Lines:
    """Try lines across a card between two of its own heights, leaving out the shapes to ignore."""
    inset = 1.5
    half_width = (card.right - card.left) / 2 - inset
    pad = int(max_slope * half_width * PX_PER_MM) + 2 * _REACH_PX
    top, bottom = span_mm[0] - pad / PX_PER_MM, span_mm[1] + (pad + 1) / PX_PER_MM
    patch = Patch(overhead, card, (card.left + inset, top, card.right - inset, bottom))
    size = (COLUMNS, patch.size[1])

    if kind.lighter:
        tone = cv2.blur(patch.of(overhead.tone), (2, 1))
        beside = np.zeros((2 * _REACH_PX + 1, 1), np.uint8)
        beside[[_REACH_PX * (1 + way) for way in kind.lighter]] = 1
        sides = cv2.erode(tone, beside)
        _, dark = cv2.threshold(cv2.subtract(sides, tone), kind.tones, 255, cv2.THRESH_BINARY)
        # An edge is unbroken, which tells it from a line of lettering.
        dark = cv2.dilate(dark, np.ones((2, 1), np.uint8))
        edge = cv2.resize(dark, size, interpolation=cv2.INTER_AREA) > 220
    else:
        tones = cv2.resize(patch.of(overhead.tones), size, interpolation=cv2.INTER_AREA)
        change = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones((3, 1), np.uint8))
        edge = change.max(axis=2) > kind.tones
    shut = patch.mask(ignore_mm)
    if overhead.cropped:
        shut |= patch.where(overhead.unseen)
    open_ = cv2.resize(shut, size, interpolation=cv2.INTER_NEAREST) == 0

    rows, places = _tracks(size[1], pad, round(half_width * PX_PER_MM), max_slope)
    return Lines(top + rows / PX_PER_MM, open_.take(places), (open_ & edge).take(places))


@lru_cache(maxsize=16)
def _tracks(height: int, pad: int, half_width_px: int, max_slope: float) -> tuple[Floats, Floats]:
    """The rows that lines start from, and each line's places in a flattened patch."""
    steps = int(max_slope / _SLOPE_STEP)
    across_px = np.linspace(-half_width_px, half_width_px, 2 * COLUMNS + 1)[1::2]
    drops = np.rint(np.arange(-steps, steps + 1)[:, None] * _SLOPE_STEP * across_px).astype(int)
    rows = np.arange(pad, height - pad)
    return rows, (rows[:, None] + drops[:, None]) * COLUMNS + np.arange(COLUMNS)
