"""Everything in a home as one zip file, and back again."""

import os
import re
import sqlite3
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from companion.errors import BadInput, TooNew, clipped
from companion.language import _
from companion.store.card_sets import Sets
from companion.store.checksums import UNREADABLE, is_damage
from companion.store.connections import files_of, remove_database
from companion.store.copies import automatic_copies
from companion.store.files import (
    MEGABYTE,
    TEXT_LIMIT_BYTES,
    ZIP_FAULTS,
    has_too_many_values,
    open_file,
    sync,
    write_atomically,
)
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.open_journal import OpenJournal
from companion.store.recovery import copy_automatically, set_aside, trouble
from companion.store.scratch import scratch_folder
from companion.store.versions import refuse_newer

VERSION = 1
MAX_BYTES = 1024 * MEGABYTE  # unpacked
MAX_FILES = 2000  # besides the pictures of cards
MAX_PICTURES = 7000

_MANIFEST, _JOURNAL = "manifest.json", "journal.sqlite3"
# The only other names that are packed or unpacked, so that none can lead out of the home.
_UNSAFE = r"/\\\0" if os.name == "posix" else r"/\\\0:"
_HOME_FILE = re.compile(rf"settings\.toml|sets(/(?!\.\.?(/|$))[^{_UNSAFE}]+)+")
_OUR_NAME = re.compile(r"quartermaster-(\d{1,9})-.*\.zip")


class _Label(BaseModel):
    """What the manifest of every version begins with."""

    format: Literal["quartermaster-backup"]
    version: int = Field(ge=1)


class Manifest(_Label):
    made: str  # ISO 8601; for display only
    before_restore: bool
    games: int
    sets: int
    files: list[str]


@dataclass(frozen=True)
class Unpacked:
    """A backup that has passed every check."""

    manifest: Manifest
    journal: Journal
    files: dict[str, Path]  # where each lies, as together they may not fit in memory


@dataclass(frozen=True)
class Replaced:
    """Where a restore has put what the home held before."""

    backup: Path | None
    newer_journal: Path | None  # a folder, as this release cannot back such a journal up


def backups_in(folder: Path) -> list[Path]:
    """The backups in a folder, latest first: by number, because dates cannot be trusted."""
    files = folder.glob("quartermaster*.zip")
    return sorted(files, key=lambda file: (_number(file), file.name), reverse=True)


def back_up(
    home: Home,
    journal: Journal,
    folder: Path,
    name: str | None = None,
    *,
    before_restore: bool = False,
    catch_up: Callable[[Journal], None] = lambda _copy: None,
) -> tuple[Path, Manifest]:
    """Write a new backup in a folder, by default under the next number.

    `catch_up` may add to the copy what the journal's own disk has refused.
    """
    now = datetime.now().astimezone()
    if name is None:
        number = max(map(_number, backups_in(folder)), default=0) + 1
        why = "-before-restore" if before_restore else ""
        name = f"quartermaster-{number:04}-{now:%Y-%m-%d}{why}.zip"
    path = folder / name
    journal.check()
    try:
        if path.exists():
            raise BadInput(
                _("{path}: already exists, and a backup never replaces a file").format(path=path)
            )
        if folder == home.backups:  # any other that is missing may be a stick that has been pulled
            folder.mkdir(exist_ok=True)
        files = sorted(_home_files(home))
        # Beside the backup, because the home's own disk may be the one that is full.
        with scratch_folder(folder) as scratch:
            journal.copy_to(scratch / _JOURNAL)
            with closing(Journal(scratch / _JOURNAL)) as copy:
                catch_up(copy)
                games = copy.game_count()
            manifest = Manifest(
                format="quartermaster-backup",
                version=VERSION,
                made=now.isoformat(timespec="seconds"),
                before_restore=before_restore,
                games=games,
                sets=Sets(home.sets).count(),
                files=files,
            )
            packed = _pack(home, manifest, scratch)
            read_manifest(packed)  # a backup that is over a limit could never be restored
            packed.rename(path)
        sync(folder)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            _("{folder}: could not be written to: {cause}").format(
                folder=folder, cause=trouble(error)
            )
        ) from error
    return path, manifest


def read_manifest(path: Path) -> Manifest:
    with _opening(path) as archive:
        return _manifest(archive)


@contextmanager
def unpacked(path: Path) -> Iterator[Unpacked]:
    """Check a backup from end to end, outside any home."""
    with scratch_folder() as scratch:
        with _opening(path) as archive:
            manifest = _manifest(archive)
            files = {
                name: Path(archive.extract(name, scratch)) for name in dict.fromkeys(manifest.files)
            }
            file = Path(archive.extract(_JOURNAL, scratch))
        manifest.sets = Sets(Home(scratch).sets).count()  # the first release counted damaged ones
        with closing(_sound_journal(file)) as journal:
            yield Unpacked(manifest, journal, files)


def restore(home: Home, backup: Unpacked) -> Replaced:
    """Make a home match a backup, and keep what it held. Its journal must not be open."""
    newer_journal = None
    copies = (*files_of(home.recent), *automatic_copies(home))
    with closing(OpenJournal(home)) as opened:
        try:
            opened.use(lambda _journal: copy_automatically(home))  # so that any repair comes first
        except TooNew:
            newer_journal = set_aside(home, *copies, *files_of(home.journal))
    kept = None
    with closing(Journal(home.journal)) as journal:
        if any(journal.holdings()) or journal.memos() or _home_files(home):
            kept = back_up(home, journal, home.backups, before_restore=True)[0]
        try:
            # The copies go first, or the next start would take the restore for a loss.
            for copy in (home.recent, *automatic_copies(home)):
                remove_database(copy)
            journal.become(backup.journal)
            journal.checkpoint()
            for name in _home_files(home) - backup.files.keys():
                (home.folder / name).unlink()
            for name, file in backup.files.items():
                write_atomically(home.folder / name, file.read_bytes())
            copy_automatically(home)
        except (OSError, sqlite3.Error) as error:
            safe = _("; what was here before is in {name}").format(name=kept.name) if kept else ""
            raise BadInput(
                _("the restore was cut short: {cause}{safe}").format(
                    cause=trouble(error), safe=safe
                )
            ) from error
    return Replaced(kept, newer_journal)


def _number(file: Path) -> int:
    ours = _OUR_NAME.fullmatch(file.name)
    return int(ours[1]) if ours else 0


def _home_files(home: Home) -> set[str]:
    """The settings and all under `sets`, apart from files that are still being written."""
    files = (f for f in (home.settings, *home.sets.rglob("*")) if f.suffix != ".part")
    names = (file.relative_to(home.folder).as_posix() for file in files if file.is_file())
    return set(filter(_HOME_FILE.fullmatch, names))


def _pack(home: Home, manifest: Manifest, scratch: Path) -> Path:
    packed = scratch / "backup.zip"
    # Zip dates begin in 1980, and a Pi with no battery may wake up in 1970.
    with zipfile.ZipFile(packed, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        label = manifest.model_dump_json(indent=1)
        archive.writestr(zipfile.ZipInfo(_MANIFEST), label, zipfile.ZIP_DEFLATED)
        for name in manifest.files:
            archive.write(home.folder / name, name)
        archive.write(scratch / _JOURNAL, _JOURNAL)
    sync(packed)
    return packed


@contextmanager
def _opening(path: Path) -> Iterator[zipfile.ZipFile]:
    with open_file(path) as file:
        try:
            if not zipfile.is_zipfile(file):
                raise BadInput(_("not a Quartermaster backup, or one that was cut short"))
            with zipfile.ZipFile(file) as archive:
                members = archive.infolist()
                pictures = sum("/pictures/" in member.filename for member in members)
                if len(members) - pictures > MAX_FILES or pictures > MAX_PICTURES:
                    raise BadInput(_too_many_files())
                if sum(member.file_size for member in members) > MAX_BYTES:
                    raise BadInput(
                        _("the backup is over the limit of {max_bytes} MB").format(
                            max_bytes=MAX_BYTES // MEGABYTE
                        )
                    )
                yield archive
        except BadInput:
            raise
        except ZIP_FAULTS as error:
            raise BadInput(
                _("the backup cannot be unpacked ({cause})").format(cause=trouble(error))
            ) from error


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    try:
        _refuse_long_text(archive, _MANIFEST)
        with archive.open(_MANIFEST) as member:
            text = member.read(TEXT_LIMIT_BYTES).decode(errors="replace")
        if has_too_many_values(text):
            raise BadInput(_too_many_files())
        refuse_newer(
            _Label.model_validate_json(text, strict=True).version, VERSION, _("the backup")
        )
        manifest = Manifest.model_validate_json(text, strict=True)
    except (KeyError, ValidationError) as error:
        raise BadInput(_("not a Quartermaster backup")) from error
    if not all(map(_HOME_FILE.fullmatch, manifest.files)):
        raise BadInput(_("the backup names a file that belongs in no home"))
    if missing := {_JOURNAL, *manifest.files}.difference(archive.namelist()):
        raise BadInput(_("the backup lacks {missing}").format(missing=clipped(min(missing), 80)))
    for name in manifest.files:
        _refuse_long_text(archive, name)
    return manifest


def _refuse_long_text(archive: zipfile.ZipFile, name: str) -> None:
    if name.endswith((".json", ".toml")) and archive.getinfo(name).file_size > TEXT_LIMIT_BYTES:
        raise BadInput(
            _("{name} is over the limit of {text_limit_bytes} MB").format(
                name=name, text_limit_bytes=TEXT_LIMIT_BYTES // MEGABYTE
            )
        )


def _sound_journal(file: Path) -> Journal:
    try:
        with closing(Journal(file, read_only=True)) as journal:
            journal.check()
            if journal.was_blank:
                raise BadInput(_("the backup's journal is empty"))
    except UNREADABLE as error:
        if isinstance(error, BadInput) and not is_damage(error):
            raise
        raise BadInput(
            _("the backup's journal is damaged ({error})").format(error=error)
        ) from error
    return Journal(file, read_only=True)


def _too_many_files() -> str:
    return _(
        "the backup is over the limit of {max_files:,} files or {max_pictures:,} pictures"
    ).format(max_files=MAX_FILES, max_pictures=MAX_PICTURES)
