"""Looking for cards that nothing accounts for on a table with no mat, whose look is unknown."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from companion.sightings import Doubt
from vision.cards.on_table import things_on
from vision.cards.outlines import SLACK_MM, Outline
from vision.pixels import Floats, Mask, project, rectangle
from vision.plane.surface import Surface
from vision.plane.top_view import PX_PER_MM

NEAR_MM = 45.0  # anything further from every card is some other part of the game
END_MM = 24.0  # where one more card of a fan would show
MIN_THING_MM = 40.0  # longer than two dice side by side
MIN_STRIP_MM2 = 40.0


def things_near(surface: Surface, cards: Sequence[Outline], *, dice: bool) -> Iterator[Doubt]:
    """Doubts about whatever lies by these cards and could be another, or a part of one."""
    things, window = things_on(surface), surface.close_window
    scale = PX_PER_MM / window.px_per_mm

    def mask(shapes_mm: Sequence[Floats]) -> Mask:
        filled = np.zeros_like(things)
        for shape in shapes_mm:
            cv2.fillConvexPoly(filled, np.rint(window.to_px(shape) * scale).astype(np.int32), (1,))
        return filled

    things = things & ~mask([card.corners(SLACK_MM + 1) for card in cards])
    near = mask([card.corners(NEAR_MM) for card in cards])
    ends = [card.to_mat(rectangle(*_with_ends(card))) for card in cards]
    at_ends = things & mask(ends)
    joined = cv2.morphologyEx(things, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    count, labels, boxes, centres = cv2.connectedComponentsWithStats(joined)
    for label in range(1, count):
        left, top, width, height, _ = boxes[label].tolist()
        box = np.s_[top : top + height, left : left + width]
        own = labels[box] == label
        long = max(width, height) > MIN_THING_MM * PX_PER_MM and near[box][own].any()
        if long or (not dice and at_ends[box][own].sum() > MIN_STRIP_MM2 * PX_PER_MM**2):
            yield Doubt("unreadable-card", *project(window.to_mm, centres[label] / scale).tolist())
    for card in cards:
        for y in (card.top - 2 * SLACK_MM, card.bottom + 2 * SLACK_MM):
            if not surface.placement.shows(card.to_mat((card.middle, y))):
                yield Doubt("out-of-view", *card.point(card.middle, y))


def _with_ends(card: Outline) -> tuple[float, float, float, float]:
    return card.left, card.top - END_MM, card.right, card.bottom + END_MM
