"""A long evening, hurried: bot games on the real screens while the camera keeps reading."""

import threading
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from companion.commands import Play
from companion.games import game_named
from companion.match import simulate
from hw.cameras.camera import FRAMES_PER_S
from ui.views.presenter import Presenter
from ui.views.registry import show_game
from vision.pixels import Pixels

FRAMES_PER_FILM = 150  # ten seconds between one serve or roll and the next
_FRAME_SHAPE = (1080, 1920, 3)
_MOST_MOVES = 2000


class Reel:
    """The films of a folder in turn, hurried by `run_to` and otherwise lying still.

    A film is a folder of photos. While hurried, each frame is a new array, as a camera's are.
    """

    def __init__(self, folder: Path, length: int) -> None:
        self.length = length
        self._count = self._due = 0
        self._changed = threading.Condition()
        self._frames = _frames(folder)
        self._last = next(self._frames)

    def run_to(self, count: int) -> None:
        """Show frames as fast as they are taken, and return at this many."""
        with self._changed:
            self._due = count
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._count >= count)

    def read(self) -> Pixels:
        with self._changed:
            if self._changed.wait_for(lambda: self._count < self._due, 1 / FRAMES_PER_S):
                self._count += 1
                self._last = next(self._frames)
                self._changed.notify_all()
        return self._last


def _frames(folder: Path) -> Iterator[Pixels]:
    for film in cycle(sorted(folder.iterdir())):
        photos = sorted(film.iterdir())
        for photo in photos:
            frame = np.empty(_FRAME_SHAPE, np.uint8)
            cv2.imread(str(photo), frame)  # with no array to fill, it would take two
            yield frame
        for _ in range(FRAMES_PER_FILM - len(photos)):
            yield (frame := frame.copy())


def play_game(
    presenter: Presenter, name: str, seed: int, reel: Reel, await_frame: Callable[[], object]
) -> None:
    """Bots play one game, at such a pace that it lasts as long as the reel."""
    game = game_named(name)
    players = game.player_counts[-1]
    bots, moves = game.bots(players, seed), len(simulate(game, players, seed).steps)

    station = presenter.stack.station

    def begin() -> None:
        station.start_game(game, bots.setup)
        show_game(presenter.stack)

    def move() -> bool:
        session = station.snapshot.session
        assert session
        if not session.match.result.over:
            station.apply(Play(intent=bots.move(session.match.state)))
        return session.match.result.over

    presenter.run(begin).result()
    for number in range(1, _MOST_MOVES):  # the camera's rolls may change a duel's length
        reel.run_to(reel.length * min(number, moves) // moves)
        if station.loop.submit(move).result():
            return
        await_frame()
    raise RuntimeError(f"the bots are stuck in a game of {name}")
