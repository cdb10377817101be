"""Doubloons that count up."""

from dataclasses import replace

from kivy.animation import Animation
from kivy.properties import NumericProperty

from ui.app.widgets.text import TextPart
from ui.views.widgets import Coins, Text

_COUNTING_S = 0.6


class CoinsPart(TextPart):
    counted = NumericProperty(0)

    def __init__(self, coins: Coins, start: int) -> None:
        figure = Text(str(start), coins.size, coins.color, "title", "right")
        super().__init__(replace(figure, w=coins.w, h=coins.h, grow=coins.grow, name=coins.name))
        self.counted = start
        if start != coins.value:
            Animation(counted=coins.value, duration=_COUNTING_S, transition="out_quad").start(self)

    def on_counted(self, _widget: object, counted: float) -> None:
        self.rewrite(str(round(counted)))
