"""“Best serve?” with others at the table, where a hand is secret."""

from functools import partial

from companion.high_teas.hand import Hand
from companion.high_teas.multiplayer.intents import ScoreServe
from companion.high_teas.multiplayer.state import State
from companion.sightings import Mat
from hw.cameras import Frame
from ui.station import FrameConsumer, Station
from ui.station.consumers.cards import CardConsumer
from ui.text import _
from ui.text.voice import player_name
from ui.views.high_teas.hint import HintPage
from ui.views.multiplayer.pay import player_heading
from ui.views.page import Page, PageStack
from ui.views.theme import LARGE, PAPER
from ui.views.widgets import Key, Text, Widget, grid, meeple, row, sheet


class SecretHand:
    """The hand of the one player who is looking, which is forgotten once they are done.

    Nobody else comes upon a hand `on_phone`, so it outlasts Next until its player has served.
    """

    def __init__(self, *, on_phone: bool) -> None:
        self._on_phone = on_phone
        self.forget()

    def forget(self) -> None:
        self.seat: int | None = None
        self.hand = Hand()
        self.half_typed: dict[str, dict[str, object]] = {}

    def give_to(self, seat: int) -> None:
        if self.seat != seat:
            self.forget()
            self.seat = seat

    def follow(self, before: State, after: State) -> None:
        """Forget the hand when play moves on, or when its player has served for the last time."""
        moved_on = (before.round, before.phase) != (after.round, after.phase)
        if self._on_phone and self.seat not in before.paid_this_round("serve"):
            moved_on = False
        served = after.ledger.serve_count > before.ledger.serve_count
        done = served and self.seat is not None and not after.may_serve(self.seat)
        if moved_on or done or after.winners:
            self.forget()


class _SecretSight:
    """A borrower of the camera, whose cards the game must not read once it has the camera back."""

    def __init__(self, sight: CardConsumer, station: Station) -> None:
        self._sight, self._game = sight, station.game_consumer

    @property
    def mat(self) -> Mat | None:
        """What was last seen, by which a phone tells that its photo was of no use."""
        return self._sight.mat

    def look(self, frame: Frame) -> None:
        if self._game:
            self._game.hide_hand()
        self._sight.look(frame)

    def lose_sight(self) -> None:
        self._sight.lose_sight()


class WhoseHandPage(Page):
    """Asking first means that nobody comes upon another player's hand."""

    def __init__(self, stack: PageStack, state: State, secret: SecretHand) -> None:
        super().__init__(stack)
        self._state, self._secret = state, secret

    def build(self) -> Widget:
        keys = [
            Key(
                row(meeple(player, w=56), Text(player_name(player), LARGE, font="bold"), pad=8),
                partial(self._open, seat),
                PAPER,
                name=f"hand-{seat}",
            )
            for seat, player in enumerate(self._state.setup.players)
        ]
        ask = _("Whose hand is it? Turn the screen away from the others.")
        return self.frame(
            _("Best serve?"), sheet(Text(ask, 24, font="bold", h=70), grid(keys, 2), pad=14)
        )

    def _open(self, seat: int) -> None:
        self._secret.give_to(seat)
        self.close()
        self.stack.open(SecretHandPage(self.stack, self._state, seat, self._secret))


class SecretHandPage(HintPage):
    """Back keeps the hand for its player, and Done forgets it."""

    def __init__(self, stack: PageStack, state: State, seat: int, secret: SecretHand) -> None:
        self._player, self._seat, self._secret = state.setup.players[seat], seat, secret
        caveat = (
            (lambda: _("Captains' rewards are not counted.")) if state.captains_reward else None
        )
        score = partial(ScoreServe, seat)
        super().__init__(stack, state.guest, secret.hand, self._hold, score, caveat=caveat)
        self.typed = secret.half_typed
        self._secret_sight = _SecretSight(self._sight, self.station)

    def consumer(self) -> FrameConsumer:
        return self._secret_sight

    def build(self) -> Widget:
        self.serve_to(self.state_now.guest)
        return super().build()

    def heading(self) -> Widget:
        done = Key(_("Done"), self._done, PAPER, w=96, name="done")
        return row(player_heading(self._player), done)

    def back(self) -> None:
        self._secret.half_typed = self.typed
        super().back()

    def _hold(self, hand: Hand) -> None:
        if self._secret.seat == self._seat:
            self._secret.hand = hand

    def _done(self) -> None:
        self._secret.forget()
        self.close()
