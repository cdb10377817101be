"""Choosing a language, for the table or for one phone."""

from collections.abc import Callable
from functools import partial

from companion.language import CATALOGUES, language
from ui.art import palette
from ui.text import _
from ui.text.languages import language_name
from ui.views.page import Page, PageStack
from ui.views.theme import LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Key, Text, Widget, choices, grid, sheet, space


class LanguagePage(Page):
    """`choose` hears a language's code, or "auto" for that of the machine or the phone."""

    for_phones = True

    def __init__(self, stack: PageStack, choose: Callable[[str], object]) -> None:
        super().__init__(stack)
        self._choose = choose

    def build(self) -> Widget:
        names = {code: language_name(code) for code in CATALOGUES.available}
        keys = choices(names, language(), self._choose, "language", size=LARGE)
        automatic = partial(self._choose, "auto")
        caveat = _("The translations were made by a language model, and may have mistakes.")
        return self.frame(
            _("Language"),
            sheet(
                grid(keys, 1 if portrait() else 2, TOUCH + 26),
                Key(_("Follow this device"), automatic, PAPER, h=TOUCH + 6, name="language-auto"),
                space(),
                Text(caveat, SMALL + 1, palette.FADED_INK, h=48),
                pad=14,
            ),
        )
