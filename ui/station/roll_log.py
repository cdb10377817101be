"""Runs the Dice screen's session: it has each input decided, and each change stored."""

import logging
import uuid
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from companion.commands import Reply
from companion.dice.commands import DiceCommand, DiceNews, DiceThrown
from companion.dice.deciding import Outcome, decide
from companion.dice.logbook import RECENT_ROLLS, Logbook, Series
from companion.dice.rolls import LoggedRoll
from companion.dice.session import DiceSession
from companion.live.game_loop import GameLoop
from companion.live.roll_archives import RollArchive
from companion.store.recovery import trouble
from companion.store.roll_tallies import EarlierRolls, OpenedBook
from companion.values import Note, note
from ui.station.consumers.dice import CloseUp, DiceConsumer
from ui.station.face_lessons import FaceLessons
from vision.dice.watcher import Box

T = TypeVar("T")

_log = logging.getLogger(__name__)


class RollLog:
    """The log belongs to the game thread. Pages may read `book`, and change it only by commands.

    `on_change` hears of a new `session`, and `on_picture` of anything else that is new to show.
    """

    def __init__(
        self,
        archive: RollArchive,
        loop: GameLoop,
        on_change: Callable[[], None],
        on_picture: Callable[[], None],
    ) -> None:
        self.session = DiceSession(archive.setup, archive.taught, ready=False)
        self.book = Logbook()
        self.fault: Note | None = None  # why stored rolls are missing from the book
        self.export = archive.export
        self.consumer = DiceConsumer(archive.setup, self._report, on_picture, archive.taught)
        self._archive, self._loop = archive, loop
        self._on_change, self._on_picture = on_change, on_picture
        self._lessons = FaceLessons()
        self._waiting: deque[tuple[DiceNews, Mapping[Box, CloseUp]]] = deque()
        self._lying_close_ups: Mapping[Box, CloseUp] = {}
        self._opened, self._readable, self._reading = False, True, False
        self._await(archive.open(archive.setup.series), self._open)

    @property
    def series(self) -> Series:
        return self.book.series[self.session.setup.series]

    def apply(self, command: DiceCommand) -> Reply:
        """Take a command. What it changes is stored before it is published."""
        reply = self._take(command, self._lying_close_ups)
        self._catch_up()
        return reply

    def recall(self, rolls: int) -> None:
        """Have at least so many of the series' latest rolls at hand soon, and some to spare."""
        series = self.series
        short = series.has_earlier and len(series.rolls) < rolls + RECENT_ROLLS
        if short and self._readable and not self._reading:
            self._await(self._archive.recall(self.session.setup.series, series), self._recalled)

    def _report(self, news: DiceNews, close_ups: Mapping[Box, CloseUp]) -> None:
        """Hear the camera, on the vision thread."""
        self._waiting.append((news, close_ups))
        self._loop.submit(self._catch_up)

    def _catch_up(self) -> None:
        """Take the camera's news, which waits until the book is open."""
        while self.session.ready and self._waiting:
            news, close_ups = self._waiting.popleft()
            if not isinstance(news, DiceThrown):
                self._lying_close_ups = close_ups
            self._take(news, close_ups)
        self.recall(0)
        self._on_change()

    def _take(self, given: DiceCommand | DiceNews, close_ups: Mapping[Box, CloseUp]) -> Reply:
        key, now = uuid.uuid4().hex, datetime.now().astimezone().replace(microsecond=0)
        outcome = decide(self.session, given, key, now)
        session = outcome.session
        if roll := self._write(outcome):
            self._archive.keep(roll)
            if roll.key == key and roll.unread:
                self._lessons.note(key, close_ups)
            taught, learnt = self._lessons.follow(roll, session.taught)
            session = replace(session, taught=taught, learnt=learnt)
        self._move_to(session)
        return outcome.reply

    def _write(self, outcome: Outcome) -> LoggedRoll | None:
        """Make an outcome's change in the book, and give the roll as it now is."""
        match outcome.change:
            case "undo":
                return self.book.undo(self.session.setup.series)
            case "redo":
                return self.book.redo()
            case (deed, roll):
                self.book.write(deed, roll)
                return roll
        return None

    def _move_to(self, session: DiceSession) -> None:
        before = self.session
        if session.setup.series != before.setup.series:
            self.book.forget_steps()  # or Undo would change rolls that are out of sight
        if session.setup != before.setup:
            self._archive.setup = self.consumer.setup = session.setup
        if session.taught != before.taught:
            self._archive.taught = self.consumer.taught = session.taught
        series = self.book.series[session.setup.series]
        behind = self._readable and series.has_earlier and not series.rolls
        log = self.book.excerpt(session.setup.series, session.pinned)
        meaning = (log.shown, session.draft, session.taught)
        moved_on = meaning != (before.roll, before.draft, before.taught)
        ready = self._opened and not behind
        self.session = replace(session, log=log, ready=ready, serial=before.serial + moved_on)

    def _await(self, reading: Future[T], use: Callable[[T], None]) -> None:
        self._reading = True
        take_in = partial(self._take_in, reading, use)
        reading.add_done_callback(lambda _done: self._loop.submit(take_in))

    def _take_in(self, reading: Future[T], use: Callable[[T], None]) -> None:
        self._opened, self._reading = True, False
        try:
            use(reading.result())
        except Exception as error:
            _log.warning("Could not read the stored rolls: %r", error)
            self.fault, self._readable = note("rolls-not-read", cause=trouble(error)), False
        self._move_to(self.session)
        self._catch_up()
        self._on_picture()

    def _open(self, opened: OpenedBook) -> None:
        self.book = opened.book
        self.fault = note("rolls-spoilt", count=opened.unreadable) if opened.unreadable else None

    def _recalled(self, earlier: EarlierRolls) -> None:
        earlier.add_to(self.book)
