"""A duel's ledger, whose amounts add up to each player's victory points."""

from collections.abc import Iterator

from companion.duel.battle import points
from companion.duel.prompts import describe
from companion.duel.state import (
    SEATS,
    Began,
    Ended,
    OpeningRolled,
    Passed,
    Played,
    Ship,
    State,
    TableMatched,
    apply,
    foe_of,
    start,
)
from companion.game import Row
from companion.values import note


def ledger(state: State) -> tuple[Row, ...]:
    return tuple(_rows(state))


def _rows(state: State) -> Iterator[Row]:
    before = start(state.setup)
    for seat, ship in enumerate(before.ships):
        worth = points(ship, state.setup.rules)
        yield Row(before.turn, note("sets-sail", crew=ship.crew), seat, worth)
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
                gain = _gain(before, seat, event.ships[seat])
                yield Row(before.turn, note("played", event=event), seat, gain)
                yield from _foes_rows(before, event)
            case TableMatched():
                yield Row(before.turn, note("table-matched", ships=event.ships))
                for seat in SEATS:
                    if gain := _gain(before, seat, event.ships[seat]):
                        yield Row(before.turn, note("ship-matched"), seat, gain)
            case Ended():
                turn = max(1, before.turn - 1)
                yield Row(turn, note("ended", event=event), event.winner)
        before = apply(before, event)


def _foes_rows(before: State, played: Played) -> Iterator[Row]:
    """Yield a line for each change that a play makes to the other ship's victory points."""
    seat = foe_of(played.pair.seat)
    was, now = before.ships[seat], played.ships[seat]
    changes = {
        "loses-pirate": was.replace(crew=now.crew),
        "loses-taken": was.replace(lost=now.lost),
        "gains-ghost" if now.ghost else "loses-ghost": was.replace(ghost=now.ghost),
        "loses-gold": was.replace(gold=now.gold),
    }
    for code, ship in changes.items():
        if gain := _gain(before, seat, ship):
            yield Row(before.turn, note(code), seat, gain)


def _gain(before: State, seat: int, ship: Ship) -> int | None:
    rules = before.setup.rules
    return points(ship, rules) - points(before.ships[seat], rules) or None
