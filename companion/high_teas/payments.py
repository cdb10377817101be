"""Pricing a serve and amending a payment: the same with any number of players."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

from companion.game import Answer, Decision, Intent, Refusal
from companion.high_teas import captains
from companion.high_teas.ledger import Amend, Amended, Ledger, Payment
from companion.high_teas.serving import Bounty, Guest, Payout, Serve, judge_serve, payout_as
from companion.values import note

BACK = Answer(note("back"))
NO_SUCH_PLAYER = Refusal(note("no-such-player"), (BACK,), default=0)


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
        payout = meal.but(to=pricing.to, temperature=pricing.temperature)
        return payment.but(payout=payout, doubloons=payout.doubloons)
    temperature = pricing.temperature if pricing.to == "solo" else None
    serve = meal.but(to=pricing.to, temperature=temperature)
    verdict = judge_serve(serve)
    bounty = verdict.bounty or pricing.pays_as
    if verdict.refusal and not bounty:
        rulings: tuple[Bounty, ...] = ("combo",) if serve.to == "solo" else get_args(Bounty)
        answers = (
            Answer(
                note("pay-as", bounty=ruling, doubloons=payout_as(ruling, serve).doubloons),
                overruling(ruling),
            )
            for ruling in rulings
        )
        return Refusal(verdict.refusal, (BACK, *answers), default=0, exhibit=serve)
    assert bounty
    payout = payout_as(bounty, serve)
    return payment.but(
        serve=serve,
        bounty=bounty,
        payout=payout,
        doubloons=payout.doubloons,
        overruled=(verdict.refusal.code,) if verdict.refusal else (),
    )


def amend(ledger: Ledger, intent: Amend, captain_cards: tuple[str, ...] = ()) -> Decision:
    """Rewrite one payment. A captain's reward follows the serve that earned it."""
    old = ledger.payment(intent.line)
    if old is None:
        return Refusal(note("no-such-payment"), (BACK,), default=0)
    seat = old.seat if intent.seat is None else intent.seat
    if seat not in range(len(ledger.totals)):
        return NO_SUCH_PLAYER
    new = old.but(seat=seat)
    if intent.strike:
        new = _struck(old)
    elif intent.meal and old.payout:
        pricing = Pricing(old.payout.to, old.payout.temperature, intent.pays_as)
        priced = serve_payment(
            seat, old.round, intent.meal, pricing, lambda ruling: replace(intent, pays_as=ruling)
        )
        if isinstance(priced, Refusal):
            return priced
        new = priced
    elif intent.doubloons is not None:
        new = new.but(doubloons=intent.doubloons, struck=False)
    changes = {intent.line: new} | {
        line: reward.but(seat=new.seat) if _earns(new, reward, captain_cards) else _struck(reward)
        for line, reward in ledger.standing("captain").items()
        if reward.earned_by == intent.line
    }
    return tuple(
        Amended(line=line, payment=payment)
        for line, payment in changes.items()
        if payment != ledger.payment(line)
    )


def _struck(payment: Payment) -> Payment:
    return payment.but(doubloons=0, struck=True)


def _earns(serve: Payment, reward: Payment, in_play: tuple[str, ...]) -> bool:
    """Whether an amended serve keeps its reward. It does unless we can see that it should not."""
    cards = [card for card in in_play if captains.letter_of(card) == reward.captain]
    if serve.serve and cards:
        return not serve.struck and cards[0] in judge_serve(serve.serve).captains
    return not serve.struck
