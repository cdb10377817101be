"""Which file in a folder holds which set. People may rename the files."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

from companion.set_names import MAX_NAME_LENGTH, PRACTICE_NAME, folded, known_as
from companion.store.files import next_free

# The prefix keeps a set called "CON" or ".." from meaning anything to the system.
_PREFIX, _SUFFIX = "set-", ".json"
_UNSAFE = '<>:"/\\|?*%'
_ESCAPES = re.compile("|".join(quote(character, safe="") for character in _UNSAFE))


def escaped(name: str) -> str:
    """A name as any file system can hold it."""
    return "".join(quote(letter, safe="") if letter in _UNSAFE else letter for letter in name)


def file_name(name: str) -> str:
    return f"{_PREFIX}{escaped(name)}{_SUFFIX}"


def name_of(file: Path) -> str:
    """A "%" that somebody typed into a file's name stands for itself."""
    stem = os.fsencode(file.stem.removeprefix(_PREFIX)).decode(errors="replace")
    return _ESCAPES.sub(lambda escape: unquote(escape[0]), stem)


def set_files(folder: Path) -> dict[str, Path]:
    """The sets in a folder by name, in alphabetical order. No file hides behind another's name."""
    files = folder.glob(f"{_PREFIX}*{_SUFFIX}")
    found: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: (file.name != file_name(name_of(file)), file.name)):
        name = name_of(file)
        taken = name in found or folded(name) == PRACTICE_NAME
        found[spare_name(name, [PRACTICE_NAME, *found], "other") if taken else name] = file
    return {name: found[name] for name in sorted(found, key=folded)}


def spare_name(name: str, taken: Collection[str], word: str = "old") -> str:
    """The first of "NAME (old)", "NAME (old 2)" and so on that is free."""

    def numbered(number: int) -> str:
        ending = f" ({word})" if number == 1 else f" ({word} {number})"
        return name[: MAX_NAME_LENGTH - len(ending)] + ending

    return next_free(numbered, lambda spare: known_as(spare, taken) is not None)
