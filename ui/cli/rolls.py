"""`quartermaster rolls`"""

import json
import sys
from collections.abc import Iterator

import click

from companion.dice.rolls import LoggedRoll
from companion.errors import BadInput
from companion.store.home import Home
from companion.store.recovery import reading
from companion.store.rolls import csv_lines, roll_rows, stored_rolls
from ui.cli._output import BAD_INPUT_EXIT, complain, json_option


@click.command()
@json_option
@click.pass_obj
def command(home: Home, as_json: bool) -> None:
    """Print the Dice screen's rolls as CSV, oldest first."""
    faults: list[str] = []

    def legible() -> Iterator[LoggedRoll]:
        with reading(home) as journal:
            for roll in stored_rolls(journal):
                if isinstance(roll, BadInput):
                    faults.append(f"{home.journal}: {roll}")
                else:
                    yield roll

    if as_json:
        sys.stdout.writelines(f"{json.dumps(row)}\n" for row in roll_rows(legible()))
        sys.stdout.writelines(f"{json.dumps({'error': fault})}\n" for fault in faults)
    else:
        sys.stdout.writelines(csv_lines(legible()))
    sys.stdout.flush()
    for fault in faults:
        complain(fault)
    if faults:
        raise click.exceptions.Exit(BAD_INPUT_EXIT)
