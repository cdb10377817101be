"""Reading one still picture of the mat: its cards, their fans, and every reason for doubt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist, hypot
from statistics import median

import cv2
import numpy as np

from companion import marker_ids
from companion.sightings import Doubt, Group, Mat
from vision import layout
from vision.cards import card_edges
from vision.cards.fans import Fan, fan_out
from vision.cards.outlines import Outline, centred_outline, marker_at
from vision.doubts import fan_ends, unexplained
from vision.lens import Lens
from vision.markers.decode import finest_shrink
from vision.markers.finder import FoundMarker, Glance, distinct, glance, read_markers, usual_shrink
from vision.mat.pose import Placement, Window, place_mat
from vision.mat.top_view import HALF_MAT_MM, MAT_CORNERS_MM, Overhead
from vision.pixels import Floats, Pixels, checked_picture, project, to_grey

SIZE_RANGE = (0.82, 1.2)  # of its printed size; any other marker is not lying on the mat
SAME_SCALE = 0.025  # a printer that fits to the page shrinks a sheet by more than this
CARD_REACH_MM = 100.0  # from a marker to the furthest corner of its card
SAME_DOUBT_MM = 30.0
ENOUGH_MAT_MARKERS = 4  # with fewer, a closer look for more is worth its time
SECOND_LOOK = Window(-170.0, -135.0, 170.0, 135.0, px_per_mm=4.0)

_NO_SQUARES = np.empty((0, 4, 2))


@dataclass(frozen=True)
class MatView:
    """What one picture shows: the sighting, and the geometry behind it."""

    mat: Mat
    markers: tuple[FoundMarker, ...] = ()  # all of them, the mat's own included
    placement: Placement | None = None
    fans: tuple[Fan, ...] = ()  # the cards' outlines, a fan for each of the mat's groups
    mirrored: bool = False


def read_mat(image: Pixels, lens: Lens | None = None, *, dice: bool = False) -> MatView:
    """Read an 8-bit BGR or grey picture. With no lens given, one is fitted if it is needed.

    `dice` says that dice may lie on the mat, so that small things there are no cause for doubt.
    """
    image = checked_picture(image)
    grey = to_grey(image)
    size = (grey.shape[1], grey.shape[0])
    best: tuple[Placement | None, Glance, bool] = (None, Glance((), _NO_SQUARES), False)
    for seen, mirrored in _looks(grey):
        placement = place_mat(seen.markers, size, lens)
        if (_support(placement), len(seen.markers)) > (_support(best[0]), len(best[1].markers)):
            best = (placement, seen, mirrored)
        if _support(best[0]) >= ENOUGH_MAT_MARKERS:
            break
    placement, seen, mirrored = best
    if placement is None:
        return MatView(Mat(found=False), seen.markers, mirrored=mirrored)

    view = _judge(image, placement, seen, dice)
    if view.mat.doubts:
        more = distinct([*seen.markers, *_second_look(grey, placement)])
        if len(more) > len(seen.markers):
            placement = place_mat(more, size, lens) or placement
            view = _judge(image, placement, Glance(more, seen.unread), dice)
    return replace(view, mirrored=mirrored)


def _support(placement: Placement | None) -> int:
    return len(placement.markers) if placement else 0


def _looks(grey: Pixels) -> Iterator[tuple[Glance, bool]]:
    """Ever more costly ways to find the markers, each with whether it mirrors the picture."""
    shrink = usual_shrink(grey)
    yield glance(grey, shrink), False
    flipped = cv2.flip(grey, 1)
    yield _unflipped(glance(flipped, shrink).markers, grey), True
    yield Glance(read_markers(grey), _NO_SQUARES), False
    yield _unflipped(glance(flipped, finest_shrink(flipped)).markers, grey), True


def _unflipped(markers: Iterable[FoundMarker], grey: Pixels) -> Glance:
    right = grey.shape[1] - 1
    back = (FoundMarker(m.id, tuple((right - x, y) for x, y in m.corners)) for m in markers)
    return Glance(tuple(back), _NO_SQUARES)


def _second_look(grey: Pixels, placement: Placement) -> Iterator[FoundMarker]:
    """Search the mat thoroughly, seen from above so that every marker is square."""
    for marker in read_markers(placement.rectify(grey, SECOND_LOOK)):
        corners_mm = project(SECOND_LOOK.to_mm, marker.corners)
        if placement.shows(corners_mm).all():
            corners = placement.to_px(corners_mm).tolist()
            yield FoundMarker(marker.id, tuple((x, y) for x, y in corners))


def _judge(image: Pixels, placement: Placement, seen: Glance, dice: bool) -> MatView:
    guesses, doubts = _cards_near_the_mat(placement, seen.markers)
    areas = [fan_ends.reach(card) for card in guesses]
    areas += [card_edges.search_area(card) for card in guesses if not card.printed]
    any_art = not all(card.printed for card in guesses)
    overhead = Overhead(image, placement, np.array(areas), any_art=any_art)
    cards = card_edges.fit_cards(overhead, guesses)

    fans, unclear = fan_out(cards)
    fans = [fan for fan in fans if any(card.overlap_mm2(MAT_CORNERS_MM) for card in fan)]
    counted = [card for fan in fans for card in fan]
    doubts += [d for d in unclear if any(card.holds((d.x_mm, d.y_mm), 30) for card in counted)]
    doubts += _spoilt_markers(placement, seen.unread, counted)
    doubts += unexplained.hidden_cards(overhead, fans, cards, dice=dice)
    if sum(m.id in marker_ids.MAT for m in seen.markers) - len(placement.markers) >= 2:
        doubts.append(Doubt("out-of-view", 0.0, 0.0))  # a second mat, or one that is not flat

    groups = tuple(Group(tuple(card.marker for card in reversed(fan))) for fan in fans)
    return MatView(Mat(True, groups, _thinned(doubts)), seen.markers, placement, tuple(fans))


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


def _spoilt_markers(placement: Placement, unread: Floats, cards: Sequence[Outline]) -> list[Doubt]:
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
    icon = card.printed and across < card.right and down < layout.CARD_MARKER_MM / 4
    return bool(icon or hypot(across, down) < layout.CARD_MARKER_MM)


def _sides_mm(squares: Floats) -> Floats:
    sides: Floats = np.linalg.norm(squares - np.roll(squares, 1, axis=1), axis=2)
    return sides


def _thinned(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    """One doubt for each place, since several checks often notice the same card."""
    kept: list[Doubt] = []
    for doubt in doubts:
        place = (doubt.x_mm, doubt.y_mm)
        if all(dist(place, (other.x_mm, other.y_mm)) > SAME_DOUBT_MM for other in kept):
            kept.append(doubt)
    return tuple(kept)
