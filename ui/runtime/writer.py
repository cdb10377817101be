"""The writer thread, which alone changes SQLite. A failing disk delays writes, and loses none."""

import logging
import queue
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from typing import TypeVar

from companion.errors import BadInput
from companion.store.checksums import Damaged
from companion.store.home import Home
from companion.store.journal import Journal, is_damage
from companion.store.recovery import (
    Mending,
    check_closed_files,
    glance,
    reading,
    rebuild,
    set_aside,
)

T = TypeVar("T")
Write = Callable[[Journal], None]

PATIENCE_S = 0.25  # past this, play goes on under the "not saved" sign
RETRY_S = 1.0
CLOSE_WAIT_S = 5.0
_MOST_REPAIRS = 3  # a card that spoils every new journal must not be filled with them

_log = logging.getLogger(__name__)


def settle(future: Future[T], job: Callable[[], T]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)


class Writer:
    """On any thread, `on_change` hears that `saved` has changed, and `on_mended` of a repair."""

    def __init__(
        self,
        home: Home,
        on_change: Callable[[], None],
        on_mended: Callable[[Mending], None],
    ) -> None:
        self.saved = True
        self.landed = 0  # how many writes
        self._home = home
        self._on_change, self._on_mended = on_change, on_mended
        self._repairs = 0
        self._files_checked = False
        self._journal: Journal | None = None
        self._unwritten: deque[Write] = deque()
        self._written = threading.Condition()
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # A daemon, because a stalled card must not keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def write(self, write: Write, *, wait: bool = True) -> None:
        """Queue a write behind all earlier ones. Waiting ends when it is on disk, or overdue.

        A write that fails is tried again, so it must do no harm if it had landed after all.
        """
        with self._written:
            self._unwritten.append(write)
            self._jobs.put(lambda: None)
        if wait:
            self._await(write)
        elif self.saved:
            threading.Thread(target=self._await, args=(write,), daemon=True).start()

    def unwritten(self) -> tuple[Write, ...]:
        with self._written:
            return tuple(self._unwritten)

    def call(self, job: Callable[[Journal], T]) -> Future[T]:
        """Do something once, after the writes that came before: a look-up, or a file to save."""
        future: Future[T] = Future()
        self._jobs.put(partial(settle, future, partial(self._call, job)))
        return future

    def look_up(self, job: Callable[[Journal], T]) -> Future[T]:
        """Like `call`, but it goes round a stalled write, and so may miss what is `unwritten`."""
        turn = self.call(job)

        def answer() -> T:
            futures.wait([turn], PATIENCE_S)
            if not turn.cancel():
                return turn.result()
            try:
                with reading(self._home) as journal:
                    return job(journal)
            except BadInput:  # which only the writer can mend
                return self.call(job).result()

        future: Future[T] = Future()
        threading.Thread(target=settle, args=(future, answer), daemon=True).start()
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_WAIT_S)

    def _await(self, write: Write) -> None:
        def on_disk() -> bool:
            return all(waiting is not write for waiting in self._unwritten)

        with self._written:
            if self.saved and not self._written.wait_for(on_disk, PATIENCE_S):
                self._report(False)

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=RETRY_S if self._unwritten else None)
            except queue.Empty:
                self._flush()
                continue
            self._flush()
            if job is None:
                break
            job()
        self._let_go()

    def _call(self, job: Callable[[Journal], T]) -> T:
        try:
            self._use(lambda _journal: None)
        except (sqlite3.OperationalError, OSError):  # a disk that takes no writes may still be read
            with closing(Journal(self._home.journal, read_only=True)) as journal:
                return job(journal)
        return self._use(job)

    def _flush(self) -> None:
        while self._unwritten:
            try:
                self._use(self._unwritten[0])
            except Exception:
                if self.saved:
                    _log.exception("Could not save; will keep trying")
                self._let_go()  # a file that was opened read-only stays so until it is reopened
                with self._written:
                    self._report(False)
                return
            with self._written:
                self._unwritten.popleft()
                self.landed += 1
                self._written.notify_all()
                if not self._unwritten:
                    self._report(True)

    def _use(self, job: Callable[[Journal], T]) -> T:
        """Run a job. If it comes upon damage, mend the journal and run the job again."""
        try:
            return job(self._open())
        except Exception as error:
            if not is_damage(error) or self._repairs == _MOST_REPAIRS:
                raise
            _log.warning("The saved games are damaged: %s", error)
        set_aside(self._home)
        self._let_go()  # only now, as closing a file that has not moved writes to it
        self._on_mended(rebuild(self._home))
        self._repairs += 1
        return job(self._open())

    def _open(self) -> Journal:
        if not self._files_checked:
            check_closed_files(self._home)
            self._files_checked = True
        if self._journal is None:
            glance(self._home)
            self._journal = Journal(self._home.journal)
        elif not self._home.journal.exists():  # SQLite would write on into the deleted file
            raise Damaged("the file is missing")
        return self._journal

    def _let_go(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def _report(self, saved: bool) -> None:
        if saved != self.saved:
            self.saved = saved
            self._on_change()
