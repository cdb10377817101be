"""The duel's cards, each drawn from its top left corner."""

import math
from collections.abc import Sequence

from companion.duel.cards import PRACTICE_COPIES, ROLLS, Kind, winning_rolls
from ui.art.cards import (
    BESIDE_MARKER,
    HEIGHT,
    MIDDLE,
    STRIP_MIDDLE,
    WIDTH,
    draw_blank,
    draw_name,
    draw_small_print,
)
from ui.art.icons import draw_icon
from ui.art.palette import DARK_WOOD, FLEET_COLORS, GOLD, IRON, LEAF, RED, SEA, WOOD, tint
from ui.art.pen import BODY, BOLD, TITLE, Pen
from ui.text import _
from ui.text.duel import kind_name

_COLORS: dict[Kind, str] = {
    "knife": LEAF,
    "pistol": WOOD,
    "bomb": RED,
    "cannon": IRON,
    "desertion": FLEET_COLORS["purple"],
    "locker": SEA,
    "doubloon": GOLD,
}


def _effects() -> dict[Kind, str]:
    return {
        **dict.fromkeys(("knife", "pistol", "bomb"), _("Your rival loses a pirate.")),
        "cannon": _("Your rival loses a pirate, and takes 1 damage."),
        "desertion": _("A rival pirate joins your crew."),
        "locker": _("Any lost pirate joins your crew."),
        "doubloon": _("It pairs with any card."),
    }


def draw_duel_card(pen: Pen, kind: Kind, totals: Sequence[int], marker: int | None = None) -> None:
    """With a marker, the printed practice card; without, a bold face that reads when small."""
    draw_blank(pen, tint(_COLORS[kind], 0.22), tint(_COLORS[kind], 0.5), marker)
    if marker is None:
        _bold(pen, kind, totals)
    else:
        _printed(pen, kind, totals)


def _totals_line(kind: Kind, totals: Sequence[int]) -> str:
    return _("Wild") if kind == "doubloon" else "  ".join(map(str, totals))


def _bold(pen: Pen, kind: Kind, totals: Sequence[int]) -> None:
    pen.text(kind_name(kind), MIDDLE, STRIP_MIDDLE + 0.3, 12.5, TITLE, fit=WIDTH - 6)
    rows = [totals]
    if len(totals) > 3:
        half = math.ceil(len(totals) / 2)
        rows = [totals[:half], totals[half:]]
    if _totals_line(kind, totals):
        draw_icon(pen, kind, MIDDLE, 46 - 3.5 * len(rows), 48 - 7 * len(rows))
    else:
        draw_icon(pen, kind, MIDDLE, 53, 52)
    for place, row in enumerate(rows):
        y = 73 + (place - (len(rows) - 1) / 2) * 13.5
        pen.text(_totals_line(kind, row), MIDDLE, y, 13.5, TITLE, fit=WIDTH - 8)


def _printed(pen: Pen, kind: Kind, totals: Sequence[int]) -> None:
    for x in BESIDE_MARKER:
        draw_icon(pen, kind, x, STRIP_MIDDLE + 0.3, 14)
    draw_name(pen, kind_name(kind))
    draw_icon(pen, kind, MIDDLE, 42.5, 28)
    pen.text(_effects()[kind], MIDDLE, 60.5, 3.5, BOLD, fit=WIDTH - 7)
    if totals:
        odds = _("hits on {count} rolls in {rolls}:").format(
            count=winning_rolls(totals), rolls=len(ROLLS)
        )
        pen.text(odds, MIDDLE, 67.5, 3.2, BODY, DARK_WOOD, fit=WIDTH - 7)
    pen.text(_totals_line(kind, totals), MIDDLE, 75, 8.5, TITLE, fit=WIDTH - 8)
    copies = _("{count} in the deck").format(count=PRACTICE_COPIES[kind])
    pen.text(copies, 4, HEIGHT - 4.5, 2.4, BODY, DARK_WOOD, "left", fit=20)
    draw_small_print(pen)
