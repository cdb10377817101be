"""Keeps the logbook for the dice screens, and has every change to it stored."""

import logging
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.dice.logbook import Deed, Logbook, Series
from companion.dice.rolls import LoggedRoll
from companion.sightings import Die, Roll
from companion.store.journal import Journal
from companion.store.recovery import trouble
from companion.store.roll_tallies import (
    EarlierRolls,
    KeepRoll,
    OpenedBook,
    earlier_rolls,
    open_book,
)
from companion.store.rolls import SETUP_MEMO, DiceSetup, encode_roll, export_rolls, stored_rolls
from ui.station.consumers.dice import DiceConsumer
from ui.station.station import Station
from ui.text import _, ngettext

T = TypeVar("T")

_A_PAIR = 2
_SPARE_ROLLS = 50  # so that Undo and the next page of the history need not wait

_log = logging.getLogger(__name__)


class RollLog:
    """Used on the screen's thread. In a demo it neither reads nor stores anything."""

    def __init__(self, station: Station) -> None:
        self._storage, self.stores = station.storage, not station.snapshot.demo
        stored = self._storage.memos.get(SETUP_MEMO, DiceSetup) if self.stores else None
        self.setup = stored or DiceSetup()
        self.book = Logbook()
        self.fault: str | None = None  # why stored rolls are missing from the book
        self.consumer = DiceConsumer(self.setup, station.show_picture, station.show_picture)
        self._redraw, self._readable = station.show_picture, self.stores
        self._opening: Future[OpenedBook] | None = None
        self._recalling: Future[EarlierRolls] | None = None
        if self.stores:
            unsaved = self._unsaved()
            self._opening = self._look_up(
                partial(open_book, series=self.setup.series, unsaved=unsaved)
            )

    @property
    def ready(self) -> bool:
        """Whether the book is open, with the latest roll of the chosen series at hand."""
        behind = self._readable and self.series.has_earlier and not self.series.rolls
        return self._opening is None and not behind

    @property
    def series(self) -> Series:
        return self.book.series[self.setup.series]

    @property
    def latest(self) -> LoggedRoll | None:
        return self.book.latest(self.setup.series)

    @property
    def usual_dice(self) -> int:
        """The number of dice that is expected, or else most often rolled."""
        totals, counts = self.series.totals, self.series.dice_counts
        commonest = max(counts, key=lambda count: totals[count].total(), default=_A_PAIR)
        return self.setup.expected or commonest

    def catch_up(self) -> bool:
        """Log the camera's rolls, which wait until the book is open. Says if there were any."""
        self._take_in()
        self.recall(0)
        rolled = False
        while self.ready and self.consumer.rolls:
            self.write("roll", self._blank().as_seen(*self.consumer.rolls.popleft()))
            rolled = True
        return rolled

    def recall(self, rolls: int) -> None:
        """Have at least so many of the series' latest rolls at hand soon, and some to spare."""
        series = self.series
        short = series.has_earlier and len(series.rolls) < rolls + _SPARE_ROLLS
        if short and self._readable and self._recalling is None:
            job = partial(earlier_rolls, number=self.setup.series, series=series)
            self._recalling = self._look_up(job)

    def export(self, folder: Path) -> Path:
        """Save every series as CSV. The call is slow, so it belongs in the pool."""
        unsaved = {write.key: write.body for write in self._unsaved()}

        def save(journal: Journal) -> Path | OSError:
            rolls = (r for r in stored_rolls(journal, unsaved) if isinstance(r, LoggedRoll))
            try:
                return export_rolls(rolls, folder, datetime.now())
            except OSError as error:  # which would otherwise be blamed on the journal
                return error

        if isinstance(outcome := self._storage.disk.read(save), OSError):
            raise outcome
        return outcome

    def enter(self, faces: Sequence[int]) -> None:
        self.write("roll", self._blank().as_entered(faces))

    def count(self, lying: tuple[Die, ...]) -> None:
        """Log dice that were not seen being thrown. Nothing vouches for them but a person."""
        self.write("roll", self._blank().as_seen(Roll(lying, sure=False), lying))

    def write(self, deed: Deed, roll: LoggedRoll) -> None:
        self.book.write(deed, roll)
        self._store(roll)

    def undo(self) -> LoggedRoll | None:
        return self._store(self.book.undo(self.setup.series))

    def redo(self) -> LoggedRoll | None:
        return self._store(self.book.redo())

    def use_series(self, number: int) -> None:
        self.book.forget_steps()  # or Undo would change rolls that are out of sight
        self.set_up(series=number)

    def start_series(self) -> None:
        self.use_series(max(self.book.series_in_use(), default=0) + 1)

    def set_up(self, **changes: object) -> None:
        self.setup = self.consumer.setup = self.setup.replace(**changes)
        if self.stores:
            self._storage.memos.keep(SETUP_MEMO, self.setup)

    def _blank(self) -> LoggedRoll:
        now = datetime.now().astimezone().replace(microsecond=0)
        setup = self.setup
        return LoggedRoll(uuid.uuid4().hex, setup.series, now, (), "unsure", (), setup.expected)

    def _store(self, roll: LoggedRoll | None) -> LoggedRoll | None:
        if roll and self.stores:
            self._storage.disk.write(KeepRoll(roll.key, encode_roll(roll)))
        return roll

    def _unsaved(self) -> list[KeepRoll]:
        return [write for write in self._storage.disk.unwritten() if isinstance(write, KeepRoll)]

    def _look_up(self, job: Callable[[Journal], T]) -> Future[T]:
        future = self._storage.disk.look_up(job)
        future.add_done_callback(lambda _done: self._redraw())
        return future

    def _take_in(self) -> None:
        """Use what has been read from the disk."""
        try:
            if (opening := self._opening) and opening.done():
                self._opening = None
                self._use(opening.result())
            if (recalling := self._recalling) and recalling.done():
                self._recalling = None
                recalling.result().add_to(self.book)
        except Exception as error:
            _log.warning("Could not read the stored rolls: %r", error)
            words = _("The stored rolls could not be read: {cause}.")
            self.fault, self._readable = words.format(cause=trouble(error)), False

    def _use(self, opened: OpenedBook) -> None:
        self.book = opened.book
        if opened.counted:
            self._storage.disk.write(opened.counted, wait=False)
        words = ngettext(
            "{count:,} stored roll cannot be read, and is left as it is.",
            "{count:,} stored rolls cannot be read, and are left as they are.",
            opened.unreadable,
        )
        self.fault = words.format(count=opened.unreadable) if opened.unreadable else None
