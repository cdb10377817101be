"""How every command answers: a line per input, for people or as JSON, and one line per fault."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from companion.errors import BadInput

BAD_INPUT_EXIT = 2

json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object per line.")
files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)


@dataclass(frozen=True)
class Line:
    """One answer, in both of its forms."""

    text: str
    keys: Mapping[str, object]

    def show(self, as_json: bool) -> None:
        click.echo(json.dumps(self.keys) if as_json else self.text)


def complain(cause: str) -> None:
    click.echo(f"quartermaster: {' '.join(cause.splitlines())}", err=True)


def answer_each(
    files: Sequence[Path], answer: Callable[[Path], Iterable[Line | BadInput]], as_json: bool
) -> None:
    """Answer every file in order, then exit 2 if any was bad.

    `answer` raises BadInput for a bad file, and yields one for a bad item in a good file.
    """
    failed = False
    for path in files:
        try:
            outcomes = list(answer(path))
        except BadInput as error:
            outcomes = [error]
        for outcome in outcomes:
            if isinstance(outcome, Line):
                outcome.show(as_json)
                continue
            failed = True
            name = click.format_filename(path)
            complain(f"{name}: {outcome}")
            if as_json:
                click.echo(json.dumps({"error": f"{name}: {outcome}", "file": name}))
    if failed:
        raise click.exceptions.Exit(BAD_INPUT_EXIT)
