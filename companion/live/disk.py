"""The disk thread, which alone changes a running app's files. A failing disk only delays it."""

import logging
import queue
import threading
from collections.abc import Callable, Iterable
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from companion.live.pool import Pool, settle
from companion.store.checksums import Damaged
from companion.store.home import Home
from companion.store.journal import Journal, Write
from companion.store.open_journal import OpenJournal
from companion.store.recovery import reading

T = TypeVar("T")
FileWrite = Callable[[Home], None]

PATIENCE_S = 0.25  # past this, play goes on under the "not saved" sign
RETRY_S = 1.0
CLOSE_WAIT_S = 5.0

_log = logging.getLogger(__name__)


def write_all(writes: Iterable[Write], journal: Journal) -> None:
    for write in writes:
        write(journal)


def _nothing() -> None:
    pass


class DiskWriter:
    """The journal and each other file are retried apart, so a read-only one holds up no other.

    `on_change` hears, on any thread, that `saved` has changed. `on_tick` is called on the disk
    thread, about once a second or more often.
    """

    def __init__(
        self, home: Home, journal: OpenJournal, pool: Pool, on_change: Callable[[], None]
    ) -> None:
        self.saved = True
        self.landed = 0  # how many writes to the journal
        self.on_tick: Callable[[], None] = _nothing
        self._home, self._journal, self._pool, self._on_change = home, journal, pool, on_change
        self._unwritten: list[Write] = []
        self._files: dict[str, FileWrite] = {}
        self._failing: set[str] = set()
        self._timing = False
        self._written = threading.Condition()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # A daemon, because a stalled card must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="disk", daemon=True)
        self._thread.start()

    def write(self, write: Write, *, wait: bool = True) -> None:
        """Queue a write to the journal. Waiting ends when it is on disk, or overdue.

        A write may be run again, and on another journal, so it must only set what it was given.
        """
        with self._written:
            self._unwritten.append(write)
            self._jobs.put(_nothing)
            if wait:
                self._await(lambda: all(other is not write for other in self._unwritten))
            else:
                self._time_in_background()

    def keep(self, file: str, write: FileWrite) -> None:
        """Try a write until it succeeds, or a later one of the same file takes its place.

        The write is given the home to write in, which is a spare one during a rescue.
        """
        with self._written:
            self._files[file] = write
            self._jobs.put(_nothing)
            self._time_in_background()

    def unwritten(self) -> tuple[Write, ...]:
        with self._written:
            return tuple(self._unwritten)

    def unwritten_files(self) -> tuple[FileWrite, ...]:
        with self._written:
            return tuple(self._files.values())

    def catch_up(self, patience_s: float = 2 * RETRY_S) -> bool:
        """Wait for all that is unwritten, and say whether it has landed."""
        with self._written:
            self._jobs.put(_nothing)
            return self._written.wait_for(self._idle, patience_s)

    def turn(self, job: Callable[[], T]) -> Future[T]:
        """Run a job on the disk thread, after one more try at the writes that came before."""
        future: Future[T] = Future()
        self._jobs.put(partial(settle, future, job))
        return future

    def call(self, job: Callable[[Journal], T]) -> Future[T]:
        """Take a turn with the journal, which is mended if the job comes upon damage."""
        return self.turn(partial(self._journal.use, job))

    def look_up(self, job: Callable[[Journal], T]) -> Future[T]:
        """Read the journal in the pool, as `read` does."""
        return self._pool.submit(partial(self.read, job))

    def read(self, job: Callable[[Journal], T]) -> T:
        """Read the journal on the caller's thread, so that a long job holds up no move.

        The job follows the writes before it, but goes round one that is `unwritten` for long.
        """
        futures.wait([self.turn(_nothing)], PATIENCE_S if self.saved else 0)
        try:
            with reading(self._home, vetted=self._journal.is_open) as journal:
                return job(journal)
        except Damaged:  # which only the disk thread can mend
            return self.call(job).result()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_WAIT_S)

    def _idle(self) -> bool:
        return not (self._unwritten or self._files)

    def _await(self, on_disk: Callable[[], bool]) -> None:
        if self.saved and not self._written.wait_for(on_disk, PATIENCE_S):
            self._report(False)

    def _time_in_background(self) -> None:
        """Raise the sign for an overdue write that nobody waits for."""

        def wait() -> None:
            with self._written:
                self._await(self._idle)
                self._timing = False

        if not self._timing:
            self._timing = True
            self._pool.submit(wait)

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=RETRY_S)
            except queue.Empty:
                job = _nothing
            self._flush()
            if job is None:
                break
            job()
            self._journal.finish_checkpoint()
            self.on_tick()
        self._journal.close()

    def _flush(self) -> None:
        waiting = self.unwritten()  # all in one commit, so that a backlog is soon made up
        if waiting and self._try("games", self._journal.write, partial(write_all, waiting)):
            with self._written:
                del self._unwritten[: len(waiting)]
                self.landed += len(waiting)
                self._note_landing()
        for file, write in self._files.copy().items():
            if self._try(file, write, self._home):
                with self._written:
                    if self._files[file] is write:
                        del self._files[file]
                    self._note_landing()

    def _try(self, file: str, write: Callable[[T], None], argument: T) -> bool:
        try:
            write(argument)
        except Exception:
            if file not in self._failing:
                _log.exception("Could not save the %s; will keep trying", file)
            self._failing.add(file)
            with self._written:
                self._report(False)
            return False
        self._failing.discard(file)
        return True

    def _note_landing(self) -> None:
        self._written.notify_all()
        if self._idle():
            self._report(True)

    def _report(self, saved: bool) -> None:
        if saved != self.saved:
            self.saved = saved
            self._on_change()
