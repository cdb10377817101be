"""Automatic copies of the journal, and the way back from a damaged one.

Every step leaves files from which the next start can finish the job, whenever the power goes.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput, TooNew
from companion.on_mat import CardNames
from companion.store.checksums import Damaged
from companion.store.files import cause_of, sync
from companion.store.home import Home
from companion.store.journal import OWN_MEMOS, Journal, Summary, is_damage
from companion.store.sqlite_files import (
    drops_commits,
    files_of,
    has_garbled_header,
    is_empty,
    is_garbled,
)

UNREADABLE = (sqlite3.Error, BadInput)
_MOST_GAMES_SALVAGED = 100_000  # a garbled game number may be anything
_TO_SALVAGE = "to-salvage"  # without this file, the last wreck is older than the copies


@dataclass(frozen=True)
class Mending:
    """What the table is told afterwards."""

    games: int
    from_backup: bool


@contextmanager
def reading(home: Home) -> Iterator[Journal]:
    """The journal, for a command that only looks. With no home, it is an empty one."""
    try:
        with closing(_open_unchanged(home)) as journal:
            yield journal
    except (*UNREADABLE, OSError) as error:
        if is_damage(error):
            advice = "open the app to have the last backup restored"
            raise Damaged(f"{home.journal}: damaged ({error}); {advice}") from error
        if isinstance(error, BadInput):
            raise
        culprit = getattr(error, "filename", None) or home.journal
        raise BadInput(f"{culprit}: {trouble(error)}") from error


def trouble(error: Exception) -> str:
    return cause_of(error) if isinstance(error, OSError) else str(error)


def glance(home: Home) -> None:
    """Raise if the journal is newer, or damaged where a start would notice. No file changes."""
    with closing(_open_unchanged(home)) as journal:
        journal.spent()
        if current := journal.current():
            journal.entries(current.header.key)


def check_closed_files(home: Home) -> None:
    """Raise for damage that SQLite would pass over. The journal must not be in use."""
    file, log, _index = files_of(home.journal)
    if has_garbled_header(file):
        raise Damaged("its header is garbled")
    if drops_commits(log):
        raise Damaged("its write-ahead log is garbled")


def open_sound(home: Home) -> Journal:
    """The journal for writing, checked from end to end and mended if need be."""
    try:
        check_closed_files(home)
        with closing(_open_unchanged(home)) as journal:
            journal.check()
    except UNREADABLE as error:
        if not is_damage(error):
            raise
        set_aside(home)
        rebuild(home)
    return Journal(home.journal)


def copy_automatically(home: Home) -> None:
    """Only a journal that is sound from end to end takes the place of an earlier copy."""
    latest, previous = automatic_copies(home)
    part = latest.with_suffix(".part")
    with closing(_open_unchanged(home)) as journal:
        if not journal.version_found:
            return
        journal.check()
        home.backups.mkdir(exist_ok=True)
        _remove(part)
        try:
            journal.copy_to(part)
            sync(part)
            with suppress(FileNotFoundError):
                latest.replace(previous)
            part.replace(latest)
        finally:
            _remove(part)
    sync(home.backups)


def automatic_copies(home: Home) -> tuple[Path, Path]:
    """The latest, then the one before."""
    return home.backups / "automatic.sqlite3", home.backups / "automatic-previous.sqlite3"


def set_aside(home: Home) -> None:
    """Move the journal's files into a new numbered folder, where nothing writes to them again."""
    if files := [file for file in files_of(home.journal) if file.exists()]:
        folder = home.damaged / str(_last_set_aside(home) + 1)
        folder.mkdir(parents=True)
        (home.damaged / _TO_SALVAGE).touch()
        for file in files:
            file.rename(folder / file.name)


def rebuild(home: Home) -> Mending:
    """Put the last sound copy in place, plus whatever newer play the damaged file still yields."""
    part = home.journal.with_suffix(".part")
    _remove(part)
    copy = next(filter(_is_sound, automatic_copies(home)), None)
    if copy:
        shutil.copyfile(copy, part)
    with closing(Journal(part)) as journal:
        wreck = home.damaged / str(_last_set_aside(home)) / home.journal.name
        if (home.damaged / _TO_SALVAGE).exists():
            with suppress(*UNREADABLE), closing(Journal(wreck, read_only=True)) as damaged:
                _salvage(damaged, journal)
        games = journal.game_count()
    if files_of(part)[1].exists():
        raise OSError("the disk is full")  # closing could not fold the log into the file
    sync(part)
    part.replace(home.journal)
    sync(home.folder)
    (home.damaged / _TO_SALVAGE).unlink(missing_ok=True)
    return Mending(games, from_backup=copy is not None)


def _open_unchanged(home: Home) -> Journal:
    """To SQLite an emptied or missing file is a new database, so other traces have to tell."""
    file, log, _index = files_of(home.journal)
    if is_garbled(log):
        raise Damaged("its write-ahead log is garbled")
    if is_empty(file) and not is_empty(log):
        raise Damaged("the file is empty or missing")
    try:
        journal = Journal(file, read_only=True)
    except TooNew as error:
        raise TooNew(f"{file}: {error}") from error
    if not journal.version_found and any(copy.exists() for copy in automatic_copies(home)):
        journal.close()
        raise Damaged("the file is empty or missing")
    return journal


def _salvage(damaged: Journal, journal: Journal) -> None:
    """Each part is tried by itself, as one bad page spoils only what lies on it."""
    with suppress(*UNREADABLE):
        for key, body in damaged.rolls(skip_garbled=True).items():
            journal.keep_roll(key, body)
    with suppress(*UNREADABLE):
        for name, body in damaged.memos(skip_garbled=True).items():
            if name not in OWN_MEMOS:
                journal.keep_memo(name, body)
    for number in range(1, min(damaged.game_count(), _MOST_GAMES_SALVAGED) + 1):
        with suppress(*UNREADABLE):
            if (summary := damaged.summary(number)) and _gain(summary, damaged, journal) > 0:
                _carry_over(summary, damaged, journal)
    if (current := damaged.current()) and _gain(current, damaged, journal) >= 0:
        _carry_over(current, damaged, journal, damaged.spent())


def _gain(summary: Summary, damaged: Journal, journal: Journal) -> int:
    """How many more entries the damaged file has of a game."""
    return damaged.entry_count(summary.header.key) - journal.entry_count(summary.header.key)


def _carry_over(
    summary: Summary, damaged: Journal, journal: Journal, lots: frozenset[CardNames] = frozenset()
) -> None:
    """Only a game that still adds up to its stored scores is trusted."""
    if damaged.load(summary).result.scores == summary.result.scores:
        entries = damaged.entries(summary.header.key)
        journal.record(summary.header, entries, summary.result, lots, whole=True)


def _is_sound(path: Path) -> bool:
    with suppress(*UNREADABLE), closing(Journal(path, read_only=True)) as journal:
        journal.check()
        return journal.version_found > 0
    return False


def _last_set_aside(home: Home) -> int:
    names = (folder.name for folder in home.damaged.glob("*"))
    return max((int(name) for name in names if name.isdecimal()), default=0)


def _remove(path: Path) -> None:
    for file in (*files_of(path), Path(f"{path}-journal")):
        file.unlink(missing_ok=True)
