"""The middle of the duel's table: the card that is played, its odds, and the dice."""

from collections.abc import Callable, Sequence

from companion.duel.box import Box
from companion.duel.cards import TOTALS, Action
from companion.game import Player
from ui.art import palette
from ui.text.duel import odds, pair_name
from ui.views.theme import DARK_GREEN, DARK_RED, LARGE, PAPER, SMALL, TOUCH
from ui.views.widgets import DieFace, Icon, Key, Text, Widget, column, meeple, row, space

_MOST_DICE_SHOWN = 3


def dice_key(faces: Sequence[int], correct: Callable[[], object] | None) -> Widget:
    """The dice as read. A tap corrects them."""
    dice = [DieFace(face, w=40) for face in faces[:_MOST_DICE_SHOWN]]
    total = Text(str(sum(faces)), LARGE, font="title", w=32) if len(faces) == 2 else None
    face, width = row(*dice, total, gap=3), 43 * len(dice) + 35 * bool(total) + 10
    if correct is None:
        return row(face, w=width, pad=(6, 0), name="dice")
    return Key(face, correct, PAPER, w=max(width, TOUCH), h=TOUCH + 2, name="dice")


def card(box: Box, action: Action, faces: Sequence[int], dice: Widget | None) -> Widget:
    """A card's kind and odds, above every total with its winning ones lit."""
    wins, rolled = box.totals[action], sum(faces) if len(faces) == 2 else None

    def total(value: int) -> Widget:
        won, lit = value in wins, value in wins or value == rolled
        fill = DARK_GREEN if won else DARK_RED if lit else None
        figure = Text(str(value), SMALL, palette.WHITE if lit else palette.FADED_INK, "bold")
        marked = value == rolled
        return row(figure, fill=fill, rim=palette.INK if marked else None, grow=1 + 0.4 * marked)

    words = column(
        Text(pair_name(action), 22, font="bold", align="left", name="pair"),
        Text(odds(wins), SMALL, palette.FADED_INK, "bold", "left", h=20, name="odds"),
        gap=0,
    )
    return column(
        row(Icon(action, w=48), words, dice, h=TOUCH + 2),
        row(*map(total, TOTALS), gap=2, h=27, name="totals"),
        gap=3,
        h=TOUCH + 32,
    )


def dice_alone(dice: Widget, thrower: Player | None = None) -> Widget:
    return row(space(), meeple(thrower, w=34) if thrower else None, dice, space(), h=TOUCH + 2)


def trophy(words: str, *, won: bool) -> Widget:
    icon = Icon("trophy" if won else "ship", w=72)
    return row(icon, Text(words, LARGE, font="bold", name="winners"))
