"""Pirates of the High Teas for one player."""

from companion.game import Bots, Game, Row
from companion.high_teas import laid
from companion.high_teas.cards import SoloDeck
from companion.high_teas.solo import challenges, moves, prompts, proposals
from companion.high_teas.solo.bots import SoloBot
from companion.high_teas.solo.state import EVENTS, SoloSetup, State, apply, start


class Solo(Game[State]):
    name = "solo"
    player_counts = range(1, 2)
    setup_type = SoloSetup
    event_types = EVENTS

    start = staticmethod(start)
    decide = staticmethod(moves.decide)
    apply = staticmethod(apply)
    prompt = staticmethod(prompts.prompt)
    describe = staticmethod(prompts.describe)
    result = staticmethod(challenges.result)
    cards_on = staticmethod(laid.lying)
    propose = staticmethod(proposals.propose)

    def __init__(self, bot_deck: SoloDeck = "hearts") -> None:
        self._bot_deck = bot_deck

    def round_of(self, state: State) -> int:
        return state.round

    def ledger(self, state: State) -> tuple[Row, ...]:
        return state.ledger.rows()

    def bots(self, players: int, seed: int) -> Bots[State]:
        return SoloBot(seed, self._bot_deck)


GAME = Solo()
