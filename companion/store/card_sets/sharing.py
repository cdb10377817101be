"""One zip file that carries a set, with its pictures, to another owner of the game."""

import io
import os
import zipfile
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.language import _
from companion.store.card_sets.file_names import escaped
from companion.store.card_sets.picture_files import MAX_PICTURE_BYTES, picture_name
from companion.store.card_sets.pictures import check_picture
from companion.store.card_sets.records import card_set_of, parse_record, record_of
from companion.store.card_sets.spreadsheet import as_own_set
from companion.store.files import (
    MEGABYTE,
    ZIP_FAULTS,
    cause_of,
    free_path,
    open_file,
    write_atomically,
)
from companion.store.json_keys import refuse_repeated_keys
from companion.store.versions import refuse_newer

VERSION = 1
MAX_BYTES = 100 * MEGABYTE  # packed or unpacked

_MANIFEST, _RECORD = "manifest.json", "set.json"
_PREFIX = "card-set-"


class _Label(BaseModel):
    """What the manifest of every version begins with."""

    format: Literal["quartermaster-set"]
    version: int = Field(ge=1)


class _Manifest(_Label):
    name: str


def shared_sets_in(folder: Path) -> list[Path]:
    """The shared sets in a folder, such as the top of a USB stick, in alphabetical order."""
    return sorted(folder.glob(f"{_PREFIX}*.zip"))


def is_zip(path: Path) -> bool:
    with open_file(path) as file:
        return file.read(4) == b"PK\x03\x04"


def share(card_set: CardSet, place: Path) -> Path:
    """Write a set as a new file, or under a free name in a folder. Returns the file."""
    record, pictures = record_of(as_own_set(card_set))
    if sum(map(len, pictures.values())) > MAX_BYTES - MEGABYTE:
        raise BadInput(_too_large())
    manifest = _Manifest(format="quartermaster-set", version=VERSION, name=card_set.name)
    members = {_MANIFEST: manifest.model_dump_json(indent=1).encode(), _RECORD: record.encoded()}
    members |= {f"pictures/{name}": picture for name, picture in pictures.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    try:
        path = place
        if place.is_dir():
            path = free_path(place / f"{_PREFIX}{escaped(card_set.name)}.zip")
        if os.path.lexists(path):
            raise OSError(_("it already exists, and an export never replaces a file"))
        if not path.parent.is_dir():  # a stick may have been pulled
            raise OSError(_("there is no such folder"))
        write_atomically(path, packed.getvalue())
    except OSError as error:
        raise BadInput(
            _("{place}: cannot be written: {cause}").format(place=place, cause=cause_of(error))
        ) from error
    return path


def read_shared(path: Path) -> CardSet:
    """A shared set, checked from end to end."""
    with open_file(path) as file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES:
            raise BadInput(_too_large())
        try:
            with zipfile.ZipFile(file) as archive:
                return _unpacked(archive)
        except BadInput:
            raise
        except ZIP_FAULTS as error:
            raise BadInput(_("is not a shared card set, or is damaged or cut short")) from error


def _unpacked(archive: zipfile.ZipFile) -> CardSet:
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise BadInput(_too_large())
    if _MANIFEST not in archive.namelist():
        raise BadInput(_not_a_set())
    manifest = _member(archive, _MANIFEST).decode("utf-8-sig")
    try:
        refuse_newer(_Label.model_validate_json(manifest).version, VERSION, _("the shared set"))
        refuse_repeated_keys(manifest)
        name = _Manifest.model_validate_json(manifest, strict=True).name
    except ValidationError as error:
        raise BadInput(_not_a_set()) from error
    record = parse_record(_member(archive, _RECORD).decode("utf-8-sig"))
    files = {file: _picture(archive, file) for file in sorted(record.picture_names)}
    return card_set_of(name, record, files)


def _picture(archive: zipfile.ZipFile, name: str) -> bytes:
    picture = _member(archive, f"pictures/{name}")
    try:
        if picture_name(picture) != name:
            raise BadInput(_("is damaged"))
        check_picture(picture)
    except BadInput as error:
        raise BadInput(
            _("the shared set's picture {name} {error}").format(name=name, error=error)
        ) from error
    return picture


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        member = archive.getinfo(name)
    except KeyError as error:
        raise BadInput(_("the shared set lacks {name}").format(name=name)) from error
    if member.file_size > MAX_PICTURE_BYTES:
        raise BadInput(
            _("{name} is over the limit of {max_picture_bytes} MB").format(
                name=name, max_picture_bytes=MAX_PICTURE_BYTES // MEGABYTE
            )
        )
    with archive.open(member) as file:
        return file.read(MAX_PICTURE_BYTES)


def _not_a_set() -> str:
    return _("is a zip file or a workbook, but not a shared card set: save a spreadsheet as CSV")


def _too_large() -> str:
    return _("the shared set is over the limit of {max_bytes} MB").format(
        max_bytes=MAX_BYTES // MEGABYTE
    )
