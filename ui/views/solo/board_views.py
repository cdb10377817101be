"""The solo board on the screen: the row of teas, the ship and the Pantry."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Unpack

from companion.high_teas.ships import PANTRY_SLOTS, Compartment, Space
from companion.high_teas.solo.board import COMPARTMENTS, SCALLYWAGS, Places
from companion.high_teas.solo.rounds import about_to_be_lost
from companion.high_teas.solo.state import Cup, State
from ui.art import palette
from ui.text import _
from ui.text.solo import compartment_name, tea_label
from ui.text.voice import signed
from ui.views.high_teas.card_views import Fan
from ui.views.theme import CHOSEN, DANGER, DARK_RED, DECK, DEEP, MUTED, PAPER, PLAIN, portrait
from ui.views.widgets import Icon, Key, Sizing, Text, Widget, column, grid, meeple, row, space

_SCALLYWAG_COLORS = ("#F2A65A", "#B9A0E8", "#8FD19E")
_HEAT_COLORS = (DARK_RED, "#A8650A", palette.SEA, "#2F5FA8")
_SPACE_ICONS: dict[Compartment, str] = {"hold": "tea", "galley": "dish", "quarters": "captain"}
_SPACES_IN_A_NARROW_ROW = 8  # more would be too narrow to tap
_ROOMY_CUPS, _CUPS_IN_A_NARROW_ROW, _CUPS_BESIDE_DECK = 4, 6, 8


def scallywag(who: int, size: float = 24, **sizing: Unpack[Sizing]) -> Widget:
    letter = Text(SCALLYWAGS[who], size, palette.INK, "title")
    return row(letter, fill=_SCALLYWAG_COLORS[who], **sizing)


def tea_row(state: State, tap: Callable[[Cup], object], **sizing: Unpack[Sizing]) -> Widget:
    """The teas as they lie on the table, oldest on the left, with the deck at the end."""
    count = len(state.track)
    keys = [_cup(state, cup, partial(tap, cup)) for cup in state.track]
    two_rows = portrait() and count > _CUPS_IN_A_NARROW_ROW
    deck = column(
        Icon(state.setup.deck),
        Text(str(state.deck), 30, palette.CREAM, "title", name="deck"),
        w=48,
        gap=0,
        pad=(4, 8),
        fill=DECK,
    )
    empty = Text(_("No tea is on the track."), 24, MUTED)
    teas = grid(keys, ceil(count / 2) if two_rows else max(_ROOMY_CUPS, count)) if keys else empty
    return row(teas, deck if two_rows or count <= _CUPS_BESIDE_DECK else None, **sizing)


def _cup(state: State, cup: Cup, action: Callable[[], object]) -> Key:
    last = cup in about_to_be_lost(state)
    colors = DANGER if last else PAPER
    name = Text(tea_label(cup.number), 22, colors.ink, "bold", grow=0.6)
    color = colors.ink if last else _HEAT_COLORS[cup.space]
    heat: Widget = Text(signed(state.temperature(cup)), 40, color, "title")
    if len(state.track) <= _ROOMY_CUPS + (not portrait()):
        heat = row(row(Fan([cup.tea]) if cup.tea else Icon("tea"), grow=0.8), heat, gap=2)
    return Key(column(name, heat, gap=0), action, colors, name=f"tea-{cup.number}")


def in_two_rows(spaces: Sequence[Space]) -> bool:
    return portrait() and len(spaces) > _SPACES_IN_A_NARROW_ROW


def hull(
    spaces: Sequence[Space], seat: Callable[[int], Widget], **sizing: Unpack[Sizing]
) -> Widget:
    """The three compartments, with whatever `seat` draws for each of their spaces."""
    rooms = []
    for compartment in COMPARTMENTS:
        seats = [seat(at) for at, one in enumerate(spaces) if one.compartment == compartment]
        columns = ceil(len(seats) / 2) if in_two_rows(spaces) else len(seats)
        title = Text(compartment_name(compartment), 19, palette.CREAM, "bold", h=23)
        rows = [seats[first : first + columns] for first in range(0, len(seats), columns or 1)]
        decks = (row(*r, *(space() for _ in range(columns - len(r))), gap=3) for r in rows)
        rooms += [column(title, *decks, gap=1, grow=columns)] if seats else []
    return row(*rooms, fill=palette.DARK_WOOD, pad=(6, 3), gap=10, **sizing)


def ship(
    state: State,
    tap: Callable[[int], object],
    show_scallywags: Callable[[], object],
    **sizing: Unpack[Sizing],
) -> Widget:
    def seat(at: int) -> Widget:
        if at in state.ship:
            letter = scallywag(state.ship.index(at), 26, h=38)
            return Key(letter, show_scallywags, PLAIN, name=f"blocked-{at}")
        placed = at in state.pirates
        face = meeple(state.setup.players[0]) if placed else offer(state.board.spaces[at])
        return Key(face, partial(tap, at), CHOSEN if placed else PAPER, name=f"space-{at}")

    return hull(state.board.spaces, seat, **sizing)


def offer(what: Space) -> Widget:
    """Draw what a space gives. A number here is always a yield, and never the space's place."""
    picture = Icon(_SPACE_ICONS[what.compartment])
    if not what.picks:
        return picture
    dishes = row(Text(str(what.picks), 34, font="title", grow=0.7), picture, gap=0, grow=1.4)
    gear = row(Text(f"+{what.gear}", 20, font="title"), Icon("chest"), gap=0)
    return column(dishes, gear if what.gear else None, gap=0)


def pantry(scallywags: Places, **sizing: Unpack[Sizing]) -> Widget:
    def slot(at: int) -> Widget:
        robber = scallywag(scallywags.index(at)) if at in scallywags else None
        return row(Text(str(at + 1), 26, MUTED, "title"), robber, fill=DEEP, pad=3, gap=0)

    title = Text(_("Pantry"), 19, palette.CREAM, "bold", w=70)
    return row(title, *map(slot, range(PANTRY_SLOTS)), fill=DECK, pad=3, gap=4, **sizing)
