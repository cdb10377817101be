"""Runs the models through OpenCV."""

import threading
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Floats

MODELS = Path(__file__).parent / "models"

_LOCK = threading.Lock()  # a net keeps its input and its working memory between calls


def run(model: str, inputs: Floats) -> Floats:
    """One picture's answer from `finder`, `pips` or `faces`. Any thread may call it."""
    with _LOCK:
        net = _net(model, inputs.shape)
        net.setInput(np.ascontiguousarray(inputs))
        return np.array(net.forward()[0])


def release() -> None:
    """Give back the nets' memory. They are loaded again when next run."""
    _net.cache_clear()


@lru_cache(maxsize=8)  # two for close-ups, and the finder's three copies at each of two zooms
def _net(model: str, _shape: tuple[int, ...]) -> cv2.dnn.Net:
    """A net for each shape of input, because OpenCV plans a net anew when the shape changes."""
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{model}.onnx", np.uint8))
