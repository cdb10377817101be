"""`print`: the mat, stickers and practice sets as true-to-scale PDFs."""

from pathlib import Path

import click

from companion.errors import BadInput
from companion.games import GAME_NAMES
from companion.store.home import Home
from ui.art.duel.practice import duel_practice_pdf
from ui.art.duel.stickers import duel_stickers
from ui.art.high_teas.practice import practice_pdf
from ui.art.high_teas.stickers import set_stickers, untaught_stickers
from ui.art.labels import LABEL_SHEETS
from ui.art.mat import mat_pdf
from ui.art.paper import PAPERS_MM
from ui.art.stickers import StickerPack, stickers_pdf
from ui.cli._saving import Destination, save
from ui.cli._set_notices import load_set

_DEFAULT_PAPER = "a4"


@click.command("print")
@click.argument("what", type=click.Choice(["mat", "stickers", "practice"]))
@click.option("--game", type=click.Choice(GAME_NAMES), default="high-teas", show_default=True)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS_MM), case_sensitive=False),
    help="By default A4, or the label sheet's own size.",
)
@click.option(
    "--sheet",
    type=click.Choice(list(LABEL_SHEETS), case_sensitive=False),
    help="Stickers: lay them out for this label sheet, not for plain paper.",
)
@click.option(
    "--set", "set_name", metavar="NAME", help="Stickers: show this set's cards beside them."
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=Destination(),
    metavar="FILE.pdf",
)
@click.pass_obj
def command(
    home: Home,
    what: str,
    game: str,
    paper: str | None,
    sheet: str | None,
    set_name: str | None,
    output: Path,
) -> None:
    """Make a PDF of the mat, stickers or a practice set."""
    if what != "stickers" and (sheet or set_name is not None):
        raise BadInput("--sheet and --set are for stickers only")
    labels = LABEL_SHEETS[sheet] if sheet else None
    if labels and paper not in (None, labels.paper):
        raise BadInput(f"{sheet} labels come on {labels.paper} sheets, not on {paper}")
    paper = paper or _DEFAULT_PAPER
    if what == "mat":
        pdf = mat_pdf(game, paper)
    elif what == "stickers":
        pdf = stickers_pdf(_pack(home, game, set_name), paper, labels)
    elif game == "duel":
        pdf = duel_practice_pdf(paper)
    else:
        pdf = practice_pdf(paper, solo=game == "solo")
    save(output, pdf, make_folders=False)
    name = click.format_filename(output)
    click.echo(f"Wrote {name}. Print it at 100% (actual size), not to fit the page.")


def _pack(home: Home, game: str, set_name: str | None) -> StickerPack:
    if game == "duel" and set_name is not None:
        raise BadInput("--set is for High Teas: the duel's stickers are the same for every box")
    if set_name is None:
        return duel_stickers() if game == "duel" else untaught_stickers()
    return set_stickers(load_set(home, set_name))
