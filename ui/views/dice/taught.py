"""The logos and numerals that the reader has been taught, each of which can be forgotten."""

from functools import lru_cache

import cv2
import numpy as np

from companion.dice.commands import ForgetFace
from companion.taught_faces import INK_PX, TaughtFace
from ui.art import palette
from ui.text import _
from ui.views.dice.base import RollLogPage
from ui.views.theme import BODY, LARGE, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Picture, Text, Widget, grid, row, sheet, space
from ui.views.widgets.pager import paged
from vision.pixels import Pixels

_LINE = 76
_SHOWN_PX = 120
_RIM_PX = 5  # of the ink, which shows the die's edges and the table


class TaughtFacesPage(RollLogPage):
    at_page = 0

    def draw(self) -> Widget:
        faces, title = self.session.taught.faces, self.heading(_("Taught faces"))
        if not faces:
            words = _("A logo or a numeral shows as “?”. Tap it, then its value, to teach it.")
            return self.frame(title, sheet(Text(words, LARGE, font="bold", name="status"), pad=30))
        newest_first = range(len(faces) - 1, -1, -1)
        shown, pager = paged(newest_first, 8, self.at_page, lambda to: self.set(at_page=to))
        lines = grid([self._line(at, faces[at]) for at in shown], 1 if portrait() else 2, _LINE)
        words = _("Every game reads these faces. A forgotten one is asked about again.")
        about = Text(words, BODY - 2, palette.FADED_INK, "bold", h=46, name="status")
        return self.frame(title, sheet(about, lines, space()), tools=pager)

    def _line(self, at: int, face: TaughtFace) -> Widget:
        forget = self.sends(ForgetFace(at=at))
        return row(
            Picture(_picture(face), w=_LINE, label=_("A taught face")),
            Text(f"= {face.value}", 40, font="title", align="left", name=f"taught-{at}"),
            Key(_("Forget"), forget, PAPER, icon="cross", w=160, h=TOUCH + 6, name=f"forget-{at}"),
            gap=10,
            pad=(8, 0),
        )


@lru_cache(maxsize=16)  # a picture that is made anew would be drawn anew
def _picture(face: TaughtFace) -> Pixels:
    """The face's ink, in the colours of its die."""
    body, pips = (np.array(list(bytes.fromhex(c[1:]))[::-1]) for c in palette.die_paint(face.color))
    ink = np.frombuffer(face.ink, np.uint8).reshape(INK_PX, INK_PX)
    top = ink[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX]
    share = cv2.resize(top, (_SHOWN_PX, _SHOWN_PX), interpolation=cv2.INTER_CUBIC)[..., None] / 255
    picture: Pixels = (body + (pips - body) * share).astype(np.uint8)
    return picture
