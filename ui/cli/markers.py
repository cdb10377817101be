"""`markers`: which markers the camera's reader finds in photos."""

import time
from collections.abc import Iterator
from pathlib import Path

import click

from hw.photos import load_photo
from ui.cli._output import Printout, answer_each, files_argument, json_option
from vision import layout
from vision.markers.finder import dictionary_code, read_markers


@click.command()
@files_argument
@click.option(
    "--dictionary",
    default=layout.DICTIONARY,
    show_default=True,
    metavar="DICT_...",
    help="One of OpenCV's marker dictionaries.",
)
@json_option
def command(files: tuple[Path, ...], dictionary: str, as_json: bool) -> None:
    """List the ids of the markers in each photo."""
    dictionary_code(dictionary)  # a wrong name is one fault, not one for every photo

    def answer(path: Path) -> Iterator[Printout]:
        photo = load_photo(path)
        started = time.perf_counter()
        ids = [marker.id for marker in read_markers(photo, dictionary)]
        ms = round((time.perf_counter() - started) * 1000, 1)
        name = click.format_filename(path)
        listed = " ".join(map(str, ids)) or "no markers"
        yield Printout(f"{name}: {listed}", {"file": name, "ids": ids, "ms": ms})

    answer_each(files, answer, as_json)
