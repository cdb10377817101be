"""A spreadsheet with its pictures beside it, in a folder."""

import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image

from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.language import _
from companion.store.card_sets.pictures import picture_from
from companion.store.card_sets.spreadsheet import Imported, from_csv, picture_files, to_csv
from companion.store.files import cause_of, read_text, write_atomically

SHEET_NAME = "cards.csv"


def read_sheet(path: Path, known: CardSet, decode: Callable[[Path], Image.Image]) -> Imported:
    """A sheet's cards and pictures. `decode` gives a photo file as an upright RGB image."""
    folder = Path(os.path.realpath(path.parent))

    @cache
    def read_picture(cell: str) -> bytes:
        file = Path(os.path.realpath(folder / cell.replace("\\", "/")))
        if not file.is_relative_to(folder) or cell[1:3] in (":\\", ":/"):
            raise BadInput(_("is outside the sheet's folder"))
        return picture_from(file, decode)

    return from_csv(read_text(path), known, read_picture)


def write_sheet(card_set: CardSet, folder: Path) -> Path:
    """Write a set's sheet and pictures into a new or empty folder. Returns the sheet."""
    try:
        if folder.is_dir() and any(folder.iterdir()):
            raise OSError(_("it is not empty, and an export never replaces a file"))
        folder.mkdir(exist_ok=True)
        try:
            for key, name in picture_files(card_set).items():
                write_atomically(folder / name, card_set.pictures[key])
            write_atomically(folder / SHEET_NAME, to_csv(card_set, with_pictures=True).encode())
        except OSError:
            shutil.rmtree(folder / "pictures", ignore_errors=True)
            raise
    except OSError as error:
        raise BadInput(
            _("{folder}: cannot be written: {cause}").format(folder=folder, cause=cause_of(error))
        ) from error
    return folder / SHEET_NAME
