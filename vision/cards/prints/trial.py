"""One face on trial for one card: how much misfit is too much, and which of two faces is right."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.cards.prints.faces import Face
from vision.cards.prints.layers import FINE, OPPONENTS, dot, enlarging, smooth
from vision.cards.prints.proof import Comparison, compare, unshaded
from vision.pixels import Floats, Pixels

# The misfit allowed at any one place: a base, a multiple of the card's usual misfit, and a cap.
# A clear picture is thus held to a closer fit than a poor one.
MISFIT = (0.11, 4.5, 0.55)
TINT = (0.2, 6.0, 0.55)
AROUND = 0.7
MAX_USUAL_MISFIT = 0.16
MAX_HUE = 0.8
MAX_USUAL_HUE = 0.18
MAX_PATCH = 0.52
PATCH_MISFIT = 0.045  # a patch of other print, unlike a shadow, spoils the fine fit as well
CLEAN_MISFIT = 0.17  # the likest two digits differ by more than this
CLEAN_TINT = 0.2
CLEAN_PATCH = 0.35
MAX_SHADOW_EXCESS = 6.0

MIN_DIFFERENCE = 0.17  # between two faces, for a photo to side with one
MIN_SIDING = 0.62  # from 0 for wholly the other face's print to 1 for wholly this one's
BROAD_WEIGHT = 0.6
SPOT_PX, SPOT_PLAY_PX = 9, 5  # half a spot that takes in a digit, and how far it is sought
OUTDONE = 0.5  # of a face's own error at a spot

_SPOT_COLOURS = OPPONENTS * np.array([[1], [0.8], [0.8]], np.float32)


class Trial:
    """`cut` is the photo's part at `pose`, and `cells` is 1 for each that is in view."""

    def __init__(self, face: Face, pose: Floats, cut: Pixels, cells: Floats) -> None:
        self.face, self.pose, self.cut, self.cells = face, pose, cut, cells
        self.plain = compare(cut, face, cells)

    @cached_property
    def best(self) -> Comparison:
        """The comparison without shadows, if there seem to be any and that fits better."""
        plain, excess = self.plain, _excess(self.plain).max()
        tone = np.abs(plain.colours.broad[..., 0])
        if not 1 <= excess < MAX_SHADOW_EXCESS or np.count_nonzero(tone > 0.3) < 0.03 * tone.size:
            return plain
        lit = compare(unshaded(self.cut, self.face), self.face, self.cells)
        return lit if _excess(lit).max() < excess else plain

    @cached_property
    def excess(self) -> float:
        """The worst misfit, as a share of what is allowed."""
        return max(
            float(_excess(self.best).max()),
            self.best.usual_misfit / MAX_USUAL_MISFIT,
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
            fit.misfit.max() < CLEAN_MISFIT
            and fit.colours.tint.max() < CLEAN_TINT
            and fit.colours.patch < CLEAN_PATCH
            and self.holds
        )

    def beats(self, other: "Trial") -> bool:
        """Whether the photo sides with this face where the two differ."""
        difference, siding = self._duel(other)
        if difference > MIN_DIFFERENCE and not 1 - MIN_SIDING <= siding <= MIN_SIDING:
            return siding > MIN_SIDING
        return self.holds and other.excess > max(1.3 * self.excess, 1.1)

    def _duel(self, other: "Trial") -> tuple[float, float]:
        """The size of the two faces' plainest difference, and which way the photo goes there."""
        between = np.linalg.inv(other.pose) @ self.pose
        fine = _siding(self.plain.fine, other.plain.fine, between, 2)
        size, side = _siding(self.plain.colours.broad, other.plain.colours.broad, between, FINE)
        return max(fine, (BROAD_WEIGHT * size, side))

    def errors_where_worst(self, faces: Sequence[Face]) -> tuple[float, Floats]:
        """How badly this face and each of these fit the photo, just where this one does worst."""
        return self._errors_at(_peak(_excess(self.plain)), faces)

    def is_outdone(self, faces: Sequence[Face]) -> bool:
        """Whether some other card has print that fits a doubtful spot far better.

        This reads a field by itself: an untaught twin's digit is on other cards, in that place.
        """
        misfit = self.best.misfit.copy()
        for _ in range(3):
            if misfit.max() < CLEAN_MISFIT:
                break
            x, y = _peak(misfit)
            own, errors = self._errors_at((x, y), faces)
            if errors.min() < min(OUTDONE * own - 0.005, 0.15):
                return True
            misfit[max(y - 3, 0) : y + 4, max(x - 3, 0) : x + 4] = 0
        return False

    def _errors_at(self, place: tuple[int, int], faces: Sequence[Face]) -> tuple[float, Floats]:
        """One less the best correlation about a spot, for this face and for each of the others."""
        reach = SPOT_PX + SPOT_PLAY_PX
        x, y = (
            min(max(FINE * at + FINE // 2, reach), side - reach)
            for at, side in zip(place, self.cut.shape[1::-1], strict=True)
        )
        spot = self.cut[y - SPOT_PX : y + SPOT_PX, x - SPOT_PX : x + SPOT_PX]
        around = np.s_[y - reach : y + reach, x - reach : x + reach]
        column = np.concatenate([face.picture[around] for face in (self.face, *faces)])
        column, spot = (
            smooth(cv2.transform(picture.astype(np.float32), _SPOT_COLOURS), 0.8)
            for picture in (column, spot)
        )
        fits = cv2.matchTemplate(column, spot, cv2.TM_CCOEFF_NORMED)
        rows = np.resize(fits.max(axis=1), (len(faces) + 1, 2 * reach))
        errors = 1 - rows[:, : 2 * SPOT_PLAY_PX + 1].max(axis=1)
        return float(errors[0]), errors[1:]


def _excess(fit: Comparison) -> Floats:
    """The misfit at each place, as a share of what is allowed."""
    colours = fit.colours
    # Fine stripes and the sparkle of glare fit badly over a far wider area than a digit does.
    around = cv2.medianBlur(cv2.convertScaleAbs(fit.misfit, alpha=255), 11) / np.float32(255)
    usual = np.maximum(AROUND * around, fit.usual_misfit)
    misfit = fit.misfit / np.minimum(MISFIT[0] + MISFIT[1] * usual, MISFIT[2])
    tint = colours.tint / min(TINT[0] + TINT[1] * colours.usual_tint, TINT[2])
    worst: Floats = np.maximum(np.maximum(misfit, tint), colours.hue / MAX_HUE)
    return worst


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
