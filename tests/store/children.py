"""What the tests run in a process of its own, to kill it or to take its disk away."""

import hashlib
import multiprocessing
import os
import threading
from contextlib import closing
from itertools import count

import companion.live.backups
from companion.commands import Play, Redo, Undo
from companion.store.codec import encode_entry
from tests.store.helpers import HIGH_TEAS, all_saved, codes, full_disk, pay, running, settle

NOBODY = 65534

# Forking from a process that has done the imports makes hundreds of starts affordable.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__])


def start(target, *arguments):
    """Returns the process, and the end of the pipe at which its reports arrive."""
    reports, pipe = PROCESSES.Pipe(duplex=False)
    child = PROCESSES.Process(target=target, args=(pipe, *arguments), daemon=True)
    with closing(pipe):
        child.start()
    return child, reports


def drain(reports):
    found = []
    with closing(reports):
        while True:
            try:
                found.append(reports.recv())
            except EOFError:
                return found


def digest(entries):
    return hashlib.sha256("\n".join(entries).encode()).hexdigest()


def play_for_ever(pipe, home, seed):
    """Report each view that a screen would have shown without the "not saved" sign."""
    companion.live.backups.SOON_S = 0  # so that kills fall in automatic backups too
    pipe.send("starting")
    with running(home) as station:
        pipe.send(codes(station))
        for game in count(seed * 1000):
            bots = HIGH_TEAS.bots(2, game)
            station.start_game(HIGH_TEAS, bots.setup)
            while not (match := settle(station)).result.over:
                if station.storage.saved:
                    entries = [encode_entry(HIGH_TEAS, entry) for entry in match.entries]
                    pipe.send((station.storage.games.playing, len(entries), digest(entries)))
                else:  # a bot never pauses, and could keep a busy disk behind for ever
                    all_saved(station)
                if len(match.entries) % 7 == 6:
                    station.send(Undo())
                    station.send(Redo())
                else:
                    station.send(Play(intent=bots.move(match.state)))


def open_and_rest(pipe, home):
    pipe.send("starting")
    with running(home):
        threading.Event().wait()


def play_on_a_full_disk(pipe, home):
    with running(home) as station:
        records = station.storage
        pay(station, 1)
        all_saved(station)
        with full_disk():
            signs = [not (pay(station, amount) and records.saved) for amount in (10, 20)]
            station.send(Undo())
            first_key = records.games.playing
            station.start_game(HIGH_TEAS, settle(station).setup)
            pay(station, 300)
            records.settings.change_display(sound=False)
            summaries = records.disk.call(lambda journal: journal.summaries()).result()
            first = next(summary for summary in summaries if summary.header.key == first_key)
            pipe.send((*signs, not records.saved))
            pipe.send(records.games.load(first.header).result().result.scores)
            pipe.send(records.disk.catch_up(0))
        all_saved(station)


def play_in_a_read_only_home(pipe, home, stick):
    """Root may write anywhere, so it steps down for as long as the home is read-only."""
    with running(home) as station:  # loads all the code, which another user may be unable to read
        station.storage.backups.back_up(home.backups).result()
    user, paths = os.geteuid(), [home.folder, *home.folder.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    os.seteuid(user or NOBODY)
    with running(home) as station:
        pipe.send(settle(station).result.scores)
        pipe.send((pay(station, 10, 20).result.scores, station.storage.saved))
        pipe.send(station.storage.backups.back_up(stick).result())
        pipe.send(str(station.storage.backups.restore(next(stick.glob("*.zip"))).exception()))
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)
        all_saved(station)
