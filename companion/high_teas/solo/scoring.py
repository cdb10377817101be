"""Serving in the solo game: which tea it is, and what it pays at that temperature."""

from dataclasses import replace
from functools import reduce

from companion.game import BACK, Answer, Decision, Event, Question, Refusal
from companion.high_teas.cards import Tea, same_tea
from companion.high_teas.ledger import Paid
from companion.high_teas.payments import Pricing, serve_payment
from companion.high_teas.serving import Payout, Serve, judge_serve, payout_as
from companion.high_teas.solo import rounds
from companion.high_teas.solo.board import PIRATES
from companion.high_teas.solo.intents import Both, ScoreServe
from companion.high_teas.solo.state import (
    OFF_TRACK,
    Cup,
    PiratePlaced,
    State,
    TeaNamed,
    TeaServed,
    apply,
)
from companion.values import Note, note


def why_absent(state: State, tea: Tea) -> Note | None:
    """Why a card cannot be one of the unnamed teas on the track."""
    if any(same_tea(gone, tea) for gone in state.gone_teas):
        return note("tea-gone")
    if tea.deck not in (None, state.setup.deck):
        return note("tea-of-other-deck", deck=state.setup.deck)
    return None


def candidates(state: State, tea: Tea | None) -> list[Cup]:
    """The teas on the track that a served card could be. None is a card that we cannot see."""
    if tea is None:
        return list(state.track)
    unnamed = [cup for cup in state.track if cup.tea is None]
    named = [cup for cup in state.track if same_tea(cup.tea, tea)]
    if not named:
        return [] if why_absent(state, tea) else unnamed
    # A tea laid down ahead of its dishes has just named the newest cup, perhaps wrongly.
    doubt = named[-1].guessed_in == state.round
    return [cup for cup in unnamed if doubt and cup.number < named[-1].number] + named


def serve_answer(state: State, intent: ScoreServe, cup: Cup) -> Answer:
    pays = _pays(intent.meal, state.temperature(cup))
    label = note("serve-as", tea=rounds.tea_name(state, cup), doubloons=pays)
    return Answer(label, replace(intent, cup=cup.number))


def _pays(meal: Serve | Payout, temperature: int) -> int:
    payout = payout_as("combo", meal) if isinstance(meal, Serve) else meal
    return payout.replace(to="solo", temperature=temperature).doubloons


def score_serve(state: State, intent: ScoreServe) -> Decision:
    meal = intent.meal
    allowed = (
        isinstance(meal, Payout) or intent.pays_as or judge_serve(meal.replace(to="solo")).legal
    )
    limit = _limit(state)
    # The Hold and the round come before the tea: they decide which teas there are, and how hot.
    if allowed and (question := rounds.ask_hold(state, then=intent)):
        return question
    if allowed and limit and not intent.over_limit:
        return _over_limit(state, intent, limit)

    cup = _served_cup(state, intent) if intent.off_track is None else None
    if isinstance(cup, Question):
        return cup
    temperature = state.board.temperatures[cup.space if cup else intent.off_track or 0]
    payment = serve_payment(
        0,
        state.round,
        meal,
        Pricing("solo", temperature, intent.pays_as),
        lambda ruling: replace(intent, pays_as=ruling, cup=cup.number if cup else None),
    )
    if isinstance(payment, Refusal):
        return payment
    short = short_of_combo(cup, meal)
    if short and cup and not intent.pays_as:
        anyway = Answer(note("score-anyway"), replace(intent, pays_as="combo", cup=cup.number))
        return Refusal(short, (BACK, anyway), default=0)
    broken = [
        *payment.overruled,
        short and short.code,
        limit and limit.code,
        cup is None and OFF_TRACK,
    ]
    events: list[Event] = [
        *(_renamings(state, cup, payment.serve.tea) if cup and payment.serve else ()),
        TeaServed(cup=cup.number if cup else None),
        Paid(payment=payment.replace(overruled=tuple(filter(None, broken)))),
    ]
    if not limit and not state.pirate_waits_to_serve:
        events.insert(0, PiratePlaced(space=state.free_spaces("quarters")[0]))
    return tuple(events)


def short_of_combo(cup: Cup | None, meal: Serve | Payout) -> Note | None:
    """Figures are taken on trust, unless they fall short of a named tea's combo bounty."""
    if cup and cup.tea and isinstance(meal, Payout) and meal.bounty < cup.tea.combo_bounty:
        return note("below-combo", number=cup.number, bounty=cup.tea.combo_bounty)
    return None


def _renamings(state: State, served: Cup, tea: Tea) -> list[TeaNamed]:
    """The serve shows which cup this tea was, and so takes back a guess that it was another."""
    if same_tea(served.tea, tea):
        return []
    wrong = (cup for cup in state.track if cup.guessed_in and same_tea(cup.tea, tea))
    return [*(TeaNamed(cup=cup.number) for cup in wrong), TeaNamed(cup=served.number, tea=tea)]


def _limit(state: State) -> Note | None:
    """One serve for each pirate in the Quarters. One that is not yet deployed goes there."""
    if state.phase == "setup":
        return note("not-begun")
    if state.pirate_waits_to_serve or (
        len(state.pirates) < PIRATES and state.free_spaces("quarters")
    ):
        return None
    return note("serve-limit", count=len(state.pirates_in("quarters")), round=state.round)


def _over_limit(state: State, intent: ScoreServe, limit: Note) -> Refusal:
    """Most likely the player forgot to press Next, so that comes first if it would help."""
    answers = [Answer(note("score-anyway"), replace(intent, over_limit=True)), BACK]
    if coming := rounds.next_round(state):
        later = reduce(apply, coming, state)
        if not _limit(later) and not isinstance(score_serve(later, intent), Refusal):
            label = note("start-round-and-score", round=later.round)
            answers.insert(0, Answer(label, Both(rounds.SKIP, intent)))
            limit = rounds.warning_of_losses(state, limit)
    return Refusal(limit, tuple(answers), default=0 if len(answers) > 2 else 1)


def _served_cup(state: State, intent: ScoreServe) -> Cup | Question:
    if cup := state.cup(intent.cup):
        return cup
    serve = intent.meal if isinstance(intent.meal, Serve) else None
    cups = candidates(state, serve.tea if serve else None) if intent.cup is None else []
    if len(cups) == 1:
        return cups[0]
    if cups:
        answers = (serve_answer(state, intent, cup) for cup in cups)
        return Question(note("which-tea"), (*answers, BACK))
    misnamed = (serve_answer(state, intent, cup) for cup in state.track)
    untracked = (
        Answer(
            note("allow-at", temperature=heat, doubloons=_pays(intent.meal, heat)),
            replace(intent, off_track=space),
        )
        for space, heat in enumerate(state.board.temperatures)
        if state.deck or state.lost
    )
    return Refusal(note(OFF_TRACK), (BACK, *misnamed, *untracked), default=0)
