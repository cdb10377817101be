"""Many lined-up faces under one light, compared place by place. Fields are found and read so."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.prints.layers import CELL_PX, OPPONENTS, smaller, smooth
from vision.pixels import Floats, Mask, Pixels, grown

SHRINK = 2  # of the copies that are compared all over, and of every mask here
FLAT = 0.05  # less change than this in log brightness is no print
PLAY_PX = 4

_LOG = np.log(np.arange(256, dtype=np.float32) + 50)


class Stack:
    """`tones` has each picture's log brightness and tints, SHRINK times smaller."""

    def __init__(self, pictures: Sequence[Pixels]) -> None:
        self.pictures = pictures
        self.tones = np.stack([_tones(smaller(picture, SHRINK), 0.7) for picture in pictures])
        self.inside: Mask = np.zeros(self.tones.shape[1:3], np.uint8)
        rim = CELL_PX // SHRINK
        self.inside[rim:-rim, rim:-rim] = 1
        # What all the cards share, such as their frame, shows each picture's light.
        self.lights = np.zeros((len(pictures), 3), np.float32)
        for _ in range(3):
            few = self.tones[:, ::3, ::3] - self.lights[:, None, None]
            self._usual = np.median(few, axis=0)
            spread = np.median(((few - self._usual) ** 2).sum(axis=3), axis=0)
            self._shared = self.inside[::3, ::3] / (spread + FLAT**2) ** 3
            self.lights = np.array([self._light(tones) for tones in self.tones])
        self.tones -= self.lights[:, None, None]

    def _light(self, tones: Floats) -> Floats:
        apart, weights = (tones[::3, ::3] - self._usual).reshape(-1, 3), self._shared.ravel()
        light = weights @ apart / weights.sum()
        for _ in range(3):
            agreeing = weights / (((apart - light) ** 2).sum(axis=1) + FLAT**2)
            light = agreeing @ apart / agreeing.sum()
        own: Floats = light.astype(np.float32)
        return own

    def told_by(self, groups: Sequence[Sequence[int]]) -> tuple[Floats, Floats]:
        """At each place, the variance of these groups' cards, and that left within a group."""
        cards = [card for group in groups for card in group]
        within = np.sum([self._scatter(group) for group in groups if len(group) > 1], axis=0)
        total = self._scatter(cards) / (len(cards) - 1)
        return smooth(total, 0.8), smooth(within / max(len(cards) - len(groups), 1), 0.8)

    def _scatter(self, cards: Sequence[int]) -> Floats:
        tones = self.tones[list(cards)]
        tones -= tones.mean(axis=0)
        scatter: Floats = np.einsum("nyxc,nyxc->yx", tones, tones)
        return scatter

    def crops(self, mask: Mask, picture: Pixels | None = None) -> Floats:
        """The full-size tones around a mask, of every picture or of a lined-up new one."""
        around = box_of(mask, PLAY_PX)
        if picture is not None:
            light = self._light(_tones(smaller(picture, SHRINK), 0.7))
            return np.array([_tones(picture[around], 1.0) - light])
        crops: Floats = np.stack([_tones(own[around], 1.0) for own in self.pictures])
        return crops - self.lights[:, None, None]

    def squares(self, at: tuple[int, int], half_px: int) -> Floats:
        """The full-size tones of every picture about a place, which may be near its edge."""
        size = (2 * half_px + 1,) * 2
        squares: Floats = np.stack(
            [_tones(cv2.getRectSubPix(own, size, at), 0.7) for own in self.pictures]
        )
        return squares - self.lights[:, None, None]


def telling(total: Floats, within: Floats) -> Floats:
    """From 0 to 1: how far a grouping explains the print at each place."""
    told: Floats = np.maximum(total - within, 0) / (total + 2 * FLAT**2)
    return told


def with_ground(field: Mask, within: Floats) -> Mask:
    """A field's places, and as much of the ground around them as is the same for one value."""
    steady = within < max(float(np.median(within[field > 0])), FLAT**2) * 1.5
    near = grown(field, 5)
    rim = CELL_PX // SHRINK
    near[:rim] = near[-rim:] = near[:, :rim] = near[:, -rim:] = 0
    ground: Mask = field | (near & steady)
    return ground


def box_of(mask: Mask, margin_px: int = 0) -> tuple[slice, slice]:
    """The rows and columns of full-size pixels that hold a mask."""
    left, top, width, height = (SHRINK * side for side in cv2.boundingRect(mask))
    rows = slice(top - margin_px, top + height + margin_px)
    return rows, slice(left - margin_px, left + width + margin_px)


def distances(mine: Floats, theirs: Floats, mask: Mask, play_px: int = PLAY_PX) -> Floats:
    """How unlike each two crops are within a mask, at the best of small shifts. 1 is unrelated."""
    ys, xs = np.nonzero(np.kron(mask, np.eye(SHRINK, dtype=np.uint8))[box_of(mask, PLAY_PX)])
    tint = theirs[:, ys, xs].mean(axis=(0, 1)) * np.array((0, 1, 1), np.float32)

    def within_mask(crops: Floats, down: int, across: int) -> tuple[Floats, Floats]:
        values = crops[:, ys + down, xs + across] - tint
        values[..., 0] -= values[..., 0].mean(axis=1, keepdims=True)  # a shadow, perhaps
        flat = values.reshape(len(crops), -1)
        return flat, np.einsum("ij,ij->i", flat, flat)

    fixed, their_energy = within_mask(theirs, 0, 0)
    side = 2 * play_px + 1
    apart = np.empty((side * side, len(mine), len(theirs)), np.float32)
    for shift, (y, x) in enumerate(np.ndindex(side, side)):
        moved, energy = within_mask(mine, y - play_px, x - play_px)
        both = energy[:, None] + their_energy
        apart[shift] = (both - 2 * moved @ fixed.T) / (both + 2 * len(ys) * FLAT**2)
    return least_between_pixels(apart, play_px)


def least_between_pixels(apart: Floats, play_px: int) -> Floats:
    """The least of some distances, which have a layer for each whole shift, row by row."""
    side, at = 2 * play_px + 1, apart.argmin(axis=0)[None]
    (least,) = np.take_along_axis(apart, at, 0)
    best: Floats = least.copy()
    for step, place in ((1, at % side), (side, at // side)):  # by a parabola
        inner = (place > 0) & (place < side - 1)
        before, after = (np.take_along_axis(apart, at + w * step * inner, 0)[0] for w in (-1, 1))
        best -= (after - before) ** 2 / (8 * (after + before - 2 * least) + 1e-9)
    np.maximum(best, least / 4, out=best)
    return best


def _tones(picture: Pixels, sigma: float) -> Floats:
    return smooth(cv2.transform(cv2.LUT(picture, _LOG), OPPONENTS), sigma)
