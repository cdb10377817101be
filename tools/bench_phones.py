"""How soon a move reaches 8 phones, whether commands count once, and what phones cost when off.

    python -m tools.bench_phones [--moves 200] [--commands 1000]

The phones run in another process, on loopback, so the wait leaves out Wi-Fi and drawing. It runs
from the snapshot of a stored move until the last phone has parsed a screen that shows it. On
a busy machine that wait is mostly other programs' time, so the app's own CPU time is given too.
"""

import multiprocessing
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from multiprocessing.queues import Queue
from pathlib import Path
from statistics import median, quantiles

import click

from companion.commands import Play
from companion.high_teas.ledger import Adjust
from companion.high_teas.multiplayer import GAME
from companion.match import Match, simulate
from companion.store.home import Home
from tools.phones.client import PATIENCE_S, PlainPhone, walk
from tools.phones.drops import sell_through_drops
from ui.launch import allow_phones
from ui.station import Station
from ui.views.table import table_presenter

PHONES, SEATS = 8, 4
LIMIT_MS = 100
_BETWEEN_MOVES_S = 0.1
_IDLE_S = 5
_OURS = re.compile(r"phones|invit|seats")


def _follow(link: str, heard: "Queue[tuple[int, float]]") -> None:
    """Be eight phones, and tell when each sees each new total of the first player."""

    def follow(phone: PlainPhone) -> None:
        last = None
        while True:
            screen = phone.screen
            total = next(n["value"] for n in walk(screen["root"]) if n.get("name") == "score-0")
            if total != last:
                heard.put((last := total, time.monotonic()))
            status, new = phone.ask(f"/api/screen?run={screen['run']}&after={screen['revision']}")
            phone.screen = new if status == 200 else screen

    phones = [PlainPhone(link, at if at < SEATS else None) for at in range(PHONES)]
    with ThreadPoolExecutor(PHONES) as threads:
        list(threads.map(follow, phones))


def _invite(station: Station) -> str:
    """Invite phones afresh to a game for four that is half played."""
    whole = simulate(GAME, SEATS, 0)
    match = Match.of(GAME, whole.setup, whole.entries[: len(whole.entries) // 2])
    station.loop.submit(station.phones.stop)
    station.loop.submit(lambda: station.take_up(match))
    station.loop.submit(lambda: station.phones.invite("127.0.0.1", 0)).result()
    assert station.phones.company.link
    return station.phones.company.link


def _reach(station: Station, moves: int) -> bool:
    spawn = multiprocessing.get_context("spawn")
    heard: Queue[tuple[int, float]] = spawn.Queue()
    phones = spawn.Process(target=_follow, args=(_invite(station), heard), daemon=True)
    phones.start()
    stored_s: dict[int, float] = {}
    unsubscribe = station.snapshots.subscribe(
        lambda now: (
            now.session
            and stored_s.setdefault(now.session.match.result.scores[0], time.monotonic())
        )
    )
    for _ in range(PHONES):
        heard.get(timeout=PATIENCE_S)
    waits_ms, costs_ms = [], []
    for _ in range(moves):
        time.sleep(_BETWEEN_MOVES_S)
        began_s = time.process_time()
        station.send(Play(intent=Adjust(0, 1)))
        total, last_s = max(heard.get(timeout=PATIENCE_S) for _ in range(PHONES))
        waits_ms.append(1000 * (last_s - stored_s[total]))
        costs_ms.append(1000 * (time.process_time() - began_s))
    unsubscribe()
    phones.kill()
    slow_ms = quantiles(waits_ms, n=20)[-1]
    click.echo(
        f"A move reaches all {PHONES} phones in {median(waits_ms):.0f} ms, and {slow_ms:.0f} ms at "
        f"the 95th percentile (limit {LIMIT_MS}). It costs the app {median(costs_ms):.0f} ms of "
        f"CPU, and {quantiles(costs_ms, n=20)[-1]:.0f} ms at the 95th percentile."
    )
    return slow_ms <= LIMIT_MS


def _once(station: Station, commands: int) -> bool:
    link = _invite(station)
    assert station.snapshot.session
    before = len(GAME.ledger(station.snapshot.session.match.state))
    phones = [PlainPhone(link, at if at < SEATS else None) for at in range(PHONES)][:SEATS]
    with ThreadPoolExecutor(SEATS) as threads:
        sales = [
            *threads.map(sell_through_drops, phones, [commands // SEATS] * SEATS, range(SEATS))
        ]
    lines = GAME.ledger(station.snapshot.session.match.state)[before:]
    booked = [[line.amount for line in lines if line.seat == seat] for seat in range(SEATS)]
    exact = booked == [sale.amounts for sale in sales]
    click.echo(
        f"{commands} commands, with {sum(sale.drops for sale in sales)} dropped requests and "
        f"{sum(sale.repeats for sale in sales)} repeats: {len(lines)} lines, "
        + ("each once and in order." if exact else "NOT those that were sent.")
    )
    return exact


def _idle_ms(home: Home, *, allowed: bool) -> tuple[float, int]:
    with closing(Station(home, "none")) as station:
        if allowed:
            allow_phones(station)
            station.loop.submit(station.phones.resume)
        table_presenter(station).run(lambda: None).result()
        time.sleep(1)
        began_s = time.process_time()
        time.sleep(_IDLE_S)
        return 1000 * (time.process_time() - began_s) / _IDLE_S, threading.active_count()


def _cost_when_off(home: Home) -> bool:
    command = [sys.executable, "-X", "importtime", "-c", "import ui.launch, ui.views.table"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    times = {name: int(own) for own, name in re.findall(r"(\d+) \|\s+\d+ \|\s+(\S+)", report)}
    share = sum(own for name, own in times.items() if _OURS.search(name)) / sum(times.values())
    bare, allowed = _idle_ms(home, allowed=False), _idle_ms(home, allowed=True)
    click.echo(
        f"With phones off, their modules are {share:.1%} of the imports before the window. "
        f"At rest, the station takes {allowed[0]:.2f} ms of CPU a second on {allowed[1]} threads, "
        f"and {bare[0]:.2f} ms on {bare[1]} with no way to invite any."
    )
    return "aiohttp" not in times and allowed[1] <= bare[1]


@click.command()
@click.option("--moves", default=200)
@click.option("--commands", default=1000)
def main(moves: int, commands: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        met = [_cost_when_off(home)]
        with closing(Station(home, "none")) as station:
            allow_phones(station)
            table_presenter(station)
            met += [_reach(station, moves), _once(station, commands)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
