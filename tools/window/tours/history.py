"""Past games of each kind, the players' records, and a backup made and restored."""

from collections.abc import Callable

from companion.games import game_named
from companion.match import Match, simulate
from companion.store.roster import ROSTER_MEMO, Roster
from tools.window.driver import App
from ui.station import Station

# The game, how many play it, and what share of it they get through.
_EVENINGS = (
    ("high-teas", 3, 1.0),
    ("high-teas", 4, 1.0),
    ("high-teas", 2, 1.0),
    ("duel", 2, 1.0),
    ("solo", 1, 1.0),
    ("high-teas", 3, 0.5),
    ("high-teas", 4, 1.0),
)


def let_bots_play(station: Station) -> None:
    seats = (station.storage.memos.get(ROSTER_MEMO, Roster) or Roster()).seats
    for seed, (name, players, share) in enumerate(_EVENINGS):
        match = simulate(game_named(name), players, seed)
        entries = match.entries[: round(share * len(match.entries))]
        station.take_up(Match.of(match.game, match.setup.replace(players=seats[:players]), entries))


def fill_history(app: App) -> None:
    """Seven whole games would take hundreds of taps, so bots play them inside the app."""
    app.ask("let_bots_play")


def tour(app: App, shot: Callable[[str], None]) -> None:
    app.tap("history")
    app.sees("No games yet")
    shot("history-empty")
    app.tap("back")
    fill_history(app)
    app.tap("history")
    app.wait(lambda: app.has("game-7"))
    shot("history")
    for number, name in ((7, "history-game"), (5, "history-solo"), (4, "history-duel")):
        app.tap(f"game-{number}")
        app.wait(lambda: app.has("chart"))
        shot(name)
        app.tap("back")
    app.tap("game-7", "bg-stats")
    shot("bg-stats")
    app.tap("back", "delete")
    shot("history-deleted-game")
    app.tap("back", "tab-more", "deleted")
    app.find("bring-back-7")
    shot("history-deleted")
    app.tap("bring-back-7", "back", "tab-players")
    app.find("player-0")
    shot("history-players")
    app.tap("player-0")
    app.find("win-rate")
    shot("history-player")
    app.tap("rename", "erase", "letter-a", "ok")
    app.find("done")
    shot("history-renamed")
    app.tap("undo")
    app.tap("backups", "back-up-here")
    app.wait(lambda: app.has("backup-0"))
    app.tap("backup-0")
    shot("restore")
    app.tap("restore")
    app.wait(lambda: app.has("done"))
    shot("restored")
    app.tap("done", "history", "backups")
    app.wait(lambda: app.has("backup-1"))
    shot("backups")
    app.tap("back", "back", "settings", "tab-device", "printing")
    shot("printing")
    app.tap("pdf-mat")
    shot("saving")
