"""`cards`: which cards of a deck are in photos, going by their print."""

import time
from collections.abc import Iterator
from pathlib import Path

import click
import cv2

from companion.errors import BadInput
from hw.photos import PHOTO_SUFFIXES, load_photo
from ui.cli._output import Printout, answer_each, files_argument, json_option
from ui.text import _
from vision.cards.by_print import name_cards
from vision.cards.library import MAX_PICTURES, Library, checked_card
from vision.pixels import Pixels


@click.command(help=_("Name the cards in each photo by their print."))
@files_argument
@click.option(
    "--deck",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=_("A folder with one upright picture of each card, named after it."),
)
@json_option
def command(files: tuple[Path, ...], deck: Path, as_json: bool) -> None:
    cv2.setNumThreads(1)  # the steps are too small to share out
    library = Library(_load_deck(deck))
    library.prepare()

    def answer(path: Path) -> Iterator[Printout]:
        photo = load_photo(path)
        started = time.perf_counter()
        cards, guesses = name_cards(photo, library)
        ms = round((time.perf_counter() - started) * 1000, 1)
        name = click.format_filename(path)
        listed = ", ".join(cards) or (_("no cards for sure") if guesses else _("no cards"))
        if guesses:
            listed = _("{cards}; perhaps {guesses}").format(
                cards=listed, guesses=", ".join(guesses)
            )
        yield Printout(
            f"{name}: {listed}", {"file": name, "cards": cards, "guesses": guesses, "ms": ms}
        )

    answer_each(files, answer, as_json)


def _load_deck(folder: Path) -> dict[str, list[Pixels]]:
    """Pictures that share a name are of one card. Hidden files and other kinds are passed over."""
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
    )
    name = click.format_filename(folder)
    if not paths:
        raise BadInput(_("{folder}: has no pictures of cards").format(folder=name))
    if len(paths) > MAX_PICTURES:
        fault = _("{folder}: is over the limit of {limit} pictures")
        raise BadInput(fault.format(folder=name, limit=f"{MAX_PICTURES:,}"))
    deck: dict[str, list[Pixels]] = {}
    for path in paths:
        try:
            picture = checked_card(load_photo(path))
        except BadInput as error:
            raise BadInput(f"{click.format_filename(path)}: {error}") from error
        deck.setdefault(click.format_filename(path.stem), []).append(picture)
    return deck
