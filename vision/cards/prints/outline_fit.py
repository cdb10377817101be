"""Moving a rough outline onto a card's own edges, past its frame, its shadow and its neighbours."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from vision.cards.prints.layers import Photo, meeting, outward_of, sides_of
from vision.pixels import Floats, sample

REACH_MM = 7.5  # from a rough side to the card's true edge
MIN_SUPPORT = 0.8  # the share of a side that an edge must show along
FAINT, STRONG = 0.05, 0.3  # steps in log brightness
MIN_BORDER_MM, MAX_BORDER_MM = 1.5, 5.5
BORDER_STEP = 0.14  # between a border and the table; a clear sleeve makes less of one

# A sleeve, the card's own edges, its frame on one side only, and its frame all round.
_BORDER_COSTS = (
    (-6, -2.2, 0.3, 1.2, 1.8, 2.4, MAX_BORDER_MM, 7),
    (5, 0.7, 0, 1.2, 1.2, 0.7, 0.9, 5),
)
_ALONG = np.linspace(0.05, 0.95, 32)
_STEP_MM = 0.25
_OFFSETS_MM = np.arange(-REACH_MM, REACH_MM + _STEP_MM, _STEP_MM)
_SLANTS_MM = np.arange(-1.8, 1.9, 0.3)


@dataclass(frozen=True)
class Fit:
    corners: Floats
    score: float  # up to 4, for four strong edges at the size expected


@dataclass(frozen=True)
class _Edge:
    offset_mm: float  # outward, at the middle of the side
    slant_mm: float  # and how much more at its end
    strength: float


def fit_outline(
    photo: Photo, quad: Floats, px_per_mm: float, size_mm: tuple[float, float], shift_cost: float
) -> Fit:
    """The best four edges near an outline, for a card of this short and long side.

    A border as white as the mat shows no edge. Its frame is found instead, and the border added.
    `shift_cost` is taken off the score for each millimetre that the middle moves.
    """
    ends, outward = np.roll(quad, -1, axis=0), outward_of(quad) * px_per_mm
    along = ends - quad
    own_mm = sides_of(quad) / px_per_mm
    excess = own_mm - np.take(size_mm, own_mm.argsort())

    def judged(edges: tuple[_Edge, ...]) -> tuple[float, float]:
        top, right, bottom, left = (edge.offset_mm for edge in edges)
        wide, high = excess[0] + left + right, excess[1] + top + bottom
        border = -(wide + high) / 4
        cost = 0.5 * max(abs(wide - high) - 0.7, 0)
        cost += _border_cost(round(border, 1))
        cost += shift_cost * (abs(left - right) + abs(top - bottom)) / 2
        slants = [edge.slant_mm for edge in edges]
        cost += 0.2 * sum(abs(slant - sum(slants) / 4) for slant in slants)
        return sum(edge.strength for edge in edges) - cost, max(border, 0.0)

    choices = product(*(_edges(photo, *side) for side in zip(quad, along, outward, strict=True)))
    best = max(choices, key=judged)
    score, border = judged(best)
    lines = [
        np.cross(
            [*start + (edge.offset_mm + border - edge.slant_mm) * way, 1],
            [*end + (edge.offset_mm + border + edge.slant_mm) * way, 1],
        )
        for start, end, way, edge in zip(quad, ends, outward, best, strict=True)
    ]
    return Fit(meeting(np.array(lines)), score)


def with_border(photo: Photo, quad: Floats, px_per_mm: float) -> Floats:
    """An outline, widened to take in a border of one colour that runs all round it.

    With no mat to give the scale, the bold frame inside a dark border passes for the card's edge.
    """
    ends, outward = np.roll(quad, -1, axis=0), outward_of(quad) * px_per_mm
    offsets_mm = _OFFSETS_MM[_OFFSETS_MM > 0]
    along = quad[:, None] + _ALONG[:, None] * (ends - quad)[:, None]
    places = along[:, :, None] + offsets_mm[:, None] * outward[:, None, None]
    tones = np.median(np.log(sample(photo.level(0), places) + 30), axis=1)
    band = np.median(tones[:, (offsets_mm > 0.7) & (offsets_mm < MIN_BORDER_MM)], axis=(0, 1))
    table = tones[:, offsets_mm > MAX_BORDER_MM].mean(axis=1, keepdims=True)
    off_band, off_table = (np.abs(tones - other).max(axis=2) for other in (band, table))
    in_band = (off_band < off_table) & (off_band < BORDER_STEP)
    widths_mm = [offsets_mm[side].max(initial=0) for side in in_band]
    stands_out = np.abs(table - band).max(axis=2).min() > BORDER_STEP
    if not stands_out or min(widths_mm) < MIN_BORDER_MM - _STEP_MM or np.ptp(widths_mm) > 1.3:
        return quad
    moved = float(np.median(widths_mm) + _STEP_MM) * outward
    sides = (np.c_[points + moved, np.ones(4)] for points in (quad, ends))
    return meeting(np.cross(*sides))


@cache
def _border_cost(border_mm: float) -> float:
    return float(np.interp(border_mm, *_BORDER_COSTS))


def _edges(photo: Photo, start: Floats, along: Floats, outward: Floats) -> list[_Edge]:
    """The strongest straight edges near one side."""
    across = _OFFSETS_MM + _SLANTS_MM[:, None, None] * (2 * _ALONG[:, None] - 1)
    places = start + _ALONG[:, None, None] * along + across[..., None] * outward
    tones = np.log(sample(photo.level(0), places) + 30)
    tones = tones[:, ::2] + tones[:, 1::2]
    steps = np.abs(tones[:, :, 3:] - tones[:, :, :-3]) / 2
    steps = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    steps = np.sort(steps, axis=1)
    strengths = np.minimum(steps.mean(axis=1), 2 * steps[:, int((1 - MIN_SUPPORT) * len(steps[0]))])
    unbroken = np.minimum(steps[:, 0] / FAINT, 1).max(axis=0)
    best = strengths.max(axis=0)
    peaks = np.flatnonzero((best[1:-1] >= best[2:]) & (best[1:-1] > best[:-2])) + 1
    edges = [
        _Edge(
            float(_OFFSETS_MM[peak] + 1.5 * _STEP_MM),
            float(np.average(_SLANTS_MM, weights=(strengths[:, peak] / best[peak]) ** 8)),
            min(float(best[peak]) / STRONG, 1.0) ** 0.5 * float(0.7 + 0.3 * unbroken[peak]),
        )
        for peak in sorted(peaks.tolist(), key=lambda peak: -best[peak])[:5]
        if best[peak] > FAINT
    ]
    return edges or [_Edge(0.0, 0.0, -1.0)]
