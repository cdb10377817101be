"""What both games' practice sets are made of: tokens, card backs and the opening page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ui.art.cards import HEIGHT, MIDDLE, WIDTH
from ui.art.icons import draw_icon
from ui.art.palette import FADED_INK, GUIDE, SEA, WHITE, tint
from ui.art.paper import (
    CARDS_ACROSS,
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Drawing,
    PaperPage,
    bind,
    card_pages,
    draw_heading,
    draw_waves,
)
from ui.art.pen import BOLD, TITLE, Pen, box, oval
from ui.text import _

TOKEN_MM = 18.5
_GUTTER_MM = 8
_COLUMN_MM = (FRAME_WIDTH - _GUTTER_MM) / 2
TYPE_MM = 3.35
_EXAMPLE_MM = 45

Section = tuple[str, Sequence[str]]  # a title and its paragraphs


@dataclass(frozen=True)
class Component:
    """One line of a set's contents, and its pages."""

    contents: str
    pages: Sequence[PaperPage]


@dataclass(frozen=True)
class Opening:
    """A set's first page: two columns of rules, and a worked example across the foot."""

    title: str
    icon: str
    left: Sequence[Section]
    right: Sequence[Section]
    example: Drawing
    type_mm: float = TYPE_MM  # shorter rules fill the page in larger type


def _making() -> Section:
    return (
        _("Making it"),
        (
            _(
                "Print at 100% on matt card, one-sided, and measure the line at the page’s edge. "
                "Or print on paper and slip each card into a matt sleeve, over an old playing "
                "card."
            ),
            _(
                "Cut down the middle of the dark lines between cards, and along the grey lines "
                "round other pieces. For backs, feed a deck’s sheets in again and print its page "
                "of backs on each."
            ),
            _(
                "The camera reads the square codes. It also needs this game’s mat, which is "
                "printed separately."
            ),
        ),
    )


def draw_token(
    pen: Pen, icon: str | None, label: str, ground: str, color: str | None = None
) -> None:
    """Tokens are square because a straight cut makes a whole row of them."""
    middle = TOKEN_MM / 2
    draw_cut_line(pen, TOKEN_MM, TOKEN_MM)
    pen.draw(box(1, 1, TOKEN_MM - 2, TOKEN_MM - 2, 2.5), ground)
    if icon:
        draw_icon(pen, icon, middle, middle - 1.6, 11.5, color)
    pen.text(label, middle, TOKEN_MM - 3.2 if icon else middle, 2.7, BOLD, fit=TOKEN_MM - 4)


def draw_cut_line(pen: Pen, width: float, height: float) -> None:
    pen.draw(box(0, 0, width, height), None, GUIDE, 0.25)


def draw_place(pen: Pen, x: float, y: float, ground: str = WHITE) -> None:
    """A place for one token, centred on (x, y)."""
    side = TOKEN_MM + 1
    pen.draw(box(x - side / 2, y - side / 2, side, side, 3), ground, FADED_INK, 0.3, dash=(1, 1.2))


def _back(pen: Pen, icon: str, name: str, color: str) -> None:
    """A back has no outline, so a printer that feeds the second side a little off does no harm."""
    for y in range(8, int(HEIGHT) - 5, 5):
        draw_waves(pen, 5, y, WIDTH - 10, tint(color, 0.55))
    pen.draw(oval(MIDDLE, HEIGHT / 2, 21), WHITE, color, 0.6)
    draw_icon(pen, icon, MIDDLE, HEIGHT / 2 - 4, 22)
    pen.text(name, MIDDLE, HEIGHT / 2 + 12, 5.5, TITLE, fit=26)


def backs_page(icon: str, name: str, color: str) -> PaperPage:
    backs = [partial(_back, icon=icon, name=name, color=color)] * CARDS_ACROSS**2
    return card_pages(backs, _("{deck} backs (optional)").format(deck=name))[0]


def _draw_sections(
    pen: Pen, sections: Sequence[Section], x: float, y: float, type_mm: float
) -> None:
    for title, paragraphs in sections:
        pen.text(title, x, y, 4.8, TITLE, SEA, "left", fit=_COLUMN_MM)
        y += 6
        for paragraph in paragraphs:
            y = pen.paragraph(paragraph, x, y, _COLUMN_MM, type_mm) + 1.2
        y += 2.5


def _draw_contents(pen: Pen, parts: Sequence[Component], top: float, type_mm: float) -> float:
    pen.text(_("In this set"), 0, top, 4.8, TITLE, SEA, "left")
    pen.text(_("page"), _COLUMN_MM, top + 0.5, 2.8, color=FADED_INK, align="right")
    y, first = top + 6, 2
    for part in parts:
        last = first + len(part.pages) - 1
        numbers = f"{first}–{last}" if last > first else str(first)
        pen.text(numbers, _COLUMN_MM, y, type_mm, BOLD, align="right")
        y = pen.paragraph(part.contents, 0, y, _COLUMN_MM - 12, type_mm) + 0.6
        first = last + 1
    return y + 4


def _draw_opening(pen: Pen, opening: Opening, parts: Sequence[Component]) -> None:
    draw_icon(pen, opening.icon, 9, 9, 18)
    subtitle = _(
        "Unofficial: every figure and picture is our own, and none is the published game’s."
    )
    draw_heading(pen, opening.title, subtitle, x=22)
    top, type_mm = 31, opening.type_mm
    below = _draw_contents(pen, parts, top, type_mm)
    _draw_sections(pen, [_making(), *opening.left], 0, below, type_mm)
    _draw_sections(pen, opening.right, _COLUMN_MM + _GUTTER_MM, top, type_mm)
    with pen.at(0, FRAME_HEIGHT - _EXAMPLE_MM):
        draw_waves(pen, 0, -6, FRAME_WIDTH)
        opening.example(pen)


def bind_set(opening: Opening, parts: Sequence[Component], paper: str) -> bytes:
    first = PaperPage(partial(_draw_opening, opening=opening, parts=parts), _("Read me first"))
    return bind(opening.title, [first, *(page for part in parts for page in part.pages)], paper)
