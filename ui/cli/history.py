"""`quartermaster history`"""

import click

from companion.errors import BadInput
from companion.standings import title_of
from companion.store.careers import Career
from companion.store.home import Home
from companion.store.journal import Summary
from companion.store.recovery import reading
from ui.cli._output import Printout, json_option
from ui.text import _
from ui.text.history import duration, when
from ui.text.languages import LocalNumber
from ui.text.results import game_count, result_sentence
from ui.text.spreadsheets import plays_csv
from ui.text.voice import player_name


@click.command(help=_("List the stored games, newest first."))
@click.option("--players", is_flag=True, help=_("Each player's wins, average and best serve."))
@click.option("--csv", "as_csv", is_flag=True, help=_("A row for each game, for a spreadsheet."))
@json_option
@click.pass_obj
def command(home: Home, players: bool, as_csv: bool, as_json: bool) -> None:
    if as_csv and (players or as_json):
        raise BadInput(_("--csv lists the games, and goes with neither --players nor --json"))
    with reading(home) as journal:
        if as_csv:
            click.echo(plays_csv(journal.summaries()).encode(), nl=False)
            return
        lines = [*(map(_career, journal.careers()) if players else map(_game, journal.summaries()))]
    for line in lines:
        line.show(as_json)
    if not lines and not as_json:
        click.echo(_("No game has been finished yet.") if players else _("No games yet."))


def _game(summary: Summary) -> Printout:
    header, result = summary.header, summary.result
    title, took = title_of(result), duration(summary)
    return Printout(
        f"{summary.number:>4}  {when(header.started):>18}  {title or header.game:9}  "
        + result_sentence(summary.players, result)
        + (f" ({took})" if took else ""),
        {
            "number": summary.number,
            "game": header.game,
            "started": header.started,
            "players": [player.model_dump() for player in summary.players],
            "scores": result.scores,
            "winners": result.winners,
            "over": result.over,
        }
        | _known(title=title, minutes=summary.minutes),
    )


def _career(career: Career) -> Printout:
    record = _("{player}: won {wins} of {games}, average {average:.1f}").format(
        player=player_name(career.player),
        wins=career.wins,
        games=game_count(career.games),
        average=LocalNumber(career.average),
    )
    if career.best_serve is not None:
        record += ", " + _("best serve {doubloons}").format(doubloons=career.best_serve)
    return Printout(
        f"{career.title or career.game:9}  {record}",
        {
            "game": career.game,
            "player": career.player.model_dump(),
            "games": career.games,
            "wins": career.wins,
            "average": career.average,
            "best_serve": career.best_serve,
        }
        | _known(title=career.title),
    )


def _known(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value}
