"""Stickers for people's own cards, with a placing guide, on plain paper or on a label sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ui.art.cards import HEIGHT, STRIP_MIDDLE, WIDTH, draw_blank
from ui.art.icons import draw_icon
from ui.art.labels import LabelSheet
from ui.art.markers import draw_marker
from ui.art.palette import CREAM, FADED_INK, INK, LEAF, PARCHMENT, RED, WHITE
from ui.art.paper import (
    CAPTION_MM,
    FRAME_HEIGHT,
    FRAME_WIDTH,
    PAPERS_MM,
    RULER_MM,
    Drawing,
    PaperPage,
    bind,
    draw_heading,
    draw_scale_check,
)
from ui.art.pen import BOLD, TITLE, Pen, Size, box
from ui.text import _
from vision.layout import CARD_MARKER_MM, STICKER_MM, STRIP_MM

_TAB_MM = 3.0  # beside the sticker, for its number and which way is up
_SLACK_MM = 0.5  # between the sticker and any cut
_CELL_MM = (STICKER_MM + _TAB_MM + 2 * _SLACK_MM, STICKER_MM + 2 * _SLACK_MM)
_FACE_SCALE = STICKER_MM / HEIGHT
# Room for a face and a gap, so that it plainly belongs to the sticker on its left.
_FACE_ON_PAPER_MM, _FACE_ON_LABELS_MM = 18.0, 14.3
_GUIDE_MM = 96.0  # the heading and the placing guide, at the top of the first page


@dataclass(frozen=True)
class Sticker:
    """`face` draws a whole card, which is printed small beside the sticker."""

    marker: int
    label: str
    face: Drawing | None = None


@dataclass(frozen=True)
class StickerPack:
    title: str
    stickers: Sequence[Sticker]
    last_step: str  # of the placing guide: which sticker goes on which card


def _draw_sticker(pen: Pen, sticker: Sticker) -> None:
    """Corner marks show the cuts: a line all round would spoil the marker's quiet zone."""
    width, height = _CELL_MM
    draw_marker(pen, sticker.marker, _SLACK_MM + STICKER_MM / 2, height / 2, CARD_MARKER_MM)
    for x, inward in ((0, 1.2), (width, -1.2)):
        for y, down in ((0, 1.2), (height, -1.2)):
            pen.draw(f"M{x + inward} {y} L{x} {y} {x} {y + down}", None, FADED_INK, 0.15)
    tab = _SLACK_MM + STICKER_MM + _TAB_MM / 2
    pen.draw(f"M{tab} 2 L{tab + 1.1} 4.2 {tab - 1.1} 4.2 Z", INK)
    with pen.at(tab, 9.6, turn=-90):
        pen.text(sticker.label, 0, 0, 2.8, BOLD, fit=9.6)
    if sticker.face:
        with pen.at(width + 0.5, (height - HEIGHT * _FACE_SCALE) / 2, _FACE_SCALE):
            sticker.face(pen)


def _example_card(pen: Pen, sticker_x: float, turn: float = 0) -> None:
    """The card's sticker is a mock, so that the guide cannot be read as a card."""
    draw_blank(pen, CREAM, PARCHMENT)
    draw_icon(pen, "doubloon", 11, STRIP_MIDDLE, 14)
    draw_icon(pen, "ship", WIDTH / 2, 52, 32)
    with pen.at(sticker_x, STRIP_MIDDLE, turn=turn):
        pen.draw(box(-7.5, -7.5, STICKER_MM + _TAB_MM, STICKER_MM), WHITE, FADED_INK)
        pen.draw(box(-6, -6, CARD_MARKER_MM, CARD_MARKER_MM), FADED_INK)
        pen.draw("M0 -4.5 L4 0 1.5 0 1.5 4.5 -1.5 4.5 -1.5 0 -4 0 Z", WHITE)


def _draw_guide(pen: Pen, title: str, last_step: str) -> None:
    draw_heading(
        pen, title, _("Stick one on each of your own cards, and the camera can read them.")
    )
    cutting = (
        _(
            "Print at 100% on matt paper or labels; gloss dazzles the camera. Measure the line at "
            "the page’s edge."
        ),
        _(
            "Cut at the corner marks. Keep the white border round each code, and write nothing on "
            "it."
        ),
        _(
            "Stick it on the card’s face or its sleeve, arrow up, within the top {strip:g} mm, "
            "where it hides no icon."
        ).format(strip=STRIP_MM),
    )
    y = 31.0
    for number, step in enumerate((*cutting, last_step), 1):
        pen.text(str(number), 1.5, y, 4.2, TITLE, RED)
        y = pen.paragraph(step, 6, y, 84, 3.4) + 1.6
    examples = (
        (((40.0, 0), (49.0, 0), (33.0, 0)), True, _("Every sticker shows in a fan")),
        (((19.0, 0),), False, _("Hides an icon")),
        (((40.0, 90),), False, _("Not upright")),
    )
    scale = 0.42
    for place, (cards, good, words) in enumerate(examples):
        x = 98 + place * 32
        for fanned, (sticker_x, turn) in enumerate(cards):
            with pen.at(x, 29 + fanned * STRIP_MM * scale, scale):
                _example_card(pen, sticker_x, turn)
        foot = 29 + (HEIGHT + (len(cards) - 1) * STRIP_MM) * scale
        middle = x + WIDTH * scale / 2
        draw_icon(pen, "check" if good else "cross", middle + 8, foot - 5, 7, LEAF if good else RED)
        pen.paragraph(words, middle, foot + 3.5, 28, 3.2, BOLD, align="centre")


def _places(corner: Size, area: Size, cell: Size) -> list[Size]:
    """The top left corners of as many cells as fit an area, centred in it."""
    across, down = (int(room / need) for room, need in zip(area, cell, strict=True))
    left = corner[0] + (area[0] - across * cell[0]) / 2
    top = corner[1] + (area[1] - down * cell[1]) / 2
    return [(left + x * cell[0], top + y * cell[1]) for y in range(down) for x in range(across)]


def _fill(
    pen: Pen, stickers: Sequence[Sticker], places: Sequence[Size], above: Drawing | None
) -> None:
    if above:
        above(pen)
    for sticker, place in zip(stickers, places, strict=False):
        with pen.at(*place):
            _draw_sticker(pen, sticker)


def _plain_pages(stickers: Sequence[Sticker], cell: Size, guide: Drawing) -> list[PaperPage]:
    pages: list[PaperPage] = []
    while stickers:
        top = 0 if pages else _GUIDE_MM
        places = _places((0, top), (FRAME_WIDTH, FRAME_HEIGHT - CAPTION_MM - top), cell)
        above = None if pages else guide
        draw = partial(_fill, stickers=stickers, places=places, above=above)
        pages.append(PaperPage(draw, _("Plain paper, or a whole-sheet label")))
        stickers = stickers[len(places) :]
    return pages


def _label_pages(stickers: Sequence[Sticker], cell: Size, sheet: LabelSheet) -> list[PaperPage]:
    paper_width, paper_height = PAPERS_MM[sheet.paper]
    frame_x, frame_y = (paper_width - FRAME_WIDTH) / 2, (paper_height - FRAME_HEIGHT) / 2
    places = [
        place
        for x, y in sheet.corners_mm()
        for place in _places((x - frame_x, y - frame_y), sheet.label_mm, cell)
    ]
    ruler = partial(
        draw_scale_check, x=(FRAME_WIDTH - RULER_MM) / 2, y=sheet.first_mm[1] - frame_y - 1
    )
    return [
        PaperPage(partial(_fill, stickers=stickers[first:], places=places, above=ruler), None)
        for first in range(0, len(stickers), len(places))
    ]


def stickers_pdf(pack: StickerPack, paper: str, sheet: LabelSheet | None = None) -> bytes:
    """A label sheet brings its own paper size, and the guide then has a page to itself."""
    with_faces = any(sticker.face for sticker in pack.stickers)
    face = _FACE_ON_LABELS_MM if sheet else _FACE_ON_PAPER_MM
    cell = (_CELL_MM[0] + face * with_faces, _CELL_MM[1])
    guide = partial(_draw_guide, title=pack.title, last_step=pack.last_step)
    if sheet is None:
        return bind(pack.title, _plain_pages(pack.stickers, cell, guide), paper)
    first = PaperPage(guide, _("Print this page on plain paper, and the rest on labels"))
    return bind(pack.title, [first, *_label_pages(pack.stickers, cell, sheet)], sheet.paper)
