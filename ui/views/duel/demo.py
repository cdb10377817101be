"""“Try it”: a duel against a bot, with every pair and roll read from the virtual table."""

import time
from collections.abc import Sequence
from functools import partial
from random import randrange

import numpy as np

from companion.duel import GAME
from companion.duel.bots import Hands, best_action
from companion.duel.box import PRACTICE_BOX
from companion.duel.cards import FACES, KINDS, Action, Kind
from companion.duel.state import DuelSetup
from companion.game import Next, Player
from ui.demo.duel import lay_pair, throw_over
from ui.demo.virtual_camera import VirtualCamera
from ui.text import _
from ui.text.duel import DuelVoice
from ui.views.common.menu import MenuItem
from ui.views.duel.play import DuelPage
from ui.views.duel.sides import KEYS_ACROSS, KEYS_H, kind_key
from ui.views.page import PageStack
from ui.views.theme import DECK, LARGE, MAIN, portrait
from ui.views.widgets import Icon, Key, Widget, column, grid, row, space

_YOU, _BOT = 0, 1
_TICK_S = 0.2
_READING_S = 2.0  # how long a result stays up before the bot makes its move
_GIVE_UP_S = 15.0  # a throw or a pair that has not been read by now may be made again


def start_demo(stack: PageStack) -> None:
    players = (Player(color="red"), Player(color="blue", name=_("Bot")))
    camera = VirtualCamera(GAME.name)
    stack.station.begin_demo(camera)
    stack.station.start_game(GAME, DuelSetup(players=players, box=PRACTICE_BOX))
    stack.start_over(DuelDemoPage(stack, camera, randrange(2**32)))


class _DemoVoice(DuelVoice):
    """It names the keys to tap, and gives the bot no orders."""

    def say_do_play(self, seat: int) -> str:
        return _("The bot is choosing…") if seat == _BOT else _("Tap a pair in your hand, or pass.")

    def say_do_begin(self, seat: int) -> str:
        return f"{self.say_goes_first(seat)}. {self.say_do_play(seat)}"

    def say_do_roll(self, seat: int) -> str:
        return _("The bot rolls…") if seat == _BOT else _("Tap Roll.")

    def say_pass_turn(self, seat: int) -> str:
        return _("The bot’s move") if seat == _BOT else super().say_pass_turn(seat)


def _hand(cards: Sequence[Widget]) -> Widget:
    gaps = (space() for _gap in range(2 * KEYS_ACROSS - len(cards)))
    return grid([*cards, *gaps], KEYS_ACROSS, h=KEYS_H)


class DuelDemoPage(DuelPage):
    """Its keys move things on the virtual table. The game hears of them only through the camera."""

    def __init__(self, stack: PageStack, camera: VirtualCamera, seed: int) -> None:
        super().__init__(stack)
        self._camera = camera
        self.voice = _DemoVoice(self.players)
        self._seed = seed
        self._rng = np.random.default_rng(seed)
        self._standing: object = None
        self._standing_since_s = 0.0
        self._unread_until_s = 0.0
        self.every(_TICK_S, self._tick)

    def outcome(self, verdict: Widget, chores: Widget) -> list[Widget]:
        """The virtual table is nowhere else to be seen."""
        return [row(column(verdict, self.mat(), gap=0), chores)]

    def side_keys(self, seat: int) -> Widget:
        """Your hand, in which any card of a pair plays it, and the backs of the bot's."""
        hands = self._hands()
        if seat == _BOT:
            backs = [row(Icon("skull"), pad=9, fill=DECK) for _card in hands.cards[seat]]
            return _hand(backs)
        pairs = self._pairs(hands, seat) if self.state.mover == seat and self._free() else {}
        plays = {str(action): partial(self._lay, seat, kinds) for action, kinds in pairs.items()}
        laid = self.seen.pair and self.seen.pair.seat == seat and self.seen.pair.action
        keys = [
            kind_key(seat, kind, None if kind == laid else plays.get(kind), lit=kind == laid)
            for kind in sorted(hands.cards[seat], key=KINDS.index)
        ]
        return _hand(keys)

    def footer_key(self) -> Widget | None:
        if self.state.ended or self.entering:
            return super().footer_key()
        label, action = _("Roll"), self._throw if self.roll_wanted else None
        if self.acting == _BOT and self._paused:
            label, action = _("Bot, go on"), self._bot_moves
        elif self.acting == _BOT:
            action = None
        action = action if self._free() else None
        width = None if portrait() else 170
        return Key(label, action, MAIN, icon="die", size=LARGE - 2, w=width, name="roll")

    def push(self, button: str, held: bool) -> None:
        """Next hurries the bot, where at a real table it would pass."""
        passes = (
            button == "next"
            and self.situation.next
            and self.situation.next == self.situation.prompt.next
        )
        if not passes or (self.acting == _YOU and self._free()):
            super().push(button, held)
        elif self._free():
            self._bot_moves()

    def menu_items(self) -> list[MenuItem]:
        return [item for item in super().menu_items() if item[0] != "match-table"]

    def _hands(self) -> Hands:
        """Dealt afresh from the history, so that they follow an undo too."""
        hands = Hands(self._seed)
        hands.follow(self.state)
        return hands

    def _pairs(self, hands: Hands, seat: int) -> dict[Action, tuple[Kind, Kind]]:
        """Those that the camera can read unaided: two doubloons would have to be named."""
        pairs = hands.pairs(seat, self.state)
        return {action: kinds for action, kinds in pairs.items() if action in kinds}

    @property
    def _paused(self) -> bool:
        """After an undo, the bot must not hurry to do it all again."""
        return self.situation.redo is not None

    def _free(self) -> bool:
        """Whether the last thing done on the table has been read, or given up on."""
        if (standing := (self.situation.serial, self.seen)) != self._standing:
            self._standing, self._standing_since_s = standing, time.monotonic()
            self._unread_until_s = 0.0
        return time.monotonic() >= self._unread_until_s

    def _await_reading(self) -> None:
        self._unread_until_s = time.monotonic() + _GIVE_UP_S

    def _lay(self, seat: int, kinds: Sequence[Kind]) -> None:
        self._camera.lay(lay_pair(seat, kinds))
        self._await_reading()

    def _throw(self) -> None:
        faces = self._rng.choice(FACES, size=2).tolist()
        self._camera.play(throw_over(self._camera.cards, faces, self._rng))
        self._await_reading()

    def _tick(self) -> None:
        if not self._free():
            return
        view, waited_s = self.situation, time.monotonic() - self._standing_since_s
        watched = self.stack.top is self and view.serial == self.serial and not self.entering
        unhurried = self.seen.pair or waited_s > _READING_S
        if not (watched and unhurried and self.acting == _BOT) or self.state.ended or self._paused:
            return
        if view.question:
            self.answer(_YOU)  # the Locker's: it costs you a victory point
        elif not (view.proposal and view.proposal.answers):
            self._bot_moves()

    def _bot_moves(self) -> None:
        if self.roll_wanted:
            self._throw()
        elif pairs := self._pairs(self._hands(), _BOT):
            self._lay(_BOT, pairs[best_action(self.state, list(pairs))])
        else:
            self.act(Next())
