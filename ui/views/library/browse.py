"""The library: every card of a set, and the choice between sets."""

from collections.abc import Callable
from functools import partial

from companion.high_teas.teaching import in_pile_order
from companion.set_names import choose_name
from companion.values import Note
from ui.art import palette
from ui.text import _
from ui.text.library import LibraryVoice, whole_progress
from ui.views.common.names import NamePage
from ui.views.library.card import CardPage
from ui.views.library.set_page import SetPage, card_key
from ui.views.library.teach import TeachPage
from ui.views.page import Page, PageStack
from ui.views.printing import PrintingPage
from ui.views.theme import CHOSEN, DARK_RED, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, column, grid, row, sheet, space
from ui.views.widgets.pager import paged

_FOOT = 58
_SETS_ON_A_PAGE = 4


class LibraryPage(SetPage):
    """It opens on the set that was last played with."""

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack, stack.station.usual_set())
        self.page_number = 0

    def draw(self) -> Widget:
        columns, rows = (4, 4) if portrait() else (7, 2)
        markers, pager = paged(
            in_pile_order(self.cards),
            columns * rows,
            self.page_number,
            lambda to: self.set(page_number=to),
        )
        cards = [card_key(m, self.cards[m], partial(self._open, m)) for m in markers]
        gaps = [space() for _gap in range(columns * rows - len(cards))]
        body = self._first_steps()
        if cards:
            counted = Text(whole_progress(self.cards), font="bold", h=26, name="progress")
            body = sheet(counted, grid([*cards, *gaps], columns), gap=4)
        teach = Key(_("Teach my cards"), self._teach, MAIN, size=24, grow=1.6, name="teach")
        return self.frame(
            self.set_name,
            body,
            row(self.way_out(), teach, h=_FOOT),
            tools=pager,
        )

    def way_out(self) -> Widget:
        def choose() -> None:
            self.stack.open(SetsPage(self.stack, self.set_name, self._use))

        return Key(_("Other sets"), choose, icon="chest", h=_FOOT, name="sets")

    def _first_steps(self) -> Widget:
        steps = {
            "ledger": _("Save the stickers and the mat as PDFs, and print them."),
            "dish": _("Put one on each tea and dish: upright, on the top strip, hiding no icon."),
            "camera": _("Teach each card once. From then on, the camera scores your serves."),
        }
        return sheet(
            Text(_("Let the camera read your box"), 28, font="title", h=70),
            *(
                row(Icon(icon, w=56), Text(words, 21, align="left"), gap=18)
                for icon, words in steps.items()
            ),
            Key(_("Save PDFs to print"), self._printing, PAPER, h=TOUCH + 4, name="printing"),
            pad=(28, 14),
        )

    def _printing(self) -> None:
        self.stack.open(PrintingPage(self.stack))

    def _use(self, set_name: str) -> None:
        self.set(set_name=set_name, page_number=0)

    def _open(self, marker: str) -> None:
        self.stack.open(CardPage(self.stack, self.set_name, marker, self.cards[marker]))

    def _teach(self) -> None:
        self.stack.open(TeachPage(self.stack, self.set_name))


class SetsPage(Page):
    def __init__(self, stack: PageStack, chosen: str, done: Callable[[str], object]) -> None:
        super().__init__(stack)
        self._chosen, self._done = chosen, done
        self._names = list(dict.fromkeys([*self.storage.sets.names(), chosen]))
        self.page_number = 0
        self.refusal: Note | None = None

    def build(self) -> Widget:
        names, pager = paged(
            self._names, _SETS_ON_A_PAGE, self.page_number, lambda to: self.set(page_number=to)
        )
        keys = [
            Key(
                name,
                partial(self._choose, name),
                CHOSEN if name == self._chosen else PAPER,
                size=22,
                h=TOUCH + 6,
                name=f"set-{at}",
            )
            for at, name in enumerate(names)
        ]
        words = _("Each box is a set. A new one is kept from its first card on.")
        hint = Text(words, SMALL + 2, palette.FADED_INK, h=48)
        if self.refusal:
            hint = Text(LibraryVoice().say(self.refusal), 20, DARK_RED, "bold", h=48)
        start = Key(_("Start another set"), self._ask, MAIN, icon="plus", h=_FOOT, name="new-set")
        return self.frame(_("Sets"), sheet(column(*keys, space()), hint), start, tools=pager)

    def _choose(self, name: str) -> None:
        self.close()
        self._done(name)

    def _ask(self) -> None:
        self.stack.open(NamePage(self.stack, _("What is the set called?"), "", self._start))

    def _start(self, typed: str) -> None:
        name = choose_name(typed, self._names)
        if isinstance(name, Note):
            self.set(refusal=name)
        else:
            self._choose(name)
