"""The middle of the duel's table: the card that is played, the dice, and what to move."""

from collections.abc import Callable, Sequence

from companion.duel.box import BoxFigures
from companion.duel.cards import Action
from companion.game import Player
from ui.art import palette
from ui.text.duel import Instruction, pair_name, winning_totals
from ui.views.theme import BODY, DARK_RED, LARGE, PAPER, TOUCH
from ui.views.widgets import DieFace, Icon, Key, Text, Widget, column, meeple, row, space

HEAD_H = 58
_MOST_DICE_SHOWN = 3
_DIE_W, _TOTAL_W = 44, 36


def dice_key(faces: Sequence[int], correct: Callable[[], object] | None, unread: int = 0) -> Widget:
    """The dice as read, with a “?” for what could not be. A tap corrects them."""
    unknown = min(unread, max(1, _MOST_DICE_SHOWN - len(faces)))
    dice: list[Widget] = [DieFace(face, w=_DIE_W) for face in faces[: _MOST_DICE_SHOWN - unknown]]
    for _die in range(unknown):
        mark = Text("?", LARGE + 4, DARK_RED, "title")
        dice.append(row(mark, w=_DIE_W, h=_DIE_W, fill=palette.WHITE, rim=DARK_RED))
    whole = len(faces) == 2 and not unread
    total = Text(str(sum(faces)), LARGE + 4, font="title", w=_TOTAL_W) if whole else None
    face, width = row(*dice, total, gap=3), (_DIE_W + 3) * len(dice) + (_TOTAL_W + 3) * whole + 10
    if correct is None:
        return row(face, w=width, pad=(6, 0), name="dice")
    return Key(face, correct, PAPER, w=max(width, TOUCH), h=HEAD_H - 2, name="dice")


def card(
    box: BoxFigures, action: Action, dice: Widget | None, title: Widget | None = None
) -> Widget:
    """A card's kind and winning totals, under its name or another title."""
    totals = winning_totals(box.totals[action])
    words = column(
        title or Text(pair_name(action), LARGE, font="bold", align="left", name="pair"),
        Text(totals, BODY, palette.DARK_WOOD, "bold", "left", h=24, name="totals"),
        gap=0,
    )
    return row(Icon(action, w=50), words, dice, h=HEAD_H)


def dice_alone(dice: Widget, thrower: Player | None = None) -> Widget:
    return row(space(), meeple(thrower, w=40) if thrower else None, dice, space(), h=HEAD_H)


def instructions(lines: Sequence[Instruction], name: str) -> Widget:
    """A short list, with an icon to each line."""
    rows = [
        row(row(Icon(icon), w=32, pad=1), Text(words, BODY + 3, font="bold", align="left"))
        for icon, words in lines
    ]
    return column(*rows, gap=0, name=name)


def trophy(words: str, *, won: bool) -> Widget:
    icon = Icon("trophy" if won else "ship", w=88)
    return row(icon, Text(words, LARGE + 6, font="bold", name="winners"))
