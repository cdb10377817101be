"""Amending a serve, and with it the captain's reward that the serve earns."""

from dataclasses import replace

from companion.game import Answer, Decision, Event, Question, Refusal
from companion.high_teas.captains import JASMINE
from companion.high_teas.ledger import Amend, Amended, Line, Paid, Payment
from companion.high_teas.multiplayer.scoring import pleased_captains, reward_payment
from companion.high_teas.multiplayer.state import State
from companion.high_teas.payments import BACK, amend
from companion.values import note


def amend_with_reward(state: State, intent: Amend) -> Decision:
    events = amend(state.ledger, intent)
    old = state.ledger.payment(intent.line)
    if isinstance(events, Question) or old is None or old.reason != "serve":
        return events
    new = next((event.payment for event in events if isinstance(event, Amended)), old)
    line, reward = _reward_of(state, intent.line)
    captain = _captain_earned(state, intent, old, new, reward)
    had_it = reward and not reward.struck and (reward.seat, reward.captain) == (new.seat, captain)
    if had_it or (captain is None and (reward is None or reward.struck)):
        return events

    others = (paid for at, paid in state.ledger.standing("captain").items() if at != line)
    over_limit = not state.setup.rules.captain_per_serve and any(
        (paid.seat, paid.round) == (new.seat, new.round) for paid in others
    )
    if captain == JASMINE and over_limit and not intent.overrule:
        answers = (
            Answer(note("without-captain"), replace(intent, jasmine=False)),
            Answer(note("score-anyway"), replace(intent, jasmine=True, overrule=True)),
        )
        limit = note("captain-limit", seat=new.seat, round=new.round)
        return Refusal(limit, (*answers, BACK), default=0)

    change: Event
    if captain is None:
        assert reward and line is not None
        change = Amended(line=line, payment=reward.struck_out())
    else:
        earned = reward_payment(new, intent.line, captain, overruled=over_limit)
        change = Paid(payment=earned) if line is None else Amended(line=line, payment=earned)
    return (*events, change)


def _reward_of(state: State, serve_line: int) -> tuple[int | None, Payment | None]:
    for at, line in enumerate(state.ledger.lines):
        if isinstance(line, Line) and line.payment.earned_by == serve_line:
            return at, line.payment
    return None, None


def _captain_earned(
    state: State, intent: Amend, old: Payment, new: Payment, reward: Payment | None
) -> str | None:
    """A reward stands unless we can see that it should not. Jasmine is gained when newly met."""
    taken = reward.captain if reward and not reward.struck else None
    if new.struck or (new.payout and new.payout.to == "crew"):
        return None
    if intent.jasmine is not None:
        return JASMINE if intent.jasmine else None if taken == JASMINE else taken
    if new.serve is None or not state.captain_cards:
        return taken
    pleased = pleased_captains(state, new)
    if taken in pleased:
        return taken
    declined = JASMINE in pleased_captains(state, old) and not old.struck
    return JASMINE if JASMINE in pleased and (taken or not declined) else None
