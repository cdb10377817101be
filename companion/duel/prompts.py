"""What the table should do now, and what it has done so far."""

from collections.abc import Iterator, Sequence

from companion.duel.battle import points
from companion.duel.state import (
    Began,
    Ended,
    OpeningRolled,
    OpeningTied,
    PairNamed,
    Passed,
    Played,
    State,
    TableMatched,
    apply,
    start,
)
from companion.game import Event, Prompt, Row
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


def ledger(state: State) -> tuple[Row, ...]:
    return tuple(_rows(state))


def _rows(state: State) -> Iterator[Row]:
    """A play's amount is what it did to its player's victory points."""
    before, rules = start(state.setup), state.setup.rules
    for event in state.history:
        match event:
            case OpeningRolled():
                yield Row(before.turn, note("opened", dice=event.dice), event.seat)
            case Began():
                yield Row(before.turn, describe([event]), event.first)
            case Passed():
                yield Row(before.turn, describe([event]), event.seat)
            case Played():
                seat = event.pair.seat
                gain = points(event.ships[seat], rules) - points(before.ships[seat], rules)
                yield Row(before.turn, note("played", event=event), seat, gain or None)
            case TableMatched():
                yield Row(before.turn, note("table-matched", ships=event.ships))
            case Ended():
                turn = max(1, before.turn - 1)
                yield Row(turn, note("ended", event=event), event.winner)
        before = apply(before, event)
