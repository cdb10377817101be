"""Small copies of frames, and what differs between two: a hand, the focus, or everything."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.dice.net_io import Spot
from vision.pixels import Floats, Pixels, to_grey

SNAPSHOT_PX = 640
ALIKE = 0.78  # the correlation of two pictures of the same thing
HAND_AREA = 9  # in areas of the die; a die with its shadow and its blur is smaller
COARSE_SIZE_PX = 5  # a die's size in the pictures that are searched for hands
_BLACK_LEVEL = 24  # added to a brightness, since a camera's blacks are not true
CHANGE = 0.12  # of a pixel's brightness
FAINT = 0.05  # a hand on wood of its own colour
GLARING = 0.3  # likewise, but of a whole picture
BURNT_OUT = math.log(245 + _BLACK_LEVEL)  # such white hides any change of exposure
MUCH, MOST, ALL = 0.15, 0.6, 0.9  # of a picture's area
BLURS = (0.07, 0.14, 0.25, 0.4)  # in sizes of the die
BLURRED = 0.5  # of the steepest edge in a sharp picture
SAME_BLUR = 0.93


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A frame kept small, and its colours smaller still. Spots are in the whole frame's pixels."""

    grey: Pixels
    colours: Pixels
    zoom: float
    time_s: float
    _coarse: dict[int, Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: Pixels, time_s: float) -> "Snapshot":
        zoom = min(1.0, SNAPSHOT_PX / max(frame.shape))
        size = [max(1, round(side * zoom)) for side in frame.shape[1::-1]]
        small = cv2.resize(frame, size)
        colours = cv2.resize(small, [max(1, side // 2) for side in size])
        return cls(to_grey(small), colours, zoom, time_s)

    def coarse(self, size_px: float) -> Floats:
        """With dice a few pixels wide, on a log scale, where more light adds the same to all."""
        shrink = max(1, round(size_px * self.zoom / 2 / COARSE_SIZE_PX))
        if shrink not in self._coarse:
            small = cv2.blur(self.colours, (shrink, shrink), anchor=(0, 0))[::shrink, ::shrink]
            self._coarse[shrink] = np.log(small + np.float32(_BLACK_LEVEL))
        return self._coarse[shrink]

    def patch(self, spot: Spot, side: float, turned_deg: float = 0) -> Pixels:
        """A grey square around the spot, `side` sizes wide."""
        side_px = max(3, round(side * spot.size * self.zoom))
        centre = (spot.x * self.zoom - 0.5, spot.y * self.zoom - 0.5)
        matrix = np.array(cv2.getRotationMatrix2D(centre, turned_deg, 1))
        matrix[:, 2] += (side_px - 1) / 2 - np.array(centre)
        size = (side_px, side_px)
        return cv2.warpAffine(self.grey, matrix, size, borderMode=cv2.BORDER_REPLICATE)


def looks_the_same(a: Snapshot, b: Snapshot, spot: Spot, least: float = ALIKE) -> bool:
    """Whether a spot shows the same thing in both, whatever the light and the focus."""
    first, second = (
        cv2.resize(snapshot.patch(spot, 1.3), (10, 10), interpolation=cv2.INTER_AREA)
        for snapshot in (a, b)
    )
    varied = min(first.std(), second.std()) > 1
    return bool(varied and cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0] > least)


def is_refocused(a: Snapshot, b: Snapshot, spot: Spot) -> bool:
    """Whether one shows at this spot a blur of what the other shows sharply."""
    patches = [snapshot.patch(spot, 2).astype(np.float32) for snapshot in (a, b)]
    soft, sharp = sorted(patches, key=_steepest)
    if soft.std() < 1 or _steepest(soft) > BLURRED * _steepest(sharp):
        return False
    blurs = (cv2.GaussianBlur(sharp, (0, 0), blur * spot.size * a.zoom) for blur in BLURS)
    likeness = (cv2.matchTemplate(blur, soft, cv2.TM_CCOEFF_NORMED)[0, 0] for blur in blurs)
    return bool(max(likeness) > SAME_BLUR)


def _steepest(patch: Floats) -> float:
    return float(cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max())


def all_changed(a: Snapshot, b: Snapshot, size_px: float) -> bool:
    """Whether most of the picture differs, by more than a lamp or a hand would make it."""
    first, second = a.coarse(size_px), b.coarse(size_px)
    change = np.abs(first - second)[np.maximum(first, second) < BURNT_OUT]
    relit = change.size > first.size / 50 and np.median(change) > GLARING
    burnt = (first >= BURNT_OUT).mean()
    cleared = burnt > ALL and burnt - (second >= BURNT_OUT).mean() > MUCH
    return bool(relit or cleared or _differences(a, b, size_px).mean() > MOST)


def _differences(a: Snapshot, b: Snapshot, size_px: float, least: float = CHANGE) -> Pixels:
    change = a.coarse(size_px) - b.coarse(size_px)
    change -= np.median(change[::3, ::3], axis=(0, 1))  # a change of light
    changed = (np.maximum.reduce(cv2.split(np.abs(change))) > least).astype(np.uint8)
    return cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))


def hands(a: Snapshot, b: Snapshot, size_px: float, least: float = CHANGE) -> Pixels:
    """A coarse mask of the differences that are far larger than a die."""
    changed = _differences(a, b, size_px, least)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(changed)
    coarse_size_px = size_px * a.zoom * changed.shape[1] / a.grey.shape[1]
    large = stats[:, cv2.CC_STAT_AREA] > HAND_AREA * coarse_size_px**2
    mask: Pixels = large[np.asarray(labels, np.int32)] & changed
    return mask


def only_hands_move(rest: Snapshot, before: Snapshot, now: Snapshot, size_px: float) -> bool:
    """Whether hands have come since `rest`, and nothing else moved between the other two."""
    mask: Pixels = hands(rest, now, size_px, FAINT) | hands(rest, before, size_px, FAINT)
    around = cv2.dilate(mask, np.ones((COARSE_SIZE_PX, COARSE_SIZE_PX), np.uint8))
    stray = np.count_nonzero(_differences(before, now, size_px) > around)
    return bool(mask.any() and stray < COARSE_SIZE_PX)


def under_a_hand(a: Snapshot, b: Snapshot, spot: Spot) -> bool:
    """Whether something large lies on or right beside the spot in just one of the two."""
    mask = hands(a, b, spot.size)
    x, y, size = (length * a.zoom * mask.shape[1] / a.grey.shape[1] for length in spot)
    rows = slice(max(0, round(y - 0.7 * size)), round(y + 0.7 * size) + 1)
    return bool(mask[rows, max(0, round(x - 0.7 * size)) : round(x + 0.7 * size) + 1].any())
