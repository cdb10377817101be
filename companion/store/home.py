"""The folder that holds everything a table has stored."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from companion.errors import BadInput
from companion.language import _


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def at(cls, folder: Path | None) -> Self:
        """The given folder or the user's own. Absolute, as lgpio changes the working directory."""
        chosen = folder or platformdirs.user_data_path("quartermaster", appauthor=False)
        try:
            return cls(chosen.expanduser().absolute())
        except RuntimeError as error:
            raise BadInput(
                _("{chosen}: there is no such user's folder").format(chosen=chosen)
            ) from error

    @property
    def journal(self) -> Path:
        return self.folder / "journal.sqlite3"

    @property
    def recent(self) -> Path:
        return self.folder / "recent.sqlite3"

    @property
    def settings(self) -> Path:
        return self.folder / "settings.toml"

    @property
    def sets(self) -> Path:
        return self.folder / "sets"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def damaged(self) -> Path:
        return self.folder / "damaged"

    @property
    def log(self) -> Path:
        return self.folder / "quartermaster.log"

    @property
    def invitation(self) -> Path:
        return self.folder / "phones" / "invitation.json"

    @property
    def lock(self) -> Path:
        return self.folder / "running.lock"
