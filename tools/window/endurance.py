"""A long evening, hurried: bot games on the real screens while the camera keeps reading."""

import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.high_teas.multiplayer import GAME
from hw.cameras.camera import FRAMES_PER_S
from tools.window.threads import drain
from ui.app.fronts import show_game
from ui.app.shell import Shell
from vision.pixels import Pixels

_STILL_FRAMES = 150  # ten seconds between one serve and the next


class Reel:
    """Serves laid in turn, as fast as frames are taken until `due`, and then lying still."""

    def __init__(self, folder: Path) -> None:
        self.count = 0
        self.due = 0
        self._scenes = cycle(
            zip(sorted(folder.glob("hand-*")), sorted(folder.glob("still-*")), strict=True)
        )
        self._still = _unpacked(next(self._scenes)[1])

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


def _unpacked(path: Path) -> Pixels:
    return np.asarray(cv2.imread(str(path)), np.uint8)
