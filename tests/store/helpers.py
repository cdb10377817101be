"""Ways to play through the station, to look into a home, and to spoil one."""

import resource
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from functools import cache

from companion.commands import Play
from companion.game import COLORS, Player
from companion.games import game_named
from companion.high_teas.ledger import Adjust
from companion.live.storage import Storage
from companion.match import Match, simulate
from companion.store.codec import encode_entry
from companion.store.home import Home
from companion.store.journal import GameHeader, Journal
from companion.store.recovery import reading
from ui.station import Station
from ui.text.faults import FaultVoice

HIGH_TEAS = game_named("high-teas")
PATIENCE_S = 30  # it only runs out when something is wrong


@cache
def bot_game(name="high-teas", seed=0):
    game = game_named(name)
    return simulate(game, game.player_counts[0], seed)


def setup_for(*names):
    players = tuple(Player(color=c, name=name) for c, name in zip(COLORS, names, strict=False))
    return HIGH_TEAS.setup_type(players=players)


def paid(*amounts, names=("Ada", "Bo")):
    """An unfinished game in which the first player was paid these amounts."""
    match = Match.of(HIGH_TEAS, setup_for(*names))
    for amount in amounts:
        match = match.play(Adjust(0, amount))
    return match


def store(home, *matches):
    """File games straight into a home's journal."""
    with closing(Journal(home.journal)) as journal:
        for match in matches:
            key = f"game-{journal.last_number() + 1}"
            setup = match.setup.model_dump_json()
            header = GameHeader(key, match.game.name, "2025-03-01T20:15:00+01:00", setup)
            entries = [encode_entry(match.game, entry) for entry in match.entries]
            journal.record(header, entries, match.result, frozenset())


def store_unplayable(home, entry):
    """A game that is stored soundly but makes no sense, as a faulty release might write it."""
    with closing(Journal(home.journal)) as journal:
        header = GameHeader("unplayable", "high-teas", "2025-03-01", paid().setup.model_dump_json())
        journal.record(header, [entry], paid().result, frozenset())


def stored(home):
    """Every stored game, oldest first."""
    with reading(home) as journal:
        journal.check()
        return [journal.load(summary) for summary in reversed(journal.summaries())]


def running(home):
    return closing(Station(home, "none"))


def opened(home):
    return closing(Storage(home, on_change=lambda: None))


def save(storage, key, match, since=0):
    """Save a match's entries from `since` on, as the game loop would."""
    header = GameHeader(key, match.game.name, "2025-03-01", match.setup.model_dump_json())
    storage.games.save(match.game, header, match.entries[since:], match.result, frozenset())
    return header


def told(storage):
    return [FaultVoice().say(notice) for notice in storage.notices.pending]


def settle(station):
    """Wait until the game thread has done all that was asked of it."""
    station.loop.submit(lambda: None).result(PATIENCE_S)
    return station.snapshot.session.match


def pay(station, *amounts):
    for amount in amounts:
        station.send(Play(intent=Adjust(0, amount)))
    return settle(station)


def wait_until(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline_s, "waited in vain"
        time.sleep(0.01)


def all_saved(station):
    """On a busy machine even a sound disk may be overdue for a moment."""
    wait_until(lambda: station.storage.saved and not station.storage.disk.unwritten())


def codes(station):
    return [notice.code for notice in station.storage.notices.pending]


def files_in(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def power_cut(home, folder):
    """A copy of a home in use. Another process makes it, as closing a file drops our locks."""
    subprocess.run(["cp", "-r", home.folder, folder], check=True)
    return Home(folder)


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def overwrite_page_of(path, table):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


@contextmanager
def full_disk(process_id=0):
    """The kernel refuses the process every write to a file, even as root."""
    limits = resource.prlimit(process_id, resource.RLIMIT_FSIZE)
    resource.prlimit(process_id, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(process_id, resource.RLIMIT_FSIZE, limits)
