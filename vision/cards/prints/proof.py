"""Whether a card in a photo is a given face: predict its every pixel, and see what is left over.

The prediction allows for all that a camera does to a card: blur, a bend, the light's colour, and
shadow or glare that changes slowly. Another digit or flag is none of those, and stands out.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from vision.cards.prints.align import bend
from vision.cards.prints.colours import ColourFit, fading, fit_colours, usual
from vision.cards.prints.layers import CELL_PX, FINE, smaller, smooth, stretched, widely
from vision.pixels import Floats, Pixels, to_grey

SOFTEN_PX = 0.9
MAX_BLUR_PX = 3.0
LOCAL_GAIN = (0.6, 1.6)  # against the contrast round about
BROAD_GAIN = (0.3, 2.5)  # against the whole card's
MAX_SHADE = 1.0  # in log brightness
SPOT = 3  # times FINE pixels to each side: a little more than a digit

# The derivatives by which a spot may change, each scaled to the most that is allowed.
_CHANGES = (((1, 0), 0.15), ((0, 1), 0.15), ((2, 0), 0.25), ((0, 2), 0.25), ((1, 1), 0.2))
_GREY = np.array((0.114, 0.587, 0.299))  # the shares of blue, green and red in brightness
_BELL = np.outer(*[np.hanning(FINE * (2 * SPOT + 1)).astype(np.float32) ** 0.5] * 2)


@dataclass(frozen=True)
class Comparison:
    """One face laid on a cut-out of the photo. Each difference is a share of the contrast there."""

    fine: Floats  # the brightness that the face does not predict, at half size
    misfit: Floats  # the size of that, with a value for every FINE pixels
    usual_misfit: float  # where there is print
    colours: ColourFit
    seen: Floats  # the two brightnesses, made equally sharp
    known: Floats
    shown: Floats
    left_over: Floats  # of `seen`
    gain: Floats
    scale: Floats  # from what is left over to its share of the contrast

    def misfit_at_best(self, place: tuple[int, int]) -> tuple[tuple[slice, slice], Floats]:
        """The rows and columns about a place, and their misfit once they are fitted by themselves.

        A lens is softer in one corner, a camera sharpens edges, and a card curls. So the spot may
        move by a pixel, be sharper or softer, and have other greys between its black and white.
        """
        left, top = (
            min(max(at - SPOT, 0), side - 2 * SPOT - 1)
            for at, side in zip(place, self.misfit.shape[::-1], strict=True)
        )
        box = np.s_[top : top + 2 * SPOT + 1, left : left + 2 * SPOT + 1]
        pixels = tuple(slice(FINE * part.start, FINE * part.stop) for part in box)
        known, left_over = self.known[pixels] * self.gain[box].mean(), self.left_over[pixels]
        middle = known - known.mean()
        curved = middle * middle / (np.ptp(known) + 20)
        terms = [cv2.Sobel(known, -1, *order, ksize=3, scale=size) for order, size in _CHANGES]
        terms = [*terms, curved - smooth(curved, 5.0)]
        weights = stretched(self.shown[box], known) * _BELL
        rows = np.stack([term.ravel() for term in terms])
        normal = (rows * weights.ravel()) @ rows.T
        normal += np.diag(0.03 * normal.diagonal() + 1)
        amounts = np.linalg.solve(normal, rows @ (left_over * weights).ravel())
        fine = smaller(left_over - (np.clip(amounts, -1, 1) @ rows).reshape(known.shape), 2)
        fine *= stretched(self.scale[box], fine)
        return box, _size_of(fine) * self.shown[box]


def compare(cut: Pixels, picture: Pixels, cells: Floats) -> Comparison:
    """Compare a taught picture with a cut-out that is aligned to it, in the cells that are 1."""
    shifts = cv2.resize(bend(picture, cut, cells), cut.shape[1::-1])
    places = _grid(cut.shape[:2]) - shifts
    taught = cv2.remap(picture, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    shown = np.repeat(np.repeat(cells, CELL_PX // FINE, 0), CELL_PX // FINE, 1)
    seen, known, blur_px = _equally_sharp(*_brightnesses(cut, taught, cells), shown)
    left_over, gain, contrast, allowance = _fit_light(seen, known, shown)
    fine = smaller(left_over, 2)
    scale = fading(shown) / (contrast * allowance)
    fine *= stretched(scale, fine)
    misfit = _size_of(fine) * shown
    colours = fit_colours(cut, taught, gain, shown, blur_px)
    typical = usual(misfit, contrast / gain, shown)
    return Comparison(fine, misfit, typical, colours, seen, known, shown, left_over, gain, scale)


def _size_of(fine: Floats) -> Floats:
    size: Floats = np.sqrt(smaller(smooth(fine * fine, 0.8), FINE // 2))
    return size


def unshaded(cut: Pixels, taught: Pixels) -> Pixels:
    """A cut-out without its hard shadows. A median keeps their edges, and passes over any digit."""
    seen, known = (
        smooth(smaller(to_grey(picture), 2).astype(np.float32), 0.8) + 8
        for picture in (cut, taught)
    )
    ratio = cv2.log(seen / known)
    shade = np.clip(ratio - np.median(ratio[::4, ::4]), -MAX_SHADE, MAX_SHADE)
    steps = cv2.medianBlur((shade * 100 + 128).astype(np.uint8), 11)
    gain = 0.8 * cv2.exp((128 - steps.astype(np.float32)) / 100)  # with room for the whites
    return cv2.multiply(cut, cv2.merge([stretched(gain, cut)] * 3), dtype=cv2.CV_8U)


def _brightnesses(cut: Pixels, taught: Pixels, cells: Floats) -> tuple[Floats, Floats]:
    """Both under the photo's light. Red on green is the lighter under one lamp, but not another."""
    shown = cv2.resize(cells.astype(np.uint8), cut.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    seen, known = (np.add(cv2.mean(picture, shown)[:3], 5) for picture in (cut, taught))
    weights = _GREY * seen / known
    relit = cv2.transform(taught.astype(np.float32), weights[None] / weights.sum())
    return smooth(to_grey(cut).astype(np.float32), SOFTEN_PX), smooth(relit, SOFTEN_PX)


def _equally_sharp(seen: Floats, known: Floats, shown: Floats) -> tuple[Floats, Floats, float]:
    """Blur the sharper of the two. The blur is negative if that was the photo."""
    weights = cv2.resize(shown, seen.shape[::-1], interpolation=cv2.INTER_NEAREST)
    spreads = np.zeros(2)
    soft_seen, soft_known = seen, known
    for _ in range(2):
        more = _spread_between(soft_seen, soft_known, weights)
        spreads = np.clip(spreads + more, -(MAX_BLUR_PX**2), MAX_BLUR_PX**2)
        soft_seen, soft_known = _blurred(seen, -spreads), _blurred(known, spreads)
        if np.abs(more).max() < 0.7:
            break
    spread = float(spreads.mean())
    return soft_seen, soft_known, float(np.sign(spread) * abs(spread) ** 0.5)


def _spread_between(seen: Floats, known: Floats, weights: Floats) -> Floats:
    """The variance across and down of the blur that turns `known` into `seen`, roughly."""
    one, other = ((layer - cv2.blur(layer, (9, 9))) for layer in (seen, known))
    gain = (float(np.vdot(one * weights, one)) + 1) / (float(np.vdot(other * weights, other)) + 1)
    other *= gain**0.5
    mean = (one + other) / 2
    curves = [cv2.Sobel(mean, -1, *order, ksize=1) for order in ((2, 0), (0, 2))]
    terms = [mean * weights, *(curve * weights for curve in curves)]
    normal = np.array([[np.vdot(a, b) for b in terms] for a in terms], np.float64)
    difference = one - other
    pull = np.array([np.vdot(term, difference) for term in terms], np.float64)
    spreads: Floats = 2 * np.linalg.solve(normal + np.eye(3), pull)[1:]
    return spreads


def _blurred(layer: Floats, spreads: Floats) -> Floats:
    if spreads.max() < 0.05:
        return layer
    across, down = (_kernel(round(max(spread, 0.0), 1)) for spread in spreads.tolist())
    return cv2.sepFilter2D(layer, -1, across, down)


@cache
def _kernel(spread: float) -> Floats:
    if spread < 0.5:  # a sampled Gaussian this narrow has too little variance
        return np.array([spread / 2, 1 - spread, spread / 2], np.float32)
    return cv2.getGaussianKernel(2 * int(2.5 * spread**0.5 + 0.8) + 1, spread**0.5, cv2.CV_32F)


def _fit_light(seen: Floats, known: Floats, shown: Floats) -> tuple[Floats, ...]:
    """What a slowly changing gain and offset leave of `seen`; the gain, contrast and allowance."""
    weights = shown + 1e-3
    total = smooth(weights, 1.3)
    s, k, ss, kk, sk = (
        smooth(smaller(layer, FINE) * weights, 1.3) / total
        for layer in (seen, known, seen * seen, known * known, seen * known)
    )
    seen_var, known_var = np.maximum(ss - s * s, 0), np.maximum(kk - k * k, 0)
    together = sk - s * k
    trust = shown * np.maximum(together / np.sqrt(seen_var * known_var + 4), 0) ** 2
    whole = max((float(np.vdot(trust, together)) + 1) / (float(np.vdot(trust, known_var)) + 1), 0.1)
    usual_var = (float(np.vdot(trust, known_var)) + 1) / (float(trust.sum()) + 1)

    prior = 0.02 * usual_var + 1
    broad = (widely(trust * together) + prior * whole) / (widely(trust * known_var) + prior)
    broad = np.clip(broad, BROAD_GAIN[0] * whole, BROAD_GAIN[1] * whole)
    gain = (together + prior * broad) / (known_var + prior)
    gain = np.clip(gain, LOCAL_GAIN[0] * broad, LOCAL_GAIN[1] * broad)
    offset = s - gain * k
    left_over = seen - stretched(gain, seen) * known - stretched(offset, seen)
    floor = broad * broad * (0.5 * usual_var) + (0.02 * s + 2.5) ** 2
    contrast = np.sqrt(np.maximum(seen_var, gain * gain * known_var) + floor)
    # Dust or a scratch is faint, and in only one picture; two digits both have print there.
    weaker, stronger = np.minimum(seen_var / broad**2, known_var), contrast**2 / broad**2
    speck = (weaker < 0.06 * usual_var) & (stronger < usual_var)
    return left_over, broad, contrast, 1 + smooth(speck.astype(np.float32), 0.7)


@lru_cache(maxsize=16)
def _grid(shape: tuple[int, int]) -> Floats:
    return np.dstack(np.meshgrid(np.arange(shape[1]), np.arange(shape[0]))).astype(np.float32)
