"""Cards found by their four edges alone, in a view from straight above. Nothing need be taught."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.cards.prints.layers import (
    Photo,
    enlarging,
    is_among,
    overlap,
    pose_at,
    sides_of,
    smooth,
)
from vision.cards.prints.outline_fit import MAX_BORDER_MM, fit_outline
from vision.cards.prints.quads import find_quads
from vision.layout import CARD_SIZE_MM
from vision.pixels import Floats, Mask, Pixels, grown, project, rectangle, resized_mask, sample

SEARCH_PX_PER_MM = 1.5
WIDTHS_MM = (38.0, 82.0)
SAME_SIZE = 0.07
PLAY_MM = 3.2  # how far each side may be from its place: a sleeve outside, or a frame inside
MIN_SIDE = 0.72  # the share of each side that must be edge
MAX_TURNS = 14
EDGE = 0.018  # a change in log brightness over a pixel
MIN_FIT = 1.0
MAX_OVERLAP = 0.04

_LOG = np.log(np.arange(256, dtype=np.float32) + 30)


def loose_cards(photo: Photo, px_per_mm: float, wanted: Mask) -> list[Floats]:
    """The corners of each card with all four edges in view that lies where `wanted` is 1."""
    closed: list[Floats] = []
    others: list[Floats] = []
    for quad in _closed_outlines(photo, px_per_mm, wanted):
        size = np.sort(sides_of(quad)) / px_per_mm
        lacking = CARD_SIZE_MM - size
        a_frame = np.ptp(lacking) < 2.5 and 0 < lacking.mean() < 2 * MAX_BORDER_MM
        common = a_frame or np.abs(lacking / size).max() < SAME_SIZE
        short, long = np.maximum(size - 1, common * np.array(CARD_SIZE_MM) - 1).tolist()
        (closed if common else others).append(
            fit_outline(photo, quad, px_per_mm, (short, long), 0.8).corners
        )
    wanted = wanted.copy()
    for quad in closed:
        cv2.fillConvexPoly(wanted, (quad * len(wanted) / photo.size[1]).astype(np.int32), (0,))
    rough = _common_cards(photo, px_per_mm, wanted)
    fits = [fit_outline(photo, quad, px_per_mm, CARD_SIZE_MM, 0.12) for quad in rough]
    fitted = [fit.corners for fit in sorted(fits, key=lambda f: -f.score) if fit.score > MIN_FIT]
    # The cards of a box are of one size. The other is a frame's, or that of two cards together.
    cards, others = _apart(closed + fitted, MAX_OVERLAP), _apart(others, MAX_OVERLAP)
    area, other_area = (sum(map(cv2.contourArea, quads)) for quads in (cards, others))
    framed = all(is_among(quad, cards) for quad in others) and len(others) <= len(cards)
    return others if other_area > 0.8 * area and not framed else cards


def _closed_outlines(photo: Photo, px_per_mm: float, wanted: Mask) -> list[Floats]:
    """The outermost outlines that have a card's proportions."""
    scale = len(wanted) / photo.size[1]
    found: list[Floats] = []
    for quad in find_quads(photo):
        short, long = sorted(sides_of(quad) / px_per_mm)
        inner = project(pose_at(quad, (5, 5)), np.indices((5, 5)).reshape(2, 1, -1).T) * scale
        if (
            WIDTHS_MM[0] < short < WIDTHS_MM[1]
            and 1.25 < long / short < 1.6
            and sample(wanted, inner).mean() > 0.7
            and not is_among(quad, found)
        ):
            found.append(quad)
    return found


def _common_cards(photo: Photo, px_per_mm: float, wanted: Mask) -> list[Floats]:
    """Rough outlines of about the common size, whether or not they touch others."""
    small, times = photo.within(max(photo.size) * SEARCH_PX_PER_MM / px_per_mm)
    wanted = resized_mask(wanted, small)
    x, y, width, height = cv2.boundingRect(grown(wanted, 41))
    if cv2.countNonZero(wanted) < 0.6 * np.prod(CARD_SIZE_MM) * SEARCH_PX_PER_MM**2:
        return []
    small, wanted = small[y : y + height, x : x + width], wanted[y : y + height, x : x + width]
    tones = smooth(cv2.LUT(small, _LOG), 0.7)
    scored = [
        found
        for turn in _turns(small, wanted)
        for found in _upright(tones, wanted, turn, px_per_mm / times)
    ]
    quads = [quad for _, quad in sorted(scored, key=lambda found: -found[0])]
    return [project(enlarging(times), quad + np.array((x, y))) for quad in _apart(quads, 0.9)]


def _apart(quads: Sequence[Floats], most_shared: float) -> list[Floats]:
    kept: list[Floats] = []
    for quad in quads:
        if all(overlap(quad, other) < most_shared * cv2.contourArea(quad) for other in kept):
            kept.append(quad)
    return kept


def _turns(small: Pixels, wanted: Mask) -> list[float]:
    """The angles, from -45 to 45 degrees, that the long straight lines lie at."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 1.0).detect(grey)[0]
    if found is None:
        return []
    x1, y1, x2, y2 = found.reshape(-1, 4).T
    near = grown(wanted, 15)
    lengths = np.hypot(x2 - x1, y2 - y1) * sample(near, np.dstack([x1 + x2, y1 + y2]) / 2)[0]
    lengths[lengths < 20 * SEARCH_PX_PER_MM] = 0
    angles = (np.degrees(np.arctan2(y2 - y1, x2 - x1)) + 45) % 90 - 45
    turns: list[float] = []
    while lengths.any() and len(turns) < MAX_TURNS:
        turns.append(float(angles[lengths.argmax()]))
        lengths[np.abs(angles - turns[-1]) < 0.9] = 0
    return turns


def _upright(
    tones: Floats,
    wanted: Mask,
    turn_deg: float,
    px_per_mm: float,
) -> Iterator[tuple[float, Floats]]:
    """The rectangles that lie at one angle, each with a score."""
    size = tones.shape[1::-1]
    turning = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), turn_deg, 1)
    turned = cv2.warpAffine(tones, turning, size, borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.warpAffine(wanted, turning, size, flags=cv2.INTER_NEAREST).astype(np.float32)
    back = np.vstack([cv2.invertAffineTransform(turning), (0, 0, 1)])
    upright, level = _edges(turned)
    play = np.ones((1, 2 * round(PLAY_MM * px_per_mm) + 1), np.uint8)
    for width_mm, height_mm in (CARD_SIZE_MM, CARD_SIZE_MM[::-1]):
        x, y = round(width_mm * px_per_mm / 2), round(height_mm * px_per_mm / 2)
        if 2 * x >= size[0] or 2 * y >= size[1]:
            continue
        down = cv2.dilate(cv2.blur(upright, (1, int(1.8 * y))), play)[y:-y]
        across = cv2.dilate(cv2.blur(level, (int(1.8 * x), 1)), play.T)[:, x:-x]
        sides = (down[:, : -2 * x], down[:, 2 * x :], across[: -2 * y], across[2 * y :])
        weakest = np.minimum.reduce(sides)
        filled = cv2.blur(inside, (2 * x, 2 * y))[y:-y, x:-x]
        scores = (weakest + sum(sides) / 4 + 2 * filled) * ((weakest > MIN_SIDE) & (filled > 0.6))
        scores = cv2.blur(scores, (3, 3)) * (scores > 0)
        while scores.any():
            _, score, _, (left, top) = cv2.minMaxLoc(scores)
            quad = project(back, rectangle(left, top, left + 2 * x, top + 2 * y))
            yield score, quad.astype(np.float32)
            scores[max(top - y // 4, 0) : top + y // 4, max(left - x, 0) : left + x] = 0


def _edges(tones: Floats) -> tuple[Floats, Floats]:
    """1 where an edge runs down the picture, and where one runs across it."""
    x, y = (
        np.maximum.reduce(cv2.split(np.abs(cv2.Sobel(tones, -1, *order, scale=1 / 8))))
        for order in ((1, 0), (0, 1))
    )
    upright, level = (((a > EDGE) & (a > 1.5 * b)).astype("f") for a, b in ((x, y), (y, x)))
    return upright, level
