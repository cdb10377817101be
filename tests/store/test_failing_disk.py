"""A disk that is full, read-only or stalled, and a clock that jumps."""

import sqlite3
import tempfile
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

import companion.store.backups
import ui.station.station
from companion.store.backups import backups_in, unpacked
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.roster import Roster
from companion.store.settings import load_settings
from tests.store import children
from tests.store.helpers import (
    HIGH_TEAS,
    all_saved,
    paid,
    pay,
    running,
    settle,
    setup_for,
    store,
    stored,
    wait_until,
)
from ui.demo.virtual_camera import VirtualCamera


def reports_of(target, *arguments):
    child, reports = children.start(target, *arguments)
    found = children.drain(reports)
    child.join()
    assert child.exitcode == 0
    return found


def test_on_a_full_disk_play_goes_on_and_every_move_lands_once_afterwards(place):
    store(place, paid())
    signs, first_game, settings_saved = reports_of(children.play_on_a_full_disk, place)
    assert signs == (True, True, True)
    assert first_game == (11, 0), "a game that is looked up includes its unsaved moves"
    assert not settings_saved
    assert stored(place) == [paid(1, 10, 20).undo(), paid(300)]
    assert load_settings(place.settings).display.sound is False


def test_in_a_read_only_home_the_game_resumes_and_can_be_rescued_to_a_stick():
    with tempfile.TemporaryDirectory() as folder:  # unlike pytest's, within any user's reach
        place, stick = Home(Path(folder, "home")), Path(folder, "stick")
        stick.mkdir()
        for path in (Path(folder), stick):
            path.chmod(0o777)
        store(place, paid(5))
        resumed, played, rescue, refusal = reports_of(
            children.play_in_a_read_only_home, place, stick
        )
        assert (resumed, played) == ((5, 0), ((35, 0), False))
        assert "not saved yet" in refusal
        with unpacked(rescue) as backup:
            assert backup.journal.load(backup.journal.current()) == paid(5, 10, 20)
        assert stored(place) == [paid(5, 10, 20)]


def test_a_write_that_lands_but_is_reported_as_failed_is_not_doubled(place, monkeypatch):
    record, failures = Journal.record, [sqlite3.OperationalError("disk I/O error")]

    def record_then_fail_to_sync(*arguments, **options):
        record(*arguments, **options)
        if failures:
            raise failures.pop()

    store(place, paid(1))
    with running(place) as station:
        settle(station)
        all_saved(station)
        monkeypatch.setattr(Journal, "record", record_then_fail_to_sync)
        pay(station, 2, 3)
        all_saved(station)
    assert not failures
    assert stored(place) == [paid(1, 2, 3)]


@pytest.fixture
def stalled(place):
    """A station whose writer is stuck until the test ends."""
    store(place, paid(1))
    stuck, moving = threading.Event(), threading.Event()
    with running(place) as station:
        settle(station)
        all_saved(station)
        station.storage.disk.call(lambda _journal: stuck.set() or moving.wait())
        stuck.wait()
        station.unstall = moving.set
        yield station
        moving.set()


def test_a_stalled_write_holds_up_neither_play_nor_a_new_game_nor_a_demo(place, stalled):
    assert pay(stalled, 2).result.scores == (3, 0)
    assert not stalled.storage.saved
    stalled.start_game(HIGH_TEAS, setup_for("Ada", "Bo"))
    pay(stalled, 7)
    stalled.begin_demo(VirtualCamera())
    stalled.start_game(HIGH_TEAS, setup_for("Ada", "Bo"))
    pay(stalled, 99)
    stalled.end_demo()
    assert pay(stalled, 8).result.scores == (15, 0)
    assert not stalled.storage.saved
    assert stored(place) == [paid(1)]
    assert "not saved yet" in str(stalled.storage.backups.restore(place.folder).exception(0))
    stalled.unstall()
    all_saved(stalled)
    assert stored(place) == [paid(1, 2), paid(7, 8)]


def test_a_stalled_write_that_nobody_waits_for_raises_the_sign_too(stalled):
    stalled.storage.memos.keep("roster", Roster())
    wait_until(lambda: not stalled.storage.saved)


def test_another_program_that_locks_the_journal_only_delays_the_writes(place):
    store(place, paid(1))
    with running(place) as station:
        settle(station)
        with closing(sqlite3.connect(place.journal, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            pay(station, 2)
            assert not station.storage.saved
        all_saved(station)
    assert stored(place) == [paid(1, 2)]


def test_a_clock_that_jumps_changes_no_order_and_overwrites_nothing(place, monkeypatch, cli):
    class Clock(datetime):
        @classmethod
        def now(cls):
            return datetime(year, 1, 2)

    monkeypatch.setattr(ui.station.station, "datetime", Clock)
    monkeypatch.setattr(companion.store.backups, "datetime", Clock)
    monkeypatch.setattr("time.time", lambda: Clock.now().timestamp())
    made = []
    for amount, year in enumerate((2031, 1970, 1970, 2200, 2026), 1):  # noqa: B007
        with running(place) as station:
            station.start_game(HIGH_TEAS, setup_for("Ada", "Bo"))
            pay(station, amount)
            made.append(station.storage.backups.back_up(place.backups).result())
    assert [game["scores"][0] for game in cli("history", "--json").lines] == [5, 4, 3, 2, 1]
    assert backups_in(place.backups) == made[::-1]
    with running(place) as station:
        assert station.snapshot.session.match == paid(5)
