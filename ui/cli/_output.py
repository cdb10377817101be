"""How every command answers: a line per input, for people or as JSON, and one line per fault."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from companion.errors import BadInput
from hw.memory import OutOfMemory, is_out_of_memory
from ui.text import _

BAD_INPUT_EXIT = 2
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")

json_option = click.option("--json", "as_json", is_flag=True, help=_("One JSON object per line."))
files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)


@dataclass(frozen=True)
class Printout:
    """One answer, in both of its forms."""

    text: str
    keys: Mapping[str, object]

    def show(self, as_json: bool) -> None:
        click.echo(json.dumps(self.keys) if as_json else self.text)


_Answer = Callable[[Path], Iterable[Printout | BadInput]]


def complain(cause: str) -> None:
    """A cause may quote a file, whose control characters a terminal would obey."""
    line = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], " ".join(cause.splitlines()))
    click.echo(f"quartermaster: {line}", err=True)


def answer_each(files: Sequence[Path], answer: _Answer, as_json: bool) -> None:
    """Answer every file in order, then exit 2 if any was bad.

    `answer` raises BadInput for a bad file, and yields one for a bad item in a good file.
    """
    failed = False
    for path in files:
        for outcome in _outcomes(answer, path):
            if isinstance(outcome, Printout):
                outcome.show(as_json)
                continue
            failed = True
            name = click.format_filename(path)
            complain(f"{name}: {outcome}")
            if as_json:
                click.echo(json.dumps({"error": f"{name}: {outcome}", "file": name}))
    if failed:
        raise click.exceptions.Exit(BAD_INPUT_EXIT)


def _outcomes(answer: _Answer, path: Path) -> Iterator[Printout | BadInput]:
    """Yield each outcome as soon as it is known, so that a long list is seen to make progress."""
    try:
        yield from answer(path)
    except BadInput as error:
        yield error
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        yield OutOfMemory()
