"""Pages into a PDF. Each is drawn in a frame that A4 and Letter both hold, centred on the sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ui.art.palette import FADED_INK, INK, SEA
from ui.art.pen import BODY, TITLE, Pen, Size
from ui.text import _
from vision.layout import CARD_SIZE_MM

PAPERS_MM: dict[str, Size] = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARDS_ACROSS = 3
FRAME_WIDTH, FRAME_HEIGHT = (CARDS_ACROSS * side for side in CARD_SIZE_MM)
RULER_MM = 100
CAPTION_MM = 4.2

Drawing = Callable[[Pen], None]


@dataclass(frozen=True)
class PaperPage:
    """`draw` starts from the frame's top left corner.

    A `caption` goes at the foot with the page number and a scale check, or up the side of a page
    that is `full` to its foot.
    """

    draw: Drawing
    caption: str | None
    landscape: bool = False
    full: bool = False


def draw_scale_check(pen: Pen, x: float, y: float, color: str = FADED_INK) -> None:
    """A ruler that starts at (x, y), with its words above it."""
    end = x + RULER_MM
    pen.draw(f"M{x} {y - 2.6} L{x} {y} {end} {y} {end} {y - 2.6}", None, color, 0.2)
    words = _("Print at 100% (actual size): this line must be 100 mm, or 3 15/16 inches.")
    pen.text(words, x + RULER_MM / 2, y - 2, 2.7, BODY, color, fit=RULER_MM - 4)


def draw_waves(
    pen: Pen, x: float, y: float, length: float, color: str = SEA, crest: float = 6
) -> None:
    """A line of scalloped waves, each about `crest` long."""
    count = round(length / crest)
    step = length / count
    dips = " ".join(
        f"{x + (wave + 0.5) * step} {y + crest / 2} {x + (wave + 1) * step} {y}"
        for wave in range(count)
    )
    pen.draw(f"M{x} {y} Q{dips}", None, color, crest / 14)


def draw_heading(pen: Pen, title: str, subtitle: str, x: float = 0) -> None:
    """The top 24 mm of an upright page."""
    pen.text(title, x, 6, 10, TITLE, INK, "left", fit=FRAME_WIDTH - x)
    pen.text(subtitle, x, 15.5, 3.8, BODY, FADED_INK, "left", fit=FRAME_WIDTH - x)
    draw_waves(pen, 0, 22, FRAME_WIDTH)


def tile(pen: Pen, pieces: Sequence[Drawing], size_mm: Size, across: int) -> None:
    """Lay pieces edge to edge in rows, so that one cut serves two."""
    for place, piece in enumerate(pieces):
        row, column = divmod(place, across)
        with pen.at(column * size_mm[0], row * size_mm[1]):
            piece(pen)


def card_pages(cards: Sequence[Drawing], caption: str) -> list[PaperPage]:
    per_page = CARDS_ACROSS**2
    return [
        PaperPage(
            partial(
                tile,
                pieces=cards[first : first + per_page],
                size_mm=CARD_SIZE_MM,
                across=CARDS_ACROSS,
            ),
            caption,
            full=True,
        )
        for first in range(0, len(cards), per_page)
    ]


def _draw_caption(pen: Pen, page: PaperPage, words: str) -> None:
    if page.landscape:
        edge, length = pen.at(0, FRAME_WIDTH), FRAME_HEIGHT
    elif page.full:
        edge, length = pen.at(0, 0, turn=90), FRAME_HEIGHT
    else:
        edge, length = pen.at(0, FRAME_HEIGHT - CAPTION_MM), FRAME_WIDTH
    with edge:
        pen.text(words, 0, 2.6, 2.7, BODY, FADED_INK, "left", fit=length - RULER_MM - 4)
        draw_scale_check(pen, length - RULER_MM, CAPTION_MM)


def bind(title: str, pages: Sequence[PaperPage], paper: str) -> bytes:
    pen = Pen(title)
    for number, page in enumerate(pages, 1):
        sheet, frame = PAPERS_MM[paper], (FRAME_WIDTH, FRAME_HEIGHT)
        if page.landscape:
            sheet, frame = sheet[::-1], frame[::-1]
        with pen.page(sheet), pen.at((sheet[0] - frame[0]) / 2, (sheet[1] - frame[1]) / 2):
            page.draw(pen)
            if page.caption is not None:
                place = _("page {number} of {count}").format(number=number, count=len(pages))
                _draw_caption(pen, page, f"{title}  ·  {page.caption}  ·  {place}")
    return pen.pdf()
