"""`quartermaster replay`"""

from pathlib import Path

import click

from companion.store.logs import read_log
from ui.cli._output import answer_each, files_argument, json_option
from ui.cli._results import result_line


@click.command()
@files_argument
@json_option
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Add up games from their JSON Lines logs."""
    answer_each(files, lambda path: [result_line(read_log(path), file=str(path))], as_json)
