"""Cards, fans and whole serves, drawn as they lie on the table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Unpack

from kivy.graphics import Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from companion.high_teas.cards import Card, Stack, Tea
from companion.high_teas.serving import DISHES_PER_SERVE, Payout
from ui.app.theme import HUGE, SMALL
from ui.app.widgets import Icon, Sizing, Text, column, row, space
from ui.app.widgets.pictures import Drawing, texture_of
from ui.art import palette
from ui.art.pictures import card_picture
from ui.text import _, ngettext
from vision.layout import CARD_SIZE_MM, STRIP_MM

_WIDTH_MM, _HEIGHT_MM = CARD_SIZE_MM
_MAX_SPREAD_MM = 3 * STRIP_MM  # a taller fan is closed up


@lru_cache(maxsize=20)
def _card_texture(card: Card, width_px: int) -> Texture:
    return texture_of(card_picture(card, width_px / _WIDTH_MM))


class Fan(Drawing):
    """One card or a smash, top card first. Fans with the same `depth` get the same card size."""

    def __init__(self, cards: Sequence[Card], depth: int = 1, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self.cards = cards
        self._spread_mm = min(_MAX_SPREAD_MM, (max(depth, len(cards)) - 1) * STRIP_MM)

    def hug(self) -> None:
        """Take no more height than the cards need, so that a caption sits right under them."""
        shape = (_HEIGHT_MM + self._spread_mm) / _WIDTH_MM
        self.most_h = lambda width: width * shape

    def paint(self) -> None:
        scale = min(self.width / _WIDTH_MM, self.height / (_HEIGHT_MM + self._spread_mm))
        step = scale * min(STRIP_MM, self._spread_mm / max(1, len(self.cards) - 1))
        bottom = self.center_y - scale * (_HEIGHT_MM + self._spread_mm) / 2
        for depth, card in reversed(list(enumerate(self.cards))):
            texture = _card_texture(card, max(1, int(scale * _WIDTH_MM)))
            corner = (round(self.center_x - texture.width / 2), round(bottom + depth * step))
            Rectangle(texture=texture, pos=corner, size=texture.size)


def gap_in_serve(icon: str) -> Widget:
    """Where a card has yet to be laid."""
    ghost = Icon(icon)
    ghost.opacity = 0.3
    return row(ghost, pad=14)


def serve_view(
    teas: Sequence[Tea], dishes: Sequence[Stack], *, counted: bool = False, **sizing: Unpack[Sizing]
) -> Widget:
    """A tea and three dishes. `counted` says how many cards the camera found in each."""
    depth = max(map(len, dishes), default=1)

    def place(cards: Sequence[Card], icon: str, caption: str) -> Widget:
        if not cards:
            return gap_in_serve(icon)
        fan = Fan(cards, depth)
        if not counted:
            return fan
        fan.hug()
        words = Text(caption, SMALL - 1, palette.FADED_INK, h=19)
        return column(space(grow=0.001), fan, words, space(grow=0.001), gap=0)

    def count(dish: Stack) -> str:
        return ngettext("{count} card", "{count} cards", len(dish)).format(count=len(dish))

    lacking = [()] * (DISHES_PER_SERVE - len(dishes))
    return row(
        place(teas, "tea", _("Tea")),
        *(place(dish, "dish", count(dish)) for dish in (*dishes[:6], *lacking)),
        gap=4,
        **sizing,
    )


def figures_view(payout: Payout) -> Widget:
    """A quick serve as cards, of which only the figures are known."""

    def card(icon: str, figure: int) -> Widget:
        face = Text(str(figure), HUGE - 6, font="title")
        return column(
            Icon(icon), face, fill=palette.CREAM, rim=palette.DARK_WOOD, pad=8, gap=0, h=136
        )

    return row(
        card("tea", payout.bounty),
        *(card("dish", value) for value in payout.dishes),
        gap=10,
        pad=(14, 0),
    )
