"""Sets that come and go: to and from another owner by USB stick, and back from removal."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ui.art import palette
from ui.text import _
from ui.text.library import set_title
from ui.views.common.saving import SavePage, Sticks
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import DARK_GREEN, DARK_RED, PAPER, TOUCH
from ui.views.widgets import Key, Text, Widget, column, sheet, space
from ui.views.widgets.pager import paged

_ON_A_PAGE = 4


def share_page(stack: PageStack, set_name: str) -> Page:
    def about() -> str:
        words = _("One file with “{name}” and its pictures, for another owner of the game.")
        return words.format(name=set_title(set_name))

    share = partial(stack.station.storage.sets.share, set_name)
    return SavePage(stack, lambda: _("Share this set"), about, lambda to: share(to).result())


class _ArrivalPage(Page):
    """A list of sets, of which a tap adds one. `done` hears its name."""

    def __init__(self, stack: PageStack, done: Callable[[str], object]) -> None:
        super().__init__(stack)
        self._done = done
        self.adding: Pending[str] = self.pending()
        self.added: str | None = None
        self.page_number = 0

    def listing(self, title: str, hint: str, offers: dict[str, Callable[[], object]]) -> Widget:
        adding, color = self.adding, palette.INK
        if adding.busy:
            hint = _("Reading…")
        elif adding.fault:
            hint, color = _("Nothing was changed: {cause}.").format(cause=adding.fault), DARK_RED
        elif adding.value:
            hint, color = (
                _("“{name}” is among your sets.").format(name=set_title(adding.value)),
                DARK_GREEN,
            )
            if adding.value != self.added:
                self.added = adding.value
                self.station.reload_cards()
                self._done(adding.value)
        labels, pager = paged(
            [*offers], _ON_A_PAGE, self.page_number, lambda to: self.set(page_number=to)
        )
        keys = [
            Key(label, None if adding.busy else offers[label], PAPER, h=TOUCH + 6, name=f"add-{at}")
            for at, label in enumerate(labels)
        ]
        status = Text(hint, 21, color, "bold", h=110, name="status")
        return self.frame(title, sheet(status, column(*keys, space())), tools=pager)


class TakeInPage(_ArrivalPage):
    def __init__(self, stack: PageStack, done: Callable[[str], object]) -> None:
        super().__init__(stack, done)
        self._sticks = Sticks(self)
        self._found: dict[Path, Pending[list[Path]]] = {}

    def build(self) -> Widget:
        sets = self.storage.sets
        self._found = {
            stick: self._found.get(stick) or self.pending(sets.shared_in(stick))
            for stick in self._sticks.plugged
        }
        files = [file for found in self._found.values() for file in found.value or ()]
        hint = _("Tap a set to add it. Your own sets stay as they are.")
        if not files:
            hint = _("Plug in a USB stick with a shared set on it, outside any folder.")
        offers = {file.name: partial(self._take, file) for file in files}
        return self.listing(_("Take a set in"), hint, {**offers})

    def _take(self, file: Path) -> None:
        self.adding.ask(self.storage.sets.take_shared(file))


class BringBackPage(_ArrivalPage):
    def build(self) -> Widget:
        label = _("Bring back “{name}”")
        names = self.storage.sets.missing()
        hint = _("These sets were removed, damaged or changed. Each has an automatic copy.")
        offers = {label.format(name=name): partial(self._bring_back, name) for name in names}
        return self.listing(
            _("Removed sets"), hint if names else _("No set is missing."), {**offers}
        )

    def _bring_back(self, name: str) -> None:
        self.adding.ask(self.storage.sets.bring_back(name))
