"""Text that fits its box. It is never markup, so a player may be called anything."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from ui.app.theme import px, rgb
from ui.app.widgets.boxes import Part
from ui.art import fonts, lettering, palette
from ui.art.lettering import BLANK_LEADING
from ui.views.widgets.text import Align, Text

FONTS: dict[str, str] = {
    "body": fonts.BODY_FILE,
    "bold": fonts.SEMIBOLD_FILE,
    "title": fonts.TITLE_FILE,
}

_SMALLEST = 13
_SHRINK = 0.92
_WORD = re.compile(r"[^\W\d_]+")
_SPARE_ON_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class TextPart(Part):
    """Text in any script, which wraps or shrinks to fit, and as a last resort is `cut` short."""

    def __init__(self, shows: Text) -> None:
        super().__init__(shows)
        self.text = shows.text
        self.cut = self.splits_a_word = False
        self._color = shows.color
        smallest = px(min(shows.size, _SMALLEST))
        self._style = (px(shows.size), smallest, FONTS[shows.font], shows.align)

    def rewrite(self, text: str) -> None:
        self.text = text
        if self.has_place:
            self.redraw()

    def redraw(self) -> None:
        self.canvas.clear()
        if not self.text or min(self.size) < self._style[1]:
            self.cut = bool(self.text)
            return
        largest, smallest, font, align = self._style
        if font == FONTS["title"] and not fonts.has_every_letter(font, self.text):
            font = FONTS["bold"]
        fit = (self.text, int(self.width), int(self.height), largest, smallest, font, align)
        if lettering.needs_lettering(self.text, font):
            texture, margin, self.cut = _lettered(*fit, self._color)
            tint = palette.WHITE  # the texture has its own colours, as emoji do
        else:
            # The label is kept because it fills its texture lazily, through a weak reference.
            self._label, self.cut = _fitted(*fit)
            texture, margin, tint = self._label.texture, 0, self._color
            longest = max(_WORD.findall(self.text) or [""], key=len)
            self.splits_a_word = self._label.get_extents(longest)[0] > self.width
        with self.canvas:
            Color(*rgb(tint))
            spare = self.width - (texture.width - 2 * margin)
            left = self.x + _SPARE_ON_LEFT[align] * spare - margin
            corner = (round(left), round(self.center_y - texture.height / 2))
            Rectangle(texture=texture, size=texture.size, pos=corner)


def _sizes(largest: int, smallest: int) -> Iterator[int]:
    while largest > smallest:
        yield largest
        largest = int(largest * _SHRINK)
    yield smallest


@lru_cache(maxsize=64)
def _lettered(
    text: str,
    width: int,
    height: int,
    largest: int,
    smallest: int,
    font: str,
    align: Align,
    color: str,
) -> tuple[Texture, int, bool]:
    """The texture, the clear margin around its text, and whether the text is cut short."""
    sizes = list(_sizes(largest, smallest))
    laid, cut = lettering.fitted(text, font, sizes, color, (width, height), align)
    picture = laid.picture()
    texture = Texture.create(size=picture.size, colorfmt="rgba")
    texture.blit_buffer(picture.tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture, laid.margin, cut


@lru_cache(maxsize=128)
def _fitted(
    text: str, width: int, height: int, largest: int, smallest: int, font: str, align: Align
) -> tuple[CoreLabel, bool]:
    def label(size: int, **options: object) -> CoreLabel:
        made = CoreLabel(text=text, font_size=size, font_name=font, halign=align, **options)
        made.refresh()
        return made

    longest_word = max(text.split() or [""], key=len)
    for size in _sizes(largest, smallest):
        # A line that needs no wrapping gets a texture of its own width, not the box's.
        fits = CoreLabel(font_size=size, font_name=font).get_extents(text)[0] <= width
        wrapped = label(size, text_size=(None if fits else width, None))
        whole_words = wrapped.get_extents(longest_word)[0] <= width
        if wrapped.height <= height + BLANK_LEADING * size and (whole_words or size == smallest):
            return wrapped, False
    return label(smallest, text_size=(width, None), shorten=True, shorten_from="right"), True
