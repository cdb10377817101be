"""What the table should do now. What does not change the score is only a reminder."""

from collections.abc import Sequence

from companion.game import Event, Prompt, Question
from companion.high_teas.ledger import Amended, Paid, Payment
from companion.high_teas.multiplayer.rounds import advance
from companion.high_teas.multiplayer.state import (
    Ended,
    PhaseBegan,
    PiratePlaced,
    State,
    TableMatched,
    TurnBegan,
)
from companion.high_teas.ships import ROUNDS
from companion.values import Note, note


def prompt(state: State) -> Prompt:
    if state.winners:
        return Prompt(note("game-over"), note("winners", seats=state.winners))
    return Prompt(note("phase", round=state.round, phase=state.phase), _todo(state), _next(state))


def recent(state: State) -> list[Payment]:
    """The latest payment of this phase or turn, followed by its captain's reward if it had one."""
    numbers = range(state.lines_seen, len(state.ledger.lines))
    payments = [paid for n in numbers if (paid := state.ledger.payment(n)) and not paid.struck]
    if payments and (serve := payments[-1].earned_by) is not None:
        return [*filter(None, [state.ledger.payment(serve)]), payments[-1]]
    return payments[-1:]


def _todo(state: State) -> Note:
    rules = state.setup.rules
    order = state.deck_order if rules.call_turns else ()
    two_players = len(state.seats) == 2
    latest = recent(state)
    if latest and latest[0].reason == "serve" and state.guest == "captain":
        return note(
            "do-take-reward",
            captain=latest[-1].captain,
            twice=state.serves_allowed > 1 and not two_players,
        )
    match state.phase:
        case "setup":
            return note("do-setup", two_players=two_players, captains=state.captains)
        case "bonus" if state.round == rules.serve_twice_round and not two_players:
            return note("do-serve-twice")
        case "bonus":
            return note("do-bonus", order=tuple(dict.fromkeys(order)))
        case "deploy":
            return note("do-deploy", order=order, two_players=two_players)
        case "actions" if state.acting is not None:
            return note("do-turn", seat=state.acting)
        case "actions":
            return note("do-actions")
        case "cleanup" if state.round == ROUNDS:
            return note("do-last-cleanup", limits=rules.limits_in_last_round)
        case "cleanup":
            return note("do-cleanup", order=state.acting_order)
        case "final":
            return note("do-final", order=tuple(dict.fromkeys(state.acting_order)))


def _next(state: State) -> Note:
    coming = advance(state)
    if isinstance(coming, Question) or isinstance(coming[0], Ended):
        return note("final-scores")
    if isinstance(coming[0], TurnBegan):
        return note("turn-of", seat=state.acting_order[coming[0].turn])
    return describe(coming)


def describe(events: Sequence[Event]) -> Note:
    """A step is named for its payment, if it has one."""
    event = next((event for event in events if isinstance(event, Paid | Amended)), events[0])
    match event:
        case Paid():
            return note("step-paid", payment=event.payment)
        case Amended():
            return note("step-amended")
        case PhaseBegan():
            return note("step-phase", round=event.round, phase=event.phase)
        case PiratePlaced():
            return note("step-placed", seat=event.seat)
        case TurnBegan():
            return note("step-turn")
        case TableMatched():
            return note("step-matched")
    return note("final-scores")
