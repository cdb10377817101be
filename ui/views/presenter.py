"""The presenter: one sender's inputs go in, and that sender's views come out."""

import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import Context
from functools import partial
from time import monotonic

from companion.commands import DONE, MOVED_ON, TABLE, Reply, invalid
from companion.values import Note, note
from ui.station import Station
from ui.station.subscribers import Subscribers
from ui.text.faults import calls_for_restore, offers_a_set_back
from ui.text.phones import PhoneVoice
from ui.views.inputs import Button, Input, Press, Tap, Typed
from ui.views.page import Page, PageStack
from ui.views.registry import show_game
from ui.views.theme import DANGER, GAP, TOUCH, UPRIGHT, portrait
from ui.views.view import View
from ui.views.widgets import Key, Picture, Widget, column

NEXT_REPEAT_S = 0.3  # a second Next this soon is a bounce or a double tap
_MOST_RETREATS = 3

_log = logging.getLogger(__name__)


class Presenter:
    """The pages of one sender. Any thread may call its methods, and read `view`.

    `views` tells its subscribers, on the game thread, of each view that differs from the last or
    has a new picture.
    """

    stack_type = PageStack

    def __init__(
        self,
        station: Station,
        first_page: Callable[[PageStack], Page],
        sender: str = TABLE,
        *,
        upright: bool = False,
    ) -> None:
        self.views: Subscribers[View] = Subscribers()
        self.view: View | None = None
        self.stack = self.stack_type(station, sender, self._redraw_soon, self._run_for)
        self._station, self._is_table = station, sender == TABLE
        self._context = Context()
        self._context.run(UPRIGHT.set, upright)
        self._targets: dict[str, Key | Picture] = {}
        self._outdated = False
        self._faults = 0  # since the last input
        self.last_next_s = float("-inf")
        self._unsubscribe = station.snapshots.subscribe(lambda _new: self._redraw_soon())
        self.run(lambda: self.stack.open(first_page(self.stack)))

    def send(self, given: Input) -> Future[Reply]:
        """Take a tap, a press or typing. The reply comes once the new view has been published."""
        return self._station.loop.submit(partial(self._take, given, monotonic()))

    def press(self, button: Button, held: bool, *, wired: bool = False) -> None:
        """Press a button, which is meant for the view of this moment."""
        if view := self.view:
            self.send(
                Press(
                    page_id=view.page_id, serial=view.serial, button=button, held=held, wired=wired
                )
            )

    def run(self, action: Callable[[], object]) -> Future[None]:
        """Do something to the pages on the game thread, and show the result."""
        return self._station.loop.submit(partial(self._do, action))

    def turn(self, upright: bool) -> None:
        """Lay views out for a screen that is taller than it is wide, or for one that is not."""
        self.run(partial(UPRIGHT.set, upright))

    def could_not_draw(self, fault: Exception) -> None:
        """Fall back to another page, as the front end has failed on this one."""
        self.run(partial(self._retreat, fault))

    def close(self) -> None:
        self._unsubscribe()
        self._station.loop.submit(self.stack.go_home)

    # On the game thread.

    def before_building(self) -> None:
        """Do whatever a kind of presenter needs before each view is built."""

    def build(self, page: Page) -> Widget:
        """Build a page, with whatever a kind of presenter adds to it."""
        return page.build()

    def after_publishing(self) -> None:
        """Do whatever a kind of presenter needs once `view` is up to date."""

    def after_building(self) -> None:
        """Do whatever a kind of presenter needs once each view has been built."""

    def refresh(self) -> None:
        """Build the view again if there has been news since it was built."""
        if self._outdated:
            self._do(lambda: None)

    def _take(self, given: Input, at_s: float) -> Reply:
        self.refresh()
        stack = self.stack
        self._faults, stack.seen_serial, stack.reply = 0, given.serial, DONE
        stack.refusal = None
        action = self._action_for(given, at_s)
        if isinstance(action, Reply):
            return action
        self._do(action)
        return invalid("unexpected") if self._faults else stack.reply

    def _action_for(self, given: Input, at_s: float) -> Callable[[], object] | Reply:
        page = self.stack.top
        on_next_key = isinstance(given, Tap) and given.target == "next"
        if on_next_key or (isinstance(given, Press) and given.button == "next"):
            last_s, self.last_next_s = self.last_next_s, at_s
            if at_s - last_s < NEXT_REPEAT_S:
                return Reply("stale", note("too-soon"))
            if given.serial != page.serial:
                return MOVED_ON
        if given.page_id != page.id:
            return MOVED_ON
        match given, self._targets.get(given.target) if isinstance(given, Tap) else None:
            case Press() as press, _:
                return partial(page.press, press)
            case Typed() as typed, _:
                return partial(page.type, typed)
            case Tap(), Key(action=action) if action:
                return action
            case Tap(point=point), Picture(action=pick) if point and pick:
                return partial(pick, point)
        return MOVED_ON if given.serial != page.serial else invalid("no-such-key")

    def _run_for(self, page: Page, action: Callable[[], object]) -> None:
        if page in self.stack.pages:
            self.stack.seen_serial = page.serial
            self._do(action)

    def _redraw_soon(self) -> None:
        if not self._outdated:
            self._outdated = True
            self._station.loop.submit(self.refresh)

    def _do(self, action: Callable[[], object]) -> None:
        self._context.run(self._attempt, action)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
            self._draw()
        except Exception as fault:
            if self._faults < _MOST_RETREATS:
                self._attempt(partial(self._retreat, fault))
            else:
                self._give_up()

    def _retreat(self, fault: Exception) -> None:
        """Each fault since the last input falls further back.

        The first leads to the game's page, the second home, and the third home without the game.
        """
        _log.error("Unexpected fault", exc_info=fault)
        self._faults += 1
        self._station.tell_of_fault()
        in_game = self._is_table and any(page.shows_game for page in self.stack.pages)
        if self._faults == 1 and in_game and self._station.snapshot.session:
            show_game(self.stack)
        else:
            self.stack.go_home()
        if self._faults >= _MOST_RETREATS and self._is_table:
            self._station.end_demo()
            self._station.put_game_away()

    def _give_up(self) -> None:
        _log.exception("No page can be shown")
        self._outdated = False
        if self._is_table:
            self._station.quit()

    def _draw(self) -> None:
        stack, station = self.stack, self._station
        station.publish()
        stack.catch_up()
        self.before_building()
        page: Page | None = None
        while page is not stack.top:  # a page may hand over to another as it catches up
            page, self._outdated = stack.top, False
            root = column(self._notice(), self.build(page), pad=GAP)
        self._targets = _name_targets(root)
        view = View(
            page=type(page).__name__,
            page_id=page.id,
            serial=page.serial,
            root=root,
            waits_for_next=page.waits_for_next,
            takes_text=page.takes_text,
            cue=stack.cue,
        )
        self.after_building()
        if view != self.view or _has_new_frames(view, self.view):
            self.view = view
            self.views.tell(view)
        self.after_publishing()

    def _notice(self) -> Key | None:
        """Why the latest input was refused, or else the oldest fault that is yet to be seen."""
        notices = self._station.snapshot.notices if self._is_table else ()
        if (notice := self.stack.refusal or next(iter(notices), None)) is None:
            return None
        words, height = PhoneVoice().say(notice), TOUCH * (2 if portrait() else 1)
        return Key(
            words,
            partial(self._heed, notice),
            DANGER,
            icon="warning",
            size=17,
            h=height,
            name="notice",
        )

    def _heed(self, notice: Note) -> None:
        """Dismiss a notice. One that tells of missing games or sets leads to their copies."""
        self._station.storage.notices.dismiss(notice)
        if self._is_table and calls_for_restore(notice):
            from ui.views.history import BackupPage

            self.stack.start_over(BackupPage(self.stack))
        elif self._is_table and offers_a_set_back(notice):
            from ui.views.library import BringBackPage

            self.stack.open(BringBackPage(self.stack, lambda _name: None))


def _name_targets(root: Widget) -> dict[str, Key | Picture]:
    """Give each widget that takes taps a target: its name, with a number if that is repeated."""
    targets: dict[str, Key | Picture] = {}
    repeats: Counter[str] = Counter()
    for widget in root.walk():
        if isinstance(widget, Key | Picture) and widget.action:
            name = widget.name or "key"
            widget.target = f"{name}#{repeats[name]}" if repeats[name] else name
            targets[widget.target] = widget
            repeats[name] += 1
    return targets


def _has_new_frames(view: View, last: View) -> bool:
    pairs = zip(view.root.walk(), last.root.walk(), strict=True)
    return any(
        isinstance(now, Picture) and isinstance(was, Picture) and now.frame is not was.frame
        for now, was in pairs
    )
