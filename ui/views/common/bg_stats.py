"""The QR code that hands a play to BG Stats."""

from typing import Any

from companion.errors import BadInput
from companion.match import Match
from companion.store.summaries import GameHeader
from ui.art import palette
from ui.art.qr import MOST_BYTES, QrArt
from ui.text import _
from ui.text.bg_stats import play_link
from ui.views.page import Page, PageStack
from ui.views.theme import BODY, DESIGN_SHORT, GAP, portrait
from ui.views.widgets import Art, Key, Text, Widget, column, row, sheet

_SIDE = DESIGN_SHORT - 2 * GAP  # a play of several players needs every pixel


def bg_stats_key(
    stack: PageStack,
    header: GameHeader,
    match: Match[Any],
    seconds: int | None,
    w: float | None = None,
) -> Key:
    def show() -> None:
        stack.open(BgStatsPage(stack, header, match, seconds))

    return Key(_("BG Stats"), show, w=w, name="bg-stats")


class BgStatsPage(Page):
    def __init__(
        self, stack: PageStack, header: GameHeader, match: Match[Any], seconds: int | None
    ) -> None:
        super().__init__(stack)
        self._header, self._match, self._seconds = header, match, seconds

    def build(self) -> Widget:
        try:
            link = play_link(self._header, self._match, self._seconds)
        except BadInput as fault:
            return self._no_code(_("This game cannot be sent: {cause}.").format(cause=fault))
        if len(link) > MOST_BYTES:
            return self._no_code(
                _("The names are too long for a QR code. Shorten them in History.")
            )
        words = _(
            "Scan this with the camera of a phone that has the BG Stats app. "
            "The app shows the play, and asks before it saves it."
        )
        guide = self.frame(_("BG Stats"), Text(words, BODY + 2, palette.CREAM))
        if portrait():
            return column(guide, Art(QrArt(link), h=_SIDE, name="qr"))
        return row(guide, Art(QrArt(link), w=_SIDE, name="qr"))

    def _no_code(self, words: str) -> Widget:
        return self.frame(_("BG Stats"), sheet(Text(words, BODY + 2, name="fault"), pad=30))
