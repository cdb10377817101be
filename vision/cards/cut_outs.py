"""A card's upright picture, cut from a frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.outlines import Outline
from vision.pixels import Pixels, to_colour
from vision.plane.pose import Placement

PX_PER_MM = 5.0
COVERED_SHARE = 0.03
GLARE_MM2 = 30.0
BURNT, BRIGHT = 250, 228


@dataclass(frozen=True, eq=False)
class CutOut:
    """One card as the camera saw it. Only a picture that is `teachable` should be kept."""

    picture: Pixels  # upright, in BGR
    key: str | None  # the card that it surely is
    guesses: tuple[str, ...]  # or may be, best first
    whole: bool  # no card lies on it, and all of it is in view
    glare: bool

    @property
    def teachable(self) -> bool:
        return self.whole and not self.glare


def cut_out(image: Pixels, placement: Placement, card: Outline, all_: Sequence[Outline]) -> CutOut:
    xs = np.arange(card.left + 0.5 / PX_PER_MM, card.right, 1 / PX_PER_MM)
    ys = np.arange(card.top + 0.5 / PX_PER_MM, card.bottom, 1 / PX_PER_MM)
    places = placement.to_px(card.to_mat(np.dstack(np.meshgrid(xs, ys)))).astype(np.float32)
    left, top, width, height = cv2.boundingRect(np.maximum(places[::8, ::8], 0).reshape(-1, 2))
    zoom = placement.px_per_mm / PX_PER_MM
    if zoom > 1.5 and (near := image[top : top + height + 99, left : left + width + 99]).size:
        image, places = cv2.blur(near, (round(zoom) | 1,) * 2), places - np.array((left, top), "f")
    picture = cv2.remap(image, places, None, cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    picture = to_colour(picture)
    area_mm2 = (card.right - card.left) * (card.bottom - card.top)
    covered_mm2 = sum(other.overlap_mm2(card.corners()) for other in all_ if _is_over(other, card))
    whole = covered_mm2 < COVERED_SHARE * area_mm2 and placement.shows(card.corners(-1)).all()
    seen = card.marker
    key = seen.key if seen.sure else None
    return CutOut(picture, key, seen.guesses, bool(whole), has_glare(picture))


def _is_over(other: Outline, card: Outline) -> bool:
    if other.depth is not None and card.depth is not None:
        return other.depth < card.depth
    return other is not card and card.holds(other.marker_mm)


def has_glare(picture: Pixels) -> bool:
    """Whether a patch is burnt out and fades slowly all round, as printed white does not."""
    whiteness = cv2.blur(np.minimum.reduce(cv2.split(picture)), (3, 3))
    burnt = (whiteness >= BURNT).view(np.uint8)
    if cv2.countNonZero(burnt) < GLARE_MM2 * PX_PER_MM**2:
        return False
    near, far = (cv2.dilate(burnt, np.ones((side, side), np.uint8)) for side in (9, 17))
    around = whiteness[far > near]
    return bool(around.size and (around > BRIGHT).mean() > 0.6 and np.median(whiteness) < BRIGHT)
