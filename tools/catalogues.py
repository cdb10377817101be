"""Bring the catalogues up to date with the source, and compile them.

    python -m tools.catalogues [NEW_LANGUAGE...]

A sentence that is new gets an empty translation, to be filled in, and one that has gone is dropped.
One that has gained or lost a plural is marked "fuzzy": correct it, and take that mark away.
"""

import io
from pathlib import Path

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.language import DOMAIN

ROOT = Path(__file__).resolve().parents[1]
LOCALE = ROOT / "ui" / "text" / "locale"
TRANSLATIONS = tuple(sorted(path.parts[-3] for path in LOCALE.glob("*/LC_MESSAGES/*.po")))
_PACKAGES = ("ui", "companion", "vision", "hw", "calibration")
_HEADER = """# The sentences of Quartermaster.
# These translations were made by a language model. Correct any, then run
# `python -m tools.catalogues`."""
# Click looks up its own words in our catalogue. These are the ones that users meet.
_CLICK_WORDS = (
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "Show the version and exit.",
    "default: {default}",
    "Missing argument",
    "Missing option",
    "No such option {name!r}.",
    "No such command {name!r}.",
    "Invalid value for {param_hint}: {message}",
    "{value} is not in the range {range}.",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


def source_sentences() -> Catalog:
    """Extract every sentence, with the files that use it."""
    found = Catalog()
    for path in sorted(path for package in _PACKAGES for path in (ROOT / package).rglob("*.py")):
        for _line, sentence, _comments, context in extract_from_file("python", path):
            found.add(sentence, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    for sentence in _CLICK_WORDS:
        found.add(sentence, auto_comments=["Said by Click, on the command line."])
    return found


def po_file(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalogue(language: str) -> Catalog:
    if not po_file(language).exists():
        return Catalog(language, project="Quartermaster", header_comment=_HEADER, fuzzy=False)
    with po_file(language).open("rb") as file:
        return read_po(file, language)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def save(language: str, catalogue: Catalog) -> None:
    po_file(language).parent.mkdir(parents=True, exist_ok=True)
    with po_file(language).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    po_file(language).with_suffix(".mo").write_bytes(compiled(read_catalogue(language)))


@click.command()
@click.argument("new_languages", nargs=-1)
def main(new_languages: tuple[str, ...]) -> None:
    sentences = source_sentences()
    for language in sorted({*new_languages, *TRANSLATIONS}):
        catalogue = read_catalogue(language)
        catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
        save(language, catalogue)
        missing = sum(line.fuzzy or not any(line.string or ()) for line in catalogue if line.id)
        click.echo(f"{language}: {len(catalogue)} sentences, {missing} to translate")


if __name__ == "__main__":
    main()
