"""Treasure chests, pirates, gear, bonus tiles and doubloons."""

from collections.abc import Sequence
from functools import partial

from companion.high_teas.ships import GEAR, GEAR_STOCK, PRACTICE_BONUS_TILES, BonusTile, Gear
from ui.art.icons import draw_coin, draw_icon
from ui.art.palette import (
    CREAM,
    DARK_WOOD,
    FADED_INK,
    FOAM,
    GOLD,
    PARCHMENT,
    PLAYER_COLORS,
    RED,
    STEEL,
    WOOD,
    tint,
)
from ui.art.paper import Drawing, PaperPage, tile
from ui.art.pen import BODY, BOLD, TITLE, Pen, box, oval
from ui.art.pieces import TOKEN_MM, draw_cut_line, draw_place, draw_token
from ui.text import _

DOUBLOONS = {1: 20, 3: 16, 5: 16, 10: 26}  # how many of each value, as in the rulebook
PIRATES_PER_COLOR = 2
_COIN_GROUNDS = {1: None, 3: tint(WOOD, 0.45), 5: STEEL, 10: tint(RED, 0.3)}
_CHEST_MM = (94.0, 92.0)
_STANDEE_MM = (21.0, 72.0)
_FOOT_MM = 9.0


def _crews() -> dict[str, str]:
    return {"red": _("Red"), "blue": _("Blue"), "yellow": _("Yellow"), "white": _("White")}


def _gear_names() -> dict[str, str]:
    return {"cannon": _("Cannon"), "monkey": _("Monkey"), "parrot": _("Parrot")}


def _gear_uses() -> dict[Gear, str]:
    return {
        "cannon": _("Replace the Tea Tin from the Hold, or the Pantry from the Galley."),
        "monkey": _("Draw the top card of either deck."),
        "parrot": _("Sell a card from your hand for its parrot value."),
    }


def solo_gear_uses() -> dict[Gear, str]:
    return {
        "cannon": _("Replace the Pantry, from any compartment."),
        "monkey": _("Draw two dishes; return one to the deck’s top or bottom."),
        "parrot": _("The same as a monkey, but from the discard pile."),
    }


def _chest(pen: Pen, crew: str, solo: bool) -> None:
    width, height = _CHEST_MM
    color = PLAYER_COLORS[crew]
    draw_cut_line(pen, width, height)
    pen.draw(box(3, 22, width - 6, height - 25, 2), PARCHMENT, DARK_WOOD, 0.7)
    lid = f"M3 22 Q3 3 20 3 L{width - 20} 3 Q{width - 3} 3 {width - 3} 22 Z"
    pen.draw(lid, tint(color, 0.4), DARK_WOOD, 0.7)
    draw_icon(pen, "meeple", 19, 13, 12, color)
    draw_icon(pen, "chest", width - 19, 13, 12)
    name = _("Solo chest") if solo else _("{color} chest").format(color=_crews()[crew])
    pen.text(name, width / 2, 13, 6.4, TITLE, fit=39)
    for x, y in ((24, 35), (47, 35), (70, 35), (35.5, 57), (58.5, 57)):
        draw_place(pen, x, y, CREAM)
    for x in (7, width - 7):
        pen.draw(box(x - 2, 22, 4, 45), GOLD, DARK_WOOD)
        pen.draw("".join(oval(x, y, 0.6) for y in range(27, 67, 9)), DARK_WOOD)
    for row, (gear, use) in enumerate((solo_gear_uses() if solo else _gear_uses()).items()):
        line = 72 + row * 6.2
        draw_icon(pen, gear, 8.5, line, 5.8)
        pen.text(use, 13, line, 2.9, align="left", fit=width - 18)


def _standee(pen: Pen, crew: str) -> None:
    """A standee folds into a tent: two faces meet at the ridge, and two feet overlap underneath."""
    width, height = _STANDEE_MM
    ridge, color = height / 2, PLAYER_COLORS[crew]
    for turn in (0, 180):
        with pen.at(width / 2, ridge, turn=turn):
            pen.draw(box(-width / 2, 0, width, ridge - _FOOT_MM), tint(color, 0.3))
            draw_icon(pen, "meeple", 0, 11.5, 17, color)
            pen.text(_crews()[crew], 0, 23.5, 3.4, BOLD, fit=width - 2)
    draw_cut_line(pen, width, height)
    folds = "".join(f"M0 {y} L{width} {y}" for y in (_FOOT_MM, ridge, height - _FOOT_MM))
    pen.draw(folds, None, FADED_INK, 0.2, dash=(1, 1))


def chests_page(solo: bool) -> PaperPage:
    def draw(pen: Pen) -> None:
        crews = list(PLAYER_COLORS)
        standees = [partial(_standee, crew=crew) for crew in crews] * PIRATES_PER_COLOR
        tile(pen, standees, _STANDEE_MM, len(standees))
        advice = _("Fold each pirate on the dashes into a tent, and tape its two feet together.")
        pen.text(advice, 0, _STANDEE_MM[1] + 3.5, 3.2, BODY, FADED_INK, "left")
        chests = [partial(_chest, crew=crew, solo=solo) for crew in (crews[:1] if solo else crews)]
        with pen.at(0, _STANDEE_MM[1] + 7.5):
            tile(pen, chests, _CHEST_MM, 2)

    return PaperPage(draw, _("Pirates and chests"), full=not solo)


def _doubloon(pen: Pen, value: int) -> None:
    draw_cut_line(pen, TOKEN_MM, TOKEN_MM)
    pen.draw(box(1, 1, TOKEN_MM - 2, TOKEN_MM - 2, 2.5), _COIN_GROUNDS[value])
    draw_coin(pen, value, TOKEN_MM / 2, TOKEN_MM / 2, 14)


def _bonus_tile(face: BonusTile) -> Drawing:
    if face == "serve-twice":
        return partial(draw_token, icon="captain", label=_("Serve Twice"), ground=tint(GOLD, 0.5))
    if face == "blank":
        return partial(draw_token, icon=None, label=_("No bonus"), ground=FOAM)
    return partial(draw_token, icon=face, label=_("Bonus"), ground=FOAM)


def bonus_tiles(solo: bool) -> Sequence[BonusTile]:
    return [face for face in PRACTICE_BONUS_TILES if not (solo and face == "serve-twice")]


def tokens_page(solo: bool) -> PaperPage:
    tokens: list[Drawing] = [
        *map(_bonus_tile, bonus_tiles(solo)),
        *(
            partial(draw_token, icon=gear, label=_gear_names()[gear], ground=PARCHMENT)
            for gear in GEAR
            for _copy in range(GEAR_STOCK)
        ),
        *(
            partial(_doubloon, value=value)
            for value, count in DOUBLOONS.items()
            for _copy in range(count)
        ),
    ]

    def draw(pen: Pen) -> None:
        advice = _("Quartermaster counts the doubloons: cut those out only to play without it.")
        pen.text(advice, 0, 3, 3.4, BODY, FADED_INK, "left")
        with pen.at(0, 8):
            tile(pen, tokens, (TOKEN_MM, TOKEN_MM), 10)

    return PaperPage(draw, _("Tiles, gear and doubloons"))
