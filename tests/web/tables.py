"""A table with no window, which has invited phones on loopback."""

from contextlib import contextmanager

from companion.game import COLORS, Player
from companion.games import game_named
from companion.match import Match, simulate
from tests.pages import at_the_table
from ui.launch import allow_phones

NAMES = ("Ann", "Bob", "Cy", "Dee")
# One of each, different flags: combo 5, with dishes worth 3, 2 and 3.
MIXED, MIXED_PAYS = (84, [[14], [34], [56]]), 5 + 3 + 2 + 3


@contextmanager
def hosting(home, camera="none"):
    with at_the_table(home, camera) as table:
        allow_phones(table.station)
        yield table


def on_game_thread(table, job):
    return table.station.loop.submit(job).result(60)


def invite(table):
    on_game_thread(table, lambda: table.station.phones.invite("127.0.0.1", 0))
    return table.station.phones.company.link


def start(table, name="high-teas", count=3, names=NAMES, **choices):
    game = game_named(name)
    players = tuple(Player(color=COLORS[seat], name=names[seat]) for seat in range(count))
    if name == "high-teas":
        setup = game.setup_type(players=players, **{"captains": False, **choices})
    else:
        setup = game.bots(count, 0).setup.replace(players=players, **choices)
    on_game_thread(table, lambda: table.station.take_up(Match.of(game, setup)))


def start_halfway(table, name):
    """Take up the first half of a game that bots have played, with every seat filled."""
    game = game_named(name)
    whole = simulate(game, game.player_counts[-1], 0)
    match = Match.of(game, whole.setup, whole.entries[: len(whole.entries) // 2])
    on_game_thread(table, lambda: table.station.take_up(match))
