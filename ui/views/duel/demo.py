"""“Try it”: a duel against a bot, with every pair and roll read from the virtual table."""

from functools import partial
from random import randrange

from companion.commands import Command
from companion.duel import GAME
from companion.duel.box import PRACTICE_BOX
from companion.duel.cards import KINDS
from companion.duel.state import DuelSetup
from companion.game import Player
from ui.demo.duel_player import BOT, YOU, DuelPlayer
from ui.demo.virtual_camera import VirtualCamera
from ui.text import _
from ui.text.duel import DuelVoice
from ui.views.common.menu import MenuItem
from ui.views.duel.play import DuelPage
from ui.views.duel.sides import key_strip, kind_key
from ui.views.page import PageStack
from ui.views.theme import CHOSEN, LARGE, MAIN, PAPER, portrait
from ui.views.widgets import Key, Widget, row

_TICK_S = 0.2


def start_demo(stack: PageStack) -> None:
    players = (Player(color="red"), Player(color="blue", name=_("Bot")))
    camera = VirtualCamera(GAME.name)
    stack.station.begin_demo(camera)
    stack.station.start_game(GAME, DuelSetup(players=players, box=PRACTICE_BOX))
    stack.start_over(DuelDemoPage(stack, DuelPlayer(camera, randrange(2**32))))


class _DemoVoice(DuelVoice):
    """It names the keys to tap, and gives the bot no orders."""

    def say_do_play(self, seat: int) -> str:
        return _("The bot is choosing…") if seat == BOT else _("Tap a pair in your hand, or pass.")

    def say_do_begin(self, seat: int) -> str:
        return (
            _("The bot goes first…")
            if seat == BOT
            else _("You go first. Tap a pair in your hand, or pass.")
        )

    def say_do_roll(self, seat: int) -> str:
        return _("The bot rolls…") if seat == BOT else _("Tap Roll.")

    def say_pass_turn(self, seat: int) -> str:
        return _("The bot’s move") if seat == BOT else super().say_pass_turn(seat)


class DuelDemoPage(DuelPage):
    """The page's keys move things on the virtual table, of which the camera tells the game."""

    def __init__(self, stack: PageStack, player: DuelPlayer) -> None:
        super().__init__(stack)
        self._player = player
        self.voice = _DemoVoice(self.players)
        self.every(_TICK_S, self._tick)

    def beside_chores(self, chores: Widget) -> Widget:
        """The virtual table is nowhere else to be seen."""
        return row(chores, self.picture(grow=0.5))

    def keys(self) -> Widget:
        """Lay out your hand, in which any card of a pair plays it."""
        state, player, seen = self.state, self._player, self.turn.seen
        pairs = player.pairs(state, YOU) if state.mover == YOU and self._is_free else {}
        plays = {str(action): partial(player.lay, YOU, kinds) for action, kinds in pairs.items()}
        laid = seen.pair and seen.pair.seat == YOU and seen.pair.action
        card = partial(kind_key, state.setup.box, YOU)
        return key_strip(
            [
                card(kind, None, CHOSEN) if kind == laid else card(kind, plays.get(kind), PAPER)
                for kind in sorted(player.hand(state, YOU), key=KINDS.index)
            ]
        )

    def footer_key(self) -> Widget | None:
        if self.state.ended or self.entry:
            return super().footer_key()
        label, action = _("Roll"), self._player.throw if self.turn.wants_roll else None
        if self.turn.seat == BOT and self._player.is_paused(self.situation):
            label, action = _("Bot, go on"), self._move_bot
        elif self.turn.seat == BOT:
            action = None
        action = action if self._is_free else None
        width = None if portrait() else 170
        return Key(label, action, MAIN, icon="die", size=LARGE - 2, w=width, name="roll")

    def push(self, button: str, held: bool) -> None:
        """Next hurries the bot, where at a real table it would pass."""
        now = self.situation
        passes = button == "next" and now.next and now.next == now.prompt.next
        if not passes or (self.turn.seat == YOU and self._is_free):
            super().push(button, held)
        elif self._is_free:
            self._move_bot()

    def menu_items(self) -> list[MenuItem]:
        return [item for item in super().menu_items() if item[0] != "match-table"]

    @property
    def _is_free(self) -> bool:
        return self._player.is_free(self.situation)

    def _tick(self) -> None:
        if self.stack.top is self and self.situation.serial == self.serial and not self.entry:
            self._send(self._player.tick(self.situation))

    def _move_bot(self) -> None:
        self._send(self._player.move_bot(self.situation))

    def _send(self, command: Command | None) -> None:
        if command:
            self.stack.send(command)
