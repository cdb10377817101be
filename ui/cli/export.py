"""`quartermaster export`"""

from pathlib import Path

import click

from companion.errors import BadInput
from companion.store.home import Home
from companion.store.journal import Journal, Summary
from companion.store.logs import log_text
from companion.store.recovery import reading
from ui.cli._saving import Destination, save
from ui.text import _
from ui.text.bg_stats import play_link
from ui.text.spreadsheets import FOR_EXCEL, ledger_csv
from ui.views.registry import pages_of


@click.command(help=_("Write out a stored game. GAME is its number in `history`, or `last`."))
@click.argument("game")
@click.option(
    "--csv/--json",
    "as_csv",
    default=None,
    help=_("The ledger as CSV, or the log as JSON Lines. The default is CSV for a .csv file."),
)
@click.option("--bgstats", is_flag=True, help=_("The link that hands the play to BG Stats."))
@click.option("-o", "--output", type=Destination(), help=_("Not to standard output."))
@click.pass_obj
def command(home: Home, game: str, as_csv: bool | None, bgstats: bool, output: Path | None) -> None:
    if bgstats and as_csv is not None:
        raise BadInput(_("--bgstats goes with neither --csv nor --json"))
    with reading(home) as journal:
        summary = _find(journal, game)
        try:
            match = journal.load(summary)
            link = play_link(summary.header, match, summary.seconds) if bgstats else None
        except BadInput as error:
            raise BadInput(
                _("game {number}: {error}").format(number=summary.number, error=error)
            ) from error
    if as_csv is None:
        as_csv = not link and output is not None and output.suffix.lower() == ".csv"
    if as_csv:
        text = ledger_csv(match, pages_of(match.game.name).voice(match.setup.players))
    else:
        text = f"{link}\n" if link else log_text(match)
    if output is None:
        click.echo(text.encode(), nl=False)
        return
    save(output, text.encode(FOR_EXCEL if as_csv else "utf-8"))


def _find(journal: Journal, game: str) -> Summary:
    count = journal.last_number()
    numbers = {str(number): number for number in range(1, count + 1)}
    found = journal.summaries(1) if game == "last" else [journal.summary(numbers.get(game, 0))]
    if found and found[0]:
        return found[0]
    choices = (
        _("give a number from 1 to {count}, or last").format(count=count)
        if count
        else _("none is stored yet")
    )
    raise BadInput(
        _("there is no game {game!r}: {choices}").format(game=game[:40], choices=choices)
    )
