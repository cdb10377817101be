"""The server's line to one phone: its screens, and the receipts for what it has sent."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pydantic_core import to_json

from companion.commands import Reply
from companion.language import OWN_LANGUAGE
from companion.values import note
from ui.views.phone.presenter import PhonePresenter, Screen
from ui.web.gallery import Gallery
from ui.web.limits import PHOTO_MB, Allowance, words_with_limits
from ui.web.messages import Asking, Sending

HOLD_S = 8.0  # a phone that hears nothing for a little longer knows that it is out of touch
_RECEIPTS_KEPT = 500  # an older repeat is refused all the same, as its page or serial has passed
_RESTARTED = Reply("stale", note("restarted"))


class PhoneLine:
    """Everything here belongs to the server's thread.

    `run` is new for each line. Pages and serials are numbered afresh when the app restarts, so
    nothing that was made for an earlier run is applied.
    """

    def __init__(self, presenter: PhonePresenter) -> None:
        self.presenter, self.gallery, self.allowance = presenter, Gallery(), Allowance()
        self.run = secrets.token_urlsafe(9)
        self.upload: asyncio.Task[Any] | None = None
        self.closed = False
        self._upright = True
        self._screen: Screen | None = None
        self._revision, self._body = 0, b""
        self._news = asyncio.Event()
        self._turn = asyncio.Lock()
        self._receipts: dict[str, asyncio.Future[Reply]] = {}
        loop = asyncio.get_running_loop()

        def tell(_screen: Screen) -> None:
            with suppress(RuntimeError):  # the server has just stopped
                loop.call_soon_threadsafe(self._wake)

        self._unsubscribe = presenter.screens.subscribe(tell)

    def close(self) -> None:
        self.closed = True
        self._unsubscribe()
        self.presenter.close()
        self._wake()

    async def screen_after(self, asking: Asking) -> bytes | None:
        """Wait a while for a screen that the phone lacks. A slow phone skips those in between."""
        # Only a fresh request turns the page, or two windows of one phone would turn it for ever.
        if asking.run != self.run and asking.upright != self._upright:
            self._upright = asking.upright
            self.presenter.turn(asking.upright)
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD_S):
                while not self.closed:
                    self._catch_up()
                    if self._body and (asking.run, asking.after) != (self.run, self._revision):
                        return self._body
                    await self._news.wait()
        return None

    def has_receipt(self, sending: Sending) -> bool:
        return sending.run != self.run or sending.id in self._receipts

    async def once(self, sending: Sending, apply: Callable[[], Awaitable[Reply]]) -> Reply:
        """Apply something unless it has been already, and give the reply that it got then.

        A phone's inputs go to the game one at a time, so the table's never queue behind many.
        """

        async def in_turn() -> Reply:
            async with self._turn:
                return await apply()

        if sending.run != self.run:
            return _RESTARTED
        if sending.id not in self._receipts:
            self._receipts[sending.id] = asyncio.ensure_future(in_turn())
            if len(self._receipts) > _RECEIPTS_KEPT:
                del self._receipts[next(iter(self._receipts))]
        return await asyncio.shield(self._receipts[sending.id])

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _catch_up(self) -> None:
        screen = self.presenter.screen
        if screen is None or screen is self._screen:
            return
        self._screen, self._revision, view = screen, self._revision + 1, screen.view
        OWN_LANGUAGE.set(screen.language)  # which may have been chosen while this request waited
        self._body = to_json(
            {
                "run": self.run,
                "revision": self._revision,
                "page": view.page,
                "page_id": view.page_id,
                "serial": view.serial,
                "root": self.gallery.describe(view.root),
                "seat": screen.seat,
                "speaks": screen.speaks,
                "large_type": screen.large_type,
                "language": screen.language,
                "calls": screen.calls,
                "undos": screen.undos,
                "words": words_with_limits(),
                "photo_bytes": PHOTO_MB * 2**20,
            }
        )
