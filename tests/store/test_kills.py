"""The process is killed without warning, again and again."""

import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from companion.store.connections import files_of
from companion.store.home import Home
from companion.store.recovery import reading
from tests.store import children
from tests.store.helpers import (
    all_saved,
    bot_game,
    codes,
    overwrite_page_of,
    paid,
    pay,
    power_cut,
    running,
    settle,
    store,
    stored,
    wait_until,
)
from tests.support import count

KILLS_IN_ONE_HOME = 8


def kill_after(seconds, target, *arguments, reports_first=1):
    child, reports = children.start(target, *arguments)
    heard = [reports.recv() for _ in range(reports_first)]
    time.sleep(seconds)
    child.kill()
    child.join()
    assert child.exitcode == -9
    return (heard + children.drain(reports))[1:]


def test_a_kill_loses_nothing_that_was_shown_as_saved(tmp_path):
    luck, views = random.Random(7), 0
    for kill in range(count(ci=8, soak=200)):
        if kill % KILLS_IN_ONE_HOME == 0:
            home, shown = Home(tmp_path / f"home-{kill}"), {}
        if kill % 4 == 0:  # while the journal is being created or recovered
            reports = kill_after(luck.uniform(0, 0.04), children.play_for_ever, home, kill)
        else:
            seconds = luck.uniform(0, 0.6)
            reports = kill_after(seconds, children.play_for_ever, home, kill, reports_first=3)
        assert reports[:1] in ([], [[]]), "the start after the last kill raised a notice"
        shown |= {key: (length, digest) for key, length, digest in reports[1:]}
        views += len(reports[1:])
        with reading(home) as journal:
            journal.check()
            for key, (length, digest) in shown.items():
                assert children.digest(journal.entries(key)[:length]) == digest
            assert all(journal.load(game).result == game.result for game in journal.summaries())
    print(f"{views} views were shown as saved")
    with running(home) as station:
        assert codes(station) == []
        assert station.snapshot.session.match == stored(home)[-1]


def test_the_database_file_is_whole_by_itself_after_every_move(place, tmp_path):
    store(place, paid(1))
    with running(place) as station:
        for amount in (2, 3, 4):
            match = pay(station, amount)
            all_saved(station)
            wait_until(lambda: files_of(place.journal)[1].stat().st_size == 0)
            (alone := Home(tmp_path / f"alone-{amount}")).folder.mkdir()
            subprocess.run(["cp", place.journal, alone.journal], check=True)
            assert stored(alone) == [match]


@pytest.mark.parametrize("index", [None, b"", b"\xa5" * 32768, "as it was"], ids=range(4))
def test_a_log_that_a_reader_kept_full_can_be_cut_anywhere_without_loss(place, tmp_path, index):
    store(place, paid(1))
    with running(place) as station, closing(sqlite3.connect(place.journal)) as reader:
        settle(station)
        reader.executescript("BEGIN; SELECT * FROM games")
        pay(station, 2, 3)
        all_saved(station)
        whole = power_cut(place, tmp_path / "whole")
    log = files_of(whole.journal)[1].read_bytes()
    assert len(log) > 8192
    for length in (0, 20, 32, 4152, len(log) // 2, len(log) - 1):
        home = Home(shutil.copytree(whole.folder, tmp_path / str(length)))
        _, log_file, index_file = files_of(home.journal)
        log_file.write_bytes(log[:length])
        if index is None:
            index_file.unlink()
        elif isinstance(index, bytes):
            index_file.write_bytes(index)
        with running(home) as station:
            assert station.snapshot.session.match == paid(1, 2, 3)
        assert stored(home) == [paid(1, 2, 3)]


def test_the_journal_can_be_read_while_another_process_plays(place):
    child, reports = children.start(children.play_for_ever, place, 1)
    try:
        for _ in range(count(ci=60, soak=3000)):
            report = reports.recv()
            if isinstance(report, tuple):
                key, length, digest = report
                with reading(place) as journal:
                    assert children.digest(journal.entries(key)[:length]) == digest
    finally:
        child.kill()
        child.join()


def test_a_kill_during_a_repair_is_made_good_by_the_next_start(tmp_path):
    luck = random.Random(8)
    for kill in range(count(ci=4, soak=40)):
        home = Home(tmp_path / f"home-{kill}")
        store(home, bot_game(seed=0))
        with running(home):
            pass
        store(home, bot_game(seed=1))
        overwrite_page_of(home.journal, "memos")
        wreck = home.journal.read_bytes()
        kill_after(luck.uniform(0, 0.12), children.open_and_rest, home)
        with running(home):
            pass
        assert stored(home) == [bot_game(seed=0), bot_game(seed=1)]
        assert wreck in [file.read_bytes() for file in home.damaged.glob("*/journal.sqlite3")]
