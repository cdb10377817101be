"""A camera over the virtual table. Its frames go through the same code as a real one's."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hw.cameras import Camera, Frame
from hw.cameras.camera import FRAMES_PER_S
from ui.demo.table import LaidPicture, ReachingHand, render_table
from vision.pixels import Pixels

_OUT_OF_VIEW_MM = 130.0
_REACH = (0.4, 0.8, 1.0)  # how far the hand has come, frame by frame


class VirtualCamera(Camera):
    """The camera shows each film that it is given, then rests on the last frame."""

    name = "virtual table"

    def __init__(self, game: str = "high-teas", still: Pixels | None = None) -> None:
        self._game = game
        self._still = render_table([], game=game) if still is None else still
        self._films: deque[Iterator[Pixels]] = deque()
        self.cards: Sequence[LaidPicture] = ()  # what will lie there once the films have run

    def play(self, film: Iterable[Pixels]) -> None:
        """Queue frames, from any thread. A generator is drawn on the capture thread."""
        self._films.append(iter(film))

    def lay(self, cards: Sequence[LaidPicture]) -> None:
        """A hand clears the mat and, once the camera has seen it bare, lays these cards."""
        if self.cards:
            self.play(self._reach(self.cards, (), rest_frames=FRAMES_PER_S // 2))
        if cards:
            self.play(self._reach((), cards))
        self.cards = cards

    @property
    def busy(self) -> bool:
        return bool(self._films)

    def read(self) -> Frame:
        started_s = time.monotonic()
        while self._films:
            if (frame := next(self._films[0], None)) is not None:
                self._still = frame
                break
            self._films.popleft()
        time.sleep(max(0.0, started_s + 1 / FRAMES_PER_S - time.monotonic()))
        return Frame(self._still, time.monotonic())

    def _reach(
        self, before: Sequence[LaidPicture], after: Sequence[LaidPicture], rest_frames: int = 1
    ) -> Iterator[Pixels]:
        x_mm = float(np.mean([card.x_mm for card in before or after]))
        for cards, reaches in ((before, _REACH), (after, _REACH[::-1])):
            for reach in reaches:
                hand = ReachingHand(x_mm, _OUT_OF_VIEW_MM * (1 - 1.2 * reach))
                yield render_table(cards, game=self._game, hand=hand)
        yield from [render_table(after, game=self._game)] * rest_frames
