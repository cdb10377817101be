"""A printed card's picture, beside the keys that say what is on it."""

from collections.abc import Callable
from dataclasses import replace

from companion.high_teas.cards import Card
from companion.high_teas.teaching import Face
from ui.text import _
from ui.views.common.entry import KeypadPage
from ui.views.library.face_form import FaceForm
from ui.views.page import Page
from ui.views.theme import LARGE, MAIN, PAPER, TOUCH, portrait
from ui.views.widgets import Key, Picture, Text, Widget, across, column, row, sheet
from vision.pixels import Pixels


class PrintedForm:
    """An empty form is `done` at its last tap. One that begins with a guess waits for OK."""

    def __init__(self, page: Page, face: Face, done: Callable[[Card], object]) -> None:
        self.face, self._first = face, face
        self._page, self._done = page, done
        self._keys = FaceForm(page.stack, self._change)

    def build(self, title: str, picture: Pixels, other: Key | None = None) -> Widget:
        """Make the whole page. `other` is one more key beneath the picture."""
        face = self.face
        words = _("Tap what is wrong, then OK.")
        if face.card is None:
            words = {
                "dish": _("Tap each icon, then the flag, then the value."),
                "tea": _("Tap its patterns, its mark if any, and its bounties."),
            }[face.kind]
        parrot = "?" if face.parrot is None else str(face.parrot)
        keys = column(
            row(Key(parrot, self._ask_parrot, PAPER, icon="parrot", name="parrot"), other),
            Key(_("OK"), self.finish if face.card else None, MAIN, size=LARGE, name="ok"),
            h=2 * TOUCH + 8,
        )
        shown = Picture(picture, name="close-up", label=_("The card"))
        side = sheet(row(shown, keys)) if portrait() else sheet(shown, keys, w=214)
        form = sheet(
            Text(words, 21, font="bold", h=50 if portrait() else 28, name="status"),
            self._keys.keys(face),
            grow=2.2 if portrait() else 1,
        )
        tools = row(*self._keys.kind_keys(face), w=190 if portrait() else 250)
        return self._page.frame(title, across(side, form), tools=tools)

    def finish(self) -> None:
        if card := self.face.card:
            self._done(card)

    def _change(self, face: Face) -> None:
        before, self.face = self.face, face
        if face.kind != before.kind:  # the guess was of another card altogether
            self.face = self._first if face.kind == self._first.kind else Face(face.kind)
        elif face.finishes(before) and face.kind != self._guessed_kind:
            self.finish()

    @property
    def _guessed_kind(self) -> str | None:
        return self._first.kind if self._first.begun else None

    def _ask_parrot(self) -> None:
        def price(value: int) -> None:
            self.face = replace(self.face, parrot=value)

        self._page.stack.open(KeypadPage(self._page.stack, price))
