"""The mat, drawn about its centre.

Between the two rows of markers it is bare paper with pale lines and lettering, because the camera
takes anything darker there for a card. Colour is kept to the gaps between the markers.
"""

from ui.art.icons import draw_icon
from ui.art.markers import draw_marker
from ui.art.palette import FADED_INK, GUIDE, INK, SEA
from ui.art.paper import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    RULER_MM,
    PaperPage,
    bind,
    draw_scale_check,
    draw_waves,
)
from ui.art.pen import BODY, BOLD, TITLE, Pen, box
from ui.text import _
from vision import layout
from vision.layout import MAT_GAP_CENTRES_MM, MAT_ROW_MM

_GAP_MM = 24.0
_DUEL_END_MM = 67.0  # beyond this, on either side, lies one seat's end


def draw_mat(pen: Pen, game: str) -> None:
    for marker, centre in layout.MAT_MARKER_CENTRES_MM.items():
        draw_marker(pen, marker, *centre, layout.MAT_MARKER_MM)
    draw_scale_check(pen, -RULER_MM / 2, 73, GUIDE)
    {"high-teas": _high_teas, "duel": _duel}[game](pen)


def mat_pdf(game: str, paper: str) -> bytes:
    def draw(pen: Pen) -> None:
        with pen.at(FRAME_HEIGHT / 2, FRAME_WIDTH / 2):
            draw_mat(pen, game)

    return bind(_("Quartermaster mat"), [PaperPage(draw, None, landscape=True)], paper)


def _top_row(pen: Pen, game_name: str, icons: tuple[str, ...]) -> None:
    pen.text(_("Quartermaster"), 0, -MAT_ROW_MM - 4, 3.4, TITLE, INK, fit=_GAP_MM + 1)
    pen.text(game_name, 0, -MAT_ROW_MM + 1, 4.4, TITLE, SEA, fit=_GAP_MM)
    draw_waves(pen, -_GAP_MM / 2, -MAT_ROW_MM + 5, _GAP_MM, crest=4)
    for x, icon in zip((x for x in MAT_GAP_CENTRES_MM if x), icons, strict=True):
        draw_icon(pen, icon, x, -MAT_ROW_MM - 1, 14)


def _bottom_row(pen: Pen, hints: tuple[tuple[str, str], ...]) -> None:
    about = (_("Print at 100%"), _("An unofficial mat. Keep it flat, and out of the lamp’s glare."))
    for x, (lead, words) in zip(MAT_GAP_CENTRES_MM, (*hints, about), strict=True):
        pen.text(lead, x, MAT_ROW_MM - 6, 3.2, BOLD, SEA, fit=_GAP_MM)
        pen.paragraph(words, x, MAT_ROW_MM - 2, _GAP_MM, 2.7, BODY, FADED_INK, "centre")


def _high_teas(pen: Pen) -> None:
    _top_row(pen, _("High Teas"), ("tea", "salt", "fruit", "chocolate"))
    width, height = layout.CARD_SIZE_MM
    top, strip = layout.COLUMN_TOP_MM, layout.STRIP_MM
    for place, x in enumerate(layout.COLUMN_CENTRES_MM):
        left, right = x - width / 2, x + width / 2
        pen.draw(box(left, top, width, height, 3), None, GUIDE)
        name = _("Dish {number}").format(number=place) if place else _("Tea")
        pen.text(name, x, top + strip / 2, 5, BODY, GUIDE, fit=width)
        if not place:
            continue
        for fanned in (1, 2):
            y, foot = top + fanned * strip, top + fanned * strip + height
            tail = f"M{left} {foot - strip} L{left} {foot} {right} {foot} {right} {foot - strip}"
            pen.draw(f"M{left + 3} {y} L{right - 3} {y} {tail}", None, GUIDE, 0.25, dash=(1, 2))
        hint = _("Smashing? Fan downward: every top strip shows, and the top card lies lowest.")
        pen.paragraph(hint, x, top + 3 * strip, width - 16, 3.4, BODY, GUIDE, "centre")
    _bottom_row(
        pen,
        (
            (_("Serve"), _("Lay one tea and three dishes, face up and upright.")),
            (_("Smash"), _("Fan the cards so that every top strip shows.")),
            (_("Top card"), _("It lies lowest in its fan, and gives the flag and value.")),
            (_("Hands off"), _("The camera reads the table once all is still.")),
        ),
    )


def _duel(pen: Pen) -> None:
    _top_row(pen, _("The Duel"), ("ship", "knife", "pistol", "ship"))
    reach = -layout.COLUMN_TOP_MM
    width = layout.CARD_SIZE_MM[0]
    for side, seat in ((-1, _("First player")), (1, _("Second player"))):
        x = side * (_DUEL_END_MM + width / 2 + 1)
        pen.draw(box(x - width / 2, -reach, width, 2 * reach, 3), None, GUIDE)
        with pen.at(x, 0, turn=-90 * side):  # to be read from that player's chair
            pen.text(seat, 0, -3, 6, BODY, GUIDE)
            pen.text(_("Lay your pair at this end, both markers showing."), 0, 5, 3.4, BODY, GUIDE)
    pen.draw(box(-60, -60, 120, 120, 30), None, GUIDE, 0.25, dash=(1, 2))
    pen.text(_("Roll here"), 0, 0, 5, BODY, GUIDE)
    _bottom_row(
        pen,
        (
            (_("First player"), _("The left-hand end is yours.")),
            (_("Play a pair"), _("Lay both cards face up at your own end.")),
            (_("Roll"), _("Throw two dice in the middle, then hands off.")),
            (_("Second player"), _("The right-hand end is yours.")),
        ),
    )
