"""Writing to a path that somebody typed."""

import os
from pathlib import Path
from typing import Any

import click

from companion.errors import BadInput
from companion.store.files import cause_of, write_atomically
from companion.store.home import Home
from ui.text import _

_ZIP_AND_SQLITE = (b"PK\x03\x04", b"SQLite format 3\0")
_EXPORTS = (".csv", ".jsonl", ".pdf")


class Destination(click.Path):
    """A slash at the end asks for a folder, which `Path` would forget."""

    def __init__(self) -> None:
        super().__init__(path_type=Path, readable=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).endswith(("/", os.sep)) and not Path(value).is_dir():
            raise BadInput(
                _("{path}: there is no such folder").format(path=click.format_filename(value))
            )
        return super().convert(value, param, ctx)


def save(output: Path, data: bytes, *, make_folders: bool = True) -> None:
    """The whole file or none of it, and never in place of a folder, a device or stored data."""
    try:
        target = Path(os.path.realpath(output))
        if output.exists() and not output.is_file():
            raise OSError(_("it is a folder") if output.is_dir() else _("it is not a regular file"))
        if not target.parent.is_dir() and (target.parent.exists() or not make_folders):
            raise OSError(_("there is no such folder"))
        if _holds_stored_data(target):
            raise OSError(_("it holds stored games, cards or settings; choose another name"))
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(_("it is read-only"))
        write_atomically(target, data)
    except OSError as error:
        name = click.format_filename(output)
        raise BadInput(
            _("{name}: cannot be written: {cause}").format(name=name, cause=cause_of(error))
        ) from error


def _holds_stored_data(target: Path) -> bool:
    """Whether a path is a backup, a database, or one of the home's own files."""
    context = click.get_current_context(silent=True)
    if home := context.find_object(Home) if context else None:
        folders = (home.sets, home.backups, home.damaged)
        inside = any(target.is_relative_to(os.path.realpath(folder)) for folder in folders)
        if inside and target.suffix.lower() not in _EXPORTS:
            return True
        if str(target) in map(os.path.realpath, (home.settings, home.lock)):
            return True
    if target.suffix.startswith(".sqlite3"):  # its log too, and one that is damaged or missing
        return True
    if not target.exists() or not os.access(target, os.R_OK):
        return False
    with target.open("rb") as file:
        return file.read(16).startswith(_ZIP_AND_SQLITE)
