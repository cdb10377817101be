"""Pricing a serve and amending a payment: the same with any number of players."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.game import BACK, Answer, Decision, Intent, Refusal, impossible
from companion.high_teas.ledger import Amend, Amended, Ledger, Payment
from companion.high_teas.serving import (
    Bounty,
    Guest,
    Payout,
    Serve,
    bounties_for,
    judge_serve,
    payout_as,
)
from companion.values import note

NO_SUCH_PLAYER = impossible("no-such-player")


@dataclass(frozen=True)
class Pricing:
    """Who a serve is for, and the table's ruling if it has overruled a refusal."""

    to: Guest
    temperature: int = 0
    pays_as: Bounty | None = None


def serve_payment(
    seat: int,
    round: int,
    meal: Serve | Payout,
    pricing: Pricing,
    overruling: Callable[[Bounty], Intent],
) -> Payment | Refusal:
    """What a meal pays. Figures are taken on trust; cards are judged.

    `overruling` makes the intent that asks again, to be paid a bounty that the cards do not meet.
    """
    payment = Payment(reason="serve", seat=seat, round=round, doubloons=0)
    if isinstance(meal, Payout):
        payout = meal.replace(to=pricing.to, temperature=pricing.temperature)
        return payment.replace(payout=payout, doubloons=payout.doubloons)
    temperature = pricing.temperature if pricing.to == "solo" else None
    serve = meal.replace(to=pricing.to, temperature=temperature)
    verdict = judge_serve(serve)
    bounty = verdict.bounty or pricing.pays_as
    if verdict.refusal and not bounty:
        answers = (
            Answer(
                note("pay-as", bounty=ruling, doubloons=payout_as(ruling, serve).doubloons),
                overruling(ruling),
            )
            for ruling in bounties_for(serve.to)
        )
        return Refusal(verdict.refusal, (BACK, *answers), default=0, exhibit=serve)
    assert bounty
    payout = payout_as(bounty, serve)
    return payment.replace(
        serve=serve,
        bounty=bounty,
        payout=payout,
        doubloons=payout.doubloons,
        overruled=(verdict.refusal.code,) if verdict.refusal else (),
    )


def amend(ledger: Ledger, intent: Amend) -> Decision:
    """Rewrite one payment."""
    old = ledger.payment(intent.line)
    if old is None:
        return impossible("no-such-payment")
    seat = old.seat if intent.seat is None else intent.seat
    if seat not in range(len(ledger.totals)):
        return NO_SUCH_PLAYER
    new = old.replace(seat=seat)
    if intent.strike:
        new = old.struck_out()
    elif old.payout and (intent.meal or intent.to):
        ruling = intent.pays_as if intent.meal else old.bounty
        pricing = Pricing(intent.to or old.payout.to, old.payout.temperature, ruling)
        meal = intent.meal or old.serve or old.payout
        priced = serve_payment(
            seat, old.round, meal, pricing, lambda ruling: replace(intent, pays_as=ruling)
        )
        if isinstance(priced, Refusal):
            return priced
        new = priced
    elif intent.doubloons is not None:
        new = new.replace(doubloons=intent.doubloons, struck=False)
    return (Amended(line=intent.line, payment=new),) if new != old else ()
