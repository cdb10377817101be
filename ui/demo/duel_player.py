"""The hands that play a duel on the virtual table: the bot's own, and those lent to its rival."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from companion import commands
from companion.duel.bots import Hands, best_action
from companion.duel.cards import FACES, Action, Kind
from companion.duel.state import State
from companion.duel.turn import Turn
from companion.game import Next
from companion.session import Situation
from ui.demo.duel import lay_pair, throw_over
from ui.demo.virtual_camera import VirtualCamera

YOU, BOT = 0, 1
_READING_S = 2.0  # how long a result stays up before the bot makes its move
_GIVE_UP_S = 15.0  # a throw or a pair that has not been read by now may be made again


class DuelPlayer:
    """The game hears of the cards and dice that this moves only through the camera."""

    def __init__(
        self, camera: VirtualCamera, seed: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._camera, self._seed, self._clock = camera, seed, clock
        self._rng = np.random.default_rng(seed)
        self._standing: object = None
        self._standing_since_s = 0.0
        self._unread_until_s = 0.0

    def hand(self, state: State, seat: int) -> list[Kind]:
        return self._hands(state).cards[seat]

    def pairs(self, state: State, seat: int) -> dict[Action, tuple[Kind, Kind]]:
        """Give the pairs that the camera can read unaided: two doubloons would have to be named."""
        pairs = self._hands(state).pairs(seat, state)
        return {action: kinds for action, kinds in pairs.items() if action in kinds}

    def is_free(self, now: Situation[State]) -> bool:
        """Say whether the last thing done on the table has been read, or given up on."""
        if (standing := (now.serial, Turn(now).seen)) != self._standing:
            self._standing, self._standing_since_s = standing, self._clock()
            self._unread_until_s = 0.0
        return self._clock() >= self._unread_until_s

    def is_paused(self, now: Situation[State]) -> bool:
        """After an undo, the bot must not hurry to do it all again."""
        return now.redo is not None

    def lay(self, seat: int, kinds: Sequence[Kind]) -> None:
        self._camera.lay(lay_pair(seat, kinds))
        self._unread_until_s = self._clock() + _GIVE_UP_S

    def throw(self) -> None:
        faces = self._rng.choice(FACES, size=2).tolist()
        self._camera.play(throw_over(self._camera.cards, faces, self._rng))
        self._unread_until_s = self._clock() + _GIVE_UP_S

    def tick(self, now: Situation[State]) -> commands.Command | None:
        """Make the bot's move if it is due. A move that no camera can see is given back to send."""
        turn = Turn(now)
        if (
            not self.is_free(now)
            or turn.seat != BOT
            or now.match.state.ended
            or self.is_paused(now)
        ):
            return None
        if not turn.seen.pair and self._clock() - self._standing_since_s <= _READING_S:
            return None
        if now.question:  # the Locker's: a pirate from beside your ship costs you a victory point
            return commands.Choose(index=YOU, serial=now.serial)
        return None if now.proposal and now.proposal.answers else self.move_bot(now)

    def move_bot(self, now: Situation[State]) -> commands.Command | None:
        state = now.match.state
        if Turn(now).wants_roll:
            self.throw()
        elif pairs := self.pairs(state, BOT):
            self.lay(BOT, pairs[best_action(state, list(pairs))])
        else:
            return commands.Play(intent=Next(), serial=now.serial)
        return None

    def _hands(self, state: State) -> Hands:
        """Deal afresh from the history, so that the hands follow an undo too."""
        hands = Hands(self._seed)
        hands.follow(state)
        return hands
