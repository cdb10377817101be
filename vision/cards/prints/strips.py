"""Poses proposed by sliding every face's strips over the band beside a card that was found."""

from collections.abc import Iterator
from functools import lru_cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import (
    THUMB_SHRINK,
    Photo,
    enlarging,
    moving,
    smaller,
    smooth,
    thumbnail,
)
from vision.pixels import Floats

# Quarter turns that bring each side of a card to the top.
ENDS, SIDES = (0, 2), (1, 3)
# Lengths are in a thumbnail's pixels, each about 1.4 mm of a common card.
STRIP_ROWS = slice(2, 11, 2)
INSET = 3
PAPER_AROUND = 8
ASIDE = 9
NEAREST, FURTHEST = 9, 34  # how much of the next card shows
TURNS_DEG = (0.0, -5.0, 5.0, -10.0, 10.0, -15.0, 15.0)
MIN_LIKENESS = 0.55
GOOD_LIKENESS = 0.8  # no further turn is tried once one does this well
HOPELESS = 0.5  # nor once a turn to each side has done no better than this
MOST = 3
PAPER_GREY = 160  # the least; a card with any white on it shows the light that it was taught in
COLUMN_STEPS, COLUMN_LIKENESS = (0.85, 1.0, 1.15, 1.3), 0.35  # steps are in heights of a strip


def prepare(shape: Shape) -> None:
    for side in () if shape.is_strip else ENDS:
        _strips(shape, side)


def band_beside(shape: Shape, pose: Floats, side: int) -> Floats:
    """The pose of the place where the nearest part of a further card's strip would show."""
    width = shape.size[side % 2]
    high = NEAREST * THUMB_SHRINK
    band: Floats = pose @ _turning(shape, side) @ moving(0, -high) @ np.diag([width, high, 1])
    return band


def strips_beside(
    photo: Photo, shape: Shape, pose: Floats, side: int
) -> Iterator[tuple[Face, Floats]]:
    """The faces and poses that best fit a card that juts out from under one side of this one."""
    strips = _strips(shape, side)
    width = shape.size[side % 2] // THUMB_SHRINK
    rows = FURTHEST - NEAREST + STRIP_ROWS.stop
    turning = _turning(shape, side)
    found: list[tuple[float, int, Floats]] = []
    for turn in TURNS_DEG:
        about = cv2.getRotationMatrix2D(
            (width * THUMB_SHRINK / 2, -NEAREST * THUMB_SHRINK), turn, 1
        )
        band = pose @ turning @ np.vstack([about, (0, 0, 1)])
        band = band @ moving(-ASIDE * THUMB_SHRINK, -FURTHEST * THUMB_SHRINK)
        seen = thumbnail(photo.cut(band @ enlarging(THUMB_SHRINK), (width + 2 * ASIDE, rows)))
        # Copying along the rows first is several times quicker than all at once.
        lines = sliding_window_view(smooth(seen, 0.6), (width, 3), (1, 2))[:, :, 0, INSET:-INSET:2]
        lines = lines.reshape(*lines.shape[:2], -1)
        windows = sliding_window_view(lines, STRIP_ROWS.stop, 0).swapaxes(2, 3)[:, :, STRIP_ROWS]
        flat = windows.reshape(-1, strips.shape[1])
        likeness = flat @ strips.T
        best = likeness.max(axis=1) / np.sqrt(np.einsum("ij,ij->i", flat, flat) + 1)
        best = best.reshape(windows.shape[:2])
        for _ in range(2):
            y, x = divmod(int(best.argmax()), best.shape[1])
            place = band @ moving(x * THUMB_SHRINK, y * THUMB_SHRINK) @ np.linalg.inv(turning)
            found.append((float(best[y, x]), int(likeness[y * best.shape[1] + x].argmax()), place))
            best[max(y - 5, 0) : y + 6] = 0
        so_far = max(fit for fit, _, _ in found)
        if turn >= 0 and (so_far > GOOD_LIKENESS or (turn and so_far < HOPELESS)):
            break
    found.sort(key=lambda one: -one[0])
    for fit, face, place in found[:MOST]:
        if fit > MIN_LIKENESS:
            yield shape.faces[face % len(shape.faces)], place


def next_in_column(photo: Photo, shape: Shape, pose: Floats) -> Iterator[tuple[Face, Floats]]:
    """Where only strips were taught: the best face and pose just above this one, and just below."""
    for way in (-1, 1):
        places = [pose @ moving(0, way * step * shape.size[1]) for step in COLUMN_STEPS]
        fits = [(shape.rank(photo, place, shape.inside)[0], place) for place in places]
        match, place = max(fits, key=lambda fit: fit[0].likeness)
        if match.likeness > COLUMN_LIKENESS:
            yield match.face, match.moved(place)


@lru_cache(maxsize=8)
def _strips(shape: Shape, side: int) -> Floats:
    """A row for each face as it lies on another card, and then for each as it lies on paper."""
    thumbs = [*(face.thumb for face in shape.faces), *map(_on_paper, shape.faces)]
    turned = np.rot90(np.stack([smooth(thumb, 0.6) for thumb in thumbs]), side, (1, 2))
    strips = turned[:, STRIP_ROWS, INSET:-INSET:2].reshape(len(turned), -1)
    unit: Floats = strips / np.sqrt((strips * strips).sum(axis=1, keepdims=True) + 1)
    return unit


@lru_cache(maxsize=256)
def _on_paper(face: Face) -> Floats:
    """A dark card's edge against the mat outweighs the print near it, so it has to be expected."""
    small = smaller(face.picture, THUMB_SHRINK)
    paper = cv2.blur(small, (2, 2)).max(axis=(0, 1)).clip(PAPER_GREY).tolist()
    framed = cv2.copyMakeBorder(small, *(PAPER_AROUND,) * 4, cv2.BORDER_CONSTANT, value=paper)
    return thumbnail(framed)[PAPER_AROUND:-PAPER_AROUND, PAPER_AROUND:-PAPER_AROUND]


def _turning(shape: Shape, side: int) -> Floats:
    """The homography onto a face from a copy that `np.rot90` has turned this many times."""
    right, bottom = shape.size[0] - 1, shape.size[1] - 1
    top_rows = (
        [(1, 0, 0), (0, 1, 0)],
        [(0, -1, right), (1, 0, 0)],
        [(-1, 0, right), (0, -1, bottom)],
        [(0, 1, 0), (-1, 0, bottom)],
    )
    return np.array([*top_rows[side], (0, 0, 1)], np.float64)
