"""Time start-up, undo and history with 2,000 stored games against 200, and moves during a backup.

python -m tools.bench_storage. The first figures are CPU time of all threads, as a disk's own wait
is the same for both homes and far noisier. The two homes take turns, and each gives its median.
A move is timed by the clock, from its command until it is both on disk and in the snapshot.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click

from companion.commands import Command, Redo, Undo
from companion.games import GAME_NAMES, game_named
from companion.match import simulate
from companion.store.codec import encode_entry
from companion.store.home import Home
from companion.store.journal import GameHeader, Journal
from companion.store.recovery import copy_automatically
from companion.store.statistics import read_page, running_totals
from ui.station import Station

FEW, MANY = 200, 2000
ALLOWED_RATIO = 1.2
CROWDED, ALLOWED_MOVE_MS = 5000, 250
_ROUNDS = 31
_ROWS = 6
_SEEDS = 5


def fill(home: Home, games: int) -> None:
    """Whole games of every kind. Both homes end on the same ones, so that only size differs."""
    played = []
    for seed in range(_SEEDS):
        for game in map(game_named, GAME_NAMES):
            match = simulate(game, game.player_counts[-1], seed)
            played.append((match, [encode_entry(game, entry) for entry in match.entries]))
    with closing(Journal(None)) as journal:
        for number, (match, entries) in enumerate(reversed([*islice(cycle(played), games)])):
            setup = match.setup.model_dump_json()
            header = GameHeader(f"{hash((number, games)):x}", match.game.name, "", setup)
            journal.record(header, entries, match.result, frozenset())
        home.folder.mkdir()
        journal.copy_to(home.journal)


def _settle(station: Station) -> None:
    station.loop.submit(lambda: None).result()
    station.storage.disk.call(lambda _journal: None).result()


def _ms(work: Callable[[], object]) -> float:
    started_s = time.process_time()
    work()
    return (time.process_time() - started_s) * 1000


def one_round(home: Home) -> dict[str, float]:
    started_s = time.process_time()
    with closing(Station(home, "none")) as station:
        _settle(station)
        times = {"start-up": (time.process_time() - started_s) * 1000}
        storage = station.storage

        def step(command: Command) -> None:
            station.send(command)
            _settle(station)

        def open_history() -> None:
            storage.disk.call(lambda journal: read_page(journal, 0, _ROWS)).result()

        def open_game() -> None:
            (summary,) = storage.disk.call(lambda journal: journal.summaries(1, _ROWS)).result()
            running_totals(storage.games.load(summary.header).result())

        times["undo"] = _ms(lambda: step(Undo()))
        step(Redo())
        times["history"] = _ms(open_history)
        times["a past game"] = _ms(open_game)
    return times


def moves_during_a_backup(home: Home) -> tuple[list[float], list[float]]:
    """How many milliseconds each move took: first with nothing else to do, then in a backup."""
    with closing(Station(home, "none")) as station:
        commands = cycle((Undo(), Redo()))

        def move() -> float:
            time.sleep(0.02)
            started_s = time.perf_counter()
            station.send(next(commands))
            _settle(station)
            return (time.perf_counter() - started_s) * 1000

        idle = [move() for _ in range(_ROUNDS)]
        backup, busy = station.storage.backups.back_up(home.backups), []
        while not backup.done():
            busy.append(move())
        backup.result()
    return idle, busy


def moves_are_quick() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        fill(home := Home(Path(folder, "home")), CROWDED)
        idle, busy = moves_during_a_backup(home)
    print(f"A move with {CROWDED} games stored (at most {ALLOWED_MOVE_MS} ms):")
    for what, times in (("idle", idle), ("in a backup", busy)):
        median, slowest = statistics.median(times), max(times)
        print(f"{what:14}median {median:.1f} ms, slowest {slowest:.1f} ms, of {len(times)}")
    return max(busy) <= ALLOWED_MOVE_MS


def growth_is_small() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        homes = {games: Home(Path(folder, str(games))) for games in (FEW, MANY)}
        for games, home in homes.items():
            fill(home, games)
        rounds = [{games: one_round(home) for games, home in homes.items()} for _ in range(_ROUNDS)]
        print(f"{'':14}{FEW:>7} games{MANY:>7} games   ratio (at most {ALLOWED_RATIO})")
        ratios = []
        for what in rounds[0][FEW]:
            few, many = (statistics.median(r[games][what] for r in rounds) for games in homes)
            ratios.append(many / few)
            print(f"{what:14}{few:10.2f} ms{many:10.2f} ms{ratios[-1]:8.2f}")
        for games, home in homes.items():
            megabytes = home.journal.stat().st_size / 2**20
            ms = _ms(partial(copy_automatically, home))
            print(
                f"{games} games: {megabytes:.0f} MB, checked and copied off-screen in {ms:.0f} ms"
            )
    return max(ratios) <= ALLOWED_RATIO


@click.command()
def main() -> None:
    sys.exit(not all([growth_is_small(), moves_are_quick()]))


if __name__ == "__main__":
    main()
