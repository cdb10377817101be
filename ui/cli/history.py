"""`quartermaster history`"""

import click

from companion.store.careers import Career
from companion.store.home import Home
from companion.store.journal import Summary
from companion.store.recovery import reading
from ui.cli._output import Line, json_option
from ui.text.history import when
from ui.text.results import game_count, result_sentence
from ui.text.voice import player_name


@click.command()
@click.option("--players", is_flag=True, help="Each player's wins, average and best serve.")
@json_option
@click.pass_obj
def command(home: Home, players: bool, as_json: bool) -> None:
    """List the stored games, newest first."""
    with reading(home) as journal:
        lines = [*(map(_career, journal.careers()) if players else map(_game, journal.summaries()))]
    for line in lines:
        line.show(as_json)
    if not lines and not as_json:
        click.echo("No game has been finished yet." if players else "No games yet.")


def _game(summary: Summary) -> Line:
    header, result = summary.header, summary.result
    return Line(
        f"{summary.number:>4}  {when(header.started):>18}  {header.game:9}  "
        + result_sentence(summary.players, result),
        {
            "number": summary.number,
            "game": header.game,
            "started": header.started,
            "players": [player.model_dump() for player in summary.players],
            "scores": result.scores,
            "winners": result.winners,
            "over": result.over,
        },
    )


def _career(career: Career) -> Line:
    best = "" if career.best_serve is None else f", best serve {career.best_serve}"
    return Line(
        f"{career.game:9}  {player_name(career.player)}: won {career.wins} of "
        f"{game_count(career.games)}, average {career.average:.1f}{best}",
        {
            "game": career.game,
            "player": career.player.model_dump(),
            "games": career.games,
            "wins": career.wins,
            "average": career.average,
            "best_serve": career.best_serve,
        },
    )
