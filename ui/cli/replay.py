"""`quartermaster replay`"""

import gc
from pathlib import Path

import click

from companion.store.logs import read_log
from ui.cli._output import Printout, answer_each, files_argument, json_option
from ui.cli._results import result_line
from ui.text import _


@click.command(help=_("Add up games from their JSON Lines logs."))
@files_argument
@json_option
def command(files: tuple[Path, ...], as_json: bool) -> None:
    answer_each(files, _replay, as_json)


def _replay(path: Path) -> list[Printout]:
    gc.disable()  # a long log is a million objects with no cycle: searching them doubles the time
    try:
        return [result_line(read_log(path), file=str(path))]
    finally:
        gc.enable()
