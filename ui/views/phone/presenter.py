"""The presenter of one phone, which follows the phone's seat and takes its photos."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from companion.commands import DONE, MOVED_ON, Reply, invalid
from companion.language import OWN_LANGUAGE, language
from companion.seats import WATCHER, sender_for
from companion.values import note
from ui.art import palette
from ui.station import FrameConsumer, Station
from ui.station.phone_station import PhoneStation
from ui.station.photos import show_photo
from ui.station.subscribers import Subscribers
from ui.text import _
from ui.views.page import Page
from ui.views.pending import Pending
from ui.views.phone.labels import add_labels
from ui.views.phone.owner import Owner
from ui.views.phone.photo import PhotoPage
from ui.views.phone.seat import SeatPage
from ui.views.phone.stack import PhoneStack
from ui.views.presenter import Presenter
from ui.views.theme import TOUCH
from ui.views.view import View
from ui.views.widgets import PhotoKey, Text, Widget, column
from vision.pixels import Pixels

# The parts of a game's table whose texts are called out when they change, by name.
_CALLED = (
    *("headline", "todo", "question", "winners", "roll"),
    *("sum", "menu", "verdict", "move", "chores", "threat"),
)


@dataclass(frozen=True)
class Screen:
    """All that a phone is sent. `undos` counts the game's undos, at each of which a voice stops."""

    view: View
    seat: int | None
    speaks: bool
    large_type: bool
    language: str
    calls: tuple[str, ...]
    undos: int


class PhonePresenter(Presenter):
    """`screens` tells its subscribers, on the game thread, of each screen that is new.

    `in_turn` runs the slow job of reading a photo, on a thread that the table does not wait for.
    """

    stack_type = PhoneStack

    def __init__(
        self,
        station: Station,
        number: int,
        in_turn: Callable[[Callable[[], Any]], Future[Any]],
        *,
        browser_language: str | None = None,
    ) -> None:
        self.screens: Subscribers[Screen] = Subscribers()
        self.screen: Screen | None = None
        self._owner, self._in_turn = Owner(station, number), in_turn
        self._owner.browser_language = browser_language
        self._calls: tuple[str, ...] = ()
        self._showing: Pending[None] | None = None  # a photo, to a page's consumer
        self._shown_to: FrameConsumer | None = None
        own_part = cast(Station, PhoneStation(station, lambda: self.stack.redraw()))
        super().__init__(own_part, partial(SeatPage, owner=self._owner), WATCHER, upright=True)

    def send_photo(self, page_id: int, photo: Pixels) -> Future[Reply]:
        """Take a photo that was made for this page, from any thread."""

        def take() -> Reply:
            self.refresh()
            self.stack.reply, self.stack.refusal = DONE, None
            self._do(partial(self._take_photo, page_id, photo))
            return self.stack.reply

        return self.stack.station.loop.submit(take)

    @property
    def language(self) -> str:
        return self._owner.language

    def follow_browser(self, browser_language: str | None) -> None:
        """Take note of the language that the phone's browser asks for, from any thread."""
        if browser_language != self._owner.browser_language:
            self._owner.browser_language = browser_language
            self.stack.redraw()

    # On the game thread.

    def before_building(self) -> None:
        OWN_LANGUAGE.set(self.language)
        stack, first, seat = self.stack, self._first, self._owner.seat
        now = (sender_for(seat), stack.station.snapshot.game_number)
        if now != (stack.sender, first.game_number):
            stack.go_home()
            stack.drafts.clear()
            stack.sender, self._shown_to = sender_for(seat), None
            stack.pages[0] = SeatPage(stack, self._owner)
        # A page that was opened from a photo, to teach a card in it, gets that photo to look at.
        photos = [page.photo for page in stack.pages if isinstance(page, PhotoPage)]
        if photos and (consumer := stack.top.consumer()) and consumer is not self._shown_to:
            self._show(stack.top, consumer, photos[-1])

    def build(self, page: Page) -> Widget:
        root = page.build()
        if page.consumer():
            foot: Widget = PhotoKey(_("Photograph the cards"), h=TOUCH + 4)
            if self._showing and self._showing.busy:
                foot = Text(_("Reading the photo…"), color=palette.CREAM, h=TOUCH + 4)
            root = column(root, foot)
        if page is self._first:
            parts = (one for part in root.walk() if part.name in _CALLED for one in part.walk())
            self._calls = tuple(dict.fromkeys(one.text for one in parts if isinstance(one, Text)))
        add_labels(root)
        return root

    def after_publishing(self) -> None:
        assert self.view
        owner, session, last = self._owner, self.stack.station.snapshot.session, self.screen
        undos = session.match.entries.count("undo") if session else 0
        screen = Screen(
            view=self.view,
            seat=owner.seat,
            speaks=owner.speaks,
            large_type=owner.large_type,
            language=language(),
            calls=self._calls,
            undos=undos,
        )
        if last is None or screen.view is not last.view or screen != last:
            self.screen = screen
            self.screens.tell(screen)

    @property
    def _first(self) -> SeatPage:
        first = self.stack.pages[0]
        assert isinstance(first, SeatPage)
        return first

    def _take_photo(self, page_id: int, photo: Pixels) -> None:
        stack, top, first = self.stack, self.stack.top, self._first
        if page_id != top.id:
            stack.reply = MOVED_ON
        elif first.table is None or first.seat is None:
            stack.reply = invalid("take-a-seat")
        elif (isinstance(top, PhotoPage) and top.is_busy) or (self._showing and self._showing.busy):
            stack.reply = invalid("still-reading")
        elif consumer := top.consumer():
            self._show(top, consumer, photo)
        elif top is first or isinstance(top, PhotoPage):
            stack.start_over(PhotoPage(stack, first.table, first.seat, photo, self._in_turn))
        else:
            stack.reply = invalid("no-photo-wanted")

    def _show(self, page: Page, consumer: FrameConsumer, photo: Pixels) -> None:
        def job() -> None:
            show_photo(consumer, photo)
            mat = getattr(consumer, "mat", None)
            if mat and not mat.found:  # of which a page says nothing, as a camera often loses it
                self.run(partial(setattr, self.stack, "refusal", note("no-mat")))

        self._shown_to, self._showing = consumer, page.pending(self._in_turn(job))
