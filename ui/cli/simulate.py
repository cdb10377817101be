"""`quartermaster simulate`"""

from pathlib import Path

import click

from companion.errors import BadInput
from companion.games import GAME_NAMES, game_named
from companion.match import simulate
from companion.store.logs import log_text
from ui.cli._output import json_option
from ui.cli._results import result_line
from ui.cli._saving import Destination, save
from ui.text import _

_PROGRESS_EVERY = 100


@click.command(help=_("Let bots play the practice set."))
@click.option("--game", "name", type=click.Choice(GAME_NAMES), default=GAME_NAMES[0])
@click.option("--players", type=int, help=_("How many bots play."))
@click.option("--seed", type=int, default=0, help=_("The first game's seed; each adds one."))
@click.option("--games", type=click.IntRange(min=1), default=1, help=_("How many games."))
@click.option("--log", type=Destination(), help=_("Write the last game's log here."))
@json_option
def command(
    name: str, players: int | None, seed: int, games: int, log: Path | None, as_json: bool
) -> None:
    game = game_named(name)
    counts = game.player_counts
    if players is None:
        players = counts[len(counts) // 2]
    if players not in counts:
        raise BadInput(
            _("--players {players}: {name} takes {counts}").format(
                players=players, name=name, counts=_(" or ").join(map(str, counts))
            )
        )
    for played in range(games):
        match = simulate(game, players, seed + played)
        result_line(match, seed=seed + played).show(as_json)
        if (played + 1) % _PROGRESS_EVERY == 0:
            click.echo(
                _("{played} of {games} games").format(played=played + 1, games=games), err=True
            )
    if log:
        save(log, log_text(match).encode())
