"""Changing a layout a step at a time, until it is what really lies on the table."""

from companion.game import BACK, Decision, Refusal
from companion.high_teas.ships import PANTRY_SLOTS
from companion.high_teas.solo.board import TRACK_SPACES, apart
from companion.high_teas.solo.rounds import moved
from companion.high_teas.solo.state import TEAS, Cup, Layout, State, TableMatched
from companion.values import Note, note


def in_round(state: State, layout: Layout, round: int) -> Layout:
    """Go to another round. The scallywags move with it, and the teas do not."""
    steps = round - state.round
    return layout.replace(
        round=round,
        ship=moved(state.ship, len(state.board.spaces), steps),
        pantry=moved(state.pantry, PANTRY_SLOTS, steps),
    )


def with_tile_toggled(layout: Layout, round: int) -> Layout:
    return layout.replace(tea_rounds=tuple(sorted(set(layout.tea_rounds) ^ {round})))


def with_new_tea(state: State, layout: Layout) -> Layout:
    """Turn up a tea from the deck, under a number that no tea of this game has had."""
    number = max([state.last_cup, *(cup.number for cup in layout.track)]) + 1
    return layout.replace(track=(*layout.track, Cup(number=number)), deck=max(0, layout.deck - 1))


def without_tea(state: State, layout: Layout, cup: Cup) -> Layout:
    """Take a tea off the track. One that was added by mistake goes back on the deck."""
    returned = state.cup(cup.number) is None and state.deck > 0
    track = tuple(other for other in layout.track if other != cup)
    return layout.replace(track=track, deck=min(TEAS, layout.deck + returned))


def cooled(state: State, layout: Layout, cup: Cup, said_reheated: bool) -> Layout:
    """Move one tea a space colder, or to the hot end if it was at the cold one.

    A tea left warmer than the game has it counts as a reheat, rather than risk a trophy.
    """
    cooler = cup.replace(space=(cup.space + 1) % TRACK_SPACES)
    track = tuple(cooler if other == cup else other for other in layout.track)
    warmed = any(now.space < (state.cup(now.number) or now).space for now in track)
    return layout.replace(track=track, reheated=said_reheated or warmed)


def layout_fault(state: State, layout: Layout) -> Note | None:
    """Say why no real table could look like this."""
    if not (apart(layout.ship, len(state.board.spaces)) and apart(layout.pantry, PANTRY_SLOTS)):
        return note("scallywags-share")
    if layout.deck + len(layout.track) + state.served > TEAS:
        return note("too-many-teas", served=state.served)
    return None


def match_table(state: State, layout: Layout) -> Decision:
    if fault := layout_fault(state, layout):
        return Refusal(fault, (BACK,), default=0)
    return (TableMatched(layout=layout),)
