"""Straight edges that run across a card: where one card ends on another, or on the mat."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.outlines import Outline
from vision.overhead import PX_PER_MM, TONE_STEPS, Overhead, Patch
from vision.pixels import Floats, Pixels

COLUMNS = 20  # stretches across the card, each judged on its own
DARK_LINE = int(0.10 * TONE_STEPS)  # darker than both sides, as a practice card's edge is
STEP = int(0.16 * TONE_STEPS)  # any change of tone or colour
BOLD = int(0.24 * TONE_STEPS)
_REACH_PX = 2  # to either side of an edge
_SLOPE_STEP = 0.025


@dataclass(frozen=True)
class Lines:
    """Every line tried, as (slope, row, column): where it is in view, and where it is on an edge."""

    ys_mm: Floats  # where each row crosses the middle of the card
    open: Pixels
    hits: Pixels

    def share(self, columns: slice = slice(None), *, min_open: int = 6) -> Floats:
        """For each slope and row, how much of the line's open part is edge."""
        open_ = self.open[..., columns].sum(axis=-1)
        share: Floats = self.hits[..., columns].sum(axis=-1) / np.maximum(open_, min_open)
        return share


def find_lines(
    overhead: Overhead,
    card: Outline,
    span_mm: tuple[float, float],
    ignore_mm: Floats,
    *,
    bold: bool = False,
    any_edge: bool = False,
    max_slope: float = 0.25,
) -> Lines:
    """Try lines across a card between two of its own heights, leaving out the shapes to ignore.

    On a practice card only a dark line counts, unless `any_edge`. `bold` passes over the mat's
    own pale lines.
    """
    dark_only = card.printed and not any_edge
    inset = 1.5
    half_width = (card.right - card.left) / 2 - inset
    pad = int(max_slope * half_width * PX_PER_MM) + 2 * _REACH_PX
    top, bottom = span_mm[0] - pad / PX_PER_MM, span_mm[1] + (pad + 1) / PX_PER_MM
    patch = Patch(overhead, card, (card.left + inset, top, card.right - inset, bottom))
    size = (COLUMNS, patch.window.size[1])

    tones = patch.of(overhead.tone if dark_only else overhead.tones)
    tones = cv2.resize(tones, size, interpolation=cv2.INTER_AREA)
    if dark_only:
        window = np.ones((2 * _REACH_PX + 1, 1), np.uint8)
        edge = cv2.morphologyEx(tones, cv2.MORPH_BLACKHAT, window) > (BOLD if bold else DARK_LINE)
        edge = cv2.dilate(edge.view(np.uint8), np.ones((2, 1), np.uint8))
    else:
        change = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones((3, 1), np.uint8))
        edge = (change.max(axis=2) > (BOLD if bold else STEP)).view(np.uint8)
    shut = patch.mask(ignore_mm) | patch.of(overhead.unseen)
    open_ = cv2.resize(shut, size, interpolation=cv2.INTER_NEAREST) == 0

    steps = int(max_slope / _SLOPE_STEP)
    across_px = np.linspace(-1, 1, 2 * COLUMNS + 1)[1::2] * half_width * PX_PER_MM
    drops = np.rint(np.arange(-steps, steps + 1)[:, None] * _SLOPE_STEP * across_px).astype(int)
    rows = np.arange(pad, size[1] - pad)
    places = (rows[:, None] + drops[:, None]) * COLUMNS + np.arange(COLUMNS)
    return Lines(top + rows / PX_PER_MM, open_.take(places), (open_ & (edge > 0)).take(places))
