"""What the table should do now. What does not change the score is only a reminder."""

from collections.abc import Sequence

from companion.game import Event, Prompt, Question
from companion.high_teas.ledger import Amended, Paid, Payment
from companion.high_teas.multiplayer.rounds import advance
from companion.high_teas.multiplayer.state import (
    CaptainsNamed,
    Ended,
    PaceChosen,
    PhaseBegan,
    PiratePlaced,
    State,
    TableMatched,
    TurnBegan,
)
from companion.high_teas.ships import ROUNDS
from companion.values import Note, note

_MOST_SERVES_IN_A_ROUND = 4


def prompt(state: State) -> Prompt:
    if state.winners:
        winners = note("winners", seats=state.winners, tie_break=state.won_by_tie_break)
        return Prompt(note("game-over"), winners)
    return Prompt(note("phase", round=state.round, phase=state.phase), _todo(state), _next(state))


def recent(state: State) -> list[Payment]:
    """The latest payment of this phase or turn, followed by its captain's reward if it had one."""
    ledger = state.ledger
    for line in reversed(range(state.lines_seen, len(ledger.lines))):
        paid = ledger.payment(line)
        # A reward is no news by itself, as an amendment may have added it to an old serve.
        if paid and paid.earned_by is None:
            reward = ledger.reward_for(line)
            both = [paid, reward[1]] if reward and not reward[1].struck else [paid]
            return [] if paid.struck else both
    return []


def may_be_crew_serves(state: State) -> dict[int, Payment]:
    """List by line the last serves of round 9, which a late Next would have paid in full.

    Only a brisk game has no Clean Up between them and the final serves.
    """
    if state.phase != "final" or state.pace != "brisk":
        return {}
    serves = state.ledger.standing("serve").items()
    doubtful = [(at, paid) for at, paid in serves if paid.round == ROUNDS and paid.counts_for_round]
    return dict(doubtful[-_MOST_SERVES_IN_A_ROUND:])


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
            last=(state.round, state.phase) == (ROUNDS, "round"),
        )
    match state.phase:
        case "setup":
            return note("do-setup", two_players=two_players)
        case "round":
            return note(
                "do-round",
                serve_twice=state.round == rules.serve_twice_round and not two_players,
                last=state.round == ROUNDS,
            )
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


def is_amendment(events: Sequence[Event]) -> bool:
    """Whether a step changes an earlier payment, if only by adding a reward to it."""
    first = events[0]
    return isinstance(first, Amended) or (
        isinstance(first, Paid) and first.payment.earned_by is not None
    )


def describe(events: Sequence[Event]) -> Note:
    """A step is named for all that it pays, if it pays anything."""
    if is_amendment(events):
        return note("step-amended")
    if paid := [event.payment for event in events if isinstance(event, Paid)]:
        total = sum(payment.doubloons for payment in paid)
        return note("step-paid", payment=paid[0].replace(doubloons=total))
    match event := events[0]:
        case CaptainsNamed():
            return note("step-captains")
        case PaceChosen():
            return note("step-pace", pace=event.pace)
        case PhaseBegan():
            return note("step-phase", round=event.round, phase=event.phase)
        case PiratePlaced():
            return note("step-placed", seat=event.seat)
        case TurnBegan():
            return note("step-turn")
        case TableMatched():
            return note("step-matched")
    return note("final-scores")
