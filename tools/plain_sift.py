"""The textbook way to name cards, as a yardstick: SIFT, a ratio test, and RANSAC for each card."""

from collections.abc import Iterator, Mapping

import cv2
import numpy as np

from vision.pixels import Floats, Pixels, project, rectangle, to_grey

LOWES_RATIO = 0.75
ENOUGH_MATCHES = 12
TOLERANCE_PX = 5.0
SMALLEST_CARD_PX2 = 1000


class PlainSift:
    """One index over the features of all the cards. Nothing checks a match by its pixels."""

    def __init__(self, cards: Mapping[str, Pixels]) -> None:
        self._frames = {name: rectangle(0, 0, *card.shape[1::-1]) for name, card in cards.items()}
        places, descriptors = zip(*map(_features, cards.values()), strict=True)
        self._names = np.repeat(list(cards), list(map(len, places)))
        self._places, self._descriptors = np.concatenate(places), np.concatenate(descriptors)
        cv2.setRNGSeed(0)
        self._index = cv2.flann.Index(self._descriptors, {"algorithm": 1, "trees": 4})

    def names(self, photo: Pixels) -> list[str]:
        places, descriptors = _features(photo)
        if len(places) < ENOUGH_MATCHES:
            return []
        neighbours, squares = self._index.knnSearch(descriptors, 2, params={"checks": 50})
        distinct = squares[:, 0] < squares[:, 1] * LOWES_RATIO**2
        matched: Floats = neighbours[distinct, 0]
        pairs, names = np.hstack([self._places[matched], places[distinct]]), self._names[matched]
        return [n for n, frame in self._frames.items() for _ in _copies(frame, pairs[names == n])]


def _copies(frame: Floats, pairs: Floats) -> Iterator[Floats]:
    """The outline of each copy of a card, from rows of a place on it and a place in the photo."""
    while len(pairs) >= ENOUGH_MATCHES:
        pose, fitting = cv2.findHomography(pairs[:, :2], pairs[:, 2:], cv2.RANSAC, TOLERANCE_PX)
        if pose is None or np.count_nonzero(fitting) < ENOUGH_MATCHES:
            return
        pairs, quad = pairs[fitting[:, 0] == 0], project(pose, frame).astype(np.float32)
        if cv2.isContourConvex(quad) and cv2.contourArea(quad, True) > SMALLEST_CARD_PX2:
            yield quad
            outside = [cv2.pointPolygonTest(quad, xy, False) < 0 for xy in pairs[:, 2:].tolist()]
            pairs = pairs[np.array(outside, bool)]


def _features(picture: Pixels) -> tuple[Floats, Floats]:
    points, descriptors = cv2.SIFT.create().detectAndCompute(to_grey(picture), None)  # type: ignore[call-overload]
    places = np.array([point.pt for point in points], np.float32).reshape(-1, 2)
    return places, descriptors if points else np.empty((0, 128), np.float32)
