"""The cards in the last picture that was read, with the names that people have given them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import dist

import cv2
import numpy as np

from companion.sightings import Group, Mat, SeenCard
from vision.cards.outlines import Outline
from vision.mat.reader import MatView
from vision.pixels import Floats, Pixels, to_colour

_SAME_PLACE_MM = 7.0
_PATCH_PX = (48, 64)
_MOST_CHANGE = 0.16  # in log brightness; another digit changes its pixels by several times this


@dataclass(frozen=True, eq=False)
class Lying:
    """Where one card lay in a frame, and how that part of the frame looked."""

    centre_px: Floats
    box: tuple[int, int, int, int]
    tones: Floats

    @classmethod
    def of(cls, view: MatView, card: Outline) -> "Lying":
        assert view.placement and view.image is not None
        corners = np.maximum(view.placement.to_px(card.corners(-2)), 0).astype(np.float32)
        left, top, width, height = cv2.boundingRect(corners)
        box = (left, top, width, height)
        return cls(view.placement.to_px(card.centre), box, _tones(view.image, box))

    def is_still(self, view: MatView, card: Outline) -> bool:
        """Whether this is the same card, untouched. A twin in its very place is not."""
        assert view.placement and view.image is not None
        apart_px = dist(self.centre_px, view.placement.to_px(card.centre))
        if apart_px > _SAME_PLACE_MM * view.placement.px_per_mm:
            return False
        return bool(np.abs(_tones(view.image, self.box) - self.tones).max() < _MOST_CHANGE)


class CardsInSight:
    """A name settles a card even if its picture teaches nothing, as under glare or in a fan.

    It holds only while the card lies untouched. `report` hears of each sighting in turn, whether
    a new picture or a name has made it.
    """

    def __init__(self, report: Callable[[Mat], object] = lambda _mat: None) -> None:
        self.view = MatView(Mat(found=False))
        self._report = report
        self._names: list[tuple[Lying, str]] = []
        self._lock = threading.RLock()

    def see(self, view: MatView) -> None:
        holding = []

        def named(card: Outline) -> Outline:
            for lying, key in reversed(self._names):
                if card.by_print and lying.is_still(view, card):
                    holding.append((lying, key))
                    return replace(card, marker=replace(card.marker, key=key, guesses=()))
            return card

        with self._lock:
            if self._names:
                fans = tuple(tuple(map(named, fan)) for fan in view.fans)
                groups = tuple(Group(tuple(card.marker for card in reversed(fan))) for fan in fans)
                view = replace(view, mat=replace(view.mat, groups=groups), fans=fans)
            self.view, self._names = view, holding
            self._report(view.mat)

    def name(self, view: MatView, seen: SeenCard, key: str) -> None:
        """Say which card one is, in a view that need not be the last."""
        card = next(card for fan in view.fans for card in fan if card.marker == seen)
        with self._lock:
            self._names.append((Lying.of(view, card), key))
            self.see(self.view)


def unsure_in(view: MatView) -> list[SeenCard]:
    """The cards in doubt. Open ones come first, as a covered one may be known once they are."""
    tops = [group.cards[0] for group in view.mat.groups]
    return sorted((one for one in view.mat.cards if not one.sure), key=lambda one: one not in tops)


def _tones(image: Pixels, box: tuple[int, int, int, int]) -> Floats:
    left, top, width, height = box
    patch = image[top : top + height, left : left + width]
    if not patch.size:
        return np.zeros((*_PATCH_PX[::-1], 3), np.float32)
    small = to_colour(cv2.resize(patch, _PATCH_PX, interpolation=cv2.INTER_AREA))
    tones: Floats = np.log(small.astype(np.float32) + 40)
    tones -= tones.mean(axis=(0, 1))
    return tones
