"""One face on trial for one card: how much misfit is too much, and which of two faces is right."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.cards.prints.faces import Face
from vision.cards.prints.fills import fill_misfit
from vision.cards.prints.layers import (
    CELL_PX,
    FINE,
    OPPONENTS,
    Photo,
    dot,
    enlarging,
    finer,
    moving,
    rows_with,
    smooth,
)
from vision.cards.prints.proof import Comparison, compare, unshaded
from vision.pixels import Floats

# The misfit allowed at any one place: a base, a multiple of the card's usual misfit, and a cap.
# A clear picture is thus held to a closer fit than a poor one.
MISFIT = (0.11, 4.5, 0.55)
TINT = (0.2, 6.0, 0.55)
PATCH_TINT = (0.15, 2.0)  # all over 4 mm square, as in a flag; a colour fringe is thinner
PATCH_HUE = 0.14  # with less of a turn than this, a patch is only paler or deeper
AROUND = 0.7
ART_SLACK = 1.8  # times as much where no field can be, but under the same cap
USUAL_MISFIT = ((0.15, 0.5), (0.1, 0.16))  # by the share in view: a sliver may fit by chance
MAX_HUE = 0.8
MAX_USUAL_HUE = 0.18
MAX_PATCH = 0.75
MAX_FILL = 0.022
PATCH_MISFIT = 0.045  # a patch of other print, unlike a shadow, spoils the fine fit as well
CLEAN_MISFIT = 0.17  # the likest two digits differ by more than this
STUBBORN_MISFIT = 0.19  # of a spot that was fitted by itself, above the misfit around it
CLEAN_TINT = 0.2
CLEAN_PATCH = 0.35
MAX_SHADOW_EXCESS = 6.0
# A spot that is fitted by itself must fit closer, since that takes a little off a twin's misfit.
REFITTED = 0.8
MAX_REFITS, MAX_REFIT_EXCESS = 6, 1.55

MIN_DIFFERENCE = 0.17  # between two faces, for a photo to side with one
MIN_SIDING = 0.62  # from 0 for wholly the other face's print to 1 for wholly this one's
BROAD_WEIGHT = 0.6
SPOT_PX, SPOT_PLAY_PX = 9, 5  # half a spot that takes in a digit, and how far it is sought
OUTDONE = 0.5  # of a face's own error at a spot

_SPOT_COLOURS = OPPONENTS * np.array([[1], [0.8], [0.8]], np.float32)


class Trial:
    """`cells` is 1 for each that is in view, and `art` for each that is known to hold no field.

    Only the rows that are in view are compared, and every layer here has just those.
    """

    def __init__(self, photo: Photo, face: Face, pose: Floats, cells: Floats, art: Floats) -> None:
        self.face, self.pose, self.cells = face, pose, cells
        rows = rows_with(cells, 1)
        self._rows, self._shown = finer(rows, CELL_PX), cells[rows]
        self._taught, self._to_photo = face.picture[self._rows], pose @ moving(0, self._rows.start)
        self._slack = 1 + (ART_SLACK - 1) * art[rows].repeat(CELL_PX // FINE, 0).repeat(
            CELL_PX // FINE, 1
        )
        self.cut = photo.cut(self._to_photo, (self._taught.shape[1], len(self._taught)))
        self.plain = compare(self.cut, self._taught, self._shown)

    @cached_property
    def excesses(self) -> Floats:
        """The misfit at each place, as a share of what is allowed."""
        return _excess(self.plain, self._slack)

    @cached_property
    def fill(self) -> float:
        allowed = MAX_FILL * float(np.median(self._slack))
        return fill_misfit(self.plain.seen, self.plain.known, self.plain.shown) / allowed

    @cached_property
    def best(self) -> Comparison:
        """The comparison without shadows, if there seem to be any and that fits better."""
        plain, excess = self.plain, self.excesses.max()
        tone = np.abs(plain.colours.broad[..., 0])
        if not 1 <= excess < MAX_SHADOW_EXCESS or np.count_nonzero(tone > 0.3) < 0.03 * tone.size:
            return plain
        lit = compare(unshaded(self.cut, self._taught), self._taught, self._shown)
        return lit if _excess(lit, self._slack).max() < excess else plain

    @cached_property
    def excess(self) -> float:
        """The worst misfit, as a share of what is allowed."""
        local = self.excesses if self.best is self.plain else _excess(self.best, self._slack)
        return max(
            float(local.max()),
            self.fill,
            self.best.usual_misfit / float(np.interp(self.cells.mean(), *USUAL_MISFIT)),
            self.plain.colours.usual_hue / MAX_USUAL_HUE,
            min(self.plain.colours.inner_patch / MAX_PATCH, self.best.usual_misfit / PATCH_MISFIT),
        )

    @property
    def holds(self) -> bool:
        return self.excess < 1

    @cached_property
    def is_clean(self) -> bool:
        """Whether the fit is so close that no twin could be lying here."""
        fit = self.plain
        return bool(
            (fit.misfit / self._slack).max() < CLEAN_MISFIT
            and (fit.colours.tint / self._slack).max() < CLEAN_TINT
            and fit.colours.patch < CLEAN_PATCH
            and self.holds
        )

    def beats(self, other: "Trial") -> bool:
        """Whether the photo sides with this face where the two differ."""
        if max(self.fill, other.fill) >= 1:  # the lines of a hatching would decide a duel by luck
            return self.holds
        difference, siding = self._duel(other)
        if difference > MIN_DIFFERENCE and not 1 - MIN_SIDING <= siding <= MIN_SIDING:
            return siding > MIN_SIDING
        return self.holds and other.excess > max(1.3 * self.excess, 1.1)

    def _duel(self, other: "Trial") -> tuple[float, float]:
        """The size of the two faces' plainest difference, and which way the photo goes there."""
        between = np.linalg.inv(other._to_photo) @ self._to_photo
        fine = _siding(self.plain.fine, other.plain.fine, between, 2)
        size, side = _siding(self.plain.colours.broad, other.plain.colours.broad, between, FINE)
        return max(fine, (BROAD_WEIGHT * size, side))

    def errors_where_worst(self, faces: Sequence[Face]) -> tuple[float, Floats]:
        """How badly this face and each of these fit the photo, just where this one does worst."""
        return self._errors_at(_peak(self.excesses), faces)

    def is_outdone(self, faces: Sequence[Face]) -> bool:
        """Whether some other card has print that fits a doubtful spot far better.

        This reads a field by itself: an untaught twin's digit is on other cards, in that place.
        """
        around = _around(self.best)
        misfit = (self.best.misfit - around) * (self._slack == 1)
        for _ in range(3):
            if misfit.max() < CLEAN_MISFIT:
                break
            x, y = _peak(misfit)
            box, refitted = self.best.misfit_at_best((x, y))
            if (refitted - around[box]).max() > STUBBORN_MISFIT:
                own, errors = self._errors_at((x, y), faces)
                if errors.min() < min(OUTDONE * own - 0.005, 0.15):
                    return True
            misfit[max(y - 3, 0) : y + 4, max(x - 3, 0) : x + 4] = 0
        return False

    def _errors_at(self, place: tuple[int, int], faces: Sequence[Face]) -> tuple[float, Floats]:
        """One less the best correlation about a spot, for this face and for each of the others."""
        reach = SPOT_PX + SPOT_PLAY_PX
        box = CELL_PX * np.reshape(cv2.boundingRect(self._shown.astype(np.uint8)), (2, 2))
        middle = FINE * np.array(place) + FINE // 2
        middle = middle.clip(
            box[0] + SPOT_PX, box[0] + box[1] - SPOT_PX
        )  # off the table and covers
        x, y = middle.clip(reach, np.subtract(self.cut.shape[1::-1], reach)).tolist()
        spot = self.cut[y - SPOT_PX : y + SPOT_PX, x - SPOT_PX : x + SPOT_PX]
        around = np.s_[y - reach : y + reach, x - reach : x + reach]
        column = np.concatenate([face.picture[self._rows][around] for face in (self.face, *faces)])
        column, spot = (
            smooth(cv2.transform(picture.astype(np.float32), _SPOT_COLOURS), 0.8)
            for picture in (column, spot)
        )
        fits = cv2.matchTemplate(column, spot, cv2.TM_CCOEFF_NORMED)
        rows = np.resize(fits.max(axis=1), (len(faces) + 1, 2 * reach))
        errors = 1 - rows[:, : 2 * SPOT_PLAY_PX + 1].max(axis=1)
        return float(errors[0]), errors[1:]


def _excess(fit: Comparison, slack: Floats) -> Floats:
    """The misfit at each place, as a share of what is allowed."""
    colours = fit.colours
    usual = np.maximum(AROUND * _around(fit), fit.usual_misfit)
    allowed = np.minimum(slack * (MISFIT[0] + MISFIT[1] * usual), MISFIT[2])
    misfit = fit.misfit / allowed
    for _ in range(MAX_REFITS):
        _, before, _, (x, y) = cv2.minMaxLoc(misfit)
        if not 1 <= before < MAX_REFIT_EXCESS:
            break
        box, refitted = fit.misfit_at_best((x, y))
        misfit[box] = np.minimum(misfit[box], refitted / (REFITTED * allowed[box]))
        if misfit[y, x] >= 1:
            break
    tint = colours.tint / np.minimum(slack * (TINT[0] + TINT[1] * colours.usual_tint), TINT[2])
    square = np.ones((3, 3), np.uint8)
    patch = cv2.erode(colours.tint, square) * (cv2.dilate(colours.hue, square) > PATCH_HUE) / slack
    patch /= PATCH_TINT[0] + PATCH_TINT[1] * colours.usual_tint
    worst: Floats = np.maximum.reduce([misfit, tint, patch, colours.hue / MAX_HUE])
    return worst


def _around(fit: Comparison) -> Floats:
    """Fine stripes and the sparkle of glare fit badly over a far wider area than a digit does."""
    around: Floats = cv2.medianBlur(cv2.convertScaleAbs(fit.misfit, alpha=255), 11) / np.float32(
        255
    )
    return around


def _peak(layer: Floats) -> tuple[int, int]:
    x, y = cv2.minMaxLoc(smooth(layer, 0.7))[3]
    return x, y


def _siding(mine: Floats, theirs: Floats, between: Floats, shrink: int) -> tuple[float, float]:
    """From what each of two faces leaves over: their largest difference, and the photo's side."""
    to_theirs = enlarging(1 / shrink) @ between @ enlarging(shrink)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    theirs = cv2.warpPerspective(theirs, to_theirs, mine.shape[1::-1], flags=flags)
    product = dot if mine.ndim == 3 else np.multiply
    apart = theirs - mine
    squares = product(apart, apart) * (product(mine, mine) * product(theirs, theirs) > 0)
    energy = smooth(squares, 1.2)
    weights = energy * energy * (squares > 0)
    side = np.vdot(weights, product(theirs, apart)) / (np.vdot(weights, squares) + 1e-12)
    return float(energy.max()) ** 0.5, float(side)
