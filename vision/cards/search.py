"""Every card in a photo that is, or is like, a taught one. Piles are peeled from the top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards.bare_mat import BareMat
from vision.cards.library import Library
from vision.cards.naming import Named, cells_in_view, name_card
from vision.cards.prints import strips
from vision.cards.prints.align import RIGID, TILTED, align, is_card_like
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import (
    CELL_PX,
    THUMB_SHRINK,
    Photo,
    corners,
    dot,
    is_among,
    overlap,
    pose_at,
    smaller,
    smooth,
    thumbnail,
)
from vision.cards.prints.quads import find_quads
from vision.pixels import Floats, Mask, grown, project, rectangle, to_grey

QUADS_SIDE_PX = 560
# The longer side of the copy that features are found in: the least, a first try, and the most.
FEATURES_SIDE_PX = (280, 420, 1000)
FEATURES_ZOOM = 0.45  # of a face's size, for a card in that copy
FINER = 1.3  # times the last copy, for another search to be worth its time
MIN_CORNER = 4e-4
MAX_PROPOSALS = 60
MAX_ALIGNED = 40
MAX_CARDS = 60
AGREES = 0.65  # the correlation of a cell's thumbnails
MIN_AGREEING = 0.045  # of a card's cells
MIN_SHARE = 0.3  # of those of its cells that are in view and have print
PLAIN_MERIT, HOPEFUL_MERIT = 0.85, 0.5
MIN_LIKENESS = 0.45
QUAD_LIKENESS = 0.4
MIN_STRIP_STEP = 18  # grey levels: print changes along a strip, and an edge or a shadow hardly does
FAINT_STRIP_STEP = 4  # for plain art in dim light
SAME_PLACE = 0.07  # of a card's width


@dataclass(frozen=True, eq=False)
class _Candidate:
    shape: Shape
    face: Face
    pose: Floats
    agreeing: Floats  # 1 for each cell where the photo is like the face
    busy: Floats  # and for each where either has any print

    @cached_property
    def corners(self) -> Floats:
        return corners(self.pose, self.shape.size)

    def merit(self, cells: Floats) -> float:
        """How well these cells fit, or 0 if the candidate is not worth naming."""
        agreeing = float((self.agreeing * cells).sum())
        share = agreeing / max(float((self.busy * cells).sum()), 1)
        if agreeing < MIN_AGREEING * cells.size or share < MIN_SHARE:
            return 0.0
        return share + 0.2 * agreeing / cells.size


class Search:
    """One photo's search. `flat` says that it is a view from straight above.

    `marked` has the marker's place and the outline of each card that is known by other means.
    """

    def __init__(
        self,
        photo: Photo,
        library: Library,
        *,
        flat: bool = False,
        marked: Sequence[tuple[Floats, Floats]] = (),
        mat: BareMat | None = None,
    ) -> None:
        self.photo, self.library, self.flat = photo, library, flat
        self._marked, self._mat = marked, mat
        self.cards: list[Named] = []  # each lies over those after it that it overlaps
        self._motions = RIGID if flat else TILTED
        self._strangers: list[Floats] = []
        self._waiting: list[_Candidate] = []
        self._unsearched: list[Named] = []  # for strips at their ends
        self._searched: set[bytes] = set()  # the bands where strips were sought
        self._strip_step = MIN_STRIP_STEP
        self._merits: dict[object, float] = {}
        self._named: dict[object, Named | None] = {}
        self._seen: list[_Candidate] = []

    def run(self) -> list[Named]:
        for quad in find_quads(self.photo, QUADS_SIDE_PX):
            self.propose_quad(quad)
        self.peel(only_sure=True)
        self._propose_anywhere()
        self.peel()
        self.settle()
        return self.cards

    def whole_cards(self, quads: Sequence[Floats]) -> list[tuple[Shape, Floats]]:
        """The corners of the cards that lie open, with no proof of which they are."""
        for quad in quads:
            self.propose_quad(quad)
        if sum(self._merit(candidate) > PLAIN_MERIT for candidate in self._waiting) < 3:
            self._propose_anywhere()
        whole: list[tuple[Shape, Floats]] = []
        for found in sorted(self._waiting, key=self._merit, reverse=True):
            shape, others = found.shape, [quad for _, quad in whole]
            if self._merit(found) > PLAIN_MERIT and not is_among(found.corners, others):
                cells = self._in_view(shape, found.pose)
                pose = align(self.photo, found.face, found.pose, cells, 2, 3, TILTED)
                whole += [] if pose is None else [(shape, corners(pose, shape.size))]
        return whole

    def _propose_anywhere(self) -> None:
        """Features are slow to find, so the copy is no larger than the cards so far call for."""
        wanted, strips_only = self._with_print(), all(s.is_strip for s in self.library.shapes)
        first_try = self._largest_side() if strips_only else FEATURES_SIDE_PX[1]
        side_px = self._side_for_features() or first_try
        self.propose_features(side_px, wanted)
        needed = self._side_for_features() or self._largest_side()
        if needed > FINER * side_px:
            self.propose_features(needed, wanted)

    def _side_for_features(self) -> float | None:
        fitting = [found for found in self._seen if found.merit(found.shape.inside) > PLAIN_MERIT]
        if not fitting:
            return None
        zoom = min(cv2.contourArea(c.corners) / np.prod(c.shape.size) for c in fitting) ** 0.5
        side_px = max(self.photo.size) * FEATURES_ZOOM / zoom
        return float(min(max(side_px, FEATURES_SIDE_PX[0]), self._largest_side()))

    def _largest_side(self) -> float:
        return min(max(max(self.photo.size) / 2, 1.5 * FEATURES_SIDE_PX[1]), FEATURES_SIDE_PX[2])

    def propose_quad(self, quad: Floats) -> None:
        area = cv2.contourArea(quad)
        whole = [c.corners for c in self._waiting if c.agreeing.sum() > 0.7 * c.busy.sum()]
        if any(overlap(quad, other) > 0.9 * area for other in whole):
            return
        fits = []
        for shape in self.library.shapes:
            for turn in range(4):
                pose = pose_at(np.roll(quad, turn, axis=0), shape.size)
                if is_card_like(pose, shape.size):
                    fits.append((shape.rank(self.photo, pose, shape.inside)[0], shape, pose))
        least = max([QUAD_LIKENESS, *(match.likeness - 0.15 for match, _, _ in fits)])
        for match, shape, pose in fits:
            if match.likeness > least:
                self.propose(shape, match.face, match.moved(pose))

    def propose_features(self, side_px: float, wanted: Mask) -> None:
        wanted = wanted.copy()
        scale = np.divide(wanted.shape[::-1], self.photo.size)
        for card in self.cards:
            cv2.fillConvexPoly(wanted, np.rint(card.corners * scale - 0.5).astype(np.int32), (0,))
        proposals = self.library.features.proposals(self.photo, side_px, wanted, flat=self.flat)
        aligned = 0
        for _, found in zip(range(MAX_PROPOSALS), proposals, strict=False):
            if aligned < MAX_ALIGNED and not self._explained(found.evidence):
                aligned += 1
                self.propose(found.shape, found.face, found.pose, found.evidence)

    def propose(
        self, shape: Shape, face: Face, pose: Floats, evidence: Floats | None = None
    ) -> None:
        """Align a face roughly, and keep it for a closer look if enough of it fits."""
        cells = self._in_view(shape, pose)
        if cells.mean() < MIN_AGREEING or self._is_known(face, corners(pose, shape.size)):
            return
        if evidence is not None:  # a pose is only right near the features that it came from
            near = _cells_near(shape, pose, evidence) * cells
            pose_ = align(self.photo, face, pose, near, THUMB_SHRINK, 2, self._motions)
            pose = pose if pose_ is None else pose_
        aligned = align(self.photo, face, pose, cells, THUMB_SHRINK, 5, self._motions)
        if aligned is None:
            return
        if self._mat and self._mat.has_marker_within(corners(aligned, shape.size)):
            return
        thumb = thumbnail(self.photo.cut(aligned, shape.size, THUMB_SHRINK))
        candidate = _candidate(shape, face, aligned, thumb)
        if 0 < candidate.merit(cells) < PLAIN_MERIT:
            match = shape.rank(self.photo, aligned, cells)[0]
            if match.face is not face and match.shift == (0, 0):
                candidate = _candidate(shape, match.face, aligned, thumb)
        if (candidate.agreeing * cells).mean() >= MIN_AGREEING:
            self._waiting.append(candidate)
            self._seen.append(candidate)

    def peel(self, *, only_sure: bool = False) -> None:
        """Name the waiting cards, always taking next the one that has least lying on it."""
        put_off = []
        while len(self.cards) < MAX_CARDS:
            self._waiting.sort(key=self._merit)
            merit = self._merit(self._waiting[-1]) if self._waiting else 0.0
            if self._unsearched and merit < PLAIN_MERIT:
                card = self._unsearched.pop()
                self.propose_strips(card.shape, card.pose, strips.ENDS)
                continue
            if merit <= (HOPEFUL_MERIT if only_sure else 0):
                break
            best = self._waiting.pop()
            named = self._name(best.shape, best.face, best.pose, self.cards)
            if named is not None and only_sure and not named.sure:
                put_off.append(best)
            elif named is not None and (named.sure or self._may_be_a_card(named)):
                self.cards.append(named)
                self._unsearched.append(named)
        self._waiting += put_off

    def propose_strips(self, shape: Shape, pose: Floats, sides: Iterable[int]) -> None:
        if shape.is_strip:
            for face, place in strips.next_in_column(self.photo, shape, pose):
                self.propose(shape, face, place)
            return
        for side in sides:
            band = strips.band_beside(shape, pose, side)
            if band.tobytes() not in self._searched and self._may_hold_a_strip(band):
                self._searched.add(band.tobytes())
                for face, place in strips.strips_beside(self.photo, shape, pose, side):
                    self.propose(shape, face, place)

    def seek_faint_strips(self) -> None:
        """Try the ends that seemed too plain for a strip. It pays if something is unexplained."""
        self._strip_step = FAINT_STRIP_STEP
        for card in self.cards:
            self.propose_strips(card.shape, card.pose, strips.ENDS)
        self.peel()
        self._strip_step = MIN_STRIP_STEP

    def take_in(self, loose: Sequence[Floats]) -> list[Floats]:
        """Look at cards that were found by their edges, and return those like no taught card.

        Those are taken to lie on top, and an unsure card that is only a part of one is dropped.
        """
        likely = [c for c in self.cards if c.likeness > 0.75 and c.cells.mean() > 0.7]
        loose = [quad for quad in loose if not is_among(quad, [card.corners for card in likely])]
        if not loose:
            return []
        unsure = [card for card in self.cards if not card.sure and card not in likely]
        self.cards = [card for card in self.cards if card not in unsure]
        self._seen, self._searched = [], set()
        for quad in loose:
            self.propose_quad(quad)
        self.peel(only_sure=True)
        found = [card.corners for card in self.cards]
        self._strangers = [quad for quad in loose if not is_among(quad, found)]
        for card in unsure:
            self.propose(card.shape, card.face, card.pose)
        for shape in self.library.shapes:
            for quad in self._strangers:
                self.propose_strips(shape, pose_at(quad, shape.size), strips.ENDS)
        self.peel()
        return self._strangers

    def settle(self) -> None:
        """Judge again each unsure card that a card found after it may be lying on."""
        for card in [card for card in self.cards if not card.sure]:
            place = self.cards.index(card)
            over = [other for other in self.cards[place + 1 :] if self._lies_on(other, card)]
            if over:
                again = self._name(card.shape, card.face, card.pose, [*self.cards[:place], *over])
                if again is not None and (again.sure or again.likeness > card.likeness):
                    self.cards.insert(self.cards.index(over[-1]) + 1, again)
                    self.cards.remove(card)

    def _with_print(self) -> Mask:
        """1 near sharp corners that no card accounts for. A bare table has few."""
        small, times = self.photo.within(480)
        corner = cv2.cornerMinEigenVal(to_grey(small), 3) > MIN_CORNER
        sharp = corner.view(np.uint8)
        whole = [c for c in self._waiting if c.agreeing.sum() > 0.7 * c.busy.sum()]
        for quad in (*(card.corners for card in self.cards), *(c.corners for c in whole)):
            cv2.fillConvexPoly(sharp, (_widened(quad, 1.2) / times).astype(np.int32), (0,))
        crowded = cv2.blur(sharp * 255, (21, 21)) > 6
        return grown(crowded.view(np.uint8), 15)

    def _lies_on(self, upper: Named, under: Named) -> bool:
        if overlap(upper.corners, under.corners) < 0.01 * cv2.contourArea(under.corners):
            return False
        shares = []
        for one, other in ((upper, under), (under, upper)):
            thumb = thumbnail(self.photo.cut(one.pose, one.shape.size, THUMB_SHRINK))
            seen = _candidate(one.shape, one.face, one.pose, thumb)
            shared = one.shape.inside - cells_in_view(
                self.photo, one.shape, one.pose, [other.corners]
            )
            shares.append(((seen.agreeing * shared).sum() + 0.5) / ((seen.busy * shared).sum() + 1))
        return bool(shares[0] > shares[1])

    def _name(self, shape: Shape, face: Face, pose: Floats, over: Sequence[Named]) -> Named | None:
        covers = self._covers(corners(pose, shape.size), over)
        asked = (face, pose.tobytes(), *map(id, covers))
        if asked not in self._named:
            self._named[asked] = name_card(
                self.photo, self.library, shape, face, pose, covers, self._motions
            )
        return self._named[asked]

    def _in_view(self, shape: Shape, pose: Floats) -> Floats:
        covers = self._covers(corners(pose, shape.size), self.cards)
        return cells_in_view(self.photo, shape, pose, covers)

    def _covers(self, own: Floats, over: Sequence[Named]) -> list[Floats]:
        """A marker that shows within a card's outline proves that its own card lies on top."""
        marked = [q for at, q in self._marked if cv2.pointPolygonTest(own, tuple(at), False) > 0]
        others = [*self._strangers, *(card.corners for card in over)]
        return [*marked, *(quad for quad in others if overlap(own, quad))]

    def _merit(self, candidate: _Candidate) -> float:
        covers = self._covers(candidate.corners, self.cards)
        asked = (candidate, *map(id, covers))
        if asked not in self._merits:
            cells = cells_in_view(self.photo, candidate.shape, candidate.pose, covers)
            self._merits[asked] = candidate.merit(cells)
        return self._merits[asked]

    def _may_be_a_card(self, named: Named) -> bool:
        is_mat = self._mat is not None and self._mat.shows_in_place_of(named, self.cards)
        return named.likeness > MIN_LIKENESS and not is_mat

    def _is_known(self, face: Face, quad: Floats) -> bool:
        limit = SAME_PLACE * cv2.contourArea(quad) ** 0.5
        return any(c.face is face and np.abs(c.corners - quad).max() < limit for c in self._seen)

    def _explained(self, points: Floats) -> bool:
        """Whether most of these points lie where a candidate already fits."""
        explained = np.zeros(len(points), bool)
        for candidate in self._seen:
            own = project(np.linalg.inv(candidate.pose), points) // CELL_PX
            inside = ((own >= 0) & (own < candidate.shape.cells[::-1])).all(axis=1)
            x, y = own[inside].astype(int).T
            explained[inside] |= candidate.agreeing[y, x] > 0
        return bool(explained.mean() > 0.7)

    def _may_hold_a_strip(self, band: Floats) -> bool:
        quad = project(band, rectangle(0.1, 0.1, 0.9, 0.8)).astype(np.float32)
        area = cv2.contourArea(quad)
        if sum(overlap(quad, other.corners) for other in self.cards) > 0.6 * area:
            return False
        seen = self.photo.cut(pose_at(quad, (40, 8)), (40, 8)).astype(np.float32)
        across = np.abs(seen[:, 2:] - seen[:, :-2]).max(axis=2)
        return bool(np.sort(across, axis=None)[-12] > self._strip_step)


def _candidate(shape: Shape, face: Face, pose: Floats, thumb: Floats) -> _Candidate:
    together, seen, known = (
        smooth(smaller(dot(one, other), CELL_PX // THUMB_SHRINK), 0.7)
        for one, other in ((thumb, face.thumb), (thumb, thumb), (face.thumb, face.thumb))
    )
    busy = np.maximum(seen, known) > 0.12
    agreeing = busy & (together > AGREES * np.sqrt(seen * known)) & (4 * seen > known)
    return _Candidate(shape, face, pose, agreeing * shape.inside, busy * shape.inside)


def _widened(quad: Floats, times: float) -> Floats:
    wider: Floats = quad + (times - 1) * (quad - quad.mean(axis=0))
    return wider


def _cells_near(shape: Shape, pose: Floats, points: Floats) -> Floats:
    near = np.zeros(shape.cells, np.float32)
    own = (project(np.linalg.inv(pose), points) // CELL_PX).astype(np.int32)
    cv2.fillConvexPoly(near, cv2.convexHull(own), (1,))
    return grown(near, 5)
