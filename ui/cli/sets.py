"""`sets`: card sets in and out as spreadsheets."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.store.files import cause_of, read_text
from companion.store.home import Home
from companion.store.set_csv import from_csv, to_csv
from companion.store.sets import Sets
from ui.cli._output import Line, answer_each, json_option


@click.group("sets")
def command() -> None:
    """List, export and import card sets."""


@command.command("list")
@json_option
@click.pass_obj
def list_sets(home: Home, as_json: bool) -> None:
    """Name each set and count its cards."""
    answer_each([home.sets], _summaries, as_json)


@command.command("export")
@click.argument("name")
@click.pass_obj
def export_set(home: Home, name: str) -> None:
    """Write a set as CSV to standard output. `practice` is built in."""
    click.echo(to_csv(Sets(home.sets).load(name)).encode(), nl=False)


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", help="What to call the set; by default, the file's name.")
@json_option
@click.pass_obj
def import_set(home: Home, file: Path, name: str | None, as_json: bool) -> None:
    """Read a set from CSV. A set that already has the name is kept under another."""
    chosen = file.stem if name is None else name
    answer_each([file], lambda path: [_import(home, path, chosen)], as_json)


def _import(home: Home, path: Path, name: str) -> Line:
    sets = Sets(home.sets)
    imported = from_csv(read_text(path))
    try:
        kept_as = sets.replace(CardSet(name, imported.cards))
    except OSError as error:
        raise BadInput(f"could not be saved in {home.sets}: {cause_of(error)}") from error
    summary = _summary(sets.load(name))
    sentences = [f"Imported {summary.text}."]
    if imported.stickers_assigned:
        sentences.append(f"Gave free stickers to {imported.stickers_assigned} of the cards.")
    if imported.ignored_columns:
        sentences.append(f"Columns passed over: {', '.join(imported.ignored_columns)}.")
    if kept_as:
        sentences.append(f"The set that had this name is now {kept_as!r}.")
    return Line(" ".join(sentences), {**summary.keys, "kept_as": kept_as})


def _summaries(folder: Path) -> Iterator[Line | BadInput]:
    sets = Sets(folder)
    for name in sets.names():
        try:
            yield _summary(sets.load(name))
        except BadInput as error:
            yield error


def _summary(card_set: CardSet) -> Line:
    teas, dishes = len(card_set.teas), len(card_set.dishes)
    return Line(
        f"{card_set.name}: {teas} {'tea' if teas == 1 else 'teas'}, "
        f"{dishes} {'dish' if dishes == 1 else 'dishes'}",
        {"name": card_set.name, "teas": teas, "dishes": dishes},
    )
