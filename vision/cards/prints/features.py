"""Poses proposed by SIFT features, which find a card of any size however little of it shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.cards.prints.align import is_card_like
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import Photo, enlarging
from vision.pixels import Floats, Mask, Pixels, project, resized_mask, to_grey

FACE_SHRINK = 1.4
NEIGHBOURS = 5  # there is no ratio test, since twins would cancel each other
MAX_DISTANCE = 0.55
MIN_MATCHES = 4
SEEDS_PER_FACE = 24
MAX_FEATURES = 1500
MAX_FACE_FEATURES = 300
MIN_PART_PX = 16
_KD_TREE = 1


@dataclass(frozen=True)
class Proposal:
    """A place where a face may lie. `evidence` has the points in the photo that say so."""

    shape: Shape
    face: Face
    pose: Floats
    evidence: Floats


class _Features(NamedTuple):
    places: Floats  # complex: x and y
    arrows: Floats  # complex: size and direction
    descriptors: Pixels  # as bytes, which is all that SIFT has and a quarter of the memory


class FeatureIndex:
    """The features of every face, ready to be searched."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._faces = [(shape, face) for shape in shapes for face in shape.faces]
        found = [_face_features(face) for _, face in self._faces]
        self._owners = np.repeat(np.arange(len(found)), [len(f.places) for f in found])
        self._index = None
        if len(self._owners) > NEIGHBOURS:
            self._places = np.concatenate([f.places for f in found])
            self._arrows = np.concatenate([f.arrows for f in found])
            # FLANN copies none of these.
            self._descriptors = _rooted(np.concatenate([f.descriptors for f in found]))
            cv2.setRNGSeed(0)
            self._index = cv2.flann.Index(self._descriptors, {"algorithm": _KD_TREE, "trees": 3})

    def proposals(
        self, photo: Photo, side_px: float, wanted: Mask, *, flat: bool
    ) -> Iterator[Proposal]:
        """The best supported first. `wanted`, of any size, is 1 where cards are looked for."""
        small, times = photo.within(side_px)
        wanted = resized_mask(wanted, small)
        if self._index is None or not (boxes := _boxes(wanted)):
            return
        parts = [
            _features(
                small[box], wanted[box], MAX_FEATURES, times, complex(box[1].start, box[0].start)
            )
            for box in boxes
        ]
        seen = _Features(*map(np.concatenate, zip(*parts, strict=True)))
        if len(seen.places) < MIN_MATCHES:
            return
        nearest, squared = self._index.knnSearch(
            _rooted(seen.descriptors), NEIGHBOURS, params={"checks": 24}
        )
        close = (squared < MAX_DISTANCE**2) & (squared < 1.6 * squared[:, :1] + 0.01)
        mine, rank = np.nonzero(close)
        theirs: Floats = nearest[mine, rank]
        weights = 1 / close.sum(axis=1)[mine] ** 0.5
        order = np.lexsort((squared[mine, rank] / weights, self._owners[theirs]))
        mine, theirs, weights = mine[order], theirs[order], weights[order]
        source, target = self._places[theirs], seen.places[mine]
        turns = seen.arrows[mine] / self._arrows[theirs]
        for group in _agreeing(self._owners[theirs], source, target, turns, weights):
            shape, face = self._faces[self._owners[theirs[group[0]]]]
            zoom = float(np.median(np.abs(turns[group])))
            pose = _fit(_points(source[group]), _points(target[group]), zoom, shape, flat)
            if pose is not None:
                yield Proposal(shape, face, *pose)


def _boxes(wanted: Mask) -> list[tuple[slice, slice]]:
    """The rows and columns of each part of a mask, or of all together if that is no more work."""
    outlines, _ = cv2.findContours(wanted, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [box for box in map(cv2.boundingRect, outlines) if min(box[2:]) >= MIN_PART_PX]
    whole = cv2.boundingRect(wanted)
    if sum(width * height for _, _, width, height in boxes) > 0.8 * whole[2] * whole[3]:
        boxes = [whole]
    return [np.s_[top : top + height, left : left + width] for left, top, width, height in boxes]


def _agreeing(
    owners: Floats, source: Floats, target: Floats, turns: Floats, weights: Floats
) -> Iterator[Floats]:
    """Groups of matches with one face that agree on its pose. The matches come sorted by face."""
    firsts = np.searchsorted(owners, owners)
    counts = np.searchsorted(owners, owners, "right") - firsts
    seeds = np.flatnonzero(np.arange(len(owners)) - firsts < SEEDS_PER_FACE + counts // 8)
    starts = np.concatenate([[0], np.cumsum(counts[seeds])])
    seed = np.repeat(seeds, counts[seeds])
    other = np.arange(len(seed)) - np.repeat(starts[:-1] - firsts[seeds], counts[seeds])
    apart, turn = source[other] - source[seed], turns[seed]
    miss = np.abs(target[seed] + turn * apart - target[other])
    zoom = np.abs(turn)
    agree = (miss < zoom * (5 + 0.25 * np.abs(apart))) & (np.abs(turns[other] - turn) < 0.45 * zoom)
    support = np.bincount(seed[agree], weights[other[agree]], len(owners))[seeds]
    used = np.zeros(len(owners), bool)
    for best in np.argsort(-support, kind="stable").tolist():
        if support[best] < MIN_MATCHES / 2:
            return
        if not used[seeds[best]]:
            pairs = slice(starts[best], starts[best + 1])
            group = other[pairs][agree[pairs]]
            fresh = np.count_nonzero(~used[group])
            used[group] = True
            if fresh >= max(MIN_MATCHES, len(group) / 2):
                yield group


def _fit(
    source: Floats, target: Floats, zoom: float, shape: Shape, flat: bool
) -> tuple[Floats, Floats] | None:
    fits = [cv2.estimateAffinePartial2D]
    if not flat and len(source) >= 3 * MIN_MATCHES:
        fits.insert(0, cv2.estimateAffine2D)
    for fit in fits:
        affine, inliers = fit(source, target, ransacReprojThreshold=5 * zoom, maxIters=100)
        if affine is None:
            continue
        kept = target[inliers.ravel() > 0]
        places = {(x, y) for x, y in np.rint(kept / (4 * zoom)).tolist()}
        pose = np.vstack([affine, (0, 0, 1)])
        if len(places) >= MIN_MATCHES - 1 and is_card_like(pose, shape.size):
            return pose, kept
    return None


@lru_cache(maxsize=256)
def _face_features(face: Face) -> _Features:
    small = cv2.resize(
        face.picture, None, fx=1 / FACE_SHRINK, fy=1 / FACE_SHRINK, interpolation=cv2.INTER_AREA
    )
    return _features(small, None, MAX_FACE_FEATURES, FACE_SHRINK, 0)


def _features(
    picture: Pixels, wanted: Mask | None, most: int, times: float, origin: complex
) -> _Features:
    sift = cv2.SIFT.create(most, contrastThreshold=0.025)
    points, descriptors = sift.detectAndCompute(to_grey(picture), wanted)  # type: ignore[arg-type]
    if descriptors is None:
        descriptors = np.empty((0, 128), np.float32)
    found = np.array([(*p.pt, p.size, p.angle) for p in points]).reshape(-1, 4)
    x, y = project(enlarging(times), found[:, :2] + (origin.real, origin.imag)).T
    arrows = times * found[:, 2] * np.exp(1j * np.radians(found[:, 3]))
    places = (x + 1j * y).astype(np.complex64)
    return _Features(places, arrows.astype(np.complex64), descriptors.astype(np.uint8))


def _rooted(descriptors: Pixels) -> Floats:
    shares = descriptors.astype(np.float32)
    shares /= shares.sum(axis=1, keepdims=True) + 1e-6
    rooted: Floats = np.sqrt(shares, out=shares)
    return rooted


def _points(places: Floats) -> Floats:
    return np.column_stack([places.real, places.imag])
