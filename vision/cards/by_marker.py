"""The recogniser for practice cards and stickers, which go by their markers."""

from collections.abc import Sequence
from math import hypot
from statistics import median

import numpy as np

from companion import marker_ids
from companion.sightings import Doubt
from vision import layout
from vision.cards import card_edges
from vision.cards.outlines import Outline, centred_outline, marker_at
from vision.cards.patches import reach
from vision.cards.recogniser import Recognised
from vision.markers.finder import FoundMarker
from vision.pixels import Floats
from vision.plane.pose import Placement
from vision.plane.surface import Surface
from vision.plane.top_view import HALF_MAT_MM

SIZE_RANGE = (0.82, 1.2)  # of its printed size; any other marker is not lying on the mat
SAME_SCALE = 0.025  # a printer that fits to the page shrinks a sheet by more than this
CARD_REACH_MM = 100.0  # from a marker to the furthest corner of its card


class ByMarker:
    """Knows a card by its marker, and finds the card's edges around a sticker."""

    def recognise(self, surface: Surface, known: Sequence[Outline]) -> Recognised:
        if not surface.is_mat:  # only the mat's own markers tell how large a marker should be
            return Recognised()
        guesses, doubts = _cards_near_the_mat(surface.placement, surface.glance.markers)
        areas = [reach(card) for card in guesses]
        areas += [card_edges.search_area(card) for card in guesses if not card.practice]
        top_view = surface.top_view(areas, any_art=not all(card.practice for card in guesses))
        return Recognised(card_edges.fit_cards(top_view, guesses), doubts)


def _cards_near_the_mat(
    placement: Placement, markers: Sequence[FoundMarker]
) -> tuple[list[Outline], list[Doubt]]:
    """A first outline for each card that could touch the mat, and doubts about misfits."""
    squares = placement.to_mm([marker.corners for marker in markers])
    sides = _sides_mm(squares)
    # Blur and exposure thicken or thin every black square alike.
    own = [marker.id in marker_ids.MAT for marker in markers]
    bloom = median(sides[own].mean(axis=1).tolist()) - layout.MAT_MARKER_MM
    scales = (sides - bloom) / layout.CARD_MARKER_MM
    lying, doubts = [], []
    for found, square, scale in zip(markers, squares, scales.tolist(), strict=True):
        marker = marker_at(found.id, square)
        outside_mm = max(abs(marker.x_mm) - HALF_MAT_MM[0], abs(marker.y_mm) - HALF_MAT_MM[1])
        if found.id in marker_ids.MAT or not outside_mm < CARD_REACH_MM:
            continue
        if SIZE_RANGE[0] < min(scale) and max(scale) < SIZE_RANGE[1]:
            lying.append((marker, sum(scale) / 4))
        elif outside_mm < 0:
            doubts.append(Doubt("unreadable-card", marker.x_mm, marker.y_mm))
    common = median([scale for _, scale in lying] or [1.0])
    common = common if abs(common - 1) > SAME_SCALE else 1.0
    return [centred_outline(marker, common) for marker, _ in lying], doubts


def spoilt_markers(placement: Placement, unread: Floats, cards: Sequence[Outline]) -> list[Doubt]:
    """Squares on the cards that have a marker's size and border, but no code."""
    if not len(unread):
        return []
    squares = placement.to_mm(unread)
    sized = (np.abs(_sides_mm(squares) / layout.CARD_MARKER_MM - 1) < 0.12).all(axis=1)
    return [
        Doubt("unreadable-card", x, y)
        for x, y in squares[sized].mean(axis=1).tolist()
        if any(card.holds((x, y)) for card in cards)
        and not any(_is_its_own(card, (x, y)) for card in cards)
    ]


def _is_its_own(card: Outline, point_mm: tuple[float, float]) -> bool:
    """Whether a square here is this card's marker, or one of the icons printed level with it."""
    across, down = np.abs(card.to_own(point_mm)).tolist()
    icon = card.practice and across < card.right and down < layout.CARD_MARKER_MM / 4
    return bool(icon or hypot(across, down) < layout.CARD_MARKER_MM)


def _sides_mm(squares: Floats) -> Floats:
    sides: Floats = np.linalg.norm(squares - np.roll(squares, 1, axis=1), axis=2)
    return sides
