"""The recogniser for cards with no marker, which go by their print."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.card_keys import UNSURE
from vision import layout
from vision.cards.bare_mat import BareMat
from vision.cards.library import Library
from vision.cards.on_table import things_on
from vision.cards.outlines import SLACK_MM, Outline, outline_at
from vision.cards.prints import strips
from vision.cards.prints.layers import Photo, is_among, pose_at, sides_of
from vision.cards.prints.outline_fit import with_border
from vision.cards.prints.quads import find_quads
from vision.cards.prints.rectangles import loose_cards
from vision.cards.prints.table_plane import plane_through
from vision.cards.recogniser import Recognised
from vision.cards.search import Search
from vision.lens import PLAIN_LENS, Lens
from vision.markers.finder import NOTHING
from vision.pixels import (
    Floats,
    Mask,
    Pixels,
    checked_picture,
    grown,
    project,
    to_colour,
)
from vision.plane.pose import Placement
from vision.plane.surface import CLOSE_PX_PER_MM, Surface
from vision.plane.top_view import BARE_MM, PX_PER_MM

FEATURES_PX_PER_MM = 1.1
MIN_PRINT_MM2 = 150.0  # less than this outside the known cards is no card
MIN_WHOLE_CARD_MM2 = 500.0
CLOSING_MM = 22.0  # the print on a card as pale as the table is at most this far apart
GUESSES, MIN_GUESS = 3, 0.5
MIN_PHOTO_PX = 48


class ByPrint:
    """Knows taught cards. Any other card that it can place is reported as unsure."""

    def __init__(self, library: Library) -> None:
        self.library = library

    def recognise(self, surface: Surface, known: Sequence[Outline]) -> Recognised:
        unexplained = _Unexplained(surface, known)
        if unexplained.area_mm2(()) < MIN_PRINT_MM2:
            return Recognised()
        window, photo = surface.close_window, Photo(surface.close_view)
        marked = [(window.to_px(c.marker_mm), window.to_px(c.corners()).astype("f")) for c in known]
        search = Search(photo, self.library, flat=True, marked=marked, mat=unexplained.mat)

        def left_mm2() -> float:
            return unexplained.area_mm2([card.corners for card in search.cards])

        side_px = max(photo.size) * FEATURES_PX_PER_MM / CLOSE_PX_PER_MM
        search.propose_features(side_px, unexplained.closed(()))
        search.peel()
        if left_mm2() > MIN_PRINT_MM2:
            search.seek_faint_strips()
        if left_mm2() > MIN_PRINT_MM2:
            for card in search.cards:
                search.propose_strips(card.shape, card.pose, strips.SIDES)
            search.peel()
        loose: list[Floats] = []
        if left_mm2() > MIN_WHOLE_CARD_MM2 or not all(card.sure for card in search.cards):
            proved = [card.corners for card in search.cards if card.sure]
            loose = loose_cards(photo, CLOSE_PX_PER_MM, unexplained.closed(proved))
            loose = [
                quad for quad in loose if not is_among(quad, [*proved, *(q for _, q in marked)])
            ]
            loose = search.take_in([self._upright(photo, quad) for quad in loose])
        search.settle()

        found = [(quad, False, self._guesses(photo, quad), False) for quad in loose]
        found += [(card.corners, card.sure, card.guesses, card.covered) for card in search.cards]
        outlines = []
        for depth, (quad, sure, guesses, covered) in enumerate(found):
            key, others = (guesses[0], ()) if sure else (f"{UNSURE}{depth}", guesses)
            outlines.append(outline_at(project(window.to_mm, quad), key, others, depth, covered))
        return Recognised(outlines)

    def _upright(self, photo: Photo, quad: Floats) -> Floats:
        """A loose card's corners from its top left, going by the taught cards if any is like it."""
        ways = [_standing(quad), np.roll(_standing(quad), 2, axis=0)]
        usual, other = (max(self._likeness(photo, way).values(), default=0.0) for way in ways)
        return ways[1] if other > max(usual + 0.1, 0.35) else ways[0]

    def _guesses(self, photo: Photo, quad: Floats) -> tuple[str, ...]:
        likeness = self._likeness(photo, quad)
        likely = [key for key in likeness if likeness[key] > MIN_GUESS]
        return tuple(sorted(likely, key=lambda key: -likeness[key])[:GUESSES])

    def _likeness(self, photo: Photo, quad: Floats) -> dict[str, float]:
        return {
            match.face.key: match.likeness
            for shape in self.library.shapes
            for match in shape.rank(photo, pose_at(quad, shape.size), shape.inside)[::-1]
        }


class _Unexplained:
    """What lies on a surface outside the known cards, as a small copy of its close view."""

    def __init__(self, surface: Surface, known: Sequence[Outline]) -> None:
        window = surface.close_window
        self._scale = PX_PER_MM / window.px_per_mm
        self.mat: BareMat | None = None
        if surface.is_mat:
            view = surface.top_view(any_art=not all(card.practice for card in known))
            self.mat = BareMat(surface, view)
            x, y = view.window.to_px((window.left_mm, window.top_mm)).tolist()
            size = (round(window.size[0] * self._scale), round(window.size[1] * self._scale))
            laid = view.laid & view.box(BARE_MM) & ~view.unseen
            self._laid: Pixels = cv2.warpAffine(laid, np.array([(1, 0, -x), (0, 1, -y)]), size)
        else:
            self._laid = things_on(surface)
        self._laid = self._without([window.to_px(card.corners(SLACK_MM)) for card in known])

    def area_mm2(self, quads: Sequence[Floats]) -> float:
        margin = np.ones((2 * round(SLACK_MM * PX_PER_MM) + 1,) * 2, np.uint8)
        outside: Pixels = cv2.erode(self._without(quads, np.ones_like(self._laid)), margin)
        return cv2.countNonZero(self._laid * outside) / PX_PER_MM**2

    def closed(self, quads: Sequence[Floats]) -> Mask:
        """Where cards other than these may lie."""
        gap = np.ones((round(CLOSING_MM * PX_PER_MM),) * 2, np.uint8)
        closed = cv2.morphologyEx(self._laid, cv2.MORPH_CLOSE, gap)
        return self._without(quads, grown(closed, 7))

    def _without(self, quads: Sequence[Floats], mask: Mask | None = None) -> Mask:
        mask = (self._laid if mask is None else mask).copy()
        for quad in quads:
            cv2.fillConvexPoly(mask, np.rint(quad * self._scale).astype(np.int32), (0,))
        return mask


def name_cards(image: Pixels, library: Library) -> tuple[list[str], list[str]]:
    """The sorted keys of the sure cards in any photo, and the best guess at each of the others."""
    image = to_colour(checked_picture(image))
    cards = Search(Photo(image), library).run() if min(image.shape[:2]) >= MIN_PHOTO_PX else []
    sure, unsure = (sorted(c.guesses[0] for c in cards if c.sure is way) for way in (True, False))
    return sure, unsure


def plane_of_cards(image: Pixels, lens: Lens | None, library: Library) -> Placement | None:
    """The plane of a table with no mat, worked out from the cards that lie on it."""
    if min(image.shape[:2]) < MIN_PHOTO_PX:
        return None
    photo, lens = Photo(to_colour(image)), lens or PLAIN_LENS
    quads = find_quads(photo)
    whole = Search(photo, library).whole_cards(quads) if library.pictures else []
    if whole:
        shape = whole[0][0]
        size_mm = np.array(shape.size) * layout.CARD_SIZE_MM[0] / min(shape.size)
        return plane_through([q for own, q in whole if own is shape], size_mm, lens, photo.size)
    quads = _card_like(quads)
    if not quads:
        return None
    size_mm = np.array(layout.CARD_SIZE_MM)
    rough = Surface(image, plane_through(quads, size_mm, lens, photo.size), NOTHING)
    wanted = _Unexplained(rough, ()).closed(())
    close = Photo(rough.close_view)
    closer = [
        with_border(close, q, CLOSE_PX_PER_MM) for q in loose_cards(close, CLOSE_PX_PER_MM, wanted)
    ]
    seen = [rough.placement.to_px(project(rough.close_window.to_mm, _standing(q))) for q in closer]
    return plane_through(seen or quads, size_mm, lens, photo.size)


def _standing(quad: Floats) -> Floats:
    """An outline's corners in the order that puts a short side at the top, or else on the left."""
    quad = np.roll(quad, int(sides_of(quad).argmin()), axis=0)
    up = quad[0] - quad[3]
    return quad if up[1] + 0.2 * up[0] < 0 else np.roll(quad, 2, axis=0)


def _card_like(quads: Sequence[Floats]) -> list[Floats]:
    """The most outlines that have a card's proportions and one size, all standing."""
    cards: list[Floats] = []
    for quad in quads:
        if 1.25 < sides_of(quad).max() / sides_of(quad).min() < 1.6:
            cards.append(_standing(quad))
    areas = [cv2.contourArea(card) for card in cards]
    groups = []
    for area in areas:
        alike = [card for card, own in zip(cards, areas, strict=True) if 0.7 < own / area < 1.3]
        groups.append([c for n, c in enumerate(alike) if not is_among(c, alike[:n])])
    return max(groups, key=lambda group: len(group) * cv2.contourArea(group[0]) ** 0.5, default=[])
