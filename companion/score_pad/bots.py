"""Players who write down random points for a few rounds."""

import random

from companion.game import ALL_COLORS, Intent, Player
from companion.score_pad.rules import Finish, Score
from companion.score_pad.state import PadSetup, State


class PadBots:
    def __init__(self, players: int, seed: int) -> None:
        self._random = random.Random(seed)
        self._rounds = self._random.randint(3, 10)
        self.setup = PadSetup(
            players=tuple(Player(color=color) for color in ALL_COLORS[:players]),
            lowest_wins=self._random.random() < 0.5,
        )

    def move(self, state: State) -> Intent:
        if state.round > self._rounds:
            return Finish()
        return Score(state.waiting[0], self._random.randint(-5, 30))
