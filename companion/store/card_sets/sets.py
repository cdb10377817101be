"""The sets in a folder: one JSON file each, named after the set."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.errors import BadInput
from companion.high_teas.cards import Card, CardSet
from companion.high_teas.practice import PRACTICE
from companion.language import _
from companion.set_names import MAX_NAME_LENGTH, choose_name, folded, known_as
from companion.store.card_sets.copies import Copies, SetStatus
from companion.store.card_sets.file_names import file_name, set_files, spare_name
from companion.store.card_sets.picture_files import PictureFiles
from companion.store.card_sets.records import SetRecord, card_set_of, read_record, record_of
from companion.store.files import free_path, write_atomically
from companion.values import Note, note


class Sets:
    """The built-in practice set and the sets in a folder. Case does not tell two names apart.

    A bad name or a damaged file raises BadInput; a disk that cannot be written, OSError. `tell`
    hears of what has happened to the files behind Quartermaster's back, whenever they are checked.
    """

    def __init__(self, folder: Path, tell: Callable[[Note], object] = lambda _notice: None) -> None:
        self._folder, self._tell = folder, tell
        self._copies = Copies(folder)
        self._pictures = PictureFiles(folder / "pictures", self._copies.folder / "pictures")
        self.latest_pictures: Mapping[str, bytes] = {}  # those last loaded or saved, by file name

    def names(self) -> list[str]:
        """The practice set, then the others in alphabetical order."""
        return [PRACTICE.name, *set_files(self._folder)]

    def cards(self, name: str) -> Mapping[str, Card]:
        """A set's faces, without the wait for its pictures."""
        return PRACTICE.cards if folded(name) == PRACTICE.name else self._read(name)[1].cards

    def load(self, name: str) -> CardSet:
        if folded(name) == PRACTICE.name:
            return PRACTICE
        known, record = self._read(name)
        card_set = card_set_of(known, record, self._pictures_of(record))
        if lost := tuple(key for key in record.pictures_in_use if key not in card_set.pictures):
            self._tell(note("pictures-lost", name=known, keys=lost))
        return card_set

    def last_known(self, name: str) -> CardSet:
        """The set that a name stood for last, even if its file has gone, or else an empty one."""
        status = _find(name, self._copies.survey())
        record = status and (status.record or (status.copy and status.copy.record))
        removed = set_files(self._copies.removed)
        if not record and (known := known_as(name, removed)):
            with suppress(BadInput):
                record = read_record(removed[known])
        return card_set_of(name, record, self._pictures_of(record)) if record else CardSet(name, {})

    def count(self) -> int:
        """How many of the folder's sets would open."""
        return sum(status.record is not None for status in self._copies.survey())

    def save(self, card_set: CardSet) -> None:
        """Store a new set, or an edit of an old one. Only the pictures that are new are written."""
        record, pictures = record_of(card_set, self.latest_pictures)
        self._write(self._about_to_change(card_set.name), record, pictures)

    def replace(self, card_set: CardSet) -> str | None:
        """Store a set. If another had its name, keep that one and return its new name."""
        record, pictures = record_of(card_set)
        old = self._about_to_change(card_set.name)
        kept = None
        if old.record and old.record.true_checksum != record.true_checksum:
            kept = self._unused(spare_name(old.name, self.names()))
            self._write(kept, old.record, {})
        try:
            self._write(replace(old, record=None), record, pictures)
        except OSError:
            if kept:
                (self._copies.folder / kept.path.name).unlink(missing_ok=True)
                kept.path.unlink()
            raise
        return kept.name if kept else None

    def notices(self) -> list[Note]:
        """What `check` would tell, found without changing anything."""
        return [notice for status in self._copies.survey() if (notice := status.notice)]

    def check(self) -> None:
        """Tell what has been removed, edited or damaged, and bring the copies up to date."""
        for status in self._catch_up(tell_of_damage=True):
            self._pictures.mend(status.record.picture_names if status.record else ())

    def missing(self) -> list[str]:
        """The sets that can be brought back: removed, damaged, or as they were before an edit."""
        waiting = (status.name for status in self._copies.survey() if status.can_come_back)
        return sorted({*waiting, *set_files(self._copies.removed)}, key=folded)

    def bring_back(self, name: str) -> str:
        """Put a missing set back, and return its name, which is a new one if the old is in use."""
        damaged = _find(name, self._catch_up())
        if damaged and damaged.fault and damaged.copy and damaged.can_come_back:
            kept = free_path(self._folder / "damaged" / damaged.path.name)
            kept.parent.mkdir(exist_ok=True)
            damaged.path.rename(kept)
            self._write(damaged, damaged.copy.record, {})
            return damaged.name
        known, path = self._removed(name)
        if known_as(known, self.names()):
            known = spare_name(known, self.names())
        if not (record := _read_named(path)).untouched:
            raise BadInput(
                _("{path}: the copy is damaged: it does not match its checksum").format(path=path)
            )
        self._write(self._unused(known), record, {})
        path.unlink()
        return known

    def forget(self, name: str) -> None:
        """Delete a removed set for good, with the pictures that no other set has."""
        self._catch_up()
        _known, path = self._removed(name)
        pictures: set[str] = set()
        with suppress(BadInput):
            pictures = read_record(path).picture_names
        path.unlink()
        self._sweep(pictures)

    def _read(self, name: str) -> tuple[str, SetRecord]:
        files = set_files(self._folder)
        try:
            if (known := known_as(name, files)) is None:
                there = ", ".join(self.names())
                raise BadInput(
                    _("there is no set called {name!r}; there is: {there}").format(
                        name=name, there=there
                    )
                )
            return known, _read_named(files[known])
        except BadInput as error:
            status = _find(name, self._copies.survey())
            if status and status.fault:
                raise _refusal(status) from error
            if known_as(name, self.missing()):
                raise BadInput(f"{error}{_can_come_back()}") from error
            raise

    def _pictures_of(self, record: SetRecord) -> Mapping[str, bytes]:
        latest, names = self.latest_pictures, record.picture_names
        read = {name: latest.get(name) or self._pictures.read(name) for name in names}
        self.latest_pictures = found = {name: picture for name, picture in read.items() if picture}
        return found

    def _removed(self, name: str) -> tuple[str, Path]:
        removed = set_files(self._copies.removed)
        if (known := known_as(name, removed)) is None:
            if there := ", ".join(self.missing()):
                words = _("no removed set is called {name!r}; there is: {there}")
            else:
                words = _("no removed set is called {name!r}; there are none")
            raise BadInput(words.format(name=name, there=there))
        return known, removed[known]

    def _catch_up(self, *, tell_of_damage: bool = False) -> list[SetStatus]:
        """All notices come first, so that a disk which cannot be written hides none."""
        statuses = self._copies.survey()
        for status in statuses:
            if (tell_of_damage or not status.fault) and (notice := status.notice):
                self._tell(notice)
        for status in statuses:
            self._copies.catch_up(status)
        return [status for status in statuses if status.record or status.fault]

    def _about_to_change(self, name: str) -> SetStatus:
        """A damaged or newer file is refused here, so that it is never written over."""
        chosen = choose_name(name, self.names())
        if isinstance(chosen, Note):
            raise BadInput(_bad_names()[chosen.code])
        status = _find(chosen, self._catch_up())
        if status and status.fault:
            raise _refusal(status)
        return status or self._unused(chosen)

    def _unused(self, name: str) -> SetStatus:
        return SetStatus(name, self._folder / file_name(name), None)

    def _write(self, old: SetStatus, record: SetRecord, pictures: Mapping[str, bytes]) -> None:
        """The pictures go first, so that a power cut never leaves a set that lacks one."""
        had = old.record.picture_names if old.record else set()
        try:
            for name, picture in pictures.items():
                if name not in had or not self._pictures.look_whole(name):
                    self._pictures.write(name, picture)
            write_atomically(old.path, record.encoded())
        except OSError:
            self._sweep(pictures.keys() - had)
            raise
        self.latest_pictures = pictures
        with suppress(OSError):  # the set is saved, and the next check makes its copy
            self._copies.keep(old.path, record)
        self._sweep(had - record.picture_names)

    def _sweep(self, pictures: set[str]) -> None:
        """Delete those of these pictures that no file names, not even a damaged one."""
        with suppress(OSError):
            for path in self._folder.rglob("*.json") if pictures else ():
                text = path.read_bytes().replace(b"\0", b"")  # UTF-16 too
                pictures = {name for name in pictures if name.encode() not in text}
            self._pictures.delete(pictures)


def _find(name: str, statuses: Iterable[SetStatus]) -> SetStatus | None:
    by_name = {status.name: status for status in reversed([*statuses])}
    known = known_as(name, by_name)
    return None if known is None else by_name[known]


def _refusal(status: SetStatus) -> BadInput:
    assert status.fault
    way_out = _can_come_back() * status.can_come_back
    return type(status.fault)(f"{status.path.name}: {status.fault}{way_out}")


def _read_named(path: Path) -> SetRecord:
    try:
        return read_record(path)
    except BadInput as error:
        raise type(error)(f"{path.name}: {error}") from error


def _bad_names() -> dict[str, str]:
    return {
        "name-is-built-in": _(
            "the practice set is built in and cannot change: choose another name"
        ),
        "name-unreadable": _("a set's name must be one line of readable text"),
        "name-too-long": _("a set's name must have 1 to {max_name_length} characters").format(
            max_name_length=MAX_NAME_LENGTH
        ),
    }


def _can_come_back() -> str:
    return _("; its automatic copy can be brought back")
