"""Text in any script, as a picture.

Skia picks a font for each letter, joins Arabic and Devanagari, orders right-to-left runs and
breaks lines. Kivy and reportlab do none of that, so they draw only what their own font covers.
"""

import logging
import math
import threading
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any, Literal

from PIL import Image, ImageColor

from ui.art import fonts

Align = Literal["left", "center", "right"]

BLANK_LEADING = 0.25  # of the type size: the font's own margin, which may overhang a box
_MARGIN = 0.5  # of the type size: stacked vowel signs reach beyond their line
_NO_WRAP_PX = 1e6
_RIGHT_TO_LEFT_ISOLATE, _END_ISOLATE = "\u2067", "\u2069"
_LOCK = threading.RLock()  # Skia's font collection keeps caches that threads must not share

_log = logging.getLogger(__name__)


def needs_lettering(text: str, font_file: str) -> bool:
    return not fonts.has_every_letter(font_file, text) and _skia() is not None


class Lettering:
    """Text laid out in pixels, and wrapped if a `width` is given.

    `font_file` draws the letters that it has, and sets the height of a line.
    """

    def __init__(
        self,
        text: str,
        font_file: str,
        size: float,
        color: str,
        width: float = _NO_WRAP_PX,
        align: Align = "left",
    ) -> None:
        with _LOCK:
            self._paragraph = _paragraph(text, font_file, size, color, align)
            self._paragraph.layout(width)
            self.longest_word: float = self._paragraph.MinIntrinsicWidth
            self.width: int = math.ceil(max(0, self._paragraph.LongestLine))
            self._paragraph.layout(self.width + 1)  # so that lines align with the longest
        self.height: int = math.ceil(self._paragraph.Height)
        self.baseline: float = self._paragraph.AlphabeticBaseline  # of the first line, from the top
        self.margin = math.ceil(_MARGIN * size)

    def picture(self) -> Image.Image:
        """The text on a clear ground, with `margin` pixels around its width and height."""
        skia = _skia()
        surface = skia.Surface(self.width + 2 * self.margin, self.height + 2 * self.margin)
        with _LOCK:
            self._paragraph.paint(surface.getCanvas(), self.margin, self.margin)
        pixels = surface.toarray(
            colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kUnpremul_AlphaType
        )
        return Image.fromarray(pixels)


def fitted(
    text: str, font_file: str, sizes: Sequence[int], color: str, box: tuple[int, int], align: Align
) -> tuple[Lettering, bool]:
    """The text at the first size that fits the box, and whether it had to be cut short."""
    width, height = box

    def laid(words: str, size: int) -> Lettering:
        return Lettering(words, font_file, size, color, width, align)

    def too_tall(lettering: Lettering, size: int) -> bool:
        return lettering.height > height + BLANK_LEADING * size

    for size in sizes:
        whole = laid(text, size)
        if not too_tall(whole, size) and (whole.longest_word <= width or size == sizes[-1]):
            return whole, False
    kept = bisect(
        range(1, len(text)), False, key=lambda end: too_tall(laid(f"{text[:end]}…", size), size)
    )
    return laid(f"{text[:kept]}…", size), True


def _paragraph(text: str, font_file: str, size: float, color: str, align: Align) -> Any:
    skia = _skia()
    collection, families = _fonts()
    style, strut = skia.textlayout.TextStyle(), skia.textlayout.StrutStyle()
    for each in (style, strut):
        each.setFontFamilies([font_file, *families])
        each.setFontSize(size)
    style.setFontStyle(skia.FontStyle.Normal())
    style.setColor(skia.Color(*ImageColor.getrgb(color)))
    strut.setStrutEnabled(True)
    strut.setForceStrutHeight(True)
    layout = skia.textlayout.ParagraphStyle()
    layout.setTextStyle(style)
    layout.setStrutStyle(strut)
    layout.setTextAlign(getattr(skia.textlayout.TextAlign, f"k{align.title()}"))
    builder = skia.textlayout.ParagraphBuilder.make(layout, collection, _unicode_tables())
    builder.addText("\n".join(map(_directed, text.split("\n"))))
    return builder.Build()


def _directed(line: str) -> str:
    """A line with only right-to-left letters runs that way, its digits and stops included."""
    line = line.encode(errors="replace").decode()  # Skia refuses a lone surrogate
    ways = {unicodedata.bidirectional(letter) for letter in line}
    if "L" in ways or not ways & {"R", "AL"}:
        return line
    return f"{_RIGHT_TO_LEFT_ISOLATE}{line}{_END_ISOLATE}"


@cache
def _fonts() -> tuple[Any, list[str]]:
    """Every font under the name of its file, and the names of those that stand in."""
    skia = _skia()
    provider = skia.textlayout.TypefaceFontProvider()
    fallbacks = [str(file) for file in fonts.fallback_files()]
    own = (fonts.TITLE_FILE, fonts.BODY_FILE, fonts.SEMIBOLD_FILE, fonts.BOLD_FILE)
    loader = skia.FontMgr.New_Custom_Empty()  # the system's own would scan every installed font
    for file in (*own, *fallbacks):
        provider.registerTypeface(loader.makeFromFile(file), file)
    collection = skia.textlayout.FontCollection()
    collection.setDefaultFontManager(provider)
    return collection, fallbacks


@cache
def _unicode_tables() -> Any:
    return _skia().Unicodes.ICU.Make()


@cache
def _skia() -> Any:
    """Loaded when the first such text is met. A missing system library must not end a game."""
    try:
        return import_module("skia")
    except ImportError as error:
        _log.warning("Some letters will be boxes (%s). Run `quartermaster doctor`.", error)
        return None
