"""Taught pictures, brought to one working size and kept in the forms that the search needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards.prints.layers import (
    CELL_PX,
    THUMB_SHRINK,
    Photo,
    Size,
    moving,
    smaller,
    thumbnail,
)
from vision.pixels import Floats, Pixels, to_grey

PLAY = 2  # pixels of a thumbnail, about 3 mm
BARE_LEVELS = 12

_SAMPLES = slice(1, None, CELL_PX // THUMB_SHRINK)  # one of a thumbnail's pixels in each cell


@dataclass(frozen=True, eq=False)
class Face:
    """One taught picture at its working size."""

    key: str
    picture: Pixels
    source: bytes = b""  # a digest of the picture as it was given

    @cached_property
    def thumb(self) -> Floats:
        return thumbnail(smaller(self.picture, THUMB_SHRINK))

    @cached_property
    def bare_margin(self) -> Floats:
        """1 for each cell near the rim with no print, where a poor cut may let the table in."""
        grey = to_grey(self.picture)
        change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((CELL_PX + 1,) * 2, np.uint8))
        bare = smaller(change, CELL_PX) < BARE_LEVELS
        bare[2:-2, 2:-2] = False
        return bare.astype(np.float32)


class Match(NamedTuple):
    face: Face
    likeness: float  # a correlation
    shift: tuple[int, int]  # in a thumbnail's pixels

    def moved(self, pose: Floats) -> Floats:
        """The pose for this face, from the one that it was ranked at."""
        shifted: Floats = pose @ moving(*(THUMB_SHRINK * step for step in self.shift))
        return shifted


class Shape:
    """All the faces of one proportion. They share a size, so one pose serves for any of them."""

    def __init__(self, size: Size, faces: list[Face]) -> None:
        self.size = size
        self.faces = faces
        self.cells = (size[1] // CELL_PX, size[0] // CELL_PX)
        self._samples = np.stack([face.thumb[_SAMPLES, _SAMPLES].ravel() for face in faces])
        self._squares = self._samples**2
        # A card's rim shows its sleeve, its shadow and the table, and differs in every picture.
        self.inside = np.zeros(self.cells, np.float32)
        self.is_strip = size[0] > 2 * size[1]
        if self.is_strip:  # its cells are smaller, and the next card's edge may be in its picture
            self.inside[1:-2, 3:-3] = 1
        else:
            self.inside[1:-1, 1:-1] = 1
            self.inside[np.ix_((1, -2), (1, -2))] = 0  # the corners are round

    def rank(self, photo: Photo, pose: Floats, cells: Floats) -> list[Match]:
        """Every face, the likest first, going by thumbnails of the cells that are 1.

        No two pictures were cut quite alike, so each face is tried a little to every side.
        """
        thumb = thumbnail(photo.cut(pose, self.size, THUMB_SHRINK))
        padded = cv2.copyMakeBorder(thumb, PLAY, PLAY, PLAY, PLAY, cv2.BORDER_CONSTANT)
        windows = sliding_window_view(padded, thumb.shape)[:, :, 0, _SAMPLES, _SAMPLES]
        weights = np.repeat(cells.ravel(), 3)
        seen = windows.reshape(-1, len(weights)) * weights
        energies = np.outer(self._squares @ weights, np.einsum("ij,ij->i", seen, seen))
        likeness = self._samples @ seen.T / np.sqrt(energies + 1)
        ys, xs = np.array(np.divmod(likeness.argmax(axis=1), 2 * PLAY + 1)) - PLAY
        found = zip(
            self.faces, likeness.max(axis=1).tolist(), xs.tolist(), ys.tolist(), strict=True
        )
        matches = [Match(face, fit, (x, y)) for face, fit, x, y in found]
        return sorted(matches, key=lambda match: -match.likeness)
