"""The step from one session to the next, for a command or for news from the camera.

Nothing is changed in place, so a step that raises leaves its session as it was.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion import commands
from companion.commands import ASKED, DONE, MOVED_ON, TABLE, Command, Reply, invalid
from companion.game import BACK, Answer, ForeignIntent, Next, Proposal, Question, State
from companion.match import Match
from companion.on_mat import UNSEEN, CardNames, OnMat
from companion.seats import why_forbidden
from companion.session import Evidence, Move, Session, WaitingMove
from companion.sightings import Mat, Roll
from companion.values import note


@dataclass(frozen=True)
class SightLost:
    """The camera has gone. What it last saw proposes nothing, but spent cards stay spent."""


@dataclass(frozen=True)
class FacesChanged:
    """The game's card set has been taught or edited."""

    faces: Mapping[str, Any]


News = Mat | Roll | SightLost | FacesChanged


def begin(match: Match[State], on_mat: OnMat | None = None, after: int = 0) -> Session[State]:
    """Open a session whose serials all come `after` those of an earlier one."""
    return _propose(Session(match, on_mat or OnMat(), serial=after + 1, last_serial=after + 1))


def step(session: Session[State], given: Command | News) -> tuple[Session[State], Reply]:
    """Take in one input. A command that is stale or invalid gives back the same session."""
    if not isinstance(given, Command):
        return _settle(session, _hear(session, given)), DONE
    try:
        outcome = _stale(session, given) or _forbidden(session, given) or _obey(session, given)
    except ForeignIntent:
        return session, invalid("unknown-command")
    if isinstance(outcome, Reply):
        return session, outcome
    after = _settle(session, outcome)
    return after, ASKED if after.waiting_for(given.sender) else DONE


def _stale(session: Session[State], command: Command) -> Reply | None:
    if command.serial not in (None, session.serial_for(command.sender)):
        return MOVED_ON
    now = session.match.game.round_of(session.match.state)
    if isinstance(command, commands.Play) and command.round not in (None, now):
        return Reply("stale", note("round-changed"))
    return None


def _forbidden(session: Session[State], command: Command) -> Reply | None:
    code = why_forbidden(session, command)
    return invalid(code) if code else None


def _obey(session: Session[State], command: Command) -> Session[State] | Reply:
    sender = command.sender
    match command:
        case commands.Play():
            return _play(session, command)
        case commands.Choose():
            return _choose(session, sender, command.index)
        case commands.Advance():
            return _advance(session, sender, command.whole_round)
        case commands.LightNextAnswer():
            return _light_next_answer(session, sender)
        case commands.Dismiss() | commands.Undo() if session.waiting_for(sender):
            return _back_out(session, sender)
        case commands.Dismiss():
            return invalid("nothing-asked")
        case commands.Undo():
            return _undo(session)
        case commands.Redo():
            return _redo(session, sender)
        case commands.LookAgain():
            return replace(session, ignored_at=None)
    return invalid("unknown-command")


def _hear(session: Session[State], news: News) -> Session[State]:
    on_mat = session.on_mat
    match news:
        case Mat():
            lying = session.match.game.cards_on(news)
            if news.found and lying != on_mat.lying:
                held = session.held and (lying <= on_mat.lying or bool(on_mat.throws))
                session = replace(session, ignored_at=None, held=held)
            last_mat = news if news.found else session.last_mat
            return replace(session, on_mat=on_mat.with_mat(news, lying), last_mat=last_mat)
        case Roll():
            return replace(session, on_mat=on_mat.with_roll(news), ignored_at=None, held=False)
        case SightLost():
            return replace(session, on_mat=replace(on_mat, mat=None))
        case FacesChanged():
            return replace(session, on_mat=replace(on_mat, faces=news.faces))


# The commands.


def _play(session: Session[State], command: commands.Play) -> Session[State]:
    proposal = None if command.replaces_last else session.proposal or _last_proposal(session)
    uses = None
    if proposal and isinstance(command.intent, proposal.settled_by):
        same_cards = command.about is None or command.about & proposal.cards
        uses = _evidence(session, proposal) if same_cards else None
    earlier = session.waiting_for(command.sender)
    after = _attempt(session, Move(command.sender, command.intent, uses, command.replaces_last))
    # Mending the ledger under a question lets the move that raised it through.
    if earlier and after.match is not session.match and _outlasts_changes(after, earlier.move):
        return _attempt(_without(after, earlier), earlier.move)
    return after


def _choose(session: Session[State], sender: str, index: int) -> Session[State] | Reply:
    asked = session.asked_of(sender)
    if asked is None or index >= len(asked.answers):
        return invalid("no-such-answer" if asked else "nothing-asked")
    session = replace(session, lit={who: lit for who, lit in session.lit.items() if who != sender})
    answer, waiting = asked.answers[index], session.waiting_for(sender)
    if waiting is None:
        assert isinstance(asked, Proposal)
        return _accept(session, sender, asked, answer)
    if answer.intent is None:
        return _back_out(session, sender)
    replaces_last = waiting.move.replaces_last or answer.replaces_last
    move = replace(waiting.move, intent=answer.intent, replaces_last=replaces_last)
    return _attempt(_without(session, waiting), move)


def _advance(session: Session[State], sender: str, whole_round: bool) -> Session[State] | Reply:
    """Next never guesses an answer, and never passes unscored cards."""
    if (chosen := session.chosen_by(sender)) is not None:
        return _choose(session, sender, chosen)
    if session.blocks_next_of(sender):
        return invalid("choose-first")
    if session.match.game.prompt(session.match.state).next is None:
        return invalid("nothing-next")
    return _play(session, commands.Play(sender=sender, intent=Next(whole_round)))


def _light_next_answer(session: Session[State], sender: str) -> Session[State] | Reply:
    asked, chosen = session.asked_of(sender), session.chosen_by(sender)
    if asked is None or not asked.answers:
        return invalid("nothing-asked")
    index = 0 if chosen is None else (chosen + 1) % len(asked.answers)
    return replace(session, lit={**session.lit, sender: (session.serial_for(sender), index)})


def _back_out(session: Session[State], sender: str) -> Session[State]:
    waiting = session.waiting_for(sender)
    if waiting is None:
        return session
    session = _without(session, waiting)
    return _hold(session) if waiting.move.uses else session  # or a sure reading would ask again


def _undo(session: Session[State]) -> Session[State] | Reply:
    match, on_mat = session.match, session.on_mat
    if session.just_ignored:
        return replace(session, ignored_at=None)
    if not match.steps:
        return invalid("nothing-to-undo")
    move, cards = session.moves.get(len(match.steps)), match.steps[-1].cards
    throws = move.uses.throws if move and move.uses else ()
    if cards or throws:
        on_mat = on_mat.restoring(cards, throws)
    return _hold(replace(session, match=match.undo(), on_mat=on_mat))


def _redo(session: Session[State], sender: str) -> Session[State] | Reply:
    if not session.match.undone:
        return invalid("nothing-to-redo")
    match, on_mat = session.match.redo(), session.on_mat
    move, cards = session.moves.get(len(match.steps)), match.steps[-1].cards
    if cards or (move and move.uses and move.uses.throws):
        on_mat = on_mat.without([throw for throw in on_mat.throws if throw.waits]).spending(cards)
    return _back_out(replace(session, match=match, on_mat=on_mat), sender)


# Moves.


def _accept(
    session: Session[State], sender: str, proposal: Proposal, answer: Answer
) -> Session[State]:
    uses = _evidence(session, proposal)
    if answer.intent is not None:
        return _attempt(session, Move(sender, answer.intent, uses, answer.replaces_last))
    if uses.throws:
        return replace(session, on_mat=session.on_mat.without(uses.throws))
    return replace(session, ignored_at=len(session.match.entries))


def _attempt(session: Session[State], move: Move) -> Session[State]:
    match, cards = _starting_point(session.match, move)
    played = match.play(move.intent, cards)
    if isinstance(played, Question):
        return _ask(session, move, played)
    if played is match:
        return session
    session = replace(session, match=played, moves={**session.moves, len(played.steps): move})
    if move.uses is None:
        return replace(session, on_mat=session.on_mat.holding_throws())
    on_mat = session.on_mat.without(move.uses.throws).spending(move.uses.cards)
    return replace(session, on_mat=on_mat, held=False)


def _starting_point(match: Match[State], move: Move) -> tuple[Match[State], CardNames]:
    cards = move.uses.cards if move.uses else frozenset()
    if move.replaces_last and match.steps:
        return match.undo(), cards or match.steps[-1].cards
    return match, cards


def _ask(session: Session[State], move: Move, question: Question) -> Session[State]:
    """Asking for the same move again makes one question, not two."""
    serial = session.last_serial + 1
    others = (one for one in session.waiting if one.move != move)
    waiting = (*others, WaitingMove(move, question, serial))
    return replace(session, waiting=waiting, last_serial=serial)


def _without(session: Session[State], settled: WaitingMove) -> Session[State]:
    return replace(session, waiting=tuple(one for one in session.waiting if one is not settled))


def _evidence(session: Session[State], proposal: Proposal) -> Evidence:
    return Evidence(proposal.cards, session.on_mat.throws_for(proposal.cards))


def _hold(session: Session[State]) -> Session[State]:
    """What the camera has seen so far applies only with a tap."""
    return replace(session, held=True, on_mat=session.on_mat.holding_throws())


# What follows every input.


def _settle(before: Session[State], session: Session[State]) -> Session[State]:
    """Apply sure readings, review the open questions, and renew the serial if need be."""
    session = _propose(_review(before, session))
    while (proposal := session.proposal) and proposal.automatic and _may_act_alone(session):
        answer = proposal.answers[proposal.default or 0]
        session = _propose(_review(session, _accept(session, TABLE, proposal, answer)))
        if session.proposal == proposal:
            break
    if _meaning(session) == _meaning(before):
        return session
    return replace(session, serial=session.last_serial + 1, last_serial=session.last_serial + 1)


def _meaning(session: Session[State]) -> object:
    """All that decides what Next, Undo or an answer would do for a sender with no question."""
    proposal = session.proposal
    offered = (proposal.answers, proposal.blocks_next) if proposal else ((), False)
    return len(session.match.entries), offered


def _may_act_alone(session: Session[State]) -> bool:
    in_the_way = (one.move.sender == TABLE or one.move.uses for one in session.waiting)
    return not session.held and not any(in_the_way)


def _propose(session: Session[State]) -> Session[State]:
    match, ignoring = session.match, session.ignored_at is not None
    proposal = None if ignoring else match.game.propose(match.state, session.on_mat)
    return replace(session, proposal=proposal)


def _last_proposal(session: Session[State]) -> Proposal | None:
    """What the mat meant when it was last seen, though it is now hidden or ignored."""
    if session.last_mat is None:
        return None
    game = session.match.game
    mat = session.last_mat
    on_mat = replace(session.on_mat, mat=mat, lying=game.cards_on(mat), cards=mat.cards)
    return game.propose(session.match.state, on_mat)


def _review(before: Session[State], session: Session[State]) -> Session[State]:
    """Put the questions that were open before the match changed to the rules again.

    A move that would now go through still waits for its sender, who may have entered it by mistake.
    """
    if session.match is before.match:
        return session
    waiting, session = session.waiting, replace(session, waiting=())
    for one in waiting:
        if one.serial > before.last_serial:
            session = replace(session, waiting=(*session.waiting, one))
        elif _outlasts_changes(session, one.move) and (question := _ask_again(session, one.move)):
            session = _ask(session, one.move, question)
    return session


def _outlasts_changes(session: Session[State], move: Move) -> bool:
    """Next and corrections were meant for the old step, and cards can be spent only once."""
    if move.uses and (move.uses.cards - {UNSEEN}) & session.on_mat.spent:
        return False
    return not (isinstance(move.intent, Next) or move.replaces_last)


def _ask_again(session: Session[State], move: Move) -> Question | None:
    game = session.match.game
    decision = game.decide(session.match.state, move.intent)
    if isinstance(decision, Question):
        return decision
    if not decision:
        return None
    answers = (Answer(game.describe(decision), move.intent), BACK)
    return Question(note("still-wanted"), answers)
