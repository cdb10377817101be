"""Finding the card around a sticker, which may sit anywhere on its top strip."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import layout
from vision.outlines import Outline
from vision.overhead import PX_PER_MM, TONE_STEPS, Overhead, Patch
from vision.pixels import Floats, Pixels, rectangle

WIDTH_MM, HEIGHT_MM = layout.CARD_SIZE_MM
WIDTHS_MM = (56.0, 70.0)  # from a bridge card to a loose sleeve
INSET_MM = layout.CARD_MARKER_MM / 2  # a marker's centre is at least this far inside its card
MAX_DROP_MM = 14.5  # and at most this far below its top edge
SKEWS_DEG = np.arange(-7.5, 7.6, 1.25)  # between a sticker and its card
FULL_EDGE = 0.22 * TONE_STEPS  # a step this strong is an edge; a stronger one counts no more
NO_EDGE = 0.35  # of a full edge: anything weaker counts against a side lying there

SEARCH_BOX_MM = (-68.0, -20.0, 68.0, 96.0)
_XS = SEARCH_BOX_MM[0] + np.arange((SEARCH_BOX_MM[2] - SEARCH_BOX_MM[0]) * PX_PER_MM) / PX_PER_MM
_YS = SEARCH_BOX_MM[1] + np.arange((SEARCH_BOX_MM[3] - SEARCH_BOX_MM[1]) * PX_PER_MM) / PX_PER_MM


def search_area(card: Outline) -> Floats:
    return card.to_mat(rectangle(*SEARCH_BOX_MM))


def fit_cards(overhead: Overhead, guesses: Sequence[Outline]) -> list[Outline]:
    """Move each stickered card's outline onto its edges.

    The lowest cards go first: they lie on top, and their edges must not pass for another's.
    """
    fitted = [card for card in guesses if card.printed]
    stickered = [card for card in guesses if not card.printed]
    for guess in sorted(stickered, key=lambda card: -card.down @ card.frame[:2, 2]):
        fitted.append(_fit(overhead, guess, fitted))
    return fitted


def _fit(overhead: Overhead, guess: Outline, known: Sequence[Outline]) -> Outline:
    patch = Patch(overhead, guess, SEARCH_BOX_MM)
    place = (guess.marker.x_mm, guess.marker.y_mm)
    above = [card.corners(1.0) for card in known if not card.holds(place)]
    half = layout.STICKER_MM / 2 + 1
    sticker = guess.to_mat(rectangle(-half, -half, half, half))
    open_ = 1 - (patch.mask(np.array([*above, sticker])) | patch.of(overhead.unseen))
    tones = cv2.GaussianBlur(patch.of(overhead.tones), (3, 3), 0.7)
    layers = np.dstack(
        [_edges(tones, 1, 0), _edges(tones, 0, 1), patch.of(overhead.laid) - np.float32(0.5)]
    ) * open_[..., None].astype(np.float32)
    origin = tuple(patch.window.to_px((0, 0)))

    def attempt(skew_deg: float) -> tuple[float, Outline]:
        turn = cv2.getRotationMatrix2D(origin, skew_deg, 1)
        score, sides = _best_rectangle(cv2.warpAffine(layers, turn, patch.window.size))
        turned = replace(guess, angle_deg=guess.angle_deg + skew_deg, **sides)  # type: ignore[arg-type]
        return score - 0.4 * abs(skew_deg), turned

    return max(map(attempt, SKEWS_DEG.tolist()), key=lambda tried: tried[0])[1]


def _edges(tones: Pixels, dx: int, dy: int) -> Floats:
    """Evidence for an edge, from -NO_EDGE up. A thin line counts as well as a step."""
    change = cv2.morphologyEx(
        tones, cv2.MORPH_GRADIENT, np.ones((1 + 2 * dy, 1 + 2 * dx), np.uint8)
    )
    blue, green, red = cv2.split(change)
    strength = cv2.max(cv2.max(blue, green), red).astype(np.float32)
    evidence: Floats = np.minimum(strength / np.float32(FULL_EDGE), 1) - np.float32(NO_EDGE)
    return evidence


def _best_rectangle(layers: Floats) -> tuple[float, dict[str, float]]:
    """The upright card with the most edge along its sides, in millimetres of full edge."""
    upright, level, laid = cv2.split(layers)
    # The strip is the one part of a card that is sure to be in view.
    weights = ((np.abs(_YS) < 7) * 2.0 + ((_YS >= 7) & (_YS < 74))).astype(np.float32) / PX_PER_MM
    sides = weights @ upright
    filling = np.cumsum(weights @ laid) * (0.06 / PX_PER_MM)
    top_rows = np.flatnonzero((_YS >= -MAX_DROP_MM) & (_YS <= -INSET_MM - 0.5))
    tops = np.cumsum(level[top_rows], axis=1) / PX_PER_MM

    lefts, rights = _PAIRS
    along_top = tops[:, rights] - tops[:, lefts]
    scores = sides[lefts] + sides[rights] + filling[rights] - filling[lefts] + along_top.max(axis=0)
    scores -= 0.8 * np.abs(_XS[rights] - _XS[lefts] - WIDTH_MM - 1)
    best = int(scores.argmax())
    left, right = float(_XS[lefts[best]]), float(_XS[rights[best]])
    # Of two like edges the outer is the card's, and the inner the frame of its art.
    top = float(_YS[top_rows[(along_top[:, best] - 0.6 * _YS[top_rows]).argmax()]])

    height = max(right - left, WIDTH_MM) * HEIGHT_MM / WIDTH_MM
    rows = np.flatnonzero((_YS > top + HEIGHT_MM - 6) & (_YS < top + height + 3))
    bottoms = level[rows, lefts[best] : rights[best]].sum(axis=1) / PX_PER_MM
    bottom = top + HEIGHT_MM
    if bottoms.max() > WIDTH_MM / 6:
        bottom = float(_YS[rows[(bottoms + 0.6 * _YS[rows]).argmax()]])
    return float(scores[best]), {"left": left, "top": top, "right": right, "bottom": bottom}


_SPANS = _XS - _XS[:, None]
_PAIRS = np.nonzero(
    (_XS[:, None] <= -INSET_MM)
    & (_XS >= INSET_MM)
    & (_SPANS >= WIDTHS_MM[0])
    & (_SPANS <= WIDTHS_MM[1])
)
