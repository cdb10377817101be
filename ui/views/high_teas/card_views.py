"""Cards, fans and whole serves, drawn as they lie on the table."""

from collections.abc import Sequence
from typing import Unpack

from companion.high_teas.cards import Card, Stack, Tea
from companion.high_teas.serving import DISHES_PER_SERVE, Payout
from ui.art import palette
from ui.art.artworks import FanArt
from ui.text import _, ngettext
from ui.views.theme import HUGE, SMALL
from ui.views.widgets import Art, Icon, Sizing, Text, Widget, column, row, space


class Fan(Art):
    """One card or a smash, top card first. Fans with the same `depth` get the same card size."""

    def __init__(
        self, cards: Sequence[Card], depth: int = 1, *, hugs: bool = False, **sizing: Unpack[Sizing]
    ) -> None:
        super().__init__(FanArt(tuple(cards), depth), hugs, **sizing)


def gap_in_serve(icon: str) -> Widget:
    """Where a card has yet to be laid."""
    return row(Icon(icon, opacity=0.3), pad=14)


def serve_view(
    teas: Sequence[Tea], dishes: Sequence[Stack], *, counted: bool = False, **sizing: Unpack[Sizing]
) -> Widget:
    """A tea and three dishes. `counted` says how many cards the camera found in each."""
    depth = max(map(len, dishes), default=1)

    def place(cards: Sequence[Card], icon: str, caption: str) -> Widget:
        if not cards:
            return gap_in_serve(icon)
        fan = Fan(cards, depth, hugs=counted)
        if not counted:
            return fan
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

    if payout.is_total:
        return row(space(), card("doubloon", payout.printed), space())
    return row(
        card("tea", payout.bounty),
        *(card("dish", value) for value in payout.dishes),
        gap=10,
        pad=(14, 0),
    )
