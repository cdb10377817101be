"""`quartermaster history`"""

import click

from companion.errors import BadInput
from companion.standings import title_of
from companion.store.careers import Career
from companion.store.home import Home
from companion.store.journal import Summary
from companion.store.recovery import reading
from ui.cli._output import Line, json_option
from ui.text.history import duration, when
from ui.text.results import game_count, result_sentence
from ui.text.spreadsheets import plays_csv
from ui.text.voice import player_name


@click.command()
@click.option("--players", is_flag=True, help="Each player's wins, average and best serve.")
@click.option("--csv", "as_csv", is_flag=True, help="A row for each game, for a spreadsheet.")
@json_option
@click.pass_obj
def command(home: Home, players: bool, as_csv: bool, as_json: bool) -> None:
    """List the stored games, newest first."""
    if as_csv and (players or as_json):
        raise BadInput("--csv lists the games, and goes with neither --players nor --json")
    with reading(home) as journal:
        if as_csv:
            click.echo(plays_csv(journal.summaries()).encode(), nl=False)
            return
        lines = [*(map(_career, journal.careers()) if players else map(_game, journal.summaries()))]
    for line in lines:
        line.show(as_json)
    if not lines and not as_json:
        click.echo("No game has been finished yet." if players else "No games yet.")


def _game(summary: Summary) -> Line:
    header, result = summary.header, summary.result
    title, took = title_of(result), duration(summary)
    return Line(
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


def _career(career: Career) -> Line:
    best = "" if career.best_serve is None else f", best serve {career.best_serve}"
    return Line(
        f"{career.title or career.game:9}  {player_name(career.player)}: won {career.wins} of "
        f"{game_count(career.games)}, average {career.average:.1f}{best}",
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
