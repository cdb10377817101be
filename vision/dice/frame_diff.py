"""Small copies of frames, and what differs between two: a hand, the focus, or everything."""

import math
from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.net_io import Spot
from vision.dice.steadying import Steadier
from vision.pixels import Floats, Pixels, to_grey

SNAPSHOT_PX = 640
ALIKE = 0.78  # the correlation of two pictures of the same thing
HAND_AREA = 9  # in areas of the die; a die with its shadow and its blur is smaller
COARSE_SIZE_PX = 5  # a die's size in the pictures that are searched for hands
_BLACK_LEVEL = 24  # added to a brightness, since a camera's blacks are not true
CHANGE = 0.12  # of a pixel's brightness
FAINT = 0.05  # a hand on wood of its own colour
SHADOW_TINT = 0.35  # of a shadow's depth: how unequally it may darken the three colours
EDGE_SLACK = 0.2  # of an edge's height; steadying leaves the picture a little out of true
GLARING = 0.3  # of a whole picture's brightness
BURNT_OUT = math.log(245 + _BLACK_LEVEL)  # such white hides any change of exposure
MUCH, MOST, ALL = 0.15, 0.6, 0.9  # of a picture's area
BLURS = (0.07, 0.14, 0.25, 0.4)  # in sizes of the die
BLURRED = 0.5  # of the steepest edge in a sharp picture
SAME_BLUR = 0.93


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame kept small, and its colours smaller still. Spots are in the whole frame's pixels.

    `pose` takes those pixels to places on the table, and `unshift` takes them to where `grey` was
    shot, which differs once the shot is `seen_from` a camera that has moved.
    """

    grey: Pixels
    colours: Pixels
    zoom: float
    time_s: float
    pose: Floats
    unshift: Floats = field(default_factory=lambda: np.eye(3))
    _coarse: dict[int, tuple[Floats, Floats]] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: Pixels, time_s: float, steadier: Steadier) -> "Shot":
        zoom = min(1.0, SNAPSHOT_PX / max(frame.shape))
        size = [max(1, round(side * zoom)) for side in frame.shape[1::-1]]
        small = cv2.resize(frame, size)
        colours = cv2.resize(small, [max(1, side // 2) for side in size])
        grey = to_grey(small)
        return cls(grey, colours, zoom, time_s, steadier.pose(grey, zoom, time_s))

    def seen_from(self, other: "Shot") -> "Shot":
        """This moment as the camera of the other would have seen it. The other fills the rim."""
        if np.allclose(self.pose, other.pose, atol=1e-4):
            return self
        back = np.linalg.inv(self.pose) @ other.pose
        matrix = back[:2] * (1, 1, self.zoom / 2)
        colours = cv2.warpAffine(
            self.colours, matrix, self.colours.shape[1::-1], other.colours.copy(),
            cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_TRANSPARENT,
        )  # fmt: skip
        return Shot(self.grey, colours, self.zoom, self.time_s, other.pose, self.unshift @ back)

    def place(self, spot: Spot, seen: "Shot") -> Spot:
        """Where a spot of the `seen` shot lies in this one."""
        if self.pose is seen.pose or np.array_equal(self.pose, seen.pose):
            return spot
        x, y, _ = np.linalg.solve(self.pose, seen.pose @ (spot.x, spot.y, 1)).tolist()
        return Spot(x, y, spot.size)

    def coarse_zoom(self, size_px: float) -> float:
        """From the frame's pixels to those of `coarse`."""
        return self.zoom / 2 / self._shrink(size_px)

    def coarse(self, size_px: float) -> Floats:
        """With dice a few pixels wide, on a log scale, where more light adds the same to all."""
        return self._coarse_and_edges(size_px)[0]

    def edges(self, size_px: float) -> Floats:
        """How much each pixel of `coarse` differs from its neighbours."""
        return self._coarse_and_edges(size_px)[1]

    def patch(self, spot: Spot, side: float, turned_deg: float = 0) -> Pixels:
        """A grey square around the spot, `side` sizes wide."""
        x, y, _ = (self.unshift @ (spot.x, spot.y, 1)).tolist()
        turned_deg += math.degrees(math.atan2(self.unshift[1, 0], self.unshift[0, 0]))
        return _cut(self.grey, Spot(x, y, side * spot.size), self.zoom, turned_deg)

    def colour_patch(self, spot: Spot, side: float, turned_deg: float = 0) -> Pixels:
        return _cut(self.colours, spot._replace(size=side * spot.size), self.zoom / 2, turned_deg)

    def _shrink(self, size_px: float) -> int:
        return max(1, round(size_px * self.zoom / 2 / COARSE_SIZE_PX))

    def _coarse_and_edges(self, size_px: float) -> tuple[Floats, Floats]:
        shrink = self._shrink(size_px)
        if shrink not in self._coarse:
            small = cv2.blur(self.colours, (shrink, shrink), anchor=(0, 0))[::shrink, ::shrink]
            coarse = np.log(small + np.float32(_BLACK_LEVEL))
            edges = strongest(cv2.morphologyEx(coarse, cv2.MORPH_GRADIENT, square(3)))
            self._coarse[shrink] = coarse, edges
        return self._coarse[shrink]


def _cut(picture: Pixels, spot: Spot, zoom: float, turned_deg: float) -> Pixels:
    side_px = max(3, round(spot.size * zoom))
    centre = (spot.x * zoom - 0.5, spot.y * zoom - 0.5)
    matrix = np.array(cv2.getRotationMatrix2D(centre, turned_deg, 1))
    matrix[:, 2] += (side_px - 1) / 2 - np.array(centre)
    return cv2.warpAffine(picture, matrix, (side_px, side_px), borderMode=cv2.BORDER_REPLICATE)


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def strongest(colours: Floats) -> Floats:
    """The greatest of each pixel's three colours."""
    blue, green, red = cv2.split(colours)
    greatest: Floats = np.maximum(np.maximum(blue, green), red)
    return greatest


def likeness(a: Shot, b: Shot, spot: Spot) -> float:
    """How closely a die's top in one matches the other, which may be shifted a little."""
    top, near = a.patch(spot, 0.9), b.patch(spot, 1.15)
    return float(cv2.matchTemplate(near, top, cv2.TM_CCOEFF_NORMED).max())


def looks_the_same(a: Shot, b: Shot, spot: Spot, least: float = ALIKE) -> bool:
    """Whether a spot shows the same thing in both, whatever the light and the focus."""
    first, second = (
        cv2.resize(shot.patch(spot, 1.3), (10, 10), interpolation=cv2.INTER_AREA) for shot in (a, b)
    )
    varied = min(first.std(), second.std()) > 1
    return bool(varied and cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0] > least)


def is_refocused(a: Shot, b: Shot, spot: Spot) -> bool:
    """Whether one shows at this spot a blur of what the other shows sharply."""
    patches = [shot.patch(spot, 2).astype(np.float32) for shot in (a, b)]
    soft, sharp = sorted(patches, key=_steepest)
    if soft.std() < 1 or _steepest(soft) > BLURRED * _steepest(sharp):
        return False
    blurs = (cv2.GaussianBlur(sharp, (0, 0), blur * spot.size * a.zoom) for blur in BLURS)
    likeness = (cv2.matchTemplate(blur, soft, cv2.TM_CCOEFF_NORMED)[0, 0] for blur in blurs)
    return bool(max(likeness) > SAME_BLUR)


def _steepest(patch: Floats) -> float:
    return float(cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, square(2)).max())


def all_changed(a: Shot, b: Shot, size_px: float) -> bool:
    """Whether most of the picture differs, by more than a lamp or a hand would make it."""
    first, second = a.coarse(size_px), b.coarse(size_px)
    unburnt = np.abs(first - second)[np.maximum(first, second) < BURNT_OUT]
    relit = unburnt.size > first.size / 50 and np.median(unburnt) > GLARING
    burnt = (first >= BURNT_OUT).mean()
    cleared = burnt > ALL and burnt - (second >= BURNT_OUT).mean() > MUCH
    return bool(relit or cleared or differences(a, b, size_px).mean() > MOST)


def change(a: Shot, b: Shot, size_px: float) -> Floats:
    """How much brighter each coarse pixel's colours are in `b`, a change of light apart."""
    brighter = b.coarse(size_px) - a.coarse(size_px)
    sample = brighter[::3, ::3].reshape(-1, 3)
    brighter -= np.partition(sample, len(sample) // 2, axis=0)[len(sample) // 2]
    return brighter


def contrast(a: Shot, b: Shot, size_px: float) -> Floats:
    """How much each coarse pixel differs, beyond what a slight shift of an edge would explain."""
    slack = EDGE_SLACK * np.minimum(a.edges(size_px), b.edges(size_px))
    return strongest(np.abs(change(a, b, size_px))) - slack


def differences(a: Shot, b: Shot, size_px: float, least: float = CHANGE) -> Pixels:
    return closed(contrast(a, b, size_px) > least)


def shadowed(brighter: Floats) -> NDArray[np.bool_]:
    """Where a `change` is no more than a shadow makes, which darkens the three colours alike."""
    most, least = strongest(brighter), -strongest(-brighter)
    shadow: NDArray[np.bool_] = (most < CHANGE) & (most - least < CHANGE - SHADOW_TINT * least)
    return shadow


def closed(mask: NDArray[np.bool_]) -> Pixels:
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, square(3))


def large_parts(mask: Pixels, die_px: float, *, from_outside: bool = False) -> Pixels:
    """The parts of a mask that are far larger than a die, and if asked also reach its rim."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    left, top, width, height, area = stats.T
    large = area > HAND_AREA * die_px**2
    if from_outside:
        beyond = np.minimum(mask.shape[1] - left - width, mask.shape[0] - top - height)
        large &= np.minimum(np.minimum(left, top), beyond) <= die_px / 2
    parts: Pixels = large[np.asarray(labels, np.int32)] & mask
    return parts


def blobs(mask: Pixels, zoom: float) -> list[Spot]:
    """Each part of a coarse mask, as a spot of the same area in the frame."""
    _, _, stats, centres = cv2.connectedComponentsWithStats(mask)
    areas = stats[1:, cv2.CC_STAT_AREA].tolist()
    return [
        Spot((x + 0.5) / zoom, (y + 0.5) / zoom, math.sqrt(area) / zoom)
        for (x, y), area in zip(centres[1:].tolist(), areas, strict=True)
    ]


def around(picture: NDArray[Any], spot: Spot, zoom: float, reach: float) -> NDArray[Any]:
    """The part of a coarse picture within `reach` sizes of a spot. It is a view, not a copy."""
    x, y, half = spot.x * zoom - 0.5, spot.y * zoom - 0.5, reach * spot.size * zoom
    rows, columns = (slice(max(0, round(at - half)), max(0, round(at + half) + 1)) for at in (y, x))
    return picture[rows, columns]


def hands(a: Shot, b: Shot, size_px: float, least: float = CHANGE) -> Pixels:
    """A coarse mask of the differences that are far larger than a die."""
    return large_parts(differences(a, b, size_px, least), size_px * a.coarse_zoom(size_px))


def under_a_hand(a: Shot, b: Shot, spot: Spot) -> bool:
    """Whether something large lies on or right beside the spot in just one of the two."""
    return bool(around(hands(a, b, spot.size), spot, a.coarse_zoom(spot.size), 0.7).any())
