"""The library: every card of a set, and the choice between sets."""

from collections.abc import Callable
from functools import partial

from companion.errors import BadInput
from companion.high_teas.teaching import in_pile_order
from companion.set_names import choose_name
from companion.values import Note
from ui.art import palette
from ui.text import _
from ui.text.library import LibraryVoice, set_title, whole_progress
from ui.views.common.names import NamePage
from ui.views.library.card import CardPage
from ui.views.library.handfuls import HandfulsPage
from ui.views.library.set_page import SetPage, card_key
from ui.views.library.sharing import BringBackPage, TakeInPage, share_page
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
        teach = Key(_("Teach my cards"), self._teach, MAIN, size=24, grow=1.5, name="teach-print")
        stickers = Key(_("Use stickers"), self._teach_stickers, size=18, name="teach")
        return self.frame(
            set_title(self.set_name),
            body,
            row(self.way_out(), stickers, teach, h=_FOOT),
            tools=pager,
        )

    def way_out(self) -> Widget:
        def choose() -> None:
            self.stack.open(SetsPage(self.stack, self.set_name, self._use))

        return Key(_("Sets"), choose, icon="chest", size=18, h=_FOOT, name="sets")

    def _first_steps(self) -> Widget:
        steps = {
            "camera": _("Lay your cards under the camera, a handful at a time."),
            "dish": _("Say once what each icon, flag and number is, and check the result."),
            "tea": _("Or just start a game: each new card is asked about once."),
        }
        return sheet(
            Text(_("Let the camera read your box"), 28, font="title", h=70),
            *(
                row(Icon(icon, w=56), Text(words, 21, align="left"), gap=18)
                for icon, words in steps.items()
            ),
            Key(
                _("Print a mat or stickers, if you like"),
                self._printing,
                PAPER,
                h=TOUCH + 4,
                name="printing",
            ),
            pad=(28, 14),
        )

    def _printing(self) -> None:
        self.stack.open(PrintingPage(self.stack))

    def _use(self, set_name: str) -> None:
        self.set(set_name=set_name, page_number=0)

    def _open(self, marker: str) -> None:
        self.stack.open(CardPage(self.stack, self.set_name, marker, self.cards[marker]))

    def _teach(self) -> None:
        self.stack.open(HandfulsPage(self.stack, self.set_name))

    def _teach_stickers(self) -> None:
        self.stack.open(TeachPage(self.stack, self.set_name))


class SetsPage(Page):
    def __init__(self, stack: PageStack, chosen: str, done: Callable[[str], object]) -> None:
        super().__init__(stack)
        self._chosen, self._done = chosen, done
        self._names: list[str] = []
        self.page_number = 0
        self.refusal: Note | None = None

    def build(self) -> Widget:
        self._names = list(dict.fromkeys([*self.storage.sets.names(), self._chosen]))
        names, pager = paged(
            self._names, _SETS_ON_A_PAGE, self.page_number, lambda to: self.set(page_number=to)
        )
        keys = [
            Key(
                set_title(name),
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
        keys_below = [
            Key(_("Start another set"), self._ask, MAIN, size=18, name="new-set"),
            Key(
                _("Share this set"), self._share if self._has_cards else None, size=18, name="share"
            ),
            Key(_("Take a set in"), partial(self._add, TakeInPage), size=18, name="take-in"),
        ]
        if self.storage.sets.missing():
            back = partial(self._add, BringBackPage)
            keys_below.append(Key(_("Bring one back"), back, size=18, name="bring-back"))
        foot = grid(keys_below, 2 if portrait() else len(keys_below), _FOOT)
        return self.frame(_("Sets"), sheet(column(*keys, space()), hint), foot, tools=pager)

    @property
    def _has_cards(self) -> bool:
        try:
            card_set = self.storage.sets.load(self._chosen)
        except BadInput:
            return False
        return bool(card_set.cards or card_set.pictures)

    def _share(self) -> None:
        self.stack.open(share_page(self.stack, self._chosen))

    def _add(self, page: Callable[[PageStack, Callable[[str], object]], Page]) -> None:
        def use(name: str) -> None:
            self._chosen = name
            self._done(name)

        self.stack.open(page(self.stack, use))

    def _choose(self, name: str) -> None:
        self.close()
        self._done(name)

    def _ask(self) -> None:
        self.stack.open(NamePage(self.stack, lambda: _("What is the set called?"), "", self._start))

    def _start(self, typed: str) -> None:
        name = choose_name(typed, self._names)
        if isinstance(name, Note):
            self.set(refusal=name)
        else:
            self._choose(name)
