"""The part of a proof that compares the two sides of each line, which tells hatched from hollow.

A pale fill is as faint as a shadow, but a shadow does not stop at the print's own lines.
"""

import cv2
import numpy as np

from vision.cards.prints.layers import FINE, smaller, smooth
from vision.pixels import Floats

SPAN = 5  # times FINE pixels, from one side of a line to the other
LEVEL = 0.022  # in log brightness: the most change from place to place on either side
LINE = 0.05
GAIN = 2.0  # how much larger a step may look under another light
PRIOR_CROSSINGS = 12


def fill_misfit(seen: Floats, known: Floats, shown: Floats) -> float:
    """The usual step in log brightness that one picture has across a line, and the other not."""
    tones = [cv2.log(smaller(smooth(layer, 1.2), FINE) + 20) for layer in (seen, known)]
    misfits = np.concatenate(
        [
            _steps_unexplained(tones[0], tones[1], shown),
            _steps_unexplained(tones[0].T, tones[1].T, shown.T),
        ]
    )
    return float(np.median(np.concatenate([misfits, np.zeros(PRIOR_CROSSINGS)])))


def _steps_unexplained(seen: Floats, known: Floats, shown: Floats) -> Floats:
    """One value for each place where both pictures have a level row, a line and a level row."""
    both = np.stack([seen, known])
    first, before, *between, after, last = (both[:, n : n - SPAN - 3] for n in range(SPAN + 3))
    slopes = (before - first, last - after)
    level = (np.maximum(*np.abs(slopes)) < LEVEL).all(axis=0)
    darkest, lightest = np.minimum.reduce(between), np.maximum.reduce(between)
    line = np.maximum(np.minimum(before, after) - darkest, lightest - np.maximum(before, after))
    crossing = level & (line > LINE).all(axis=0) & (shown[: -SPAN - 3] * shown[SPAN + 2 : -1] > 0)
    steps = (after - before)[:, crossing]
    # The flank of a glare slopes alike on both sides of a line, and carries on across it.
    one, other = ((slope[0] - slope[1])[crossing] for slope in slopes)
    steps[0] -= SPAN * np.median([one, other, np.zeros_like(one)], axis=0)
    ends = steps[1] / GAIN, steps[1] * GAIN
    own = np.abs(steps[0] - np.clip(steps[0], np.minimum(*ends), np.maximum(*ends)))
    ends = steps[0] / GAIN, steps[0] * GAIN
    other = np.abs(steps[1] - np.clip(steps[1], np.minimum(*ends), np.maximum(*ends)))
    unexplained: Floats = np.maximum(own, other)
    return unexplained
