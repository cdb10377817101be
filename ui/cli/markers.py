"""`markers`: which markers the camera's reader finds in photos."""

import time
from collections.abc import Iterator
from pathlib import Path

import click

from hw.photos import load_photo
from ui.cli._output import Printout, answer_each, files_argument, json_option
from ui.text import _
from vision import layout
from vision.markers.finder import dictionary_code, read_either_way


@click.command(help=_("List the ids of the markers in each photo."))
@files_argument
@click.option(
    "--dictionary",
    default=layout.DICTIONARY,
    show_default=True,
    metavar="DICT_...",
    help=_("One of OpenCV's marker dictionaries."),
)
@json_option
def command(files: tuple[Path, ...], dictionary: str, as_json: bool) -> None:
    dictionary_code(dictionary)  # a wrong name is one fault, not one for every photo

    def answer(path: Path) -> Iterator[Printout]:
        photo = load_photo(path)
        started = time.perf_counter()
        found, mirrored = read_either_way(photo, dictionary)
        ids = [marker.id for marker in found]
        ms = round((time.perf_counter() - started) * 1000, 1)
        name = click.format_filename(path)
        listed = " ".join(map(str, ids)) or _("no markers")
        if mirrored:
            listed = _("the picture is mirrored; flipped, it has {ids}").format(ids=listed)
        keys = {"file": name, "ids": [] if mirrored else ids, "mirrored": mirrored, "ms": ms}
        yield Printout(f"{name}: {listed}", keys)

    answer_each(files, answer, as_json)
