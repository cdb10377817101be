"""Text that fits its box. It is never markup, so a player may be called anything."""

from functools import lru_cache
from typing import Literal, Unpack

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle

from ui.app.theme import BODY, FONTS, px, rgb
from ui.app.widgets.boxes import Part, Sizing
from ui.art import palette

Align = Literal["left", "center", "right"]
Font = Literal["body", "bold", "title"]

_SMALLEST = 13
_SHRINK = 0.92
_LEADING = 0.25  # of the type size: the font's own blank margin, which may overhang the box
_SPARE_ON_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Text(Part):
    """It wraps if there is room, shrinks if there is not, and as a last resort is `cut` short."""

    def __init__(
        self,
        text: str,
        size: float = BODY,
        color: str = palette.INK,
        font: Font = "body",
        align: Align = "center",
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(**sizing)
        self.text = text
        self.cut = False
        self._color = color
        self._style = (px(size), px(min(size, _SMALLEST)), FONTS[font], align)

    def rewrite(self, text: str) -> None:
        self.text = text
        if self.has_place:
            self.redraw()

    def redraw(self) -> None:
        self.canvas.clear()
        if not self.text or min(self.size) < self._style[1]:
            self.cut = bool(self.text)
            return
        # The label is kept because it fills its texture lazily, through a weak reference.
        self._label, self.cut = _fitted(self.text, int(self.width), int(self.height), *self._style)
        texture = self._label.texture
        with self.canvas:
            Color(*rgb(self._color))
            left = self.x + _SPARE_ON_LEFT[self._style[-1]] * (self.width - texture.width)
            corner = (round(left), round(self.center_y - texture.height / 2))
            Rectangle(texture=texture, size=texture.size, pos=corner)


@lru_cache(maxsize=128)
def _fitted(
    text: str, width: int, height: int, largest: int, smallest: int, font: str, align: Align
) -> tuple[CoreLabel, bool]:
    def label(size: int, **options: object) -> CoreLabel:
        made = CoreLabel(text=text, font_size=size, font_name=font, halign=align, **options)
        made.refresh()
        return made

    longest_word = max(text.split() or [""], key=len)
    size = largest
    while True:
        # A line that needs no wrapping gets a texture of its own width, not the box's.
        fits = CoreLabel(font_size=size, font_name=font).get_extents(text)[0] <= width
        wrapped = label(size, text_size=(None if fits else width, None))
        whole_words = wrapped.get_extents(longest_word)[0] <= width
        if wrapped.height <= height + _LEADING * size and (whole_words or size == smallest):
            return wrapped, False
        if size == smallest:
            return label(size, text_size=(width, None), shorten=True, shorten_from="right"), True
        size = max(smallest, int(size * _SHRINK))
