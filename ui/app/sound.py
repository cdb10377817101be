"""Short sounds of our own, synthesised when first needed. Sound is never the only signal."""

import tempfile
import wave
from pathlib import Path
from typing import Any

import numpy as np

from ui.views.view import Cue

_RATE_HZ = 22050
_LOUDNESS = 0.35
# Each strike: when it starts in seconds, its pitch in hertz, and how many seconds it rings.
_STRIKES: dict[Cue, tuple[tuple[float, float, float], ...]] = {
    "serve": ((0, 1319, 0.15), (0.07, 1760, 0.15), (0.14, 2093, 0.15), (0.21, 2637, 0.35)),
    "refusal": ((0, 233, 0.2), (0.16, 175, 0.35)),
    "roll": ((0, 900, 0.03), (0.06, 1250, 0.03), (0.15, 760, 0.03), (0.2, 1100, 0.04)),
    "phase": ((0, 880, 0.45),),
}
_BELL_PARTIALS = ((1, 1), (2.76, 0.3))  # a ratio of the pitch, and its strength


def write_wav(cue: Cue, path: Path) -> None:
    strikes = _STRIKES[cue]
    clock_s = np.arange(int(_RATE_HZ * max(at + ring for at, _hz, ring in strikes))) / _RATE_HZ
    signal = np.zeros_like(clock_s)
    for at_s, pitch_hz, ring_s in strikes:
        since_s = np.clip(clock_s - at_s, 0, None)
        for ratio, strength in _BELL_PARTIALS:
            tone = np.sin(2 * np.pi * pitch_hz * ratio * since_s)
            signal += strength * tone * np.exp(-5 * since_s / ring_s)
    samples = (signal / np.abs(signal).max() * _LOUDNESS * 32767).astype("<i2")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE_HZ, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())


class Sounds:
    def __init__(self) -> None:
        self.last: Cue | None = None
        self._loaded: dict[Cue, Any] = {}

    def play(self, cue: Cue) -> None:
        self.last = cue
        if cue not in self._loaded:
            self._loaded[cue] = self._load(cue)
        if sound := self._loaded[cue]:
            sound.play()

    def _load(self, cue: Cue) -> Any:
        from kivy.core.audio import SoundLoader

        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                write_wav(cue, path := Path(folder, f"{cue}.wav"))
                return SoundLoader.load(str(path))
        except OSError:  # a full disk is no reason to stop the game
            return None
