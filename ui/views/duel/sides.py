"""One player's side of the duel's table: the ship, and keys for the kinds of card."""

from collections.abc import Callable

from companion.duel.cards import Kind
from companion.duel.state import Ship
from companion.game import Player
from ui.art import palette
from ui.art.duel.galleon import GalleonArt
from ui.text.duel import hand_size, kind_name, ship_summary
from ui.views.theme import BODY, CHOSEN, DECK, PAPER, SMALL, TOUCH
from ui.views.widgets import Art, Icon, Key, Text, Widget, column, meeple, row

SIDE_W = 218
KEYS_H = 2 * TOUCH + 10
KEYS_ACROSS = 3


def ship_panel(name: str, player: Player, ship: Ship, seat: int, *, lit: bool) -> Widget:
    title = row(
        meeple(player, w=26),
        Text(name, BODY + 1, palette.CREAM, "bold", "left"),
        Text(hand_size(ship), 19, palette.GOLD, "bold", "right", w=64, name=f"hand-{seat}"),
        gap=4,
        h=34,
    )
    return column(
        title,
        Art(GalleonArt(ship, player.color, seat)),
        Text(ship_summary(ship), SMALL, palette.CREAM, "bold", h=22, name=f"ship-{seat}"),
        fill=DECK,
        rim=palette.GOLD if lit else None,
        pad=(7, 5),
        gap=0,
    )


def kind_key(seat: int, kind: Kind, action: Callable[[], object] | None, *, lit: bool) -> Key:
    colors = CHOSEN if lit else PAPER
    face = column(Icon(kind), Text(kind_name(kind), 13, colors.ink, "bold", h=16), gap=0)
    key = Key(face, action, colors, name=f"kind-{seat}-{kind}")
    key.pad = (1, 1.5)  # the longest name needs the key's whole width
    return key
