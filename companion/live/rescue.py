"""The changes that the disk has refused are put in a spare home, and taken in at the next start."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from concurrent import futures
from contextlib import closing
from functools import partial
from pathlib import Path

from companion.language import _
from companion.live.disk import DiskWriter, FileWrite, write_all
from companion.live.games import GameWrite
from companion.live.notices import Notices
from companion.live.pool import Pool
from companion.store import spare_homes
from companion.store.home import Home
from companion.store.journal import Journal, Write
from companion.store.merging import writes_from
from companion.store.recovery import trouble
from companion.store.spare_homes import Receipt
from companion.values import note

PATIENCE_S = 3.0  # for each place, as it may lie on the same stalled card
EVERY_S = 10.0  # while changes wait, in case the plug is pulled

_log = logging.getLogger(__name__)


class Rescue:
    def __init__(self, home: Home, disk: DiskWriter, pool: Pool, notices: Notices) -> None:
        self._home, self._disk, self._pool, self._notices = home, disk, pool, notices
        self._left: list[Path] = []  # spare homes and receipts, to discard once all has landed
        self._safe: set[object] = set()  # the waiting writes that those homes hold
        self._due_s = time.monotonic() + EVERY_S
        self._busy = threading.Lock()

    def run(self) -> bool:
        """Put all that is waiting in a spare home, and say whether it is safe now."""
        futures.wait([self._disk.turn(lambda: None)], PATIENCE_S)
        with self._busy:
            writes, files = self._disk.unwritten(), self._disk.unwritten_files()
            if not (writes or files):
                self._discard(self._left)
                return True
            if self._safe.issuperset((*writes, *files)):
                return True
            name, earlier = spare_homes.new_spare_name(self._home), [*self._left]
            fill = partial(_fill, writes, files)
            spare = self._anywhere(lambda place: spare_homes.write_spare(place, name, fill))
            if spare:
                self._safe = set()
            receipt = _count(name, (w for w in (*writes, *files) if w not in self._safe))
            worth_telling = receipt.moves or receipt.changes
            if worth_telling:
                self._anywhere(lambda place: spare_homes.write_receipt(place, receipt))
            if spare:
                self._safe = {*writes, *files}
            self._discard([path for path in earlier if spare or not spare_homes.is_spare(path)])
            return bool(spare) or not worth_telling

    def take_in(self, show: Callable[[Home, Journal], None]) -> None:
        """Queue the writes of each spare home, and tell of those that were lost.

        `show` takes in the spare home's other files, and holds its games until they have landed.
        """
        found = spare_homes.left_for(self._home)
        spares = [*filter(spare_homes.is_spare, found)]
        with self._busy:
            for folder in spares:
                try:
                    self._take(Home(folder), show)
                except Exception as error:
                    _log.exception("Could not take in %s", folder)
                    self._notices.tell(note("bad-rescue", folder=str(folder), cause=trouble(error)))
                    found.remove(folder)
            for receipt in filter(None, map(spare_homes.read_receipt, found)):
                if all(receipt.spare_name != folder.name for folder in spares):
                    self._notices.tell(note("lost", moves=receipt.moves, changes=receipt.changes))
            self._discard([path for path in found if path not in spares])
            self._left = [path for path in found if path in spares]
            if self._left:
                self._safe = {*self._disk.unwritten(), *self._disk.unwritten_files()}

    def tick(self) -> None:
        """Keep a spare home up to date while the disk fails, and discard it afterwards."""
        now_s = time.monotonic()
        if self._disk.saved:
            self._due_s = now_s + EVERY_S
            if self._left and not self._busy.locked():
                self._pool.submit(self.tidy)
        elif now_s >= self._due_s and not self._busy.locked():
            self._due_s = now_s + EVERY_S
            self._pool.submit(self.run)

    def tidy(self) -> None:
        with self._busy:
            if not (self._disk.unwritten() or self._disk.unwritten_files()):
                self._discard(self._left)

    def _take(self, spare: Home, show: Callable[[Home, Journal], None]) -> None:
        with closing(Journal(spare.journal, read_only=True)) as journal:
            if journal.was_blank:
                raise OSError(_("its journal is missing"))
            journal.check()
            for write in writes_from(journal, newer=True):
                self._disk.write(write, wait=False)
            show(spare, journal)

    def _anywhere(self, write: Callable[[Path], Path]) -> Path | None:
        """Write in the first place that works. A stalled place may keep its thread for ever."""
        places = spare_homes.places_for(self._home)
        with closing(Pool(len(places))) as pool:
            for place in places:
                try:
                    self._left.append(path := pool.submit(partial(write, place)).result(PATIENCE_S))
                except Exception as error:
                    _log.debug("Could not rescue to %s: %r", place, error)
                else:
                    return path
        return None

    def _discard(self, paths: list[Path]) -> None:
        self._left = [path for path in self._left if path not in paths]
        spare_homes.discard(paths)


def _fill(writes: Iterable[Write], files: Iterable[FileWrite], spare: Home) -> None:
    with closing(Journal(spare.journal)) as journal:
        with journal.transaction():
            write_all(writes, journal)
        journal.checkpoint()
    for write_file in files:
        write_file(spare)


def _count(spare_name: str, writes: Iterable[object]) -> Receipt:
    moves = changes = 0
    for write in writes:
        if isinstance(write, GameWrite):
            moves += write.moves
        else:
            changes += 1
    return Receipt(spare_name, moves, changes)
