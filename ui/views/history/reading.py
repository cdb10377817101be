"""What the pages of the history share: a look-up that follows the journal, and lists."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from companion.store.journal import Journal
from ui.art import palette
from ui.text import _
from ui.views.page import Page
from ui.views.pending import Pending
from ui.views.registry import listings
from ui.views.widgets import Text, Widget, sheet, space

T = TypeVar("T")


class LookUp(Generic[T]):
    """An answer from the journal, asked for again only when the question or the journal changes."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._answer: Pending[T] = page.pending()
        self._asked: Hashable = None

    def get(self, question: Hashable, job: Callable[[Journal], T]) -> T | None:
        storage, snapshot = self._page.storage, self._page.station.snapshot
        asked = (question, len(storage.disk.unwritten()), storage.disk.landed, snapshot.game_number)
        if asked != self._asked:
            self._asked = asked
            self._answer.ask(storage.games.look_up(job))
        return self._answer.value

    @property
    def trouble(self) -> str | None:
        """Why there is no answer, unless it is only on its way."""
        if cause := self._answer.fault:
            return _("The saved games cannot be read: {cause}").format(cause=cause)
        return None if self._page.storage.saved else _("Waiting for the disk…")


def game_title(game: str, title: str) -> str:
    """Name a game as its players did, or else as the home page does."""
    listing = listings().get(game)
    return title or (listing.title if listing else game)


def lines_sheet(lines: Sequence[Widget], rows: int, *above: Widget) -> Widget:
    return sheet(*above, *lines, *(space() for _row in range(rows - len(lines))), gap=3, pad=7)


def remark(words: str | None, *below: Widget) -> Widget:
    text = Text(words, 22, palette.FADED_INK, name="remark") if words else None
    return sheet(text, *below, pad=30)
