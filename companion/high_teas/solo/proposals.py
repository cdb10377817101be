"""What the cards on the mat mean to a solo game: a tea to name, or a serve."""

from companion.game import IGNORE, Answer, Proposal
from companion.high_teas.cards import Tea, same_tea
from companion.high_teas.laid import Laid, laid_on
from companion.high_teas.serving import judge_serve
from companion.high_teas.solo.intents import NameTea, ScoreServe
from companion.high_teas.solo.scoring import candidates, serve_answer, why_absent
from companion.high_teas.solo.state import State
from companion.on_mat import OnMat
from companion.values import note


def propose(state: State, on_mat: OnMat) -> Proposal | None:
    laid = None if state.phase == "over" else laid_on(on_mat)
    if laid is None:
        return None
    if not laid.cards:
        return laid.nothing_new(on_mat)
    if isinstance(laid.lone_card, Tea):
        return _lone_tea(state, laid.lone_card)
    if why_incomplete := laid.why_incomplete:
        return laid.held_up(why_incomplete, ScoreServe)
    return _serve(state, laid)


def _lone_tea(state: State, tea: Tea) -> Proposal:
    """Naming spends no card, so the same tea can be served without leaving the mat."""
    if named := [cup for cup in state.track if same_tea(cup.tea, tea)]:
        return Proposal(note("tea-known", number=named[0].number), blocks_next=False)
    unnamed = [cup for cup in state.track if cup.tea is None]
    if not unnamed:
        return Proposal(note("tea-not-on-track"), blocks_next=False, amiss=True)
    number = unnamed[-1].number
    absent = why_absent(state, tea)
    naming = Answer(note("name-tea", number=number), NameTea(number, tea, guessed=True))
    return Proposal(
        absent or note("lone-tea"),
        (naming,),
        automatic=not absent,
        blocks_next=False,
        amiss=bool(absent),
    )


def _serve(state: State, laid: Laid) -> Proposal:
    """Next accepts a combo whose tea is beyond doubt. Anything else waits for a choice."""
    serve = laid.serve("solo")
    cups = candidates(state, serve.tea)
    refusal = judge_serve(serve).refusal
    certain = len(cups) == 1
    if refusal or not cups:
        seen = refusal or why_absent(state, serve.tea) or note("tea-not-on-track")
        answers = [Answer(note("score-anyway"), ScoreServe(serve))]
    elif certain:
        seen = note("serve-seen")
        # The game finds the cup again, in case a forgotten Next or Hold action comes first.
        answers = [Answer(serve_answer(state, ScoreServe(serve), cups[0]).label, ScoreServe(serve))]
    else:
        seen = note("which-tea")
        answers = [serve_answer(state, ScoreServe(serve), cup) for cup in cups]
    return Proposal(
        seen,
        (*answers, IGNORE),
        default=0 if certain and not refusal else None,
        exhibit=serve.replace(temperature=state.temperature(cups[0])) if certain else laid.reading,
        cards=laid.cards,
        amiss=bool(refusal or not cups),
        settled_by=(ScoreServe,),
    )
