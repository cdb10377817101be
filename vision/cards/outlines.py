"""The rectangle of card that each marker or print accounts for."""

from dataclasses import dataclass
from functools import cached_property
from math import atan2, cos, degrees, radians, sin

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion import marker_ids
from companion.sightings import SeenCard
from vision import layout
from vision.pixels import SQUARE, Floats, rectangle

SLACK_MM = 3.0  # around a card: for its shadow, its sleeve and our own error
ASIDE_MM = 5.0  # the next card of a fan need not lie squarely


@dataclass(frozen=True, eq=False)
class Outline:
    """A card on the mat. Its own frame starts at its marker, with x across and y down the card.

    The frame of a card that is known by its print starts where a practice card has its marker.
    """

    marker: SeenCard
    angle_deg: float  # a sticker is seldom quite square to its card
    left: float
    top: float
    right: float
    bottom: float
    guessed: bool = False  # the edges around its sticker leave its place in doubt
    depth: int | None = None  # by print only: the card lies over any deeper one that it overlaps
    covered: bool = False  # by print only: it was judged by what counts of a covered card

    @property
    def by_print(self) -> bool:
        return self.depth is not None

    @property
    def practice(self) -> bool:
        """Whether this is a practice card, whose shape and dark edge are known."""
        return not self.by_print and int(self.marker.key) < marker_ids.DUEL_STICKERS.start

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @cached_property
    def marker_mm(self) -> Floats:
        return np.array((self.marker.x_mm, self.marker.y_mm))

    @cached_property
    def turn(self) -> tuple[float, float]:
        """The cosine and the sine of its angle."""
        return cos(radians(self.angle_deg)), sin(radians(self.angle_deg))

    @cached_property
    def axes(self) -> Floats:
        """The directions on the mat of across the card and down it."""
        c, s = self.turn
        return np.array([(c, s), (-s, c)])

    @property
    def down(self) -> Floats:
        direction: Floats = self.axes[1]
        return direction

    @cached_property
    def centre(self) -> Floats:
        return np.array(self.point(self.middle, (self.top + self.bottom) / 2))

    @cached_property
    def head(self) -> Floats:
        """The middle of the top edge, on the mat."""
        return np.array(self.point(self.middle, self.top))

    def point(self, across: float, down: float) -> tuple[float, float]:
        """`to_mat` for one point, and several times quicker."""
        c, s = self.turn
        return self.marker.x_mm + c * across - s * down, self.marker.y_mm + s * across + c * down

    def to_mat(self, points: ArrayLike) -> Floats:
        placed: Floats = np.dot(points, self.axes) + self.marker_mm
        return placed

    def to_own(self, points_mm: ArrayLike) -> Floats:
        own: Floats = np.subtract(points_mm, self.marker_mm) @ self.axes.T
        return own

    def step_to(self, other: "Outline") -> float:
        """How far below this card's top edge the other's lies."""
        return float((other.head - self.head) @ self.down)

    def corners(self, margin_mm: float = 0.0) -> Floats:
        corners, outward = self._corners
        return corners + margin_mm * outward

    @cached_property
    def _corners(self) -> tuple[Floats, Floats]:
        own = rectangle(self.left, self.top, self.right, self.bottom)
        return self.to_mat(own), SQUARE @ self.axes

    def holds(self, point_mm: ArrayLike, margin_mm: float = 0.0) -> bool:
        x, y = self.to_own(point_mm).tolist()
        return bool(max(self.left - x, x - self.right, self.top - y, y - self.bottom) <= margin_mm)

    def overlap_mm2(self, corners_mm: Floats) -> float:
        area, _ = cv2.intersectConvexConvex(self.corners().astype("f"), corners_mm.astype("f"))
        return max(area, 0.0)


def marker_at(marker_id: int, corners_mm: Floats) -> SeenCard:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners_mm.tolist()
    # All four sides vote for the direction of the top one.
    angle = atan2(by - ay + cy - dy - (dx - ax + cx - bx), bx - ax + cx - dx + dy - ay + cy - by)
    return SeenCard(
        str(marker_id), (ax + bx + cx + dx) / 4, (ay + by + cy + dy) / 4, degrees(angle)
    )


def centred_outline(marker: SeenCard, scale: float = 1.0) -> Outline:
    """The card as it lies if its marker is where a practice card has it."""
    (width, height), (x, y) = layout.CARD_SIZE_MM, layout.CARD_MARKER_CENTRE_MM
    left, top, right, bottom = (scale * side for side in (-x, -y, width - x, height - y))
    return Outline(marker, marker.angle_deg, left, top, right, bottom)


def outline_at(
    corners_mm: Floats, key: str, guesses: tuple[str, ...], depth: int, covered: bool
) -> Outline:
    """The outline of a printed card, from its corners, clockwise from its own top left."""
    middle = marker_at(0, corners_mm)
    sides = np.hypot(*(np.roll(corners_mm, -1, axis=0) - corners_mm).T)
    width, height = float(sides[::2].mean()), float(sides[1::2].mean())
    top = -layout.CARD_MARKER_CENTRE_MM[1]
    rise, turn = height / 2 + top, radians(middle.angle_deg)
    x, y = middle.x_mm + rise * sin(turn), middle.y_mm - rise * cos(turn)
    seen = SeenCard(key, x, y, middle.angle_deg, guesses)
    return Outline(
        seen, seen.angle_deg, -width / 2, top, width / 2, top + height, False, depth, covered
    )
