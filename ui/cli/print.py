"""`print`: the mat, stickers and practice sets as true-to-scale PDFs."""

from pathlib import Path

import click

from companion.errors import BadInput
from companion.games import GAME_NAMES
from companion.store.files import free_path
from companion.store.home import Home
from ui.art.labels import LABEL_SHEETS
from ui.art.paper import PAPERS_MM
from ui.art.printables import PrintOptions
from ui.cli._saving import Destination, save
from ui.cli._set_notices import load_set
from ui.text import _
from ui.views.registry import pages_of

_DEFAULT_PAPER = "a4"


@click.command("print", help=_("Make a PDF of the mat, stickers or a practice set."))
@click.argument("what", type=click.Choice(["mat", "stickers", "practice"]))
@click.option("--game", type=click.Choice(GAME_NAMES), default="high-teas", show_default=True)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS_MM), case_sensitive=False),
    help=_("By default A4, or the label sheet's own size."),
)
@click.option(
    "--sheet",
    type=click.Choice(list(LABEL_SHEETS), case_sensitive=False),
    help=_("Stickers: lay them out for this label sheet, not for plain paper."),
)
@click.option(
    "--set", "set_name", metavar="NAME", help=_("Stickers: show this set's cards beside them.")
)
@click.option(
    "-o",
    "--output",
    type=Destination(),
    metavar="FILE.pdf",
    help=_("By default GAME-WHAT.pdf, with a number if that name is taken."),
)
@click.pass_obj
def command(
    home: Home,
    what: str,
    game: str,
    paper: str | None,
    sheet: str | None,
    set_name: str | None,
    output: Path | None,
) -> None:
    if what != "stickers" and (sheet or set_name is not None):
        raise BadInput(_("--sheet and --set are for stickers only"))
    labels = LABEL_SHEETS[sheet] if sheet else None
    if labels and paper not in (None, labels.paper):
        raise BadInput(
            _("{sheet} labels come on {paper} sheets, not on {other_paper}").format(
                sheet=sheet, paper=labels.paper, other_paper=paper
            )
        )
    printables = pages_of(game).printables
    if what not in printables:
        raise BadInput(_("{game} has no {what} to print").format(game=game, what=what))
    card_set = None if set_name is None else load_set(home, set_name)
    pdf = printables[what](PrintOptions(paper or _DEFAULT_PAPER, labels, card_set))
    output = output or free_path(Path(f"{game}-{what}.pdf"))
    save(output, pdf, make_folders=False)
    name = click.format_filename(output)
    click.echo(
        _("Wrote {name}. Print it at 100% (actual size), not to fit the page.").format(name=name)
    )
