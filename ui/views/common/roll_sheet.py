"""One roll, large enough to read across the table. The Dice screen and the phones share it."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.dice.counting import by_color, in_order, result
from companion.dice.rolls import FACES, UNREAD, LoggedDie
from ui.art import palette
from ui.art.artworks import DieArt
from ui.text import _, pgettext
from ui.text.dice import die_color_name, hits_words
from ui.views.theme import CHOSEN, DARK_RED, PAPER, SMALL, KeyColors, portrait
from ui.views.widgets import Art, DieFace, Key, Text, Widget, column, row, space

MOST_ONE_BY_ONE = 6  # more dice than this are counted by face
_MOST_COLORS = 3
_ALL_IT_CAN = 100  # a share of a column
_BARE = KeyColors(palette.PARCHMENT, palette.PARCHMENT, palette.INK)

Pick = Callable[[int], object]


def dice_display(
    dice: Sequence[LoggedDie], picked: int | None = None, pick: Pick | None = None
) -> Widget:
    """The dice from low to high, or how many show each face. `pick` hears a tapped die's place."""
    if len(dice) > MOST_ONE_BY_ONE:
        return _by_face(dice, picked, pick)
    any_kept = any(die.kept for die in dice)

    def cell(at: int, die: LoggedDie) -> Widget:
        colors = CHOSEN if at == picked else _BARE
        face = Art(DieArt(die.face, die.color), hugs=True, grow=_ALL_IT_CAN)
        kept = Text(pgettext("a die", "kept") if die.kept else "", SMALL, colors.ink, "bold", h=20)
        both = column(space(), face, kept if any_kept else None, space(), gap=0, pad=(0, 2))
        return _tappable(both, pick and partial(pick, at), colors, f"die-{at}")

    return row(*(cell(at, die) for at, die in in_order(dice)), gap=0)


def _by_face(dice: Sequence[LoggedDie], picked: int | None, pick: Pick | None) -> Widget:
    groups = by_color(dice, _MOST_COLORS)

    def cell(face: int) -> Widget:
        places = [at for at, die in enumerate(dice) if die.face == face]
        colors = CHOSEN if picked in places else PAPER if places else _BARE
        shares = (
            _chip(color, _count(sum(die.face == face for die in group), color), grow=0.55)
            for color, group in groups.items()
        )
        parts = column(
            DieFace(face),
            Text(str(len(places) or "–"), 48, colors.ink, "title", name=f"count-{face}"),
            *shares,
            gap=2,
            pad=(0, 3),
        )
        # Each tap moves on to the next die with this face.
        after = [at for at in places if picked in places and at > (picked or 0)]
        action = partial(pick, (after or places)[0]) if pick and places else None
        return _tappable(parts, action, colors, f"dice-showing-{face}")

    unread = [UNREAD] if any(die.face == UNREAD for die in dice) else []
    return row(*map(cell, (*FACES, *unread)), gap=2)


def _tappable(
    content: Widget, action: Callable[[], object] | None, colors: KeyColors, name: str
) -> Widget:
    if action is None:
        return row(content, pad=2, name=name)
    key = Key(content, action, colors, name=name)
    key.pad = 2
    return key


def _count(count: int, color: str) -> Widget:
    return Text(str(count or "–"), 20, palette.die_paint(color)[1], "bold")


def _chip(color: str, *words: Widget, grow: float = 1, name: str | None = None) -> Widget:
    return row(*words, fill=palette.die_paint(color)[0], pad=(4, 0), grow=grow, name=name)


def counts_strip(dice: Sequence[LoggedDie], hits_on: int | None) -> Widget | None:
    """What each colour comes to, or else the faces that a few dice have in common."""
    groups, faces = by_color(dice, _MOST_COLORS), [die.face for die in dice]

    def of_color(color: str, group: Sequence[LoggedDie]) -> Widget:
        ink = palette.die_paint(color)[1]
        words = _("{count} × {color}").format(count=len(group), color=die_color_name(color))
        return _chip(
            color,
            Text(words, SMALL + 1, ink, "bold", grow=2.2),
            Text(str(result(group, hits_on)), 26, ink, "title"),
            name=f"color-{color}",
        )

    def alike(face: int) -> Widget:
        times = Text(f"{faces.count(face)} ×", 28, font="title", align="right", w=46)
        return row(times, DieFace(face, w=30), w=84, name=f"alike-{face}")

    repeated = [face for face in FACES if faces.count(face) > 1]
    few = 2 < len(dice) <= MOST_ONE_BY_ONE
    lines = [
        row(space(), *map(alike, repeated), space()) if few and repeated else None,
        row(*(of_color(*one) for one in groups.items()), gap=4)
        if len(dice) > len(groups) > 0
        else None,
    ]
    shown = [line for line in lines if line]
    return column(*shown, gap=3, h=(28 if portrait() else 32) * len(shown)) if shown else None


def result_figure(dice: Sequence[LoggedDie], hits_on: int | None, *, sure: bool = True) -> Widget:
    """The total, or in its place the hits."""
    count, color = result(dice, hits_on), palette.INK if sure else DARK_RED
    figure = Text(str(count) if sure else f"{count}?", 96, color, "title", name="total")
    if hits_on is None:
        return figure
    return row(figure, Text(hits_words(count, hits_on), 26, color, "bold", "left", name="hits-on"))
