"""Measure opening the Dice screen's log, and `quartermaster rolls`, with few rolls and many."""

import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from companion.dice.rolls import LoggedDie, LoggedRoll
from companion.store.journal import Journal
from companion.store.roll_tallies import open_book
from companion.store.rolls import csv_lines, encode_roll, stored_rolls

COUNTS = (2_000, 200_000)


def fill(journal: Journal, count: int) -> None:
    now = datetime.now(UTC)
    pairs = [(LoggedDie(a), LoggedDie(b)) for a in range(1, 7) for b in range(1, 7)]
    bodies = [encode_roll(LoggedRoll("", 1, now, pair, "entered")) for pair in pairs]
    with journal.transaction():
        for at in range(count):
            journal.keep_roll(f"{at:032x}", bodies[at % len(bodies)])


def open_screen(journal: Journal) -> None:
    open_book(journal, 1).book.excerpt(1)


def print_all(journal: Journal) -> None:
    deque(csv_lines(r for r in stored_rolls(journal) if isinstance(r, LoggedRoll)), maxlen=0)


def measure(name: str, job: Callable[[], object]) -> None:
    started_s = time.process_time()
    job()
    spent_ms = 1000 * (time.process_time() - started_s)
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"  {name}: {spent_ms:,.1f} ms of CPU, at most {peak / 1e6:.2f} MB of Python's memory")


def main() -> None:
    for count in COUNTS:
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Journal(Path(folder, "j"))) as journal,
        ):
            fill(journal, count)
            print(f"{count:,} rolls")
            started_s = time.process_time()
            counted = open_book(journal, 1).counted
            print(f"  counting them, once: {1000 * (time.process_time() - started_s):,.0f} ms")
            if counted:
                counted(journal)
            measure("opening", partial(open_screen, journal))
            measure("printing", partial(print_all, journal))


if __name__ == "__main__":
    main()
