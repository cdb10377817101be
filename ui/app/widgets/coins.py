"""Doubloons that count up."""

from typing import Unpack

from kivy.animation import Animation
from kivy.properties import NumericProperty

from ui.app.widgets.boxes import Sizing
from ui.app.widgets.text import Align, Text

_COUNTING_S = 0.6


class Coins(Text):
    counted = NumericProperty(0)

    def __init__(
        self,
        was: int,
        now: int,
        size: float,
        color: str,
        align: Align = "right",
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(str(was), size, color, "title", align, **sizing)
        self.counted = was
        if was != now:
            Animation(counted=now, duration=_COUNTING_S, transition="out_quad").start(self)

    def on_counted(self, _widget: object, counted: float) -> None:
        self.rewrite(str(round(counted)))
