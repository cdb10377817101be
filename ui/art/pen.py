"""A pen for reportlab's canvas that works as the layout does: in millimetres, with y downward.

An outline is a string in SVG's path notation.
"""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Final, Literal

from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from ui.art import fonts
from ui.art.lettering import Lettering, needs_lettering
from ui.art.palette import INK

Size = tuple[float, float]
Align = Literal["left", "centre", "right"]

TITLE, BODY, BOLD = "FredokaOne", "SourceSansPro", "SourceSansProBold"
_FILES = {TITLE: fonts.TITLE_FILE, BODY: fonts.BODY_FILE, BOLD: fonts.BOLD_FILE}
for _name, _file in _FILES.items():
    registerFont(TTFont(_name, _file))

_CAPITAL_HEIGHT = 0.68  # of the type size
_LEADING = 1.25
_ROUND = 1  # PDF's code for round line caps and joins
_INVISIBLE: Final = 3  # PDF's code for text that is neither filled nor traced
_FILL_OVERLAPS: Final = 1  # reportlab's code for the non-zero winding rule
_STEPS = (("moveTo", 2), ("lineTo", 2), ("curveTo", 6), ("close", 0))  # by reportlab's code
_LETTERING_PX = 160  # the type size of lettering: 400 dots an inch in the largest heading
_ARC = 0.5523  # how far a Bezier's handles reach to draw a quarter circle


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """The outline of a rectangle, from its top left corner."""
    right, foot, near = x + width, y + height, radius * (1 - _ARC)
    if not radius:
        return f"M{x} {y} L{right} {y} {right} {foot} {x} {foot} Z"
    return (
        f"M{x + radius} {y} L{right - radius} {y} "
        f"C{right - near} {y} {right} {y + near} {right} {y + radius} L{right} {foot - radius} "
        f"C{right} {foot - near} {right - near} {foot} {right - radius} {foot} "
        f"L{x + radius} {foot} C{x + near} {foot} {x} {foot - near} {x} {foot - radius} "
        f"L{x} {y + radius} C{x} {y + near} {x + near} {y} {x + radius} {y} Z"
    )


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """The outline of a circle or an ellipse, from its centre and radii."""
    down = down or across
    dx, dy = across * _ARC, down * _ARC
    left, right, top, foot = x - across, x + across, y - down, y + down
    return (
        f"M{x} {top} C{x + dx} {top} {right} {y - dy} {right} {y} "
        f"{right} {y + dy} {x + dx} {foot} {x} {foot} {x - dx} {foot} {left} {y + dy} {left} {y} "
        f"{left} {y - dy} {x - dx} {top} {x} {top} Z"
    )


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    """The outline of a star with one point straight up."""
    corners = []
    for step in range(2 * points):
        reach, angle = inner if step % 2 else outer, step * math.pi / points
        corners.append(f"{x + reach * math.sin(angle):.3f} {y - reach * math.cos(angle):.3f}")
    return f"M{corners[0]} L{' '.join(corners[1:])} Z"


@lru_cache(maxsize=256)
def _path(outline: str) -> PDFPathObject:
    parsed = SvgPath(outline, fillColor=None)  # with a colour, it would close open outlines
    path, figures = PDFPathObject(), iter(parsed.points)
    for operator in parsed.operators:
        step, count = _STEPS[int(operator)]
        getattr(path, step)(*islice(figures, count))
    return path


def _font_for(text: str, font: str) -> str:
    """The title font knows few alphabets, so a name or a translation may need the bold one."""
    return BOLD if font == TITLE and not fonts.has_every_letter(_FILES[TITLE], text) else font


class Pen:
    """Draws one PDF in memory."""

    def __init__(self, title: str = "") -> None:
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("Quartermaster")
        self._canvas.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self, size_mm: Size) -> Iterator[None]:
        """Draw a page, whose origin is its top left corner."""
        width, height = size_mm
        self._canvas.setPageSize((width * mm, height * mm))
        self._canvas.transform(mm, 0, 0, -mm, 0, height * mm)
        self._canvas.setLineCap(_ROUND)
        self._canvas.setLineJoin(_ROUND)
        yield
        self._canvas.showPage()

    def pdf(self) -> bytes:
        """Finish the document."""
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        """Draw with the origin moved, scaled, and turned clockwise by some degrees."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def inside(self, outline: str) -> Iterator[None]:
        """Draw only what falls within an outline."""
        with self.at(0, 0):
            self._canvas.clipPath(_path(outline), stroke=0)
            yield

    def draw(
        self,
        outline: str,
        fill: str | None = None,
        line: str | None = None,
        width: float = 0.3,
        dash: tuple[float, ...] = (),
    ) -> None:
        """Fill an outline, trace it, or both."""
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if line:
            self._canvas.setStrokeColor(HexColor(line))
            self._canvas.setLineWidth(width)
            self._canvas.setDash(list(dash))
        self._canvas.drawPath(_path(outline), bool(line), bool(fill), _FILL_OVERLAPS)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        font: str = BODY,
        color: str = INK,
        align: Align = "centre",
        fit: float = math.inf,
    ) -> None:
        """Write one line with its capitals centred on y, shrunk if it is wider than `fit`."""
        font = _font_for(text, font)
        lettering = None
        if needs_lettering(text, _FILES[font]):
            lettering = Lettering(text, _FILES[font], _LETTERING_PX, color)
            length = lettering.width * size / _LETTERING_PX
        else:
            length = stringWidth(text, font, size)
        if length > fit:
            size, length = size * fit / length, fit
        left = x - length * {"left": 0, "centre": 0.5, "right": 1}[align]
        with self.at(left, y + size * _CAPITAL_HEIGHT / 2):
            self._canvas.scale(1, -1)
            if lettering:
                self._make_searchable(text, font, size, length)
                self._place(lettering, size / _LETTERING_PX)
            else:
                self._canvas.setFillColor(HexColor(color))
                self._canvas.setFont(font, size)
                self._canvas.drawString(0, 0, text)

    def _make_searchable(self, text: str, font: str, size: float, length: float) -> None:
        """Lettering is a picture, so its words go beneath it, unseen, to be found and copied."""
        unseen = self._canvas.beginText()
        unseen.setTextRenderMode(_INVISIBLE)
        unseen.setFont(font, size)
        unseen.setHorizScale(100 * length / (stringWidth(text, font, size) or 1))
        unseen.textOut(text)
        spelled = text.encode("utf-16-be", errors="replace").hex()
        self._canvas.addLiteral(f"/Span <</ActualText <feff{spelled}>>> BDC")
        self._canvas.drawText(unseen)
        self._canvas.addLiteral("EMC")

    def _place(self, lettering: Lettering, mm_per_px: float) -> None:
        """Put the start of the lettering's baseline at the origin, with y upward."""
        picture, margin = lettering.picture(), lettering.margin
        self._canvas.scale(mm_per_px, mm_per_px)
        foot = margin + lettering.baseline - picture.height
        self._canvas.drawImage(ImageReader(picture), -margin, foot, *picture.size, mask="auto")

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        font: str = BODY,
        color: str = INK,
        align: Align = "left",
    ) -> float:
        """Write wrapped lines, the first as `text` would. Return the y of the next line."""
        for line in simpleSplit(text, _font_for(text, font), size, width):
            self.text(line, x, y, size, font, color, align, fit=width)
            y += size * _LEADING
        return y
