"""Looking for cards that nothing accounts for on a table with no mat, whose look is unknown."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import cv2
import numpy as np

from companion.sightings import Doubt
from vision.cards.outlines import SLACK_MM, Outline
from vision.cards.prints.layers import OPPONENTS, smaller, smooth
from vision.mat.surface import Surface
from vision.mat.top_view import PX_PER_MM
from vision.pixels import Floats, Mask, grown, project, rectangle, resized_mask

NEAR_MM = 45.0  # anything further from every card is some other part of the game
END_MM = 24.0  # where one more card of a fan would show
MIN_THING_MM = 40.0  # longer than two dice side by side
MIN_STRIP_MM2 = 40.0
SHADOW, SHEEN = 0.75, 0.4  # how much darker or brighter bare table may be, in log brightness
TINT = 0.12
EDGE = 0.14  # a change over two millimetres that no glare or soft shadow makes

_LOG = np.log(np.arange(256, dtype=np.float32) + 20)


@lru_cache(maxsize=1)
def things_on(surface: Surface) -> Mask:
    """1 where something sharp-edged differs from the table, in a copy of the close view."""
    times = round(surface.close_window.px_per_mm / PX_PER_MM)
    tones = smooth(cv2.transform(cv2.LUT(smaller(surface.close_view, times), _LOG), OPPONENTS), 0.8)
    in_view = _in_view(surface, tones)
    usual, spread = _table_tones(tones[::4, ::4][in_view[::4, ::4] > 0])
    light, a, b = cv2.split(tones - usual)
    tinted = np.maximum(np.abs(a) - 3 * spread[1], np.abs(b) - 3 * spread[2]) > TINT
    other = (tinted | (light > SHEEN + 3 * spread[0]) | (light < -SHADOW - 3 * spread[0])) & in_view
    other = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))  # gaps, grain
    change = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    change = np.maximum.reduce(cv2.split(change))
    sharp = (change > EDGE + 2 * np.median(change[::4, ::4])).view(np.uint8)
    # Edges run both ways on a card, and only one way in wood.
    slopes = [np.abs(cv2.Sobel(light, -1, *order)) for order in ((1, 0), (0, 1))]
    near = round(24 * PX_PER_MM)
    upright = grown(sharp & (slopes[0] > slopes[1]), near)
    level = grown(sharp & (slopes[1] > slopes[0]), near)
    things: Mask = (upright | level) * other * grown(upright & level, near)
    return things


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


def _table_tones(tones: Floats) -> tuple[Floats, Floats]:
    """The commonest colour, and how far it varies."""
    if not len(tones):
        return np.zeros(3, np.float32), np.zeros(3, np.float32)
    tried = tones[:: max(len(tones) // 40, 1)]
    near = (np.abs(tones[::5, None] - tried) < (0.3, 0.08, 0.08)).all(axis=2)
    table = tones[::5][near[:, near.sum(axis=0).argmax()]]
    return np.median(table, axis=0), table.std(axis=0)


def _in_view(surface: Surface, like: Floats) -> Mask:
    window, shape = surface.close_window, like.shape
    xs = np.linspace(window.left_mm, window.right_mm, shape[1] // 4)
    ys = np.linspace(window.top_mm, window.bottom_mm, shape[0] // 4)
    shown = surface.placement.shows(np.dstack(np.meshgrid(xs, ys))).view(np.uint8)
    return resized_mask(shown, like)
