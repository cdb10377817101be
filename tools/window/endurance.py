"""A long evening, hurried: bot games on the real screens while the camera keeps reading."""

import time
from collections.abc import Callable
from itertools import cycle
from typing import Any

import cv2
import numpy as np

from companion.high_teas.multiplayer import GAME
from hw.cameras.camera import FRAMES_PER_S
from tools.window.threads import drain
from ui.app.fronts import show_game
from ui.app.shell import Shell
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import Hand, lay_serve, render_table
from vision.pixels import Pixels

FRAME_SIZE = (1920, 1080)
_STILL_FRAMES = 150  # ten seconds between one serve and the next


class Reel:
    """Serves laid in turn, as fast as frames are taken until `due`, and then lying still."""

    def __init__(self) -> None:
        self.count = 0
        self.due = 0
        # Kept as JPEG, so that the film itself does not weigh on the measurement.
        scenes = [
            [_packed(render_table(lay_serve(*serve), size=FRAME_SIZE, hand=hand)) for hand in hands]
            for serve in DEMO_SERVES.values()
            for hands in [(Hand(0, 0), None)]
        ]
        self._scenes = cycle(scenes)
        self._still: Pixels = _unpacked(scenes[0][1])

    def read(self) -> Pixels:
        if self.count >= self.due:
            time.sleep(1 / FRAMES_PER_S)
            return self._still.copy()
        self.count += 1
        if self.count % _STILL_FRAMES:
            return self._still.copy()
        reaching, still = next(self._scenes)
        self._still = _unpacked(still)
        return _unpacked(reaching)


def play_game(shell: Shell, seed: int, on_app_thread: Callable[[Callable[[], Any]], Any]) -> None:
    """Bots play one game, with the table redrawn after every move."""
    bots = GAME.bots(4, seed)

    def begin() -> None:
        shell.runtime.start_game(GAME, bots.setup)
        show_game(shell)

    on_app_thread(begin)
    host = shell.runtime.host
    assert host
    while not host.view.match.result.over:
        host.play(bots.move(host.view.match.state))
        drain(host)
        on_app_thread(lambda: None)


def _packed(frame: Pixels) -> Any:
    return cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 92))[1]


def _unpacked(packed: Any) -> Pixels:
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
