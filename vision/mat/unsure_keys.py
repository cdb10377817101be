"""Keys for unsure cards that last from one reading to the next, while the cards lie there."""

from dataclasses import dataclass, replace
from itertools import count
from math import dist

import cv2
import numpy as np

from companion.card_keys import UNSURE
from companion.sightings import Group
from vision.cards.outlines import Outline
from vision.cards.prints.layers import thumbnail
from vision.mat.reader import MatView
from vision.pixels import Floats

SAME_PLACE = 0.12  # of a card's width
SAME_LOOK = 0.7  # a correlation


@dataclass(frozen=True)
class _Lying:
    key: str
    centre_px: Floats
    thumb: Floats


class UnsureKeys:
    """A card that is moved, or swapped for one that looks different, gets a new key."""

    def __init__(self) -> None:
        self._lying: list[_Lying] = []
        self._numbers = count(1)

    def kept(self, view: MatView) -> MatView:
        """The view, with each unsure card under the key that it had in the last one."""
        before, self._lying = self._lying, []
        if all(card.sure for card in view.mat.cards):
            return view
        fans = tuple(tuple(self._keyed(view, card, before) for card in fan) for fan in view.fans)
        groups = tuple(Group(tuple(card.marker for card in reversed(fan))) for fan in fans)
        return replace(view, mat=replace(view.mat, groups=groups), fans=fans)

    def _keyed(self, view: MatView, card: Outline, before: list[_Lying]) -> Outline:
        if card.marker.sure or view.placement is None:
            return card
        centre = view.placement.to_px(card.centre)
        reach_px = SAME_PLACE * (card.right - card.left) * view.placement.px_per_mm
        small = cv2.resize(view.cut_out(card.marker).picture, (32, 44), None, 0, 0, cv2.INTER_AREA)
        thumb = thumbnail(small)
        taken = {lying.key for lying in self._lying}
        keys = (
            old.key
            for old in before
            if old.key not in taken
            and dist(old.centre_px, centre) < reach_px
            and np.max(cv2.matchTemplate(old.thumb, thumb[2:-2, 2:-2], cv2.TM_CCORR_NORMED))
            > SAME_LOOK
        )
        key = next(keys, None) or f"{UNSURE}{next(self._numbers)}"
        self._lying.append(_Lying(key, centre, thumb))
        return replace(card, marker=replace(card.marker, key=key))
