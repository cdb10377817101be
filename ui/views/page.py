"""Pages, and the stack in which one sender has them open. Both live on the game thread.

A page holds what has been tapped so far, and builds widgets from that and the snapshot. It is built
again after every input and all news, so it never has to ask for that.
"""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from companion.commands import DONE, Command, Reply
from companion.match import Match
from companion.values import Note
from ui.art import palette
from ui.station import FrameConsumer, Station
from ui.views.inputs import Press, Typed
from ui.views.pending import Pending
from ui.views.signs import not_saved
from ui.views.theme import LARGE, TOUCH, portrait
from ui.views.view import Cue
from ui.views.widgets import Key, Text, Widget, column, row

T = TypeVar("T")

_TAB_W = 114
_MOST_TABS_W = 540

_page_ids = count(1)


class Page:
    """One page of the app, as one sender has it open."""

    takes_text = False  # a keyboard types here, and is not the three buttons
    shows_game = False
    for_phones = False  # a phone may open it: it shows no setting, file or live picture

    def __init__(self, stack: "PageStack") -> None:
        self.id = next(_page_ids)
        self.stack = stack
        self.station = stack.station
        self.storage = stack.station.storage
        self.kept: dict[Hashable, Sequence[str]] = {}  # the attributes that Back keeps, by key

    def build(self) -> Widget:
        raise NotImplementedError

    # What a page may fill in.

    def consumer(self) -> FrameConsumer | None:
        """The borrower of the camera while this page is on top. With none, the game keeps it."""
        return None

    def press(self, press: Press) -> None:
        """Act on one of the three buttons. By default, Undo leads back."""
        if press.button == "undo":
            self.back()

    def type(self, typed: Typed) -> None:
        """Take what a keyboard has typed, if this page `takes_text`."""

    def on_landed(self) -> None:
        """Follow up the move that this page sent, which the game has now taken."""

    def on_close(self) -> None:
        """Tidy up, as the page has been closed for good."""

    @property
    def waits_for_next(self) -> bool:
        """Whether the LED should be lit."""
        return False

    @property
    def serial(self) -> int:
        """A number that changes when Next comes to mean something else."""
        return 0

    @property
    def is_outdated(self) -> bool:
        """Whether what the page shows has gone, so that it must close."""
        return False

    # What a page may use.

    def set(self, **values: object) -> None:
        """Change attributes that the page has, as a key's action."""
        for name, value in values.items():
            getattr(self, name)  # which raises for a misspelt name
            setattr(self, name, value)

    def close(self) -> None:
        self.stack.close(self)

    def back(self) -> None:
        """Close the page unfinished, keeping what `keep_on_back` has named."""
        kept = {key: {n: getattr(self, n) for n in names} for key, names in self.kept.items()}
        self.close()
        self.stack.drafts.update(kept)

    def keep_on_back(self, key: Hashable, *names: str) -> None:
        """Take up the attributes that Back has left under this key, and let it leave them again."""
        self.kept[key] = names
        self.set(**self.stack.drafts.get(key, {}))  # a page may be made and never opened

    def pending(self, future: Future[T] | None = None) -> Pending[T]:
        """Wait for a slow job without standing still. The page is built again when it is done."""
        pending: Pending[T] = Pending(self.stack.redraw)
        if future:
            pending.ask(future)
        return pending

    def in_background(self, job: Callable[[], T]) -> Pending[T]:
        return self.pending(self.storage.pool.submit(job))

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        """Do something in a while, unless the page has been closed by then."""
        self.station.loop.later(seconds, lambda: self.stack.run(self, action))

    def every(self, seconds: float, action: Callable[[], object]) -> None:
        """Do something again and again, for as long as the page is open."""

        def again() -> None:
            action()
            self.every(seconds, action)

        self.after(seconds, again)

    def frame(
        self,
        title: str | Widget,
        *body: Widget | None,
        tools: Widget | None = None,
        tabs: Sequence[Key] = (),
    ) -> Widget:
        """Put the usual head above a body: a way back, a title, and perhaps tools and tabs."""
        if isinstance(title, str):
            title = Text(title, LARGE, palette.CREAM, "bold", "left", name="page-title")
        back = Key(None, self.back, icon="back", w=TOUCH + 10, name="back")
        head: list[Widget | None] = [back, title, not_saved(self.station.snapshot), tools]
        if tabs and portrait():
            body = (row(*tabs, h=TOUCH), *body)
        elif tabs:
            head.append(row(*tabs, w=min(_TAB_W * len(tabs), _MOST_TABS_W)))
        return column(row(*head, h=TOUCH, gap=10), *body)


@dataclass(frozen=True)
class _SetAside:
    """The pages that raised a question, the last of them being the form that was filled in."""

    pages: Sequence[Page]
    questions: int  # how many the sender then had open
    match: Match[Any]


class PageStack:
    """The pages that one sender has open. The first is never closed.

    `redraw` asks for a new view, from any thread. `run` does something for a page that is open.
    """

    def __init__(
        self,
        station: Station,
        sender: str,
        redraw: Callable[[], None],
        run: Callable[[Page, Callable[[], object]], object],
    ) -> None:
        self.station, self.sender, self.redraw, self.run = station, sender, redraw, run
        self.pages: list[Page] = []
        self.seen_serial = 0  # of the view on which the latest input was made
        self.reply = DONE  # to the latest command that this input has led to
        self.refusal: Note | None = None  # shown until the next input
        self.cue: tuple[int, Cue] | None = None
        self.drafts: dict[Hashable, Any] = {}  # what outlives a page; it is never stored
        self._set_aside: list[_SetAside] = []

    @property
    def top(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, page: Page) -> None:
        """Close a page and any above it."""
        while page in self.pages[1:]:
            closed = self.pages.pop()
            closed.on_close()
            for key in closed.kept:
                self.drafts.pop(key, None)

    def go_home(self) -> None:
        for aside in self._set_aside:
            for page in aside.pages:
                page.on_close()
        self._set_aside.clear()
        if len(self.pages) > 1:
            self.close(self.pages[1])

    def start_over(self, page: Page) -> None:
        """Show a page directly above the first."""
        self.go_home()
        self.open(page)

    def sound(self, cue: Cue) -> None:
        if self.station.snapshot.display.sound:
            self.cue = (self.cue[0] + 1 if self.cue else 1, cue)

    def send(self, command: Command) -> Reply:
        """Send a command to the game as this sender."""
        self.reply = self.station.apply(command.replace(sender=self.sender))
        return self.reply

    def make_way_for_question(self) -> None:
        """Show the game's page, which asks the question, and come back to these pages afterwards.

        Going back from the question returns to the form on top, with all that was typed in it.
        """
        session = self.station.snapshot.session
        table = max((at for at, page in enumerate(self.pages) if page.shows_game), default=None)
        if session and table is not None:
            aside = _SetAside(self.pages[table + 1 :], self.open_questions(), session.match)
            self._set_aside.append(aside)
            del self.pages[table + 1 :]

    def catch_up(self) -> None:
        """Close pages that are outdated, and bring back those whose question has been settled."""
        if any(page.is_outdated for page in self.pages[1:]):
            self.go_home()
        session = self.station.snapshot.session
        while session and self._set_aside and self.top.shows_game:
            if self.open_questions() >= self._set_aside[-1].questions:
                break
            aside = self._set_aside.pop()
            self.pages += aside.pages
            if session.match is not aside.match and session.last_sender == self.sender:
                self.close(aside.pages[-1])
                aside.pages[-1].on_landed()

    def open_questions(self) -> int:
        session = self.station.snapshot.session
        return sum(one.move.sender == self.sender for one in session.waiting) if session else 0
