"""Folders for work in progress. The next one clears away what a killed program left behind."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _LOCK = ".quartermaster-scratch-", "lock"
_FIRST_RELEASE_NAME = re.compile(r"\.[a-z0-9_]{8}")


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A new folder inside `parent`, or else among the system's temporary files."""
    parent = parent or Path(tempfile.gettempdir())
    clear_scratch(parent)
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix=_PREFIX) as folder,
        FileLock(Path(folder, _LOCK)),
    ):
        yield Path(folder)


def clear_scratch(parent: Path) -> None:
    """Remove the scratch folders that no living program holds."""
    for folder in parent.glob(".*"):
        with suppress(OSError):  # which a lock that is held raises too
            if _is_scratch(folder):
                with FileLock(folder / _LOCK, timeout=0):
                    shutil.rmtree(folder, ignore_errors=True)


def _is_scratch(folder: Path) -> bool:
    if folder.is_symlink():
        return False
    if _FIRST_RELEASE_NAME.fullmatch(folder.name):
        names = {file.name.split("-")[0] for file in folder.iterdir()}
        return names == {"journal.sqlite3"}
    return folder.name.startswith(_PREFIX)
