"""Keeps the logbook for the dice screens, and has every change to it stored."""

import logging
import uuid
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime

from companion.dice.logbook import Deed, Logbook, Series
from companion.dice.rolls import LoggedRoll
from companion.sightings import Die, Roll
from companion.store.journal import Journal
from companion.store.recovery import trouble
from companion.store.rolls import SETUP_MEMO, DiceSetup, decode_rolls, encode_roll
from ui.station.consumers.dice import DiceConsumer
from ui.station.station import Station
from ui.text import _, ngettext

_A_PAIR = 2

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _KeepRoll:
    """A write that can be recognised while it waits for a failing disk."""

    key: str
    body: str

    def __call__(self, journal: Journal) -> None:
        journal.keep_roll(self.key, self.body)


class RollLog:
    """Used on the screen's thread. In a demo it neither reads nor stores anything."""

    def __init__(self, station: Station) -> None:
        self._storage, self.stores = station.storage, not station.snapshot.demo
        stored = self._storage.memos.get(SETUP_MEMO, DiceSetup) if self.stores else None
        self.setup = stored or DiceSetup()
        self.book = Logbook()
        self.fault: str | None = None  # why stored rolls are missing from the book
        self.consumer = DiceConsumer(self.setup, station.show_picture, station.show_picture)
        self._opening: Future[tuple[Logbook, str | None]] | None = None
        if self.stores:
            self._opening = self._storage.disk.look_up(self._open)
            self._opening.add_done_callback(lambda _done: station.show_picture())

    @property
    def ready(self) -> bool:
        return self._opening is None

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
        if self._opening and self._opening.done():
            try:
                self.book, self.fault = self._opening.result()
            except Exception as error:
                _log.warning("Could not read the stored rolls: %r", error)
                words = _("The stored rolls could not be read: {cause}.")
                self.fault = words.format(cause=trouble(error))
            self._opening = None
        rolled = False
        while self.ready and self.consumer.rolls:
            self.write("roll", self._blank().as_seen(*self.consumer.rolls.popleft()))
            rolled = True
        return rolled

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
            self._storage.disk.write(_KeepRoll(roll.key, encode_roll(roll)))
        return roll

    def _open(self, journal: Journal) -> tuple[Logbook, str | None]:
        """Off the screen's thread. A roll that lands meanwhile is then in the journal."""
        waiting = self._storage.disk.unwritten()
        unsaved = {write.key: write.body for write in waiting if isinstance(write, _KeepRoll)}
        rolls, faults = decode_rolls(journal.rolls() | unsaved)
        words = ngettext(
            "{count:,} stored roll cannot be read, and is left as it is.",
            "{count:,} stored rolls cannot be read, and are left as they are.",
            len(faults),
        )
        return Logbook(rolls), words.format(count=len(faults)) if faults else None
