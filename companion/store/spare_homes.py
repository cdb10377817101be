"""Spare homes: where the changes that a failing home refuses wait for the next start.

A spare home is laid out like any other, and holds only those changes. A receipt is an empty
file whose name counts them, because a full disk usually still takes a name.
"""

import hashlib
import os
import re
import shutil
import stat
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from companion.store.files import sync
from companion.store.home import Home
from companion.store.sticks import mounted_sticks

_RECEIPT = re.compile(r"(.+)\.(\d{1,9})-moves-(\d{1,9})-changes")


@dataclass(frozen=True)
class Receipt:
    spare_name: str
    moves: int
    changes: int  # to rolls, settings, card sets and memos

    @property
    def file_name(self) -> str:
        return f"{self.spare_name}.{self.moves}-moves-{self.changes}-changes"


def places_for(home: Home) -> list[Path]:
    """The folders to try, best first. Each of them outlasts a restart, as /tmp may not."""
    state = platformdirs.user_state_path("quartermaster", appauthor=False)
    system = [folder for folder in [Path("/var/tmp")] if folder.is_dir()]
    return list(dict.fromkeys([home.folder, state, *system, *mounted_sticks()]))


def new_spare_name(home: Home) -> str:
    return f"{_prefix(home)}{uuid.uuid4().hex[:12]}"


def write_spare(place: Path, name: str, fill: Callable[[Home], None]) -> Path:
    """Make a whole spare home in a place, or raise and leave none."""
    part = place / f"{name}.part"
    part.mkdir(mode=0o700, parents=True)
    try:
        fill(Home(part))
        sync(part)
        part.rename(place / name)
    finally:
        shutil.rmtree(part, ignore_errors=True)
    sync(place)
    return place / name


def write_receipt(place: Path, receipt: Receipt) -> Path:
    place.mkdir(parents=True, exist_ok=True)
    (path := place / receipt.file_name).touch(exist_ok=False)
    with suppress(OSError):
        sync(place)
    return path


def left_for(home: Home) -> list[Path]:
    """Every spare home, unfinished one and receipt that was left for a home, oldest first."""
    found: list[tuple[float, Path]] = []
    for place in places_for(home):
        with suppress(OSError):
            shared = place.stat().st_mode & stat.S_ISVTX  # where anybody may leave a file
            for path in place.glob(f"{_prefix(home)}*"):
                status = path.lstat()
                if not shared or status.st_uid == os.geteuid():
                    found.append((status.st_mtime, path))
    return [path for _time, path in sorted(found)]


def is_spare(path: Path) -> bool:
    return not path.suffix


def read_receipt(path: Path) -> Receipt | None:
    parts = _RECEIPT.fullmatch(path.name)
    return Receipt(parts[1], int(parts[2]), int(parts[3])) if parts else None


def discard(paths: Iterable[Path]) -> None:
    """Receipts go first, so that none is left to report a loss that did not happen."""
    for path in sorted(paths, key=is_spare):
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()


def _prefix(home: Home) -> str:
    digest = hashlib.sha256(os.fsencode(os.path.realpath(home.folder))).hexdigest()
    return f"quartermaster-unsaved-{digest[:12]}-"
