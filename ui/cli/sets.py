"""`sets`: card sets in and out, as spreadsheets or as one file to share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click
from PIL import Image

from companion.errors import BadInput
from companion.high_teas.cards import CardSet
from companion.store.card_sets import Sets
from companion.store.card_sets.sharing import is_zip, read_shared, share
from companion.store.card_sets.sheet_folder import read_sheet, write_sheet
from companion.store.card_sets.spreadsheet import Imported, picture_files, to_csv
from companion.store.files import cause_of
from companion.store.home import Home
from ui.cli._output import Printout, answer_each, complain, json_option
from ui.cli._saving import Destination
from ui.cli._set_notices import load_set, open_sets, warn
from ui.text import _, ngettext
from ui.text.library import named_cards


@click.group("sets", help=_("List, export, import and bring back card sets."))
def command() -> None:
    pass


@command.command("list", help=_("Name each set and count its cards."))
@click.option("--missing", is_flag=True, help=_("Name the sets that can be brought back instead."))
@json_option
@click.pass_obj
def list_sets(home: Home, missing: bool, as_json: bool) -> None:
    sets = open_sets(home)
    if missing:
        for name in sets.missing():
            Printout(name, {"name": name}).show(as_json)
    else:
        answer_each([home.sets], lambda _folder: _summaries(sets), as_json)


@command.command(
    "export", help=_("Write a set, by default as CSV to standard output. `practice` is built in.")
)
@click.argument("name")
@click.option(
    "-o",
    "--output",
    type=Destination(),
    help=_("Write one zip file to share, here or in this folder."),
)
@click.option(
    "--pictures",
    "folder",
    type=click.Path(path_type=Path, readable=False),
    help=_("Write the CSV and its pictures into this new folder."),
)
@click.pass_obj
def export_set(home: Home, name: str, output: Path | None, folder: Path | None) -> None:
    card_set = load_set(home, name)
    if output and folder:
        raise BadInput(_("choose one of --output and --pictures"))
    if output:
        click.echo(click.format_filename(share(card_set, output)))
    elif folder:
        click.echo(click.format_filename(write_sheet(card_set, folder)))
    else:
        click.echo(to_csv(card_set).encode(), nl=False)
        if picture_files(card_set):
            complain(_("The pictures were left out: add --pictures FOLDER or -o FILE for them."))


@command.command(
    "import",
    help=_("Read a set from CSV or a shared file. A set that has the name is kept under another."),
)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", help=_("What to call the set; by default, its own name or the file's."))
@json_option
@click.pass_obj
def import_set(home: Home, file: Path, name: str | None, as_json: bool) -> None:
    answer_each([file], lambda path: [_import(home, path, name)], as_json)


@command.command(
    "bring-back",
    help=_("Put back a set that was removed or damaged, or as it was before an edit by hand."),
)
@click.argument("name")
@json_option
@click.pass_obj
def bring_back(home: Home, name: str, as_json: bool) -> None:
    sets = Sets(home.sets)
    with _saving(home):
        summary = _summary(open_sets(home).load(sets.bring_back(name)))
    Printout(_("Brought back {set}.").format(set=summary.text), summary.keys).show(as_json)


@contextmanager
def _saving(home: Home) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(
            _("could not be saved in {sets}: {cause}").format(sets=home.sets, cause=cause_of(error))
        ) from error


def _import(home: Home, path: Path, name: str | None) -> Printout:
    sets = open_sets(home)
    if is_zip(path):
        shared = read_shared(path)
        imported = Imported(shared if name is None else replace(shared, name=name), [], [], [])
    else:
        imported = read_sheet(path, sets.last_known(path.stem if name is None else name), _decode)
    with _saving(home):
        kept_as = sets.replace(imported.card_set)
    summary = _summary(sets.load(imported.card_set.name))
    sentences = [_("Imported {set}.").format(set=summary.text), *_decisions(imported)]
    if kept_as:
        sentences.append(_("The set that had this name is now {name!r}.").format(name=kept_as))
    keys = {
        "kept_as": kept_as,
        "ignored_columns": imported.ignored_columns,
        "new_stickers": [*map(int, imported.new_stickers)],
        "changed_stickers": [*map(int, imported.changed_stickers)],
    }
    return Printout(" ".join(sentences), {**summary.keys, **keys})


def _decisions(imported: Imported) -> Iterator[str]:
    if new := imported.new_stickers:
        words = _("Gave free stickers to {count} of the cards: {cards}.")
        yield words.format(count=len(new), cards=named_cards(new))
    if changed := imported.changed_stickers:
        yield _("The card has changed on {cards}.").format(cards=named_cards(changed))
    if ignored := imported.ignored_columns:
        yield _("Columns passed over: {columns}.").format(columns=", ".join(ignored))


def _decode(path: Path) -> Image.Image:
    from hw.photos import load_photo  # slow to load, and most sheets have no pictures

    pixels = load_photo(path)
    height, width = pixels.shape[:2]
    return Image.frombuffer("RGB", (width, height), pixels, "raw", "BGR", 0, 1)


def _summaries(sets: Sets) -> Iterator[Printout | BadInput]:
    for name in sets.names():
        try:
            yield _summary(sets.load(name))
        except BadInput as error:
            yield error
    for notice in sets.notices():
        if notice.code == "set-edited" or notice.facts["name"] not in sets.names():
            warn(notice)


def _summary(card_set: CardSet) -> Printout:
    teas, dishes = len(card_set.teas), len(card_set.dishes)
    counts = (
        ngettext("{count} tea", "{count} teas", teas).format(count=teas),
        ngettext("{count} dish", "{count} dishes", dishes).format(count=dishes),
    )
    return Printout(
        f"{card_set.name}: {', '.join(counts)}",
        {"name": card_set.name, "teas": teas, "dishes": dishes},
    )
