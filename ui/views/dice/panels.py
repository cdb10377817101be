"""The panels beside a roll: the keys for a face, the keys for hits, and the last few rolls."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.dice.counting import in_order, result
from companion.dice.rolls import FACES, LoggedRoll
from companion.dice.session import DiceSession
from ui.art import palette
from ui.text import _
from ui.text.dice import dice_count
from ui.views.common.roll_sheet import MOST_ONE_BY_ONE
from ui.views.theme import CHOSEN, DEEP, MUTED, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.views.widgets import DieFace, Key, Text, Widget, column, row, space

_LAST_ROLLS = 4
_SMALL_DIE = 26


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


def hits_keys(hits_on: int | None, pick: Callable[[int | None], object]) -> Widget:
    """Keys that choose between the total and the hits on each face or better."""

    def key(label: str, on: int | None, size: float, grow: float = 1) -> Key:
        colors, name = CHOSEN if on == hits_on else PLAIN, f"hits-{on or 'off'}"
        return Key(label, partial(pick, on), colors, size=size, grow=grow, name=name)

    return row(
        key(_("Total"), None, 18, 1.3),
        *(key(f"{face}+", face, 24) for face in FACES[1:]),
        gap=3,
        h=TOUCH,
    )


def last_rolls(session: DiceSession, show: Callable[[str], object]) -> Widget:
    """The rolls before the latest, newest first. A tap shows one."""
    rolls, hits_on = session.log.recent[-2 : -2 - _LAST_ROLLS : -1], session.setup.hits_on
    height = TOUCH + (4 if portrait() else 18)
    if not rolls:
        return row(Text(_("Earlier rolls show here"), SMALL, MUTED), fill=DEEP, h=height)

    def key(back: int, roll: LoggedRoll) -> Key:
        unsure = roll.status == "unsure"
        figure = f"{result(roll.dice, hits_on)}{'?' if unsure else ''}"
        if hits_on:
            figure = _("{hits} on {face}+").format(hits=figure, face=hits_on)
        face = column(
            Text(figure, 32, palette.GOLD if unsure else palette.CREAM, "bold", grow=1.5),
            small_dice(roll, MOST_ONE_BY_ONE, palette.CREAM, centred=True),
            gap=0,
        )
        colors = CHOSEN if roll == session.roll else PLAIN
        return Key(face, partial(show, roll.key), colors, name=f"earlier-{back}")

    spare: Sequence[Widget] = [space() for _slot in range(_LAST_ROLLS - len(rolls))]
    return row(*(key(back, roll) for back, roll in enumerate(rolls, 1)), *spare, gap=3, h=height)


def small_dice(roll: LoggedRoll, most: int, ink: str, *, centred: bool = False) -> Widget:
    """A roll's dice from low to high or, if there are more than `most`, their number."""
    if len(roll.dice) > most:
        return Text(
            dice_count(len(roll.dice)), SMALL + 1, ink, align="center" if centred else "left"
        )
    if centred and len(roll.dice) > 3:  # pips would be too small to read
        faces = " ".join(str(die.face or "?") for _at, die in in_order(roll.dice))
        return Text(faces, SMALL + 1, ink)
    dice = [
        DieFace(die.face, die.color, w=_SMALL_DIE if centred else None)
        for _at, die in in_order(roll.dice)
    ]
    if centred:
        return row(space(), *dice, space(), gap=0)
    return row(*dice, *(space() for _slot in range(most - len(dice))), gap=2, pad=(0, 3))
