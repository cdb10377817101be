"""A roll, large enough to read across the table, and the keys that enter a face."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from companion.dice.rolls import FACES, LoggedDie
from ui.art import palette
from ui.text import _
from ui.views.theme import CHOSEN, LARGE, PAPER, KeyColors
from ui.views.widgets import DieFace, Key, Text, Widget, column, row, space

_BARE = KeyColors(palette.PARCHMENT, palette.PARCHMENT, palette.INK)
_MOST_IN_A_ROW, _MOST_ROWS = 6, 3
_ONE_ROW = 4


def dice_keys(
    dice: Sequence[LoggedDie], chosen: int | None, pick: Callable[[int], object]
) -> Widget:
    """In as few rows as leave each die large. Dice past the last row are only counted."""
    any_kept = any(die.kept for die in dice)

    def key(at: int, die: LoggedDie) -> Widget:
        colors = CHOSEN if at == chosen else _BARE
        kept = Text(_("kept") if die.kept else "", 14, colors.ink, "bold", h=17)
        face = column(DieFace(die.face), kept if any_kept else None, gap=0, pad=(0, 2))
        return Key(face, partial(pick, at), colors, name=f"die-{at}")

    room = _MOST_IN_A_ROW * _MOST_ROWS
    shown = dice if len(dice) <= room else dice[: room - 1]
    cells = [key(at, die) for at, die in enumerate(shown)]
    if hidden := len(dice) - len(shown):
        cells.append(Text(f"+{hidden}", LARGE, font="title"))
    rows = 1 if len(cells) <= _ONE_ROW else max(2, ceil(len(cells) / _MOST_IN_A_ROW))
    across = ceil(len(cells) / rows)

    def centred(line: list[Widget]) -> Widget:
        spare = max(across - len(line), 1 if across == 1 else 0) / 2
        return row(space(grow=spare), *line, space(grow=spare), gap=0)

    return column(*(centred(cells[at : at + across]) for at in range(0, len(cells), across)), gap=0)


def face_keys(chosen: int | None, pick: Callable[[int], object], *, repeats: bool) -> Widget:
    keys = (
        Key(
            DieFace(face),
            partial(pick, face),
            CHOSEN if face == chosen else PAPER,
            repeats=repeats,
            name=f"face-{face}",
        )
        for face in FACES
    )
    return row(*keys, gap=3, h=62)
