"""Reading one still picture of the mat: its cards, their fans, and every reason for doubt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import dist

import cv2

from companion import marker_ids
from companion.sightings import Doubt, Group, Mat, SeenCard
from vision.cards.by_marker import ByMarker, spoilt_markers
from vision.cards.by_print import ByPrint, plane_of_cards
from vision.cards.cut_outs import CutOut, cut_out
from vision.cards.fans import Fan, fan_out
from vision.cards.library import Library
from vision.cards.outlines import Outline
from vision.cards.patches import reach
from vision.cards.recogniser import Recogniser
from vision.doubts import plain_table, unexplained
from vision.lens import Lens
from vision.markers.decode import finest_shrink
from vision.markers.finder import (
    NOTHING,
    FoundMarker,
    Glance,
    distinct,
    glance,
    read_markers,
    usual_shrink,
)
from vision.pixels import Pixels, checked_picture, project, to_grey
from vision.plane.pose import Placement, Window, place_mat
from vision.plane.surface import Surface
from vision.plane.top_view import MAT_CORNERS_MM

SAME_DOUBT_MM = 30.0
ENOUGH_MAT_MARKERS = 4  # with fewer, a closer look for more is worth its time
SECOND_LOOK = Window(-170.0, -135.0, 170.0, 135.0, px_per_mm=4.0)


@dataclass(frozen=True)
class MatView:
    """What one picture shows: the sighting, and the geometry behind it."""

    mat: Mat
    markers: tuple[FoundMarker, ...] = ()  # all of them, the mat's own included
    placement: Placement | None = None
    fans: tuple[Fan, ...] = ()  # the cards' outlines, a fan for each of the mat's groups
    mirrored: bool = False
    image: Pixels | None = field(default=None, compare=False, repr=False)  # the one that was read

    @property
    def on_mat(self) -> bool:
        """False for cards on a plain table, whose `placement` follows from the cards."""
        return bool(self.placement and self.placement.markers)

    def cut_out(self, card: SeenCard) -> CutOut:
        """One of the sighting's cards, upright. Raises KeyError for any other."""
        outlines = [outline for fan in self.fans for outline in fan]
        for outline in outlines:
            if outline.marker == card and self.image is not None and self.placement:
                return cut_out(self.image, self.placement, outline, outlines)
        raise KeyError(card.key)


def read_mat(
    image: Pixels, lens: Lens | None = None, *, dice: bool = False, library: Library | None = None
) -> MatView:
    """Read an 8-bit BGR or grey picture. With no lens given, one is fitted if it is needed.

    `dice` says that dice may lie on the mat, so that small things there are no cause for doubt.
    With a `library`, even an empty one, cards are known by their print too, and need no mat.
    """
    image = checked_picture(image)
    grey = to_grey(image)
    size = (grey.shape[1], grey.shape[0])
    recognisers: list[Recogniser] = [ByMarker()]
    if library is not None:
        recognisers.append(ByPrint(library))
    placement, seen, mirrored = find_mat(grey, lens, thorough=library is None)
    if placement is None:
        plane = None if library is None else plane_of_cards(image, lens, library)
        if plane is not None:
            view = _judge(Surface(image, plane, seen), recognisers, dice)
            if view.fans:
                return view
        return MatView(Mat(found=False), seen.markers, mirrored=mirrored, image=image)

    view = _judge(Surface(image, placement, seen), recognisers, dice)
    if view.mat.doubts or not all(card.sure for card in view.mat.cards):
        more = distinct([*seen.markers, *_second_look(grey, placement)])
        if len(more) > len(seen.markers):
            placement = place_mat(more, size, lens) or placement
            view = _judge(Surface(image, placement, Glance(more, seen.unread)), recognisers, dice)
    return replace(view, mirrored=mirrored)


def find_mat(
    grey: Pixels, lens: Lens | None, *, thorough: bool
) -> tuple[Placement | None, Glance, bool]:
    """The mat, the markers seen, and whether the picture is mirrored.

    Unless `thorough`, a picture in which two glances find no marker is not searched further.
    """
    size = (grey.shape[1], grey.shape[0])
    best: tuple[Placement | None, Glance, bool] = (None, NOTHING, False)
    for seen, mirrored in _looks(grey):
        placement = place_mat(seen.markers, size, lens)
        if (_support(placement), len(seen.markers)) > (_support(best[0]), len(best[1].markers)):
            best = (placement, seen, mirrored)
        if _support(best[0]) >= ENOUGH_MAT_MARKERS or (
            mirrored and not thorough and not best[1].markers
        ):
            break
    return best


def _support(placement: Placement | None) -> int:
    return len(placement.markers) if placement else 0


def _looks(grey: Pixels) -> Iterator[tuple[Glance, bool]]:
    """Ever more costly ways to find the markers, each with whether it mirrors the picture."""
    shrink = usual_shrink(grey)
    yield glance(grey, shrink), False
    flipped = cv2.flip(grey, 1)
    yield _unflipped(glance(flipped, shrink).markers, grey), True
    yield Glance(read_markers(grey), NOTHING.unread), False
    yield _unflipped(glance(flipped, finest_shrink(flipped)).markers, grey), True


def _unflipped(markers: Iterable[FoundMarker], grey: Pixels) -> Glance:
    right = grey.shape[1] - 1
    back = (FoundMarker(m.id, tuple((right - x, y) for x, y in m.corners)) for m in markers)
    return Glance(tuple(back), NOTHING.unread)


def _second_look(grey: Pixels, placement: Placement) -> Iterator[FoundMarker]:
    """Search the mat thoroughly, seen from above so that every marker is square."""
    for marker in read_markers(placement.rectify(grey, SECOND_LOOK)):
        corners_mm = project(SECOND_LOOK.to_mm, marker.corners)
        if placement.shows(corners_mm).all():
            corners = placement.to_px(corners_mm).tolist()
            yield FoundMarker(marker.id, tuple((x, y) for x, y in corners))


def _judge(surface: Surface, recognisers: Sequence[Recogniser], dice: bool) -> MatView:
    placement, seen = surface.placement, surface.glance
    cards: list[Outline] = []
    doubts: list[Doubt] = []
    for recogniser in recognisers:
        found = recogniser.recognise(surface, cards)
        cards += found.cards
        doubts += found.doubts

    fans, unclear = fan_out(cards)
    if surface.is_mat:
        fans = [fan for fan in fans if any(card.overlap_mm2(MAT_CORNERS_MM) for card in fan)]
    counted = [card for fan in fans for card in fan]
    doubts += [d for d in unclear if any(card.holds((d.x_mm, d.y_mm), 30) for card in counted)]
    if surface.is_mat:
        doubts += spoilt_markers(placement, seen.unread, [c for c in counted if not c.by_print])
        areas = [reach(card) for card in cards if card.by_print]
        top_view = surface.top_view(areas, any_art=not all(card.practice for card in cards))
        doubts += unexplained.hidden_cards(top_view, fans, cards, dice=dice)
        if sum(m.id in marker_ids.MAT for m in seen.markers) - len(placement.markers) >= 2:
            doubts.append(Doubt("out-of-view", 0.0, 0.0))  # a second mat, or one that is not flat
    else:
        doubts += plain_table.things_near(surface, cards, dice=dice)

    groups = tuple(Group(tuple(card.marker for card in reversed(fan))) for fan in fans)
    mat = Mat(True, groups, _thinned(doubts))
    return MatView(mat, seen.markers, placement, tuple(fans), image=surface.image)


def _thinned(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    """One doubt for each place, since several checks often notice the same card."""
    kept: list[Doubt] = []
    for doubt in doubts:
        place = (doubt.x_mm, doubt.y_mm)
        if all(dist(place, (other.x_mm, other.y_mm)) > SAME_DOUBT_MM for other in kept):
            kept.append(doubt)
    return tuple(kept)
