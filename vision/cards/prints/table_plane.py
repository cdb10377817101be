"""The table's plane, worked out from cards that lie on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.lens import Lens, Size
from vision.pixels import SQUARE, Floats, project
from vision.plane.pose import Placement

ROUNDS = 4
_NUDGE = 1e-4
# The ways to change a plane that change a card in it: zoom, stretch, shear and two tilts.
_CHANGES = np.array(
    [
        [(1, 0, 0), (0, 1, 0), (0, 0, 0)],
        [(1, 0, 0), (0, -1, 0), (0, 0, 0)],
        [(0, 1, 0), (1, 0, 0), (0, 0, 0)],
        [(0, 0, 0), (0, 0, 0), (0.01, 0, 0)],
        [(0, 0, 0), (0, 0, 0), (0, 0.01, 0)],
    ]
)


def plane_through(quads: Sequence[Floats], card_mm: Floats, lens: Lens, size: Size) -> Placement:
    """The plane in which these outlines are all upright cards of one size, about its origin."""
    seen = lens.straighten(np.array(quads, np.float64), size)
    card = (SQUARE * card_mm / 2) @ (1, 1j)
    middles = seen.mean(axis=1)
    first = seen[np.linalg.norm(middles - middles.mean(axis=0), axis=1).argmin()]
    to_mm = cv2.getPerspectiveTransform(first.astype("f"), (SQUARE * card_mm / 2).astype("f"))

    def fitted(to_mm: Floats) -> tuple[Floats, Floats, Floats]:
        """Each card's centre and direction, and how far each corner is from a true card's."""
        flat = project(to_mm, seen) @ (1, 1j)
        centres = flat.mean(axis=1, keepdims=True)
        turns = np.exp(1j * np.angle((flat - centres) @ card.conj()))
        return centres, turns, (flat - centres - turns[:, None] * card).view(np.float64).ravel()

    for _ in range(ROUNDS):
        errors = fitted(to_mm)[2]
        nudged = [fitted((np.eye(3) + _NUDGE * change) @ to_mm)[2] for change in _CHANGES]
        weights = 1 / (1 + np.abs(errors))  # one outline may be a frame's, or a poor fit
        slopes = (np.array(nudged) - errors) * weights / _NUDGE
        step = np.linalg.lstsq(slopes.T, -errors * weights, rcond=None)[0]
        to_mm = (np.eye(3) + np.tensordot(step, _CHANGES, 1)) @ to_mm

    centres, turns, _ = fitted(to_mm)
    along = np.exp(0.5j * np.angle((turns**2).sum()))  # a card the other way up is in line too
    back = np.copysign(1, (turns / along).real.sum()) / along
    origin = -centres.mean() * back
    upright = [(back.real, -back.imag, origin.real), (back.imag, back.real, origin.imag), (0, 0, 1)]
    return Placement(np.linalg.inv(upright @ to_mm), lens, size, (), 0.0)
