"""Pirates of the High Teas for two to four players."""

from collections.abc import Mapping
from functools import reduce

from pydantic import JsonValue

from companion.game import Bots, Decision, ForeignIntent, Game, Intent, Next, Question, Result, Row
from companion.high_teas import laid
from companion.high_teas.cards import Card
from companion.high_teas.ledger import Adjust, Amend, Paid, Payment
from companion.high_teas.multiplayer import prompts, proposals, rounds, scoring
from companion.high_teas.multiplayer.amending import amend_with_reward
from companion.high_teas.multiplayer.bots import HighTeasBots
from companion.high_teas.multiplayer.intents import (
    BeginFinalServes,
    BreakTie,
    ChoosePace,
    MatchTable,
    NameCaptains,
    PlacePirate,
    ScoreServe,
    SellByParrot,
)
from companion.high_teas.multiplayer.state import (
    EVENTS,
    HighTeasSetup,
    PaceChosen,
    State,
    apply,
    start,
)
from companion.high_teas.payments import NO_SUCH_PLAYER
from companion.high_teas.ships import ROUNDS


class HighTeas(Game[State]):
    name = "high-teas"
    player_counts = range(2, 5)
    setup_type = HighTeasSetup
    event_types = EVENTS

    start = staticmethod(start)
    apply = staticmethod(apply)
    prompt = staticmethod(prompts.prompt)
    describe = staticmethod(prompts.describe)
    cards_on = staticmethod(laid.lying)
    propose = staticmethod(proposals.propose)

    def decide(self, state: State, intent: Intent) -> Decision:
        match intent:
            case Next():
                return rounds.advance(state, intent.whole_round)
            case BeginFinalServes():
                return () if state.phase == "final" else (rounds.FINAL_SERVES,)
            case PlacePirate():
                return rounds.place_pirate(state, intent.seat)
            case NameCaptains():
                return rounds.name_captains(state, intent.cards)
            case ChoosePace():
                return () if intent.pace == state.pace else (PaceChosen(pace=intent.pace),)
            case BreakTie():
                return rounds.break_tie(state, intent.winners)
            case MatchTable():
                return rounds.match_table(state, intent)
        paid = _pay(state, intent)
        if isinstance(paid, Question):
            return paid
        return (*paid, *rounds.rename_winners(state, reduce(apply, paid, state)))

    def round_of(self, state: State) -> int:
        """The final serves count as a round of their own, as they pay half."""
        return ROUNDS + 1 if state.phase == "final" else state.round

    def is_move_of(self, state: State, intent: Intent, seat: int) -> bool:
        match intent:
            case BreakTie() | NameCaptains() | PlacePirate():  # these only tell how things lie
                return True
            case Amend():
                payment = state.ledger.payment(intent.line)
                return payment is not None and payment.seat == seat and intent.seat in (None, seat)
        return super().is_move_of(state, intent, seat)

    def learned(self, before: State, after: State, faces: Mapping[str, Card]) -> dict[str, Card]:
        """A card keeps the parrot value of its first sale, as that is amended or undone."""
        was, now = before.ledger.first_sales(), after.ledger.first_sales()
        return {
            key: faces[key].replace(parrot=now.get(key))
            for key in (was.keys() | now.keys()) & faces.keys()
            if was.get(key) != now.get(key) != faces[key].parrot
        }

    def ledger(self, state: State) -> tuple[Row, ...]:
        return state.ledger.rows()

    def result(self, state: State) -> Result:
        feats: dict[str, JsonValue] = {"best_serves": [*state.ledger.best_serves()]}
        if state.won_by_tie_break:
            feats["tie_break"] = True
        return Result(
            scores=state.ledger.totals,
            over=bool(state.winners),
            winners=state.winners,
            feats=feats,
        )

    def bots(self, players: int, seed: int) -> Bots[State]:
        return HighTeasBots(players, seed)


def _pay(state: State, intent: Intent) -> Decision:
    """Tables forget to press Next, so payments are taken in any phase."""
    match intent:
        case ScoreServe() | SellByParrot() | Adjust() if intent.seat not in state.seats:
            return NO_SUCH_PLAYER
        case ScoreServe():
            return scoring.score_serve(state, intent)
        case SellByParrot():
            return scoring.sell_by_parrot(state, intent)
        case Adjust():
            payment = Payment(
                reason="adjustment", seat=intent.seat, round=state.round, doubloons=intent.doubloons
            )
            return (Paid(payment=payment),)
        case Amend():
            return amend_with_reward(state, intent)
    raise ForeignIntent(intent)


GAME = HighTeas()
