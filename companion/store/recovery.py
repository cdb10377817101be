"""Telling a sound journal from a damaged one, and the way back from damage.

Every step leaves files from which the next start can finish the job, whenever the power goes.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.errors import BadInput, TooNew
from companion.language import _
from companion.store.checksums import UNREADABLE, Damaged, is_damage
from companion.store.connections import files_of, is_empty, remove_database
from companion.store.copies import automatic_copies, holds_less, is_sound, make_copy, peek
from companion.store.files import cause_of, sync
from companion.store.home import Home
from companion.store.journal import Holdings, Journal
from companion.store.merging import merge
from companion.store.recent import changes_since

_TO_SALVAGE = "to-salvage"  # while this file exists, the last wreck has yet to be replaced


@dataclass(frozen=True)
class Mending:
    """What the table is told of a repair."""

    games: int
    from_backup: bool
    whole: bool  # known to lack no move
    lost: int  # how many games are known to be missing


@contextmanager
def reading(home: Home, *, vetted: bool = False) -> Iterator[Journal]:
    """The journal, for code that only looks. A home that does not exist has an empty one."""
    try:
        with closing(open_unchanged(home, vetted=vetted)) as journal:
            yield journal
    except (*UNREADABLE, OSError) as error:
        if is_damage(error):
            advice = _("open the app to have the last backup restored")
            raise Damaged(
                _("{journal}: damaged ({error}); {advice}").format(
                    journal=home.journal, error=error, advice=advice
                )
            ) from error
        if isinstance(error, BadInput):
            raise
        culprit = getattr(error, "filename", None) or home.journal
        raise BadInput(f"{culprit}: {trouble(error)}") from error


def trouble(error: Exception) -> str:
    """The cause of any failure, in words that name no file."""
    return cause_of(error) if isinstance(error, OSError) else str(error)


def open_unchanged(home: Home, *, vetted: bool = False) -> Journal:
    """Open the journal read-only. A newer one raises TooNew, and one that has shrunk Damaged.

    To SQLite an emptied or missing file is a new database, so the other files have to tell.
    A journal that the app has open was `vetted` then, and is not compared with its copies again.
    """
    file, log, _index = files_of(home.journal)
    # The copies are read first, because a running app adds to the journal before it copies it.
    copies = {c: None if vetted else peek(c, Journal.holdings) for c in automatic_copies(home)}
    traces = [*copies, home.recent, home.damaged / _TO_SALVAGE]
    was_in_use = any(map(Path.exists, traces)) or (not is_empty(log) and is_empty(file))
    try:
        journal = Journal(file, read_only=True)
    except TooNew as error:
        raise TooNew(f"{file}: {error}") from error
    try:
        if journal.was_blank and was_in_use:
            raise Damaged(_("the file is empty or missing"))
        own = journal.holdings()
        if any(held and not own.covers(held) and is_sound(copy) for copy, held in copies.items()):
            raise Damaged(holds_less())
    except BaseException:
        journal.close()
        raise
    return journal


def copy_automatically(home: Home) -> Holdings | None:
    """Check and copy the journal, if there is one, and return how much the copy holds."""
    with closing(open_unchanged(home)) as journal:
        return None if journal.was_blank else make_copy(home, journal)


def gather(home: Home) -> tuple[Journal, Mending]:
    """Build a journal in memory from the copies, the recent changes and the damaged file."""
    journal = Journal(None)
    copies = sorted(
        filter(is_sound, automatic_copies(home)),
        key=lambda copy: peek(copy, Journal.holdings) or Holdings(),
        reverse=True,
    )
    if copies:
        with closing(Journal(copies[0], read_only=True)) as fullest:
            journal.become(fullest)
    for copy in copies[1:]:
        _take_from(copy, journal, may_be_newer=False)
    since = peek(home.recent, changes_since)
    whole = since is not None and journal.holdings().covers(since) and is_sound(home.recent)
    _take_from(home.recent, journal)
    if (home.damaged / _TO_SALVAGE).exists():
        _take_from(home.damaged / str(_last_set_aside(home)) / home.journal.name, journal)
    _take_from(home.journal, journal)
    lost = max(since.games - journal.last_number(), 0) if since else 0
    return journal, Mending(journal.game_count(), bool(copies), whole, lost)


def install(home: Home, journal: Journal) -> None:
    """Put a gathered journal in place. The damaged one is not moved until the new one is safe."""
    part = home.journal.with_suffix(".part")
    remove_database(part)
    try:
        journal.copy_to(part)
        sync(part)
        home.damaged.mkdir(exist_ok=True)
        (home.damaged / _TO_SALVAGE).touch()
        set_aside(home, *files_of(home.journal))
        part.replace(home.journal)
    finally:
        remove_database(part)
    sync(home.folder)
    (home.damaged / _TO_SALVAGE).unlink()


def set_aside(home: Home, *files: Path) -> Path:
    """Move files into a new numbered folder, where nothing writes to them again."""
    folder = home.damaged / str(_last_set_aside(home) + 1)
    for file in filter(Path.exists, files):
        folder.mkdir(parents=True, exist_ok=True)
        file.rename(folder / file.name)
    return folder


def _take_from(path: Path, journal: Journal, *, may_be_newer: bool = True) -> None:
    with (
        suppress(sqlite3.Error, OSError, UnicodeDecodeError),
        closing(Journal(path, read_only=True, unchecked=True)) as source,
    ):
        own, its = journal.revision(), 0
        with suppress(*UNREADABLE):
            its = source.revision()
        newer = may_be_newer and (its > own or not own)  # the first release counted no revisions
        journal.apply(lambda target: merge(source, target, newer=newer), max(own, its))


def _last_set_aside(home: Home) -> int:
    names = (folder.name for folder in home.damaged.glob("*"))
    return max((int(name) for name in names if name.isdecimal()), default=0)
