"""Writing to a path that somebody typed."""

import os
from pathlib import Path
from typing import Any

import click

from companion.errors import BadInput
from companion.store.files import cause_of, write_atomically


class Destination(click.Path):
    """A slash at the end asks for a folder, which `Path` would forget."""

    def __init__(self) -> None:
        super().__init__(path_type=Path, readable=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).endswith(("/", os.sep)) and not Path(value).is_dir():
            raise BadInput(f"{click.format_filename(value)}: there is no such folder")
        return super().convert(value, param, ctx)


def save(output: Path, data: bytes, *, make_folders: bool = True) -> None:
    """The whole file or none of it, and never in place of a folder, a device or a link."""
    try:
        target = Path(os.path.realpath(output))
        if output.exists() and not output.is_file():
            raise OSError("it is a folder" if output.is_dir() else "it is not a regular file")
        if not target.parent.is_dir() and (target.parent.exists() or not make_folders):
            raise OSError("there is no such folder")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        write_atomically(target, data)
    except OSError as error:
        name = click.format_filename(output)
        raise BadInput(f"{name}: cannot be written: {cause_of(error)}") from error
