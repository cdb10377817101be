"""The part of a proof that compares colours, which tells one flag from another."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.prints.layers import FINE, OPPONENTS, smaller, smooth, widely
from vision.pixels import Floats, Pixels

SOFTEN = 0.7
BROAD_GAIN = (0.6, 1.6)  # of saturation, of shade and of broad contrast
LOCAL_SATURATION = 1.2
ANY_SATURATION = 2.0
MAX_CAST = 0.12  # of a change in brightness


@dataclass(frozen=True)
class ColourFit:
    """What a face leaves unexplained of a card's colours, with a value for every FINE pixels.

    `tint` notices any change of a broad patch. `hue` notices only a turn of hue, but in the
    thinnest line too, and in the worst light.
    """

    broad: Floats  # three channels: the brightness, and the two parts of the hue
    tint: Floats
    usual_tint: float
    hue: Floats
    usual_hue: float
    patch: float  # the most that any flat patch is too dark or too light
    inner_patch: float  # the same, or 0 if a shadow could be the cause


def fit_colours(
    cut: Pixels, taught: Pixels, gain: Floats, shown: Floats, blur_px: float
) -> ColourFit:
    """`gain` is the cut-out's contrast against the taught picture's, and `blur_px` its blur."""
    sigmas = (np.hypot(SOFTEN, max(way * blur_px, 0) / FINE) for way in (-1, 1))
    seen, known = (
        smooth(smaller(picture, FINE).astype(np.float32), sigma)
        for picture, sigma in zip((cut, taught), sigmas, strict=True)
    )
    inside = cv2.erode(shown, np.ones((3, 3), np.uint8)) + 1e-4
    seen = cv2.transform(seen, OPPONENTS * _white_balance(seen, known, gain, inside))
    known = cv2.transform(known, OPPONENTS)
    total = widely(inside)

    def mean(layer: Floats) -> Floats:
        broad: Floats = widely(layer * inside) / total
        return broad

    # Glare and a second lamp tint broadly, so each place is set against its surroundings.
    own_light, own_a, own_b = cv2.split(seen)
    level, mean_a, mean_b = mean(own_light), mean(own_a), mean(own_b)
    light, a, b = own_light - level, own_a - mean_a, own_b - mean_b
    known_light, known_a, known_b = (gain * (part - mean(part)) for part in cv2.split(known))
    power = known_a * known_a + known_b * known_b

    saturation = np.clip((mean(a * known_a + b * known_b) + 8) / (mean(power) + 8), *BROAD_GAIN)
    shade = np.clip((own_light + 5) / np.maximum(level + known_light + 5, 5), *BROAD_GAIN)
    predicted = (shade * (mean_a + saturation * known_a), shade * (mean_b + saturation * known_b))
    tint: Floats = cv2.magnitude(*_left_over((own_a, own_b), predicted, LOCAL_SATURATION))
    tint /= np.sqrt((0.175 * (own_light + level) + 12) ** 2 + 0.15 * (own_a**2 + own_b**2))

    light_power = mean(light * light)
    for own, other in ((a, known_a), (b, known_b)):
        cast = mean((own - other) * light) / (light_power + 30)
        own -= np.clip(cast, -MAX_CAST, MAX_CAST) * light
    hue_a, hue_b = _left_over((a, b), (known_a, known_b), ANY_SATURATION)
    power = np.maximum((a - hue_a) ** 2 + (b - hue_b) ** 2, a * a + b * b)
    near = cv2.dilate(power + 0.03 * light * light, np.ones((3, 3), np.uint8))
    scale = np.sqrt(near + 0.3 * mean(power) + (0.03 * level + 4) ** 2)

    known_light *= np.clip(mean(light * known_light) / (mean(known_light**2) + 1), *BROAD_GAIN)
    counts = fading(shown)
    tone = (light - known_light) * counts / np.sqrt(light_power + 25)
    hue_a, hue_b, tint = hue_a * counts / scale, hue_b * counts / scale, tint * counts
    hue = cv2.magnitude(hue_a, hue_b)
    return ColourFit(
        cv2.merge([tone, hue_a, hue_b]),
        tint,
        usual(tint, scale, shown),
        hue,
        usual(hue, scale, shown),
        *_patches(smooth(tone, 1.0), shown),
    )


def fading(shown: Floats) -> Floats:
    """Half weight for the outermost places, which are partly the table's or a covering card's."""
    weights: Floats = (shown + cv2.erode(shown, np.ones((3, 3), np.uint8))) / 2
    return weights


def usual(misfit: Floats, scale: Floats, shown: Floats) -> float:
    """The median misfit in the busier part of what shows."""
    inside = shown > 0
    scales, misfits = scale[inside], misfit[inside]
    busy = misfits[scales >= scales.mean()] if len(scales) else scales
    return float(np.partition(busy, len(busy) // 2)[len(busy) // 2]) if len(busy) else 1.0


def _left_over(
    seen: tuple[Floats, Floats], known: tuple[Floats, Floats], most: float
) -> tuple[Floats, Floats]:
    """What is left of two tints once the known ones are made up to `most` times more or less."""
    (a, b), (known_a, known_b) = seen, known
    times = (a * known_a + b * known_b + 4) / (known_a * known_a + known_b * known_b + 4)
    times = np.minimum(np.maximum(times, 1 / most), most)
    return a - times * known_a, b - times * known_b


def _patches(tone: Floats, shown: Floats) -> tuple[float, float]:
    """A shadow comes in over a card's rim, so the rim fits badly too."""
    inner = cv2.erode(shown, np.ones((7, 7), np.uint8))
    size = np.abs(tone)
    peak, at_rim = float((size * inner).max()), float((size * (shown - inner)).max())
    return peak, peak if peak > 1.5 * at_rim else 0.0


def _white_balance(seen: Floats, known: Floats, gain: Floats, weights: Floats) -> Floats:
    """The gains for blue, green and red that put `seen` under the light that `known` was in."""
    tints = cv2.transform(known, OPPONENTS)[..., 1:] * gain[..., None]
    pixels, tints, weight = seen.reshape(-1, 3), tints.reshape(-1, 2), weights.reshape(-1, 1)
    # Unknown are three gains and a saturation: the gained tints are to equal the saturated ones.
    terms = np.concatenate(
        [np.column_stack([pixels * OPPONENTS[1 + n], -tints[:, n]]) * weight for n in range(2)]
    )
    normal = (terms.T @ terms).astype(np.float64)
    size = normal[:3, :3].trace() + 1
    prior = np.diag([1e-4, 1e-4, 1e-4, 0.0]) * size
    prior[3, 3] = 0.05 * normal[3, 3] + 1e-4 * size
    level = np.array([*OPPONENTS[0], 0])
    prior += 100 * size * np.outer(level, level)
    gains: Floats = np.linalg.solve(normal + prior, prior.sum(axis=1))[:3]
    return np.clip(gains, 0.55, 1.8).astype(np.float32)
