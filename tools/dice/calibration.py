"""What each threshold for `sure` would give, on scenes never trained on.

python -m tools.dice.calibration
"""

import cv2
import numpy as np

from tools.dice.scenes import Scene, scenes
from vision.dice.reader import SURE, read

SEED = (2**32 - 1, 0)  # as no training run's is
SCENES = 1500
THRESHOLDS = sorted({0.6, 0.7, 0.8, 0.9, 0.95, 0.98, SURE})


def _fair(scene: Scene) -> bool:
    """Whether the picture holds the whole answer."""
    return all(die.legible and not die.hidden for die in scene.dice)


def report() -> None:
    cv2.setNumThreads(1)
    fair = [scene for scene in scenes(np.random.default_rng(SEED), SCENES) if _fair(scene)]
    readings = [read(scene.picture) for scene in fair]
    right = np.array(
        [
            list(reading.roll.faces) == sorted(die.face for die in scene.dice)
            for reading, scene in zip(readings, fair, strict=True)
        ]
    )
    certainty = np.array([reading.certainty if reading.dice else 0 for reading in readings])
    print(f"{len(fair)} scenes with every die in plain sight, {right.mean():.1%} read exactly")
    for threshold in THRESHOLDS:
        sure = certainty >= threshold
        note = "  <- SURE" if threshold == SURE else ""
        print(f"{threshold:5}: {sure.sum():4} sure, {(sure & ~right).sum():3} of them wrong{note}")


if __name__ == "__main__":
    report()
