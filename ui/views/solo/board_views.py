"""The solo board on the screen: the row of teas, the ship and the Pantry."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Unpack

from companion.high_teas.cards import Card
from companion.high_teas.ships import PANTRY_SLOTS, ROUNDS, Compartment, Space
from companion.high_teas.solo import rounds
from companion.high_teas.solo.board import COMPARTMENTS, SCALLYWAGS, TRACK_SPACES
from companion.high_teas.solo.state import Cup, State
from ui.art import palette
from ui.text import _
from ui.text.solo import compartment_name, tea_place
from ui.text.voice import signed
from ui.views.high_teas.card_views import Fan
from ui.views.theme import CHOSEN, DANGER, DARK_RED, DECK, DEEP, MUTED, PAPER, SMALL
from ui.views.widgets import Icon, Key, Sizing, Text, Widget, column, grid, meeple, row, space

_SCALLYWAG_COLORS = ("#F2A65A", "#B9A0E8", "#8FD19E")
_HEAT_COLORS = (DARK_RED, "#A8650A", palette.SEA, "#2F5FA8")
_SPACE_ICONS: dict[Compartment, str] = {"hold": "tea", "galley": "dish", "quarters": "captain"}
_SPACES_IN_A_ROW = 8  # more would be too narrow to tap
_ROOMY_CUPS, _CUPS_IN_A_ROW = 4, 6
_TINY = 13


def scallywag(who: int, size: float = 24, **sizing: Unpack[Sizing]) -> Widget:
    letter = Text(SCALLYWAGS[who], size, palette.INK, "title")
    return row(letter, fill=_SCALLYWAG_COLORS[who], **sizing)


def _coming(state: State) -> tuple[Sequence[int], Sequence[int]]:
    """Where the scallywags will stand next round, on the ship and in the Pantry."""
    coming = rounds.next_round(state)
    return (coming[0].ship, coming[0].pantry) if coming else ((), ())


def _next_round_mark(places: Sequence[int], at: int) -> Widget:
    if at not in places:
        return space(h=17)
    who = places.index(at)
    words = _("next {letter}").format(letter=SCALLYWAGS[who])
    return Text(words, SMALL - 1, _SCALLYWAG_COLORS[who], "bold", h=17)


def tea_row(state: State, tap: Callable[[Cup], object], **sizing: Unpack[Sizing]) -> Widget:
    """As the teas lie on the table, oldest on the left, with the deck at the end."""
    count = len(state.track)
    keys = [_cup(state, cup, partial(tap, cup)) for cup in state.track]
    columns = max(_ROOMY_CUPS, count) if count <= _CUPS_IN_A_ROW else ceil(count / 2)
    deck = column(
        Icon(state.setup.deck),
        Text(str(state.deck), 24, palette.CREAM, "title", h=28, name="deck"),
        Text(_("in deck"), _TINY, palette.SHALLOWS, "bold", h=17),
        w=54,
        gap=0,
        pad=(4, 8),
        fill=DECK,
    )
    empty = Text(_("No tea is on the track."), color=MUTED)
    return row(grid(keys, columns) if keys else empty, deck, **sizing)


def _cup(state: State, cup: Cup, action: Callable[[], object]) -> Key:
    last = cup.space == TRACK_SPACES - 1 and state.round < ROUNDS
    colors = DANGER if last else PAPER
    name = Text(tea_place(state.place(cup)), SMALL, colors.ink, "bold", h=19)
    heat = Text(
        signed(state.temperature(cup)), 28, colors.ink if last else _HEAT_COLORS[cup.space], "title"
    )
    picture = Fan([cup.tea]) if cup.tea else Icon("tea")
    if len(state.track) <= _ROOMY_CUPS:
        warning = Text(_("Last chance"), _TINY + 1, colors.ink, "bold", h=17) if last else None
        face = column(name, row(row(picture, grow=1.35), heat, gap=2), warning, gap=0)
    elif len(state.track) <= _CUPS_IN_A_ROW:
        face = column(name, row(picture, grow=1.9), heat, gap=0)
    else:
        face = column(name, heat, gap=0)
    return Key(face, action, colors, name=f"tea-{state.place(cup)}")


def hull(
    spaces: Sequence[Space],
    seat: Callable[[int], Widget],
    in_a_row: int = _SPACES_IN_A_ROW,
    **sizing: Unpack[Sizing],
) -> Widget:
    """The three compartments, with whatever `seat` draws for each of their spaces."""
    rooms = []
    for compartment in COMPARTMENTS:
        seats = [seat(at) for at, one in enumerate(spaces) if one.compartment == compartment]
        columns = len(seats) if len(spaces) <= in_a_row else ceil(len(seats) / 2)
        title = Text(compartment_name(compartment), SMALL - 1, palette.CREAM, "bold", h=19)
        rows = [seats[first : first + columns] for first in range(0, len(seats), columns or 1)]
        decks = (row(*r, *(space() for _ in range(columns - len(r))), gap=3) for r in rows)
        rooms += [column(title, *decks, gap=1, grow=columns)] if seats else []
    return row(*rooms, fill=palette.DARK_WOOD, pad=(6, 3), gap=10, **sizing)


def ship(state: State, tap: Callable[[int], object], **sizing: Unpack[Sizing]) -> Widget:
    coming = _coming(state)[0]

    def seat(at: int) -> Widget:
        name = f"space-{at}"
        if at in state.ship:
            tall = len(state.board.spaces) <= _SPACES_IN_A_ROW
            taken: Widget = column(
                Icon("skull") if tall else None,
                scallywag(state.ship.index(at), 22, h=28 if tall else None),
                fill=DEEP,
                pad=5,
                gap=2,
                name=f"blocked-{at}",
            )
        elif at in state.pirates:
            taken = Key(meeple(state.setup.players[0]), partial(tap, at), CHOSEN, name=name)
        else:
            taken = Key(_offer(state, at), partial(tap, at), PAPER, name=name)
        return column(taken, _next_round_mark(coming, at), gap=0)

    return hull(state.board.spaces, seat, **sizing)


def _offer(state: State, at: int) -> Widget:
    what = state.board.spaces[at]
    if len(state.board.spaces) > _SPACES_IN_A_ROW:  # in two rows, the order needs telling
        number = Text(str(rounds.space_name(state, at).facts["number"]), 20, font="title", w=16)
        return row(number, Icon(_SPACE_ICONS[what.compartment]), gap=0)
    figures = None
    if what.picks:
        gear = Icon("chest") if what.gear else None
        figures = row(Text(str(what.picks), 18, font="title"), gear, h=21, gap=0)
    return column(Icon(_SPACE_ICONS[what.compartment]), figures, gap=0)


def pantry(state: State, cards: Sequence[Card | None] = (), **sizing: Unpack[Sizing]) -> Widget:
    """With `cards`, the dishes that lie in its slots too."""
    coming = _coming(state)[1]

    def slot(at: int) -> Widget:
        card = cards[at] if cards else None
        robber = scallywag(state.pantry.index(at), 20, h=28) if at in state.pantry else None
        number = Fan([card]) if card else Text(str(at + 1), 22, MUTED, "title")
        if cards:
            beside = column(robber or space(), _next_round_mark(coming, at), gap=0, h=46)
            return row(row(number, w=35), beside, fill=DEEP, pad=1, gap=1, name=f"slot-{at + 1}")
        face = row(number, robber, fill=DEEP, pad=(5, 0), gap=0, name=f"slot-{at + 1}")
        return column(face, _next_round_mark(coming, at), gap=0)

    title = Text(_("Pantry"), SMALL, palette.CREAM, "bold", w=52)
    slots = map(slot, range(PANTRY_SLOTS))
    return row(title, *slots, fill=DECK, pad=3, gap=4, **sizing)
