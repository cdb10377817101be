"""What the table should do now, and what each step is called."""

from collections.abc import Sequence

from companion.duel.state import (
    Began,
    OpeningRolled,
    OpeningTied,
    PairNamed,
    Passed,
    Played,
    State,
    TableMatched,
)
from companion.game import Event, Prompt
from companion.values import Note, note


def prompt(state: State) -> Prompt:
    practice = state.setup.box.practice
    if state.ended:
        return Prompt(note("game-over"), note("ended", event=state.ended))
    if state.mover is None:
        tied = bool(state.history) and isinstance(state.history[-1], OpeningTied)
        todo = note("do-open", seat=state.opener, against=state.opening, tied=tied)
        return Prompt(note("opening", practice=practice), todo)
    return Prompt(
        note("turn", number=state.turn, practice=practice),
        note("do-begin" if state.turn == 1 else "do-play", seat=state.mover),
        None if state.named else note("pass-turn", seat=state.mover),
    )


def describe(events: Sequence[Event]) -> Note:
    """A step is named for its play, if it has one."""
    event = next((event for event in events if isinstance(event, Played)), events[0])
    match event:
        case Played():
            return note("step-played", event=event)
        case OpeningRolled():
            return note("step-opened", seat=event.seat)
        case Began():
            return note("goes-first", seat=event.first)
        case PairNamed():
            return note("step-named", pair=event.pair)
        case Passed():
            return note("passes", seat=event.seat)
        case TableMatched():
            return note("step-matched")
    return note("end-early")
