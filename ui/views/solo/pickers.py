"""Keys for copying the real board: a figure, the Take a Tea rounds, and who stands where."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.high_teas.ships import PANTRY_SLOTS, ROUNDS, Space
from companion.high_teas.solo.board import SCALLYWAGS
from ui.art import palette
from ui.text import _
from ui.views.solo.board_views import hull, in_two_rows, offer, scallywag
from ui.views.theme import CHOSEN, DECK, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, grid, row

Picked = tuple[int, ...]  # where A, B and C stand, as far as they have been tapped


def tea_round_keys(marked: Sequence[int], toggle: Callable[[int], object]) -> Widget:
    def key(number: int) -> Key:
        colors = CHOSEN if number in marked else PAPER
        face = column(
            Text(str(number), LARGE, colors.ink, "title"),
            Icon("tea") if number in marked else None,
            gap=0,
        )
        return Key(face, partial(toggle, number), colors, name=f"tea-round-{number}")

    return grid([key(number) for number in range(1, ROUNDS + 1)], 3 if portrait() else ROUNDS, 76)


def _place_key(
    picked: Picked, pick: Callable[[Picked], object], name: str, blank: str | Widget, at: int
) -> Key:
    """Taps give A, B and C in turn, and then begin again with A."""
    again = at in picked or len(picked) == len(SCALLYWAGS)
    face = scallywag(picked.index(at), h=34) if at in picked else blank
    action = partial(pick, (at,) if again else (*picked, at))
    return Key(face, action, PAPER, name=f"{name}-{at}")


def ship_picker(
    spaces: Sequence[Space], picked: Picked, pick: Callable[[Picked], object]
) -> Widget:
    def seat(at: int) -> Key:
        return _place_key(picked, pick, "ship", offer(spaces[at]), at)

    return hull(spaces, seat, h=150 if in_two_rows(spaces) else TOUCH + 31)


def pantry_picker(picked: Picked, pick: Callable[[Picked], object]) -> Widget:
    slots = (_place_key(picked, pick, "pantry", str(at + 1), at) for at in range(PANTRY_SLOTS))
    title = Text(_("Pantry"), SMALL, palette.CREAM, "bold", w=64)
    return row(title, *slots, fill=DECK, pad=4, h=TOUCH + 8)
