"""What one player's photograph means to a game. Nobody else sees it until it is confirmed."""

from dataclasses import replace
from typing import Any

from companion.game import Proposal
from companion.on_mat import OnMat
from companion.session import Session
from companion.sightings import Mat, Roll
from companion.values import note


def propose_photo(session: Session[Any], seat: int, mat: Mat, roll: Roll | None) -> Proposal | None:
    """Propose as for the table's camera, keeping only the moves that this seat can make.

    Cards that have been scored and still lie under the table's camera are not offered again.
    """
    game, state = session.match.game, session.match.state
    seen = OnMat(scored=session.on_mat.scored, faces=session.on_mat.faces)
    seen = seen.with_mat(mat, game.cards_on(mat))
    proposal = game.propose(state, seen.with_roll(roll) if roll and roll.dice else seen)
    if proposal is None and roll and roll.dice:  # of which the game makes no move
        return Proposal(note("dice-seen", sure=roll.sure), exhibit=roll, amiss=not roll.sure)
    if proposal is None:
        return None
    answers = tuple(
        answer
        for answer in proposal.answers
        if answer.intent
        and not answer.replaces_last
        and game.is_move_of(state, answer.intent, seat)
    )
    return replace(proposal, answers=answers, default=None, automatic=False)
