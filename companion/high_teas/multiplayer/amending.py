"""Amending a serve, and with it the captain's reward that the serve earns."""

from dataclasses import replace

from companion.game import BACK, Answer, Decision, Question, Refusal
from companion.high_teas.captains import JASMINE, LETTERS, NO_CAPTAIN
from companion.high_teas.ledger import Amend, Amended, Paid, Payment
from companion.high_teas.multiplayer.scoring import pleased_captains, reward_payment, serve_limit
from companion.high_teas.multiplayer.state import State
from companion.high_teas.payments import amend
from companion.values import note

_SERVE_LIMITS = ("serve-limit", "quarters-full")


def amend_with_reward(state: State, intent: Amend) -> Decision:
    """An amendment meets the limits of the round in which its payment was made."""
    old = state.ledger.payment(intent.line)
    if old and old.earned_by is not None and (of_serve := _as_serves(intent, old, old.earned_by)):
        return amend_with_reward(state, of_serve)
    events = amend(state.ledger, intent)
    if isinstance(events, Question) or old is None or old.reason != "serve":
        return events
    asked = next((event.payment for event in events if isinstance(event, Amended)), old)
    new = _within_serve_limit(state, intent, old, asked)
    if isinstance(new, Refusal):
        return new
    reward = _reward_change(state, intent, old, new)
    if isinstance(reward, Question):
        return reward
    return (Amended(line=intent.line, payment=new), *reward) if new != old else reward


def captain_to_amend(state: State, line: int) -> str | None:
    """Name the captain of a serve or its reward, or NO_CAPTAIN. With None, it can have none."""
    payment = state.ledger.payment(line)
    if payment and payment.earned_by is not None:
        return captain_to_amend(state, payment.earned_by)
    if payment is None or not (payment.stands_as_serve and payment.counts_for_round):
        return None
    return state.ledger.captain_for(line) or (NO_CAPTAIN if state.captains else None)


def _as_serves(intent: Amend, reward: Payment, serve_line: int) -> Amend | None:
    """A reward goes with its serve, so moving it, changing it or reviving it amends the serve."""
    revived = reward.struck and intent.doubloons is not None
    if intent.strike or not (intent.captain or revived or intent.seat is not None):
        return None
    captain = intent.captain or (reward.captain if revived else None)
    return Amend(serve_line, intent.seat, captain=captain)


def _within_serve_limit(
    state: State, intent: Amend, old: Payment, new: Payment
) -> Payment | Refusal:
    """A serve that stays in its place keeps the table's ruling. One that moves is judged anew."""
    others = tuple(code for code in new.overruled if code not in _SERVE_LIMITS)
    if new.struck:
        return new
    if not new.counts_for_round:
        return new.replace(overruled=others)
    if old.counts_for_round and old.seat == new.seat:
        kept = (code for code in old.overruled if code in _SERVE_LIMITS)
        return new.replace(overruled=(*others, *kept))
    if (limit := serve_limit(state, new.seat, new.round, intent.line)) is None:
        return new.replace(overruled=others)
    if intent.over_limit:
        return new.replace(overruled=(*others, limit.code))
    anyway = Answer(note("score-anyway"), replace(intent, over_limit=True))
    return Refusal(limit, (BACK, anyway), default=0)


def _reward_change(state: State, intent: Amend, old: Payment, new: Payment) -> Decision:
    line, reward = state.ledger.reward_for(intent.line) or (None, None)
    captain = _captain_earned(state, intent, old, new, reward)
    stands = reward is not None and not reward.struck
    if captain is None:
        if reward and stands and line is not None:
            return (Amended(line=line, payment=reward.struck_out()),)
        return ()
    if reward and stands and (reward.seat, reward.captain) == (new.seat, captain):
        return ()
    once_a_round = not state.setup.rules.captain_per_serve
    over_limit = once_a_round and new.seat in state.paid_in(new.round, "captain", line)
    if over_limit and not intent.overrule:
        answers = (
            Answer(note("without-captain"), replace(intent, captain=NO_CAPTAIN)),
            Answer(note("score-anyway"), replace(intent, overrule=True)),
        )
        limit = note("captain-limit", seat=new.seat, round=new.round)
        return Refusal(limit, (*answers, BACK), default=0)
    earned = reward_payment(new, intent.line, captain, overruled=over_limit)
    return (Paid(payment=earned) if line is None else Amended(line=line, payment=earned),)


def _captain_earned(
    state: State, intent: Amend, old: Payment, new: Payment, reward: Payment | None
) -> str | None:
    """A reward stands unless we can see that it should not. Jasmine is gained when newly met."""
    taken = reward.captain if reward and not reward.struck else None
    if not new.counts_for_round or not (state.captains or reward):
        return None
    if intent.captain is not None:
        return intent.captain if intent.captain in tuple(LETTERS) else None
    if intent.jasmine is not None:
        return JASMINE if intent.jasmine else None if taken == JASMINE else taken
    if new.serve is None or not state.captain_cards:
        return taken
    pleased = pleased_captains(state, new)
    if taken in pleased:
        return taken
    declined = JASMINE in pleased_captains(state, old) and not old.struck
    return JASMINE if JASMINE in pleased and (taken or not declined) else None
