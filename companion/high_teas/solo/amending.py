"""Changing a solo serve afterwards: its figures, or which tea it was."""

from dataclasses import replace

from companion.game import BACK, Answer, Decision, Event, Question, Refusal, impossible
from companion.high_teas import payments
from companion.high_teas.cards import same_tea
from companion.high_teas.ledger import Amend, Amended, Payment
from companion.high_teas.solo.board import TRACK_SPACES
from companion.high_teas.solo.intents import AmendTea
from companion.high_teas.solo.scoring import short_of_combo
from companion.high_teas.solo.state import LIMITS, OFF_TRACK, Cup, State, TeaExchanged
from companion.values import note


def amend(state: State, intent: Amend) -> Decision:
    """New figures keep the rulings that were not about the cards, and obey a new serve's limits."""
    decision = payments.amend(state.ledger, intent)
    if isinstance(decision, Question) or not decision:
        return decision
    (amended,), old = decision, state.ledger.payment(intent.line)
    assert old and isinstance(amended, Amended)
    rulings = [*amended.payment.overruled]
    rulings += [code for code in old.overruled if code in (*LIMITS, OFF_TRACK)]
    # A tea that was named by the very cards that are being corrected proves nothing.
    serving = None if old.serve else state.servings.get(intent.line)
    if short := intent.meal and serving and short_of_combo(serving.cup, intent.meal):
        if not intent.pays_as:
            anyway = Answer(note("score-anyway"), replace(intent, pays_as="combo"))
            return Refusal(short, (BACK, anyway), default=0)
        rulings.append(short.code)
    if old.struck and amended.payment.stands_as_serve and _quarters_full(state, old.round):
        if not intent.over_limit:
            anyway = Answer(note("score-anyway"), replace(intent, over_limit=True))
            limit = note("serve-limit", count=1, round=old.round)
            return Refusal(limit, (anyway, BACK), default=1)
        rulings.append("serve-limit")
    new = amended.payment.replace(overruled=tuple(dict.fromkeys(rulings)))
    return (amended.replace(payment=new),) if new != old else ()


def _quarters_full(state: State, round: int) -> bool:
    served = sum(paid.round == round for paid in state.ledger.standing("serve").values())
    pirates = (one.pirates for one in state.servings.values() if one.round == round)
    return served >= max((1, *pirates))


def other_teas(state: State, line: int) -> list[tuple[Cup, Payment]]:
    """List the other teas that a serve could have been, as they then lay, with what each pays."""
    serving, paid = state.servings.get(line), state.ledger.payment(line)
    if not (serving and paid and paid.stands_as_serve):
        return []
    return [
        (cup, _repriced(state, paid, cup))
        for cup in serving.track
        if not (serving.cup and serving.cup.number == cup.number) and _can_spare(state, line, cup)
    ]


def amend_tea(state: State, intent: AmendTea) -> Decision:
    """The tea that was taken for the served one gets the other's fate.

    That tea is back on the track, cooled by the rounds since, or was served later, or has gone
    cold. A track that has since been matched to the table is left alone.
    """
    line = intent.line
    offered = {cup.number: (cup, paid) for cup, paid in other_teas(state, line)}
    if intent.cup not in offered:
        return impossible(OFF_TRACK)
    right, payment = offered[intent.cup]
    track = [cup for cup in state.track if cup.number != right.number]
    swap: list[Event] = []
    if (later := _served_in(state, right)) is not None:
        then = state.ledger.payment(later)
        wrong = _had_it_stayed(state, line, state.servings[later].round)
        assert then and wrong
        swap = [
            TeaExchanged(line=later, cup=wrong, track=state.track),
            Amended(line=later, payment=_repriced(state, then, wrong)),
        ]
    elif line < state.lines_matched:
        track = [*state.track]
    elif (wrong := _had_it_stayed(state, line, state.round)) and (
        state.cup(right.number) or state.lost
    ):
        track = sorted([*track, wrong], key=lambda cup: cup.number)
    served = right.replace(tea=payment.serve.tea) if payment.serve else right
    return (
        TeaExchanged(line=line, cup=served, track=tuple(track) if later is None else state.track),
        Amended(line=line, payment=payment),
        *swap,
    )


def _served_in(state: State, cup: Cup) -> int | None:
    """Find the ledger line of the serve that a tea counts for."""
    lines = (at for at, one in state.servings.items() if one.cup and one.cup.number == cup.number)
    return next(lines, None)


def _can_spare(state: State, line: int, cup: Cup) -> bool:
    """A tea that counts for another serve is free only if the two can change places."""
    other = _served_in(state, cup)
    if other is None:
        return True
    stands = other in state.ledger.standing("serve")
    then = state.servings[other]
    wrong = _had_it_stayed(state, line, then.round)
    return stands and wrong is not None and (other > line or wrong.number in then.numbers)


def _had_it_stayed(state: State, line: int, round: int) -> Cup | None:
    """Say where a served tea would lie in another round. It loses a name that the cards gave it."""
    serving, paid = state.servings[line], state.ledger.payment(line)
    if (cup := serving.cup) is None:
        return None
    space = cup.space + round - serving.round
    if paid and paid.serve and same_tea(cup.tea, paid.serve.tea):
        cup = cup.replace(tea=None, guessed_in=None)
    return cup.replace(space=space) if space in range(TRACK_SPACES) else None


def _repriced(state: State, paid: Payment, cup: Cup) -> Payment:
    assert paid.payout
    heat = state.temperature(cup)
    payout = paid.payout.replace(temperature=heat)
    return paid.replace(
        payout=payout,
        doubloons=payout.doubloons,
        serve=paid.serve and paid.serve.replace(temperature=heat),
        overruled=tuple(code for code in paid.overruled if code != OFF_TRACK),
    )
