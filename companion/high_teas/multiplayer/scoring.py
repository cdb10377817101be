"""Paying serves, captains and parrots ("Captain's Quarters", "Advanced Mode: The Captains")."""

from dataclasses import replace
from itertools import groupby

from companion.card_keys import marker_of
from companion.game import BACK, Answer, Decision, Event, Question, Refusal
from companion.high_teas import captains
from companion.high_teas.captains import NO_CAPTAIN
from companion.high_teas.ledger import Paid, Payment
from companion.high_teas.multiplayer.intents import ScoreServe, SellByParrot
from companion.high_teas.multiplayer.rounds import begin_round
from companion.high_teas.multiplayer.state import CaptainsNamed, State, apply
from companion.high_teas.payments import Pricing, serve_payment
from companion.high_teas.serving import DISHES_PER_SERVE
from companion.high_teas.ships import ROUNDS
from companion.values import Note, note

_QUARTERS_SPACES = 2
_PARROT_VALUES = range(10)
_LATE = "crew-or-captain"


def score_serve(state: State, intent: ScoreServe) -> Decision:
    events: list[Event] = []
    if intent.in_round is not None and intent.in_round > state.round and state.phase != "final":
        events.append(begin_round(intent.in_round, state.acting_phase))
        state = apply(state, events[0])
    payment = serve_payment(
        intent.seat,
        state.round,
        intent.meal,
        Pricing(state.guest, pays_as=intent.pays_as),
        lambda ruling: replace(intent, pays_as=ruling),
    )
    if isinstance(payment, Refusal):
        return payment
    if state.guest == "crew":
        return (*events, Paid(payment=payment))

    if _LATE not in intent.overrule and _round_9_seems_over(state, intent.seat):
        return _crew_or_captain(intent)
    if limit := serve_limit(state, intent.seat, state.round):
        if limit.code not in intent.overrule:
            return _ask_round(state, intent, limit)
        payment = payment.replace(overruled=(*payment.overruled, limit.code))
    if state.captains and payment.serve and not state.captain_cards:
        if len(intent.captain_cards) < len(captains.LETTERS):
            return _ask_captain_card(intent)
        events.append(CaptainsNamed(cards=intent.captain_cards))
        state = apply(state, events[-1])
    reward = _captains_reward(state, intent, payment) if state.captains else ()
    return reward if isinstance(reward, Question) else (*events, Paid(payment=payment), *reward)


def _round_9_seems_over(state: State, seat: int) -> bool:
    """A brisk round shows its end only in a serve that the Quarters could not have held.

    Two players fill the Quarters, and each makes all their serves in one visit. A serve past the
    limit has a question of its own.
    """
    if state.round < ROUNDS or state.phase != "round":
        return (state.round, state.phase) == (ROUNDS, "cleanup")
    if len(state.seats) == 2 or serve_limit(state, seat, ROUNDS):
        return False
    visits = [*groupby([*state.paid_this_round("serve"), seat])]
    return len(visits) > _QUARTERS_SPACES


def _crew_or_captain(intent: ScoreServe) -> Question:
    """One forgotten Next would pay the first crew serve in full, and no limit would notice."""
    to_crew = note("start-round-and-score", round=ROUNDS, phase="final")
    answers = (
        Answer(to_crew, replace(intent, in_round=ROUNDS + 1)),
        Answer(note("served-to-captain"), replace(intent, overrule=intent.overrule | {_LATE})),
    )
    return Question(note(_LATE), (*answers, BACK), default=0, exhibit=intent.meal)


def serve_limit(state: State, seat: int, round: int, but_line: int | None = None) -> Note | None:
    """Name the limit that one more serve in a round would break."""
    served = state.paid_in(round, "serve", but_line)
    if served.count(seat) >= state.serves_allowed_in(round):
        return note("serve-limit", seat=seat, count=served.count(seat), round=round)
    if len(state.seats) == 2 and len(served) >= _QUARTERS_SPACES:
        return note("quarters-full", round=round)
    return None


def _in_next_round(state: State, intent: ScoreServe) -> Answer:
    coming = begin_round(state.round + 1, state.acting_phase)
    label = note("start-round-and-score", round=coming.round, phase=coming.phase)
    return Answer(label, replace(intent, in_round=state.round + 1))


def _anyway(intent: ScoreServe, limit: Note) -> Answer:
    return Answer(note("score-anyway"), replace(intent, overrule=intent.overrule | {limit.code}))


def _ask_round(state: State, intent: ScoreServe, limit: Note) -> Question:
    """Most likely the table has not pressed Next, perhaps for many rounds, so nobody is blamed."""
    later = (
        Answer(note("in-round", round=round), replace(intent, in_round=round))
        for round in range(state.round + 2, ROUNDS + 2)
    )
    answers = (_in_next_round(state, intent), *later, _anyway(intent, limit), BACK)
    return Question(note(limit.code, **limit.facts, asks_round=True), answers, default=0)


def _ask_captain_card(intent: ScoreServe) -> Question:
    letter = captains.LETTERS[len(intent.captain_cards)]
    answers = (
        Answer(
            note("captain-card", card=card),
            replace(intent, captain_cards=(*intent.captain_cards, card)),
        )
        for card in captains.cards_of(letter)
    )
    return Question(note("which-captain-card", captain=letter), (*answers, BACK))


def _captains_reward(state: State, intent: ScoreServe, serve: Payment) -> Decision:
    if intent.captain == NO_CAPTAIN:
        return ()
    choices = [intent.captain] if intent.captain else pleased_captains(state, serve)
    once_a_round = not state.setup.rules.captain_per_serve
    rewarded = once_a_round and intent.seat in state.paid_this_round("captain")
    declined = replace(intent, captain=NO_CAPTAIN)

    if rewarded and "captain-limit" not in intent.overrule:
        # Only Jasmine changes the score, so only she is worth stopping the table for.
        if captains.JASMINE not in choices:
            return ()
        limit = note("captain-limit", seat=intent.seat, round=state.round)
        without = Answer(note("without-captain"), declined)
        ways = (without, _in_next_round(state, intent), _anyway(intent, limit), BACK)
        return Refusal(limit, ways, default=0, exhibit=intent.meal)
    if not choices:
        return ()
    serves_left = state.serves_allowed - state.paid_this_round("serve").count(intent.seat) - 1
    may_save_it = once_a_round and serves_left > 0
    if not intent.captain and (len(choices) > 1 or may_save_it):
        answers = (
            Answer(note("captain-reward", captain=letter), replace(intent, captain=letter))
            for letter in choices
        )
        question = note("which-captain", seat=intent.seat)
        return Question(question, (*answers, Answer(note("without-captain"), declined)))
    return (Paid(payment=reward_payment(serve, len(state.ledger.lines), choices[0], rewarded)),)


def pleased_captains(state: State, serve: Payment) -> list[str]:
    """List the captains in play whose wish the dishes meet, even in an overruled serve."""
    cards = serve.serve
    if (
        cards is None
        or cards.to != "captain"
        or list(map(bool, cards.dishes)) != [True] * DISHES_PER_SERVE
    ):
        return []
    met = captains.satisfied(cards.dishes)
    return [captains.letter_of(card) for card in state.captain_cards if card in met]


def reward_payment(serve: Payment, line: int, captain: str, overruled: bool) -> Payment:
    return Payment(
        reason="captain",
        seat=serve.seat,
        round=serve.round,
        doubloons=captains.JASMINE_DOUBLOONS if captain == captains.JASMINE else 0,
        captain=captain,
        earned_by=line,
        overruled=("captain-limit",) if overruled else (),
    )


def sell_by_parrot(state: State, intent: SellByParrot) -> Decision:
    """A parrot pays the printed value in full, even after the last round."""
    if intent.doubloons is None:
        answers = (
            Answer(note("number", value=value), replace(intent, doubloons=value))
            for value in _PARROT_VALUES
        )
        return Question(note("which-parrot-value"), (*answers, BACK))
    sale = Payment(
        reason="parrot",
        seat=intent.seat,
        round=state.round,
        doubloons=intent.doubloons,
        card=intent.card,
        marker=intent.key and (marker_of(intent.key) or intent.key),
    )
    return (Paid(payment=sale),)
