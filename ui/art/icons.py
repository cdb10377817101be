"""Every icon by its name, the teas' patterns included."""

from companion.high_teas.cards import FLAVORS
from ui.art.emblems import EMBLEMS, PLAIN_FLAG, meeple
from ui.art.figures import BOX, Layer, draw_figure, stroke
from ui.art.glyphs import GLYPH_NAMES, glyph
from ui.art.palette import CREAM, FLAVOR_COLORS, GOLD, INK, PLAYER_COLORS
from ui.art.pen import TITLE, Pen, box, oval

_EQUALS = "M37 32 L73 32 M37 50 L73 50"
_FIGURES = {
    **EMBLEMS,
    "same": (*PLAIN_FLAG, stroke(_EQUALS, width=9)),
    "different": (
        PLAIN_FLAG[0]._replace(fill=INK),
        PLAIN_FLAG[1],
        stroke(_EQUALS + "M63 20 L47 62", CREAM, 7.5),
    ),
}
_THIRDS = (
    "M50 50 L50 6 C84 6 105 43 88 72 Z",
    "M50 50 L88 72 C71 101 29 101 12 72 Z",
    "M50 50 L12 72 C-5 43 16 6 50 6 Z",
)
_ANY_FLAVOR = tuple(
    Layer(third, color, width=6)
    for third, color in zip(_THIRDS, FLAVOR_COLORS.values(), strict=True)
)

# What each flavour pattern shows: figures as (figure, x, y, size), and the words on its badge.
_TRIO = [
    (EMBLEMS[flavor], x, y, 56)
    for flavor, (x, y) in zip(FLAVORS, ((22, 30), (73, 30), (48, 71)), strict=True)
]
_PATTERNS = {
    **{f"all-{flavor}": ([(EMBLEMS[flavor], 42, 44, 86)], "×3") for flavor in FLAVORS},
    "one-of-each": (_TRIO, ""),
    "two-of-each": ([*_TRIO[:2], (EMBLEMS["chocolate"], 23, 72, 54)], "×2"),
    "two-icons": ([(_ANY_FLAVOR, 27, 56, 52), (_ANY_FLAVOR, 68, 28, 52)], "2+"),
}
ICON_NAMES = (*_FIGURES, *_PATTERNS, "meeple", *GLYPH_NAMES)


def draw_icon(
    pen: Pen,
    name: str,
    x: float,
    y: float,
    size: float,
    color: str | None = None,
    *,
    rim: bool = False,
) -> None:
    """Draw an icon centred on (x, y). `color` is for the meeple and the plain glyphs."""
    if name in GLYPH_NAMES:
        draw_figure(pen, glyph(name, color or INK), x, y, size)
    elif name == "meeple":
        draw_figure(pen, meeple(color or PLAYER_COLORS["white"]), x, y, size, rim=rim)
    elif name in _PATTERNS:
        parts, badge = _PATTERNS[name]
        with pen.at(x - size / 2, y - size / 2, size / BOX):
            for part in parts:
                draw_figure(pen, *part, rim=rim)
            if badge:
                pen.draw(box(44, 58, 53, 39, 12), INK, CREAM, 4)
                pen.text(badge, 70.5, 77, 40, TITLE, CREAM, fit=46)
    else:
        draw_figure(pen, _FIGURES[name], x, y, size, rim=rim)


def draw_coin(pen: Pen, figure: int | str, x: float, y: float, size: float) -> None:
    """Draw a doubloon that bears a figure."""
    pen.draw(oval(x, y, size / 2), GOLD, INK, size * 0.04)
    pen.draw(oval(x, y, size * 0.43), None, CREAM, size * 0.02)
    pen.text(str(figure), x, y - size * 0.01, size * 0.74, TITLE, fit=size * 0.74)
