"""`quartermaster rolls`"""

import json

import click

from companion.store.home import Home
from companion.store.recovery import reading
from companion.store.rolls import decode_rolls, roll_rows, rolls_csv
from ui.cli._output import BAD_INPUT_EXIT, complain, json_option


@click.command()
@json_option
@click.pass_obj
def command(home: Home, as_json: bool) -> None:
    """Print the Dice screen's rolls as CSV, oldest first."""
    with reading(home) as journal:
        rolls, faults = decode_rolls(journal.rolls())
    if as_json:
        lines = [*roll_rows(rolls), *({"error": f"{home.journal}: {fault}"} for fault in faults)]
        click.echo("".join(f"{json.dumps(line)}\n" for line in lines), nl=False)
    else:
        click.echo(rolls_csv(rolls).encode(), nl=False)
    for fault in faults:
        complain(f"{home.journal}: {fault}")
    if faults:
        raise click.exceptions.Exit(BAD_INPUT_EXIT)
