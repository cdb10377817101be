"""Which rule answers each intent."""

from dataclasses import replace
from functools import reduce

from companion.game import Decision, ForeignIntent, Intent, Next, Question, impossible
from companion.high_teas.ledger import Adjust, Amend, Paid, Payment
from companion.high_teas.payments import NO_SUCH_PLAYER
from companion.high_teas.solo import amending, intents, matching, rounds, scoring
from companion.high_teas.solo.state import ChallengeChosen, GearTicked, State, TeaNamed, apply


def decide(state: State, intent: Intent) -> Decision:
    match intent:
        case Adjust() if intent.seat:
            return NO_SUCH_PLAYER
        case Adjust():
            payment = Payment(
                reason="adjustment", seat=0, round=state.round, doubloons=intent.doubloons
            )
            return (Paid(payment=payment),)
        case Amend():
            return amending.amend(state, intent)
        case intents.AmendTea():
            return amending.amend_tea(state, intent)
        case intents.MatchTable():
            return matching.match_table(state, intent.layout)
        case _ if state.phase == "over":
            return () if isinstance(intent, Next) else impossible("no-final-serves")
        case Next():
            return rounds.advance(state, intent.whole_round)
        case intents.EndRound():
            return rounds.ask_unserved(state) or rounds.advance(state, whole_round=True)
        case intents.TickGear():
            return (GearTicked(spent=tuple(sorted({*state.gear_ticked} ^ {intent.gear}))),)
        case intents.ChooseChallenge():
            same = intent.challenge == state.challenge
            return () if same else (ChallengeChosen(challenge=intent.challenge),)
        case intents.MarkTeaRound():
            return rounds.mark_tea_round(state, intent.round)
        case intents.Begin():
            return rounds.begin(state, intent) if state.phase == "setup" else ()
        case intents.PlacePirate():
            return rounds.place_pirate(state, intent.space)
        case intents.LiftPirate():
            return rounds.lift_pirate(state, intent.space)
        case intents.UseHold():
            return rounds.use_hold(state, intent)
        case intents.NameTea() if not state.cup(intent.cup):
            return impossible("tea-not-on-track")
        case intents.NameTea():
            return (TeaNamed(cup=intent.cup, tea=intent.tea, guessed=intent.guessed),)
        case intents.ScoreServe():
            return scoring.score_serve(state, intent)
        case intents.Finish():
            return rounds.finish(state, intent)
        case intents.Both():
            return _both(state, intent)
    raise ForeignIntent(intent)


def _both(state: State, both: intents.Both) -> Decision:
    """If either move raises a question, its answers carry the other move along."""
    first = decide(state, both.first)
    if isinstance(first, Question):
        return _carrying(first, both, "first")
    then = decide(reduce(apply, first, state), both.then)
    return _carrying(then, both, "then") if isinstance(then, Question) else (*first, *then)


def _carrying(question: Question, both: intents.Both, part: str) -> Question:
    answers = (
        replace(answer, intent=replace(both, **{part: answer.intent})) if answer.intent else answer
        for answer in question.answers
    )
    return replace(question, answers=tuple(answers))
