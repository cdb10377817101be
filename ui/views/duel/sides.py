"""What each player has on the duel's table: a ship, and keys for the kinds of card."""

from collections.abc import Callable, Sequence

from companion.duel.box import BoxFigures
from companion.duel.cards import Kind
from companion.duel.state import HITS_TO_SINK, Ship
from companion.game import Player
from ui.art import palette
from ui.art.duel.galleon import GalleonArt
from ui.text import _
from ui.text.duel import hand_size, kind_name, odds
from ui.views.theme import BODY, DECK, LARGE, KeyColors, portrait
from ui.views.widgets import Art, Icon, Key, Text, Widget, column, grid, meeple, row, space

_SHIP_W = 164
_KEY_H = 66


def ship_panel(name: str, player: Player, ship: Ship, seat: int, *, lit: bool) -> Widget:
    """The galleon shows all that is aboard and beside it. Crew and damage are in figures too."""

    def figure(words: str, what: str, width: float) -> Widget:
        return Text(words, LARGE, palette.CREAM, "bold", "left", w=width, name=f"{what}-{seat}")

    crew_sign, damage_sign = meeple(player), Icon("cannon")
    crew_sign.label, damage_sign.label = _("Crew aboard"), _("Cannon hits")
    figures = row(
        crew_sign,
        figure(str(ship.crew), "crew", 34),
        damage_sign,
        figure(f"{ship.damage}/{HITS_TO_SINK}", "damage", 48),
        gap=3,
        h=34,
    )
    title = Text(name, LARGE - 2, palette.CREAM, "bold", h=34, grow=1.5)
    galleon = Art(GalleonArt(ship, player.color, seat))
    hand = Text(hand_size(ship), BODY + 2, palette.GOLD, "bold", h=30, name=f"hand-{seat}")
    return column(
        *(
            [row(title, hand, h=34), galleon, figures]
            if portrait()
            else [title, galleon, figures, hand]
        ),
        w=None if portrait() else _SHIP_W,
        fill=DECK,
        rim=palette.GOLD if lit else None,
        pad=(7, 4),
        gap=0,
    )


def kind_key(
    box: BoxFigures, seat: int, kind: Kind, action: Callable[[], object] | None, colors: KeyColors
) -> Key:
    chance = None
    if kind != "doubloon":
        chance = Text(odds(box.totals[kind]), BODY + 2, colors.ink, "bold", grow=1.3)
    name = Text(kind_name(kind), BODY - 1, colors.ink, "bold", h=24)
    face = column(row(Icon(kind), chance, gap=0), name, gap=0)
    return Key(face, action, colors, name=f"kind-{seat}-{kind}")


def key_strip(
    keys: Sequence[Widget], left: Widget | None = None, right: Widget | None = None
) -> Widget:
    """Lay out up to six kinds, between a key for each seat."""
    cells = [*keys, *(space() for _gap in range(len(keys), 6))]
    kinds = grid(cells, 3, _KEY_H - 6) if portrait() else grid(cells, 6, _KEY_H)
    return row(left, kinds, right, h=kinds.h)
