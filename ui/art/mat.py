"""The mat, drawn about its centre.

Between the two rows of markers it is bare paper with pale lines and lettering, because the camera
takes anything darker there for a card.
"""

from ui.art.markers import draw_marker
from ui.art.palette import GUIDE
from ui.art.pen import TITLE, Pen, box
from ui.text import _
from vision import layout


def draw_mat(pen: Pen, game: str) -> None:
    for marker, centre in layout.MAT_MARKER_CENTRES_MM.items():
        draw_marker(pen, marker, *centre, layout.MAT_MARKER_MM)
    width, height = layout.CARD_SIZE_MM
    if game == "duel":
        pen.draw("M-67 -73 L-67 73 M67 -73 L67 73", None, GUIDE)
        return
    for place, x in enumerate(layout.COLUMN_CENTRES_MM):
        pen.draw(box(x - width / 2, layout.COLUMN_TOP_MM, width, height, 3), None, GUIDE)
        name = _("Dish {number}").format(number=place) if place else _("Tea")
        pen.text(name, x, -30, 6, TITLE, GUIDE)
