"""What a sender who is not the table may do: act for one seat, or only watch."""

from typing import Any

from companion import commands
from companion.commands import Command
from companion.game import Answer, Intent, Next
from companion.session import Session

WATCHER = "watcher"  # the sender that stands for every phone without a seat
_SEAT = "seat-"


def sender_for(seat: int | None) -> str:
    """Name the sender of the phone in a seat. Its questions stay if the phone is replaced."""
    return WATCHER if seat is None else f"{_SEAT}{seat}"


def seat_of(sender: str) -> int | None:
    return int(sender.removeprefix(_SEAT)) if sender.startswith(_SEAT) else None


def why_forbidden(session: Session[Any], command: Command) -> str | None:
    """Give the code of the reason that a command is not its sender's to send, if there is one."""
    sender = command.sender
    if sender == WATCHER:
        return "take-a-seat"
    if (seat := seat_of(sender)) is None:
        return None
    asked, waiting = session.asked_of(sender), session.waiting_for(sender)
    match command:
        case commands.Play():
            return _why_not_move(session, seat, command.intent, command.replaces_last)
        case commands.Choose(index=index) if asked and index < len(asked.answers):
            return _why_not_answer(session, seat, asked.answers[index])
        case commands.Advance() if asked and (chosen := session.chosen_by(sender)) is not None:
            return _why_not_answer(session, seat, asked.answers[chosen])
        case commands.Advance():
            return _why_not_move(session, seat, Next(command.whole_round), False)
        case commands.Undo() if session.match.steps and not waiting:
            own = session.last_sender == sender and not session.just_ignored
            return None if own else "not-your-move"
        case commands.Redo() if session.match.undone:
            undone = session.moves.get(len(session.match.steps) + 1)
            return None if undone and undone.sender == sender else "not-your-move"
        case commands.Choose() | commands.Undo() | commands.Redo():
            return None  # which the step refuses, or takes as backing out of a question
        case commands.Dismiss() | commands.LightNextAnswer():
            return None
    return "table-only"


def _why_not_move(
    session: Session[Any], seat: int, intent: Intent, replaces_last: bool
) -> str | None:
    match = session.match
    if replaces_last and match.steps:
        if session.last_sender != sender_for(seat):
            return "not-your-move"
        match = match.undo()
    own = seat < len(match.setup.players) and match.game.is_move_of(match.state, intent, seat)
    return None if own else "not-your-seat"


def _why_not_answer(session: Session[Any], seat: int, answer: Answer) -> str | None:
    """A seat may drop the camera's proposal unless all its moves are somebody else's."""
    if answer.intent is not None:
        return _why_not_move(session, seat, answer.intent, answer.replaces_last)
    if session.waiting_for(sender_for(seat)) or session.proposal is None:
        return None
    moves = [other for other in session.proposal.answers if other.intent is not None]
    others_only = moves and all(_why_not_answer(session, seat, move) for move in moves)
    return "not-your-seat" if others_only else None
