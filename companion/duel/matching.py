"""Putting together a `MatchTable` move, such that each step leaves ships that could be in play."""

from dataclasses import replace
from typing import Literal

from companion.duel.intents import MatchTable
from companion.duel.state import HITS_TO_SINK, MAX_PIRATES, SEATS, Ship, State, foe_of

Count = Literal["crew", "lost", "damage"]
Token = Literal["gold", "ghost"]

COUNTS: dict[Count, range] = {
    "crew": range(MAX_PIRATES + 1),
    "lost": range(MAX_PIRATES + 1),
    "damage": range(HITS_TO_SINK),
}


def draft_of(state: State) -> MatchTable:
    """Begin with the ships as they stand. A sunken one is afloat again, as play is to go on."""
    most = COUNTS["damage"][-1]
    first, second = (ship.replace(damage=min(ship.damage, most)) for ship in state.ships)
    return MatchTable((first, second), state.mover or SEATS[0])


def with_count(draft: MatchTable, seat: int, count: Count, value: int) -> MatchTable:
    return _with_ship(draft, seat, draft.ships[seat].replace(**{count: value}))


def with_token(draft: MatchTable, seat: int, token: Token, aboard: bool) -> MatchTable:
    """There is one gold and one ghost, so a token that comes aboard leaves the other ship."""
    if aboard:
        draft = with_token(draft, foe_of(seat), token, False)
    return _with_ship(draft, seat, draft.ships[seat].replace(**{token: aboard}))


def with_turn(draft: MatchTable, seat: int, plays_next: bool) -> MatchTable:
    return replace(draft, mover=seat if plays_next else foe_of(seat))


def _with_ship(draft: MatchTable, seat: int, ship: Ship) -> MatchTable:
    first, second = draft.ships
    return replace(draft, ships=(ship, second) if seat == SEATS[0] else (first, ship))
