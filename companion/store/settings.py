"""The settings file: commented TOML that people may edit, and whose comments we keep."""

import tomllib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from companion.errors import BadInput, TooNew, clipped, first_fault
from companion.language import _
from companion.settings import Settings
from companion.store.files import MEGABYTE, next_free, read_text, write_atomically
from companion.store.versions import refuse_newer
from companion.values import Record

VERSION = 2
MAX_BYTES = MEGABYTE // 4  # keeping the comments makes for a slow parser


def load_settings(path: Path) -> Settings:
    """The stored settings, or the defaults if there are none. A broken file is BadInput."""
    return _read(path)[1]


def save_settings(path: Path, settings: Settings, before: Settings | None = None) -> None:
    """Write the settings into the file, around its comments.

    A key that is as it was `before` is left alone, as somebody may have edited it since. A broken
    file is kept beside the new one, and one from a later release is not touched.
    """
    try:
        text = _read(path)[0]
    except TooNew:
        return
    except BadInput:
        path.replace(next_free(lambda n: path.with_suffix(f".broken-{n}.toml"), Path.exists))
        text = ""
    document = tomlkit.parse(text)
    _fill(document, settings, before)
    document["version"] = VERSION
    write_atomically(path, tomlkit.dumps(document).encode())


def _read(path: Path) -> tuple[str, Settings]:
    try:
        text = read_text(path, MAX_BYTES) if path.exists() else ""
        values = tomllib.loads(f"{text}\n")  # tomlkit is a line or two out in its errors
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path.name}: {clipped(str(error), 200)}") from error
    if isinstance(version := values.get("version"), int):
        refuse_newer(version, VERSION, path.name)
    if version == 1:  # which only lacks some keys
        values["version"] = VERSION
    try:
        return text, Settings.model_validate(values)
    except ValidationError as error:
        line = _line_of(text, error.errors()[0]["loc"])
        raise BadInput(
            _("{name}, line {line}: {error}").format(
                name=path.name, line=line, error=first_fault(error)
            )
        ) from error


def _line_of(text: str, keys: tuple[int | str, ...]) -> int:
    """The line that sets a key, found by looking for its table and then the key itself."""
    paths = (line.split("=")[0].split("#")[0].split(".") for line in text.splitlines())
    names = [[name.strip(" \t[]\"'") for name in path] for path in paths]
    found = 0
    for key in keys:
        found = next((at for at in range(found, len(names)) if key in names[at]), found)
    return found + 1


def _fill(table: MutableMapping[str, Any], section: Record, before: Record | None) -> None:
    for name, field in type(section).model_fields.items():
        value, old = getattr(section, name), getattr(before, name, None)
        if isinstance(value, Record):
            _fill(table.setdefault(name, tomlkit.table()), value, old)
        elif name not in table and field.description:
            table[name] = tomlkit.item(value).comment(field.description)
        elif name not in table or value != old:
            table[name] = value
