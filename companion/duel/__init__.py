"""The dice duel: two ships, pairs of cards, and two dice."""

from companion.duel import ledger, prompts, proposals, reading, rules
from companion.duel.battle import points
from companion.duel.bots import DuelBots
from companion.duel.intents import NamePair, Play, RollForFirst
from companion.duel.state import EVENTS, Began, DuelSetup, State, apply, start
from companion.game import Bots, Game, Intent, Next, Result


class Duel(Game[State]):
    name = "duel"
    player_counts = range(2, 3)
    setup_type = DuelSetup
    event_types = EVENTS
    reads_dice = True

    start = staticmethod(start)
    decide = staticmethod(rules.decide)
    apply = staticmethod(apply)
    prompt = staticmethod(prompts.prompt)
    describe = staticmethod(prompts.describe)
    ledger = staticmethod(ledger.ledger)
    cards_on = staticmethod(reading.lying)
    propose = staticmethod(proposals.propose)

    def round_of(self, state: State) -> int:
        return state.turn

    def first_seat(self, state: State) -> int:
        return next((event.first for event in state.history if isinstance(event, Began)), 0)

    def is_move_of(self, state: State, intent: Intent, seat: int) -> bool:
        match intent:
            case Next():  # which passes the turn
                return state.mover == seat
            case RollForFirst():
                return state.opener == seat
            case NamePair(pair=pair) if pair and pair.seat == seat == state.mover:
                return True  # or a stray tap on the other phone would take this turn away
            case Play(pair=pair) | NamePair(pair=pair):
                pairs = [one for one in (pair, state.named) if one]
                return all(one.seat == seat for one in pairs)
        return super().is_move_of(state, intent, seat)

    def result(self, state: State) -> Result:
        """The scores are victory points, which decide only a duel that ends early."""
        ended = state.ended
        return Result(
            scores=tuple(points(ship, state.setup.rules) for ship in state.ships),
            over=ended is not None,
            winners=() if ended is None or ended.winner is None else (ended.winner,),
            feats={"practice": state.setup.box.practice, "ending": ended.how if ended else None},
        )

    def bots(self, players: int, seed: int) -> Bots[State]:
        return DuelBots(seed)


GAME = Duel()
