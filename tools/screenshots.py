"""Photograph every screen at every supported size, and list what is clipped or too small.

python -m tools.screenshots FOLDER [--tour NAME] [--size 800x480] [--language de] [--plain-names]
"""

import pkgutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path

import click

from companion.game import COLORS, MAX_NAME_LENGTH, Player
from companion.live.storage import Storage
from companion.store.home import Home
from companion.store.roster import ROSTER_MEMO, Roster
from tools.catalogues import TRANSLATIONS, read_catalogue
from tools.window import tours
from tools.window.driver import App, virtual_display

SIZES = ("800x480", "1280x720", "720x1280")
TOURS = tuple(found.name for found in pkgutil.iter_modules(tours.__path__))

_AWKWARD_NAMES = (
    "[b]Éléonore[/b] Ångström-Müller ",
    "[color=f00]Żółć &bl; Şükrü ",
    "ÑØß&amp;WWW",
    "[/i] Đặng Nguyễn ",
)


def run_tour(
    display: str,
    name: str,
    size: str,
    folder: Path,
    languages: Sequence[str] = (),
    *,
    awkward: bool = True,
) -> list[str]:
    """Save a tour's screenshots, and return the faults that it met.

    A tour finds its way in English, and stops at each screen to see it in the other `languages`.
    """
    faults: list[str] = []
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        if awkward:
            _seat_awkward_names(Home(Path(home)))
        with App(display, Path(home), "--camera", "usb:0", pins=True) as app:

            def shot(screen: str) -> None:
                for language in (*languages, "en"):
                    if languages:
                        app.ask("speak", language)
                    file = screen if language == "en" else f"{screen}.{language}"
                    app.shot(folder / f"{file}.png")
                    faults.extend(f"{file}: {fault}" for fault in app.layout_faults())
                    if language != "en":
                        left = _english_for(language) & {seen["text"] for seen in app.look()}
                        faults.extend(f"{file}: {words!r} is in English" for words in sorted(left))

            app.resize(*map(int, size.split("x")))
            import_module(f"{tours.__name__}.{name}").tour(app, shot)
            return faults + app.logged_faults().splitlines()


@cache
def _english_for(language: str) -> set[str]:
    """The sentences that are worded otherwise in this language, so that none may be on its screen.

    A page that kept its English would otherwise pass without its translation being measured.
    """
    singular = [line for line in read_catalogue(language) if line.id and not line.pluralizable]
    return {str(line.id) for line in singular} - {str(line.string) for line in singular}


def _seat_awkward_names(home: Home) -> None:
    names = ((name * MAX_NAME_LENGTH)[:MAX_NAME_LENGTH] for name in _AWKWARD_NAMES)
    seats = tuple(Player(color=c, name=name) for c, name in zip(COLORS, names, strict=True))
    with closing(Storage(home, on_change=lambda: None)) as records:
        records.memos.keep(ROSTER_MEMO, Roster(seats=seats))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--tour", "names", type=click.Choice(TOURS), multiple=True, default=TOURS)
@click.option("--size", "sizes", type=click.Choice(SIZES), multiple=True, default=SIZES)
@click.option("--language", "languages", type=click.Choice(TRANSLATIONS), multiple=True)
@click.option("--plain-names", is_flag=True, help="Call the players by colour, as the manual does.")
def main(
    folder: Path,
    names: tuple[str, ...],
    sizes: tuple[str, ...],
    languages: tuple[str, ...],
    plain_names: bool,
) -> None:
    with virtual_display() as display:
        faults = [
            fault
            for size in sizes
            for name in names
            for fault in run_tour(
                display, name, size, folder / size, languages, awkward=not plain_names
            )
        ]
    click.echo("\n".join(faults) or f"No faults. The pictures are in {folder}.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
