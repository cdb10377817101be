"""Each set's automatic copy, by which a removal, a rename, an edit and damage are told apart.

`copies/` holds each set as Quartermaster last saw it whole. A copy that holds something which its
set has lost is never written over: it moves to `removed/`, from where it can be brought back.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import BadInput, TooNew
from companion.language import _
from companion.set_names import known_as
from companion.store.card_sets.file_names import file_name, name_of, set_files, spare_name
from companion.store.card_sets.records import SetRecord, read_record
from companion.store.files import TEXT_LIMIT_BYTES, read_text, sync, write_atomically
from companion.values import Note, note


@dataclass(frozen=True)
class Copy:
    path: Path
    record: SetRecord


@dataclass(frozen=True)
class SetStatus:
    """A set's file beside its copy. A file that is gone or empty has no record and no fault."""

    name: str
    path: Path
    copy: Copy | None
    record: SetRecord | None = None
    fault: BadInput | None = None
    renamed_from: Copy | None = None

    @property
    def copied(self) -> bool:
        """Whether the file and its copy hold the same."""
        if self.record is None or self.copy is None:
            return False
        return self.record.true_checksum == self.copy.record.true_checksum

    @property
    def can_come_back(self) -> bool:
        return bool(self.copy) and self.record is None and not isinstance(self.fault, TooNew)

    @property
    def notice(self) -> Note | None:
        """A changed figure may be an edit or a flipped bit, and only the owner can say which."""
        name, record, earlier = self.name, self.record, self.renamed_from or self.copy
        if self.fault:
            return note("set-damaged", name=name, cause=str(self.fault), copy=self.can_come_back)
        if record is None:
            return note("set-removed" if self.copy else "set-lost", name=name)
        if record.untouched:
            return None
        if earlier is None:
            return note("set-edited", name=name, keys=(), copy=False) if record.checksum else None
        lost = earlier.record.differences(record)
        keys = tuple(dict.fromkeys([*lost, *record.differences(earlier.record)]))
        return note("set-edited", name=name, keys=keys, copy=bool(lost)) if keys else None


class Copies:
    def __init__(self, sets: Path) -> None:
        self._sets = sets
        self.folder, self.removed = sets / "copies", sets / "removed"

    def survey(self) -> list[SetStatus]:
        """The status of each set, and of each that has lost its file. Nothing is changed."""
        copies = {path.name: _sound_copy(path) for path in set_files(self.folder).values()}
        statuses = [
            _status_of(name, path, copies.pop(path.name, None))
            for name, path in set_files(self._sets).items()
        ]
        strays = [copy for copy in copies.values() if copy]
        for place, status in enumerate(statuses):
            if (record := status.record) and not status.copied:
                sums = (record.checksum, record.true_checksum)
                if old := next((copy for copy in strays if copy.record.checksum in sums), None):
                    statuses[place] = replace(status, renamed_from=old)
                    strays.remove(old)
        gone = (SetStatus(name_of(copy.path), self._sets / copy.path.name, copy) for copy in strays)
        return [*statuses, *gone]

    def catch_up(self, status: SetStatus) -> None:
        """Make a set's copy match its file, unless that is damaged. Raises OSError."""
        record, copy = status.record, status.copy
        if status.fault or status.copied:
            return
        for earlier in filter(None, (copy, status.renamed_from)):
            if record is None or earlier.record.differences(record):
                self._set_aside(status.name, earlier.path)
        if record is None:
            status.path.unlink(missing_ok=True)
            return
        if status.renamed_from:
            status.renamed_from.path.unlink(missing_ok=True)
        self.keep(status.path, record)
        returned = _sound_copy(self.removed / file_name(status.name))
        if returned and not returned.record.differences(record):  # the file itself was put back
            returned.path.unlink()

    def keep(self, file: Path, record: SetRecord) -> None:
        write_atomically(self.folder / file.name, record.encoded())

    def _set_aside(self, name: str, copy: Path) -> None:
        """The latest copy bears the set's own name, and an earlier one makes way for it."""
        self.removed.mkdir(exist_ok=True)
        removed = set_files(self.removed)
        if earlier := known_as(name, removed):
            taken = [*removed, *set_files(self._sets)]
            removed[earlier].rename(self.removed / file_name(spare_name(earlier, taken)))
        copy.rename(self.removed / file_name(name))
        sync(self.removed)


def _sound_copy(path: Path) -> Copy | None:
    with suppress(BadInput):
        if (record := read_record(path)).untouched:
            return Copy(path, record)
    return None


def _status_of(name: str, path: Path, copy: Copy | None) -> SetStatus:
    try:
        return SetStatus(name, path, copy, read_record(path))
    except TooNew as error:
        # A later release would have saved its own copy too, and so only the number has changed.
        flipped = copy is not None and copy.record.true_checksum in read_text(path)
        fault = BadInput(_("the set is damaged (version: not as saved)")) if flipped else error
        return SetStatus(name, path, copy, fault=fault)
    except BadInput as error:
        return SetStatus(name, path, copy, fault=None if _is_emptied(path) else error)


def _is_emptied(path: Path) -> bool:
    """An editor leaves a line end or a byte order mark behind, and a power cut leaves zeros."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= TEXT_LIMIT_BYTES:
            return not path.read_bytes().strip(b"\0 \t\r\n\xef\xbb\xbf\xfe\xff")
    return False
