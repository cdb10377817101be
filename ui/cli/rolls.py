"""`quartermaster rolls`"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress

import click
from pydantic import ValidationError

from companion.dice.rolls import LoggedRoll
from companion.dice.setup import SETUP_MEMO, DiceSetup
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
    names: dict[object, str] = {}

    def legible() -> Iterator[LoggedRoll]:
        with reading(home) as journal:
            with suppress(ValidationError):  # the rolls are whole without their series' names
                names.update(
                    DiceSetup.model_validate_json(journal.memo(SETUP_MEMO) or "").names.items()
                )
            for roll in stored_rolls(journal):
                if isinstance(roll, BadInput):
                    faults.append(f"{home.journal}: {roll}")
                else:
                    yield roll

    if as_json:
        rows = (row | {"series_name": names.get(row["series"])} for row in roll_rows(legible()))
        sys.stdout.writelines(f"{json.dumps(row)}\n" for row in rows)
        sys.stdout.writelines(f"{json.dumps({'error': fault})}\n" for fault in faults)
    else:
        sys.stdout.writelines(csv_lines(legible()))
    sys.stdout.flush()
    for fault in faults:
        complain(fault)
    if faults:
        raise click.exceptions.Exit(BAD_INPUT_EXIT)
