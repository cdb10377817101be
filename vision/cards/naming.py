"""Which taught card lies at a pose, and whether that is sure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.cards.library import Library
from vision.cards.prints.align import STRETCHED, TILTED, align
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import (
    CELL_PX,
    THUMB_SHRINK,
    Photo,
    corners,
    frame,
    outward_of,
)
from vision.cards.prints.trial import Trial
from vision.pixels import Floats, project

CLEARANCE_PX = 9.0  # between a cell's middle and a covering card, for its shadow and its sleeve
UNCOVERED = 0.85  # a card with less than this in view is a covered one
MIN_SHOWN = 0.07  # of a card's cells
MIN_STRIP_SHOWN = 0.45  # where only a strip was taught, whose ends may be like any other's
MIN_LIKENESS = 0.55  # of thumbnails, for a face to be worth a proof
HOPEFUL = 0.25  # and at most this far behind the likest
MOST_BEHIND = 0.06  # for a face to be sure
FAULT_COST = 0.2  # in likeness, for fitting a spot no better than a face that failed there
SETTLED = 0.8  # a proposed pose with less likeness may still be on its way
MAX_TRIES = 5
# How many faces with other meanings must be beaten where they differ, and how close behind.
RIVALS = (2, 0.035)
RIVALS_OF_A_CLEAN_FIT = (1, 0.03)
GUESSES = 3

_LEAST_PATCH = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Named:
    """A card in a photo. `guesses` begins with its key, if it is `sure` of one."""

    shape: Shape
    face: Face  # the likest
    pose: Floats
    sure: bool
    guesses: tuple[str, ...]
    likeness: float
    cells: Floats  # 1 for each that is in view
    covered: bool  # so much of it that only some of its fields may count

    @cached_property
    def corners(self) -> Floats:
        return corners(self.pose, self.shape.size)


def cells_in_view(photo: Photo, shape: Shape, pose: Floats, covers: Sequence[Floats]) -> Floats:
    """1 for each cell of a card that is in the photo and clear of these outlines."""
    back = np.linalg.inv(pose)
    own = corners(pose, shape.size)
    middles = _middles(shape.cells)
    places = project(pose, middles)
    margin = CELL_PX * (cv2.contourArea(own) / shape.size[0] / shape.size[1]) ** 0.5
    shown = _within(places, frame(photo.size), -margin)
    for cover in covers:
        if cv2.intersectConvexConvex(own, cover)[0] > 0:
            shown &= ~_within(middles, project(back, cover), CLEARANCE_PX)
    cells: Floats = shape.inside * shown
    # A sliver between two covers is mostly their shadows.
    return cv2.morphologyEx(cells, cv2.MORPH_OPEN, _LEAST_PATCH) if len(covers) > 1 else cells


def name_card(
    photo: Photo,
    library: Library,
    shape: Shape,
    face: Face,
    pose: Floats,
    covers: Sequence[Floats],
    motions: int,
) -> Named | None:
    """Judge the card that `face` roughly fits at `pose`. None says that too little of it shows."""
    cells = cells_in_view(photo, shape, pose, covers)
    if cells.mean() < MIN_SHOWN / 2:
        return None
    return Naming(photo, library, shape, face, pose, covers, cells, motions).verdict()


class Naming:
    """The trials for one card. Each face is tried at most once."""

    def __init__(
        self,
        photo: Photo,
        library: Library,
        shape: Shape,
        face: Face,
        pose: Floats,
        covers: Sequence[Floats],
        cells: Floats,
        motions: int,
    ) -> None:
        self.photo, self.library, self.shape, self.motions = photo, library, shape, motions
        self.face, self.pose, self.covers, self.cells = face, pose, covers, cells
        self.covered = bool(cells.sum() < UNCOVERED * shape.inside.sum())
        self.ranked = {match.face: match for match in shape.rank(photo, pose, cells)}
        self.trials: dict[Face, Trial | None] = {}

    def verdict(self) -> Named | None:
        likest = next(iter(self.ranked.values()))
        least = max(MIN_LIKENESS, likest.likeness - HOPEFUL)
        hopeful = [face for face, match in self.ranked.items() if match.likeness > least]
        if not hopeful:
            return self._named(likest.face, self.pose, self.cells, sure=False)
        best = self._best_of(hopeful)
        if best is None:
            return None
        sure = False
        if best.holds and best.cells.mean() >= (
            MIN_STRIP_SHOWN if self.shape.is_strip else MIN_SHOWN
        ):
            best, sure = self._against_rivals(best)
        # Where a likelier face has failed, this one may hold only since its picture shows less.
        sure = sure and not self._is_far_behind(best, likest.face)
        shows = self.library.shows_all_that_counts
        sure = sure and shows(best.face, best.cells, covered=self.covered)
        sure = sure and not best.is_outdone(self.shape.faces)
        return self._named(best.face, best.pose, best.cells, sure=sure)

    def _is_far_behind(self, best: Trial, likest: Face) -> bool:
        """A picture that was cut askew ranks low at another's pose, so it may be given its own.

        That takes a clean fit, and a whole card's picture, which cannot have left any print out.
        """
        if self.ranked[best.face].likeness > self.ranked[likest].likeness - MOST_BEHIND:
            return False
        if self.shape.is_strip or not best.is_clean:
            return True
        return self._likeness(best.face) <= self._likeness(likest) - MOST_BEHIND

    def _likeness(self, face: Face) -> float:
        trial = self.trials.get(face)
        matches = self.shape.rank(self.photo, trial.pose, self.cells) if trial else []
        return max(match.likeness for match in (self.ranked[face], *matches) if match.face is face)

    def _best_of(self, faces: Sequence[Face]) -> Trial | None:
        """Each face that fails shows a spot to go by, and the next is the best at all those."""
        costs = np.array([-self.ranked[face].likeness for face in faces])
        best = trial = self._try(faces[0])
        while (
            trial and best and not best.is_clean and len(self.trials) < min(MAX_TRIES, len(faces))
        ):
            own, errors = trial.errors_where_worst(faces)
            costs += FAULT_COST * np.minimum(
                (errors - errors.min()) / (own - errors.min() + 0.02), 1
            )
            costs[[face in self.trials for face in faces]] = np.inf
            if errors[costs.argmin()] > 0.8 * own and (best.holds or len(self.trials) > 1):
                break
            trial = self._try(faces[int(costs.argmin())])
            if trial and (trial.beats(best) or (not best.holds and trial.excess < best.excess)):
                best = trial
        return best

    def _against_rivals(self, best: Trial) -> tuple[Trial, bool]:
        """The best of a face and its lookalikes, and whether it beats all that mean otherwise."""
        most, behind = RIVALS_OF_A_CLEAN_FIT if best.is_clean else RIVALS
        least = self.ranked[best.face].likeness - behind
        close = [
            best.face,
            *(face for face, match in self.ranked.items() if match.likeness > least),
        ]
        meanings = [self.library.meaning(face.key, covered=self.covered) for face in close]
        rivals = [face for n, face in enumerate(close[1:], 1) if meanings[n] not in meanings[:n]]
        trials = [best, *(trial for face in rivals[:most] if (trial := self._try(face)))]
        for other in trials[1:]:
            if other.holds and other.beats(best):
                best = other
        return best, all(best.beats(other) for other in trials if other is not best)

    def _try(self, face: Face) -> Trial | None:
        if face not in self.trials:
            proposed = face is self.face
            start = self.pose if proposed else self.ranked[face].moved(self.pose)
            settled = proposed and self.ranked[face].likeness > SETTLED
            steps = 0 if settled else 10 if proposed else 3  # a steep view is slow to come right
            pose = _aligned(self.photo, face, start, self.cells, self.motions, steps)
            self.trials[face] = None
            if pose is not None:
                cells = cells_in_view(self.photo, self.shape, pose, self.covers)
                art = self.library.art_of(face, covered=self.covered)
                self.trials[face] = Trial(self.photo, face, pose, cells, art)
        return self.trials[face]

    def _named(self, face: Face, pose: Floats, cells: Floats, *, sure: bool) -> Named:
        tried = [] if sure else sorted(filter(None, self.trials.values()), key=lambda t: t.excess)
        in_order = (face, *(trial.face for trial in tried), *self.ranked)
        keys = tuple(dict.fromkeys(other.key for other in in_order))[:GUESSES]
        likeness = self.ranked[face].likeness
        return Named(self.shape, face, pose, sure, keys, likeness, cells, self.covered)


def _aligned(
    photo: Photo, face: Face, pose: Floats, cells: Floats, motions: int, rough_steps: int
) -> Floats | None:
    rough: Floats | None = pose
    if rough_steps:
        rough = align(photo, face, pose, cells, THUMB_SHRINK, rough_steps, motions)
    if rough is None:
        return None
    return align(
        photo, face, rough, cells, 2, 4, TILTED if cells.mean() > 0.5 else max(motions, STRETCHED)
    )


def _within(points: Floats, quad: Floats, margin: float) -> Floats:
    inward = -outward_of(quad)
    inside: Floats = (points @ inward.T - (quad * inward).sum(axis=1) > -margin).all(axis=-1)
    return inside


@cache
def _middles(cells: tuple[int, int]) -> Floats:
    return (np.dstack(np.meshgrid(np.arange(cells[1]), np.arange(cells[0]))) + 0.5) * CELL_PX - 0.5
