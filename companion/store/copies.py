"""The automatic copies of the journal. A copy gives way only to one that holds all it does."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from companion.errors import TooNew
from companion.language import _
from companion.store.checksums import UNREADABLE, Damaged
from companion.store.connections import remove_database
from companion.store.files import free_path, sync
from companion.store.home import Home
from companion.store.journal import Holdings, Journal

T = TypeVar("T")


def automatic_copies(home: Home) -> tuple[Path, Path]:
    """The latest copy, then the one before."""
    return home.backups / "automatic.sqlite3", home.backups / "automatic-previous.sqlite3"


def peek(path: Path, question: Callable[[Journal], T]) -> T | None:
    """The answer from a journal's file, or None if it is missing, damaged or too new."""
    with suppress(*UNREADABLE, OSError), closing(Journal(path, read_only=True)) as journal:
        return None if journal.was_blank else question(journal)
    return None


def is_sound(path: Path) -> bool:
    def check(journal: Journal) -> bool:
        journal.check()
        return True

    return bool(peek(path, check))


def make_copy(home: Home, journal: Journal) -> Holdings:
    """Check the journal from end to end, copy it, and return how much the copy holds."""
    latest, previous = automatic_copies(home)
    journal.check()
    lengths = journal.lengths()
    for copy in (latest, previous):
        its = peek(copy, Journal.lengths) or {}
        if any(lengths.get(key, -1) < length for key, length in its.items()) and is_sound(copy):
            raise Damaged(holds_less())
    home.backups.mkdir(exist_ok=True)
    part = latest.with_suffix(".part")
    remove_database(part)
    try:
        journal.copy_to(part)
        sync(part)
        with closing(Journal(part, read_only=True)) as new:
            holdings = new.holdings()
        for copy in filter(_is_too_new, (latest, previous)):
            copy.rename(free_path(copy.with_stem("from-a-newer-version")))
        if is_sound(latest):
            latest.replace(previous)
        part.replace(latest)
    finally:
        remove_database(part)
    sync(home.backups)
    return holdings


def _is_too_new(path: Path) -> bool:
    try:
        Journal(path, read_only=True).close()
    except UNREADABLE as error:
        return isinstance(error, TooNew)
    return False


def holds_less() -> str:
    return _("it holds less than its automatic copy")
