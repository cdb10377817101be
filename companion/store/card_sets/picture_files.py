"""The picture files of all sets in a folder. Each is kept twice, and is never rewritten in use."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.store.files import MEGABYTE, write_atomically

MAX_PICTURE_BYTES = 2 * MEGABYTE


def picture_name(picture: bytes) -> str:
    """A file name that is also the picture's checksum."""
    suffix = "png" if picture.startswith(b"\x89PNG") else "jpg"
    return f"{hashlib.sha256(picture).hexdigest()[:24]}.{suffix}"


class PictureFiles:
    """Sets share the files, so a set that is renamed or kept as "(old)" takes no more room."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders

    def read(self, name: str) -> bytes | None:
        """The picture from the first file that still holds it whole."""
        pictures = (_whole(folder / name) for folder in self._folders)
        return next(filter(None, pictures), None)

    def write(self, name: str, picture: bytes) -> None:
        for folder in self._folders:
            if _whole(folder / name) is None:
                write_atomically(folder / name, picture)

    def look_whole(self, name: str) -> bool:
        """Whether every file of a picture is there, at one size. Nothing is read."""
        try:
            sizes = {(folder / name).stat().st_size for folder in self._folders}
        except OSError:
            return False
        return len(sizes) == 1 and 0 not in sizes

    def mend(self, names: Iterable[str]) -> None:
        """Write again the files that have gone or were cut, from their twins."""
        for name in names:
            if not self.look_whole(name) and (picture := self.read(name)):
                self.write(name, picture)

    def delete(self, names: Iterable[str]) -> None:
        for name in names:
            for folder in self._folders:
                with suppress(OSError):  # a file that stays only takes up room
                    (folder / name).unlink()


def _whole(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_PICTURE_BYTES:
            picture = path.read_bytes()
            return picture if picture_name(picture) == path.name else None
    return None
