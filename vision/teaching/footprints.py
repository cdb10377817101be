"""Telling a symbol from the art that it is printed on, and comparing symbols without their art.

No one mask suits such symbols, since art shows wherever one is narrower than another. So each card
gets its own footprint: the print that it shares with cards of other art.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards.prints.layers import CELL_PX
from vision.cards.prints.stack import SHRINK, Stack, least_between_pixels
from vision.pixels import Floats, Mask, grown

HALF_PX = 16  # from the middle of a window to its side: about 5.5 mm
PLAY_PX = 3
SAME_TONE, SLIP_PX = 0.11, 0.7  # two prints of one symbol differ by this tone and this shift
PARTNERS = 3
MIN_FOOTPRINT_PX = 30
PLAIN_CONTRAST = 0.2  # what a symbol of one flat colour is taken to have
EDGE_SLOPE, MIN_OUTLINED = 0.05, 0.8

_SIDE = 2 * HALF_PX + 1
FROM_MIDDLE = np.hypot(*np.indices((_SIDE, _SIDE)) - HALF_PX)
_SHIFTS = [*np.ndindex(2 * PLAY_PX + 1, 2 * PLAY_PX + 1)]
_COLOURS_BLEED = np.array((1, 0.5, 0.5), np.float32)  # a camera keeps tints less sharp than light
_HOLE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))

Point = tuple[int, int]  # across and down, in full-size pixels


@dataclass(frozen=True, eq=False)
class Symbols:
    """Each has a layer in all three."""

    tones: Floats
    footprints: Mask
    outlines: Mask

    def joined(self, other: "Symbols", chosen: list[int]) -> "Symbols":
        """These symbols, followed by the chosen ones of the others."""
        return Symbols(
            np.concatenate([self.tones, other.tones[chosen]]),
            np.concatenate([self.footprints, other.footprints[chosen]]),
            np.concatenate([self.outlines, other.outlines[chosen]]),
        )


class Window:
    """A square about one place on every card of a stack."""

    def __init__(self, stack: Stack, at: Point) -> None:
        self.stack, self.at = stack, at
        self._around = stack.squares(at, HALF_PX + PLAY_PX) * _COLOURS_BLEED
        self.tones = _shifted(self._around, PLAY_PX, PLAY_PX)
        height, width = stack.pictures[0].shape[:2]
        ys, xs = np.indices((_SIDE, _SIDE)) - HALF_PX + np.reshape(at[::-1], (2, 1, 1))
        self.inside: Mask = np.minimum.reduce([xs, ys, width - 1 - xs, height - 1 - ys]) >= CELL_PX

    @cached_property
    def _slopes(self) -> Floats:
        slopes: Floats = np.sqrt(np.square(np.gradient(self._around, axis=(1, 2))).sum(axis=(0, 4)))
        return slopes

    def footprints(self, strangers: Floats, core: Mask) -> Mask:
        """For each card, the patch that is the same on the few that are likest at the `core`."""
        ys, xs = np.nonzero(core & self.inside)
        tones = self.tones[:, ys, xs].reshape(len(self.tones), -1)
        moved = np.stack(
            [_shifted(self._around, *to)[:, ys, xs].reshape(tones.shape) for to in _SHIFTS]
        )
        errors = (moved**2).sum(axis=2, keepdims=True) - 2 * moved @ tones.T
        footprints = np.zeros(self.tones.shape[:3], np.uint8)
        for card, slopes in enumerate(_shifted(self._slopes, PLAY_PX, PLAY_PX)):
            allowed = SAME_TONE**2 + (SLIP_PX * slopes) ** 2
            free, same = strangers[card].copy(), self.inside.copy()
            for _ in range(PARTNERS):
                if free.any():
                    theirs = np.where(free, errors[..., card], np.inf)
                    shift, other = np.unravel_index(theirs.argmin(), theirs.shape)
                    partner = _shifted(self._around, *_SHIFTS[shift])[other]
                    same &= ((partner - self.tones[card]) ** 2).sum(axis=2) < allowed
                    free &= strangers[other]
            footprints[card] = _outlined(_patch(same.view(np.uint8)), slopes)
        return footprints

    def symbols(self, cards: list[int], footprints: Mask) -> Symbols:
        """What these cards show, given the footprints of all."""
        own = footprints[cards]
        edges = _shifted(self._slopes, PLAY_PX, PLAY_PX)[cards] > 2 * EDGE_SLOPE
        near = np.array([grown(one, 5) for one in own], np.uint8).reshape(own.shape)
        return Symbols(self.tones[cards], own, near & edges)

    def distances(self, symbols: Symbols) -> Floats:
        """How unlike each symbol each card is. 1 is unrelated. Art around it does not count."""
        ys, xs = np.nonzero(symbols.footprints.any(axis=0) | symbols.outlines.any(axis=0))
        weights, outlines = (_shares(m[:, ys, xs]) for m in (symbols.footprints, symbols.outlines))
        own = symbols.tones[:, ys, xs]
        weighted = own * weights[..., None]
        mean, energy = weighted.sum(axis=1), (weighted * own).sum(axis=(1, 2))[:, None]
        contrast = 2 * (energy - (mean**2).sum(axis=1, keepdims=True)) + PLAIN_CONTRAST
        no_edge = (1 - self._slopes / EDGE_SLOPE).clip(0)
        errors = []
        for shift in _SHIFTS:
            seen = _shifted(self._around, *shift)[:, ys, xs]
            products = weighted.reshape(len(own), -1) @ seen.reshape(len(seen), -1).T
            squares = energy - 2 * products + weights @ np.einsum("npc,npc->pn", seen, seen)
            shade = (mean[:, :1] - weights @ seen[..., 0].T).clip(-2 * SAME_TONE, 2 * SAME_TONE)
            lacking = outlines @ _shifted(no_edge, *shift)[:, ys, xs].T
            errors.append((squares - shade**2) / contrast + lacking)
        apart: Floats = least_between_pixels(np.array(errors), PLAY_PX).clip(0, 1)
        return apart

    def mask_of(self, symbols: Symbols) -> Mask:
        """The stack's mask for a slot here that shows these symbols."""
        ys, xs = np.nonzero(symbols.footprints.any(axis=0) & self.inside)
        mask = np.zeros_like(self.stack.inside)
        mask[(ys + self.at[1] - HALF_PX) // SHRINK, (xs + self.at[0] - HALF_PX) // SHRINK] = 1
        return grown(mask, 3) & self.stack.inside


def _shifted(layers: Floats, down: int, across: int) -> Floats:
    return layers[:, down : down + _SIDE, across : across + _SIDE]


def _shares(masks: Mask) -> Floats:
    shares: Floats = (masks / masks.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)
    return shares


def _patch(same: Mask) -> Mask:
    """The solid part nearest the middle, with its holes filled, as another figure differs there."""
    solid = cv2.morphologyEx(same, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    labels = cv2.connectedComponents(solid, connectivity=4)[1]
    central = np.bincount(labels[FROM_MIDDLE < HALF_PX / 2]) > MIN_FOOTPRINT_PX / 4
    patch = (np.isin(labels, np.flatnonzero(central)) & (labels > 0)).view(np.uint8)
    inner: Mask = cv2.erode(cv2.morphologyEx(patch, cv2.MORPH_CLOSE, _HOLE), _CROSS).view(np.uint8)
    return inner


def _outlined(patch: Mask, slopes: Floats) -> Mask:
    """The patch, or nothing if no edge runs round it, as where flat art is alike by chance."""
    edges, rim = grown((slopes > EDGE_SLOPE).view(np.uint8), 7), grown(patch, 3) > patch
    is_symbol = patch.sum() >= MIN_FOOTPRINT_PX and edges[rim].sum() > MIN_OUTLINED * rim.sum()
    return patch if is_symbol else np.zeros_like(patch)
