"""What the cards on the mat would pay, and to whom they might be paid."""

from companion.game import IGNORE, Answer, Proposal
from companion.high_teas.laid import laid_on
from companion.high_teas.multiplayer.intents import ScoreServe, SellByParrot
from companion.high_teas.multiplayer.state import State
from companion.high_teas.serving import judge_serve
from companion.on_mat import OnMat
from companion.values import note


def propose(state: State, on_mat: OnMat) -> Proposal | None:
    """An answer for each player, of which none is the default: we never guess who."""
    laid = None if state.winners else laid_on(on_mat)
    if laid is None:
        return None
    if not laid.cards:
        return laid.nothing_new(on_mat)

    if card := laid.lone_card:
        (key,) = laid.keys
        sales = (
            Answer(
                note("pay-parrot", seat=seat), SellByParrot(seat, card.parrot, card, key), seat=seat
            )
            for seat in state.seats
        )
        return Proposal(
            note("lone-card", value=card.parrot),
            (*sales, IGNORE),
            exhibit=laid.reading,
            cards=laid.cards,
            settled_by=(SellByParrot, ScoreServe),
        )
    if why_incomplete := laid.why_incomplete:
        return laid.held_up(why_incomplete, ScoreServe)
    serve = laid.serve(state.guest)
    refusal = judge_serve(serve).refusal
    serves = (
        Answer(note("pay-serve", seat=seat), ScoreServe(seat, serve), seat=seat)
        for seat in state.seats
    )
    return Proposal(
        refusal or note("serve-seen"),
        (*serves, IGNORE),
        exhibit=serve,
        amiss=refusal is not None,
        cards=laid.cards,
        settled_by=(ScoreServe,),
    )
