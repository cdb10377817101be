"""Four-sided outlines in a photo, which place a card that lies by itself, taught or not."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.cards.prints.layers import OPPONENTS, Photo, enlarging, meeting, overlap, sides_of
from vision.pixels import Floats, Pixels, project

SIDE_PX = 720
MIN_AREA_PX = 700  # in a copy of that size
MAX_QUADS = 120
LONGEST = 4.0  # times the shorter side

_TONES = (100 * np.log(np.arange(256) / 30 + 1)).astype(np.uint8)
_LIKE_THE_TABLE = np.array((32.0, 11.0, 11.0))  # in brightness and in two tints


def find_quads(photo: Photo, side_px: int = SIDE_PX) -> list[Floats]:
    """Corners, clockwise, the largest outline first. One may lie inside another."""
    small, times = photo.within(side_px)
    small = cv2.GaussianBlur(small, (3, 3), 0.8)
    fits = [fit for mask in _masks(small) for fit in _quads_in(mask)]
    kept: list[Floats] = []
    for _, quad in sorted(fits, key=lambda fit: fit[0])[: 4 * MAX_QUADS]:
        area = cv2.contourArea(quad)
        if all(overlap(quad, other) < 0.92 * max(area, cv2.contourArea(other)) for other in kept):
            kept.append(quad)
    kept.sort(key=cv2.contourArea, reverse=True)
    return [project(enlarging(times), quad).astype(np.float32) for quad in kept[:MAX_QUADS]]


def _masks(small: Pixels) -> Iterator[Pixels]:
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    level, _ = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    for share in (1.0, 1.4, 0.55):
        yield (grey > share * level).view(np.uint8)
    yield _unlike_the_table(small)
    yield cv2.dilate(cv2.Canny(small, 30, 90), np.ones((2, 2), np.uint8))


def _unlike_the_table(small: Pixels) -> Pixels:
    """1 where the colour is not the picture's usual one, in any light or shade."""
    tones = cv2.LUT(small, _TONES)
    usual = np.median(tones[::12, ::12].reshape(-1, 3), axis=0)
    against = np.column_stack([OPPONENTS, 128 - OPPONENTS @ usual])
    same = cv2.inRange(cv2.transform(tones, against), 128 - _LIKE_THE_TABLE, 128 + _LIKE_THE_TABLE)
    return cv2.morphologyEx(cv2.bitwise_not(same), cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))


def _quads_in(mask: Pixels) -> Iterator[tuple[float, Floats]]:
    """Each nearly four-sided outline, after the share by which its area is not a quad's."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    for outline in outlines:
        if len(outline) < 80 or not MIN_AREA_PX < cv2.contourArea(outline) < 0.9 * mask.size:
            continue
        hull = cv2.convexHull(outline)
        area, whole = cv2.contourArea(outline), cv2.contourArea(hull)
        quad = _four_sides(hull, outline[::2, 0].astype("f")) if area > 0.8 * whole else None
        if quad is not None and abs(whole / cv2.contourArea(quad) - 1) < 0.05:
            sides = sides_of(quad)
            if sides.max() < LONGEST * sides.min():
                yield abs(area / cv2.contourArea(quad) - 1), quad


def _four_sides(hull: Floats, points: Floats) -> Floats | None:
    """Where the four longest sides of an outline meet, whatever rounds or clips its corners."""
    starts = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True)[:, 0]
    if not 4 <= len(starts) <= 8:
        return None
    sides = np.concatenate([starts[1:], starts[:1]]) - starts
    lengths = np.hypot(*sides.T)
    lines = []
    for side in np.sort(np.argsort(-lengths)[:4]):
        (x, y), length = sides[side] / lengths[side], lengths[side]
        along, across = ((points - starts[side]) @ ((x, -y), (y, x)) / length).T
        near = points[(np.abs(along - 0.5) < 0.4) & (np.abs(across) < 0.1)]
        if len(near) < 4:
            return None
        for _ in range(2):  # the second time without the inner side of a line, or a dent
            x, y, at_x, at_y = cv2.fitLine(near, cv2.DIST_L2, 0, 0.01, 0.01).ravel().tolist()
            inward = (near - (at_x, at_y)) @ (-y, x) * np.sign(sides[side] @ (x, y))
            near = near[inward < 0.5]
        lines.append((-y, x, y * at_x - x * at_y))
    quad = meeting(np.array(lines))
    if not np.abs(quad).max() < 1e5:
        return None
    return quad if cv2.isContourConvex(quad) and cv2.contourArea(quad, True) > 0 else None
