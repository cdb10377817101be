"""Changes that are still waiting for the disk when the app ends."""

import os
import shutil
import signal
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

import companion.live.disk
import companion.live.rescue
from companion.high_teas.cards import Dish
from companion.high_teas.ledger import Adjust
from companion.store import spare_homes
from companion.store.roster import Roster
from companion.store.settings import load_settings
from tests.pages import at_the_table
from tests.store import children
from tests.store.helpers import (
    PATIENCE_S,
    full_disk,
    opened,
    paid,
    save,
    sql,
    store,
    stored,
    told,
    wait_until,
)

CARDS = {"130": Dish(flavors=("salt",), fleet="pink", value=2)}


@pytest.fixture(autouse=True)
def stick(place, tmp_path, monkeypatch):
    """The only place for a spare home is a stick. The home itself takes receipts alone."""
    write_spare = spare_homes.write_spare

    def only_on_the_stick(folder, *arguments):
        if folder == place.folder:
            raise OSError("no space left on device")
        return write_spare(folder, *arguments)

    monkeypatch.setattr(spare_homes, "places_for", lambda home: [home.folder, tmp_path / "stick"])
    monkeypatch.setattr(spare_homes, "write_spare", only_on_the_stick)
    monkeypatch.setattr("companion.store.connections.BUSY_WAIT_MS", 1)
    monkeypatch.setattr("companion.store.journal_file.BUSY_WAIT_MS", 1)
    store(place, paid(1))
    return tmp_path / "stick"


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home.journal, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def play_on(storage, *amounts):
    match, header = storage.games.last()
    known = len(match.entries)
    for amount in amounts:
        match = match.play(Adjust(0, amount))
    save(storage, header.key, match, since=known)


def test_waiting_changes_are_put_elsewhere_and_taken_in_at_the_next_start(place, stick):
    place.sets.write_text("a file, where the folder should be")
    with locked(place), opened(place) as storage:
        play_on(storage, 2, 3)
        save(storage, "next", paid(9))
        storage.memos.keep("roster", Roster(names=("Ada",)))
        storage.sets.keep("Box", CARDS)
        assert storage.rescue()
        assert not storage.saved
    assert stored(place) == [paid(1)]
    place.sets.unlink()
    with opened(place) as storage:
        assert (storage.games.last()[0], told(storage)) == (paid(9), [])
        assert storage.memos.get("roster", Roster).names == ("Ada",)
    assert stored(place) == [paid(1, 2, 3), paid(9)]
    assert spare_homes.left_for(place) == []
    with opened(place) as storage:
        assert storage.sets.cards("Box") == CARDS


def test_rescued_moves_are_played_on_while_the_disk_still_fails(place):
    with locked(place):
        for amount in (2, 3, 4):
            with opened(place) as storage:
                assert told(storage) == []
                play_on(storage, amount)
    with opened(place):
        pass
    assert stored(place) == [paid(1, 2, 3, 4)]


def test_a_stalled_disk_does_not_keep_the_moves_from_being_rescued(place, monkeypatch):
    for module in (companion.live.disk, companion.live.backups):
        monkeypatch.setattr(module, "CLOSE_WAIT_S", 0.01)
    with opened(place) as storage:
        assert storage.disk.catch_up(PATIENCE_S)
        storage.disk.turn(threading.Event().wait)
        play_on(storage, 2)
        storage.settings.change(camera="usb:3")
    with opened(place):
        pass
    assert stored(place) == [paid(1, 2)]
    assert load_settings(place.settings).camera == "usb:3"


def test_the_next_start_counts_what_was_on_a_stick_that_is_gone(place, stick, tmp_path):
    with locked(place), opened(place) as storage:
        play_on(storage, 2, 3)
    shutil.move(stick, tmp_path / "pocket")
    with opened(place) as storage:
        assert ": 2 moves." in told(storage)[0]
    shutil.move(tmp_path / "pocket", stick)
    with opened(place) as storage:
        assert (storage.games.last()[0], told(storage)) == (paid(1, 2, 3), [])


def test_a_rescue_is_discarded_once_the_disk_has_taken_the_moves(place):
    with opened(place) as storage:
        with locked(place):
            play_on(storage, 2)
            assert storage.rescue()
            assert spare_homes.left_for(place)
        wait_until(lambda: not spare_homes.left_for(place))
    assert stored(place) == [paid(1, 2)]


@pytest.mark.parametrize("has_stick", [True, False])
def test_closing_the_window_under_the_sign_rescues_the_moves_or_asks(place, stick, has_stick):
    if not has_stick:
        stick.touch()
    with at_the_table(place.folder) as table:
        table.find("next")
        assert table.station.storage.disk.catch_up(PATIENCE_S)
        with locked(place):
            table.tap("next")
            table.wait(lambda: not table.station.snapshot.saved)
            table.presenter.ask_to_quit()
            if has_stick:
                table.wait(lambda: table.station.snapshot.quitting)
                assert any(stick.glob("*/journal.sqlite3"))
            else:
                table.wait(lambda: spare_homes.left_for(place), "receipt")
                table.sees("would be lost")
                assert not table.station.snapshot.quitting


def end_on_a_full_disk(pipe, home):
    spare_homes.places_for = lambda home: [home.folder]
    with opened(home) as storage:
        assert storage.disk.catch_up(PATIENCE_S)
        with full_disk():
            play_on(storage, 2, 3, 4)
            storage.memos.keep("roster", Roster())
            pipe.send(storage.rescue())
            storage.close()
            os.kill(os.getpid(), signal.SIGKILL)


def test_when_nothing_works_the_window_can_ask_and_the_next_start_says_what_was_lost(place):
    child, reports = children.start(end_on_a_full_disk, place)
    assert children.drain(reports) == [False]
    child.join()
    with opened(place) as storage:
        assert "3 moves, 1 change to rolls, cards or settings" in told(storage)[0]
    with opened(place) as storage:
        assert told(storage) == []


def test_waiting_moves_are_rescued_unasked_in_case_the_plug_is_pulled(place, monkeypatch):
    monkeypatch.setattr(companion.live.rescue, "EVERY_S", 0)
    with locked(place), opened(place) as storage:
        play_on(storage, 2)
        wait_until(lambda: any(map(spare_homes.is_spare, spare_homes.left_for(place))))


def test_play_beside_a_newer_journal_survives_the_restore_that_ends_it(place, cli, tmp_path):
    cli("backup", tmp_path / "old.zip")
    sql(place.journal, "ALTER TABLE games ADD weather TEXT; PRAGMA user_version = 3")
    newer = place.journal.read_bytes()
    with opened(place) as storage:
        save(storage, "tonight", paid(5))
        storage.backups.restore(tmp_path / "old.zip").result()
        assert told(storage) == [f"The newer Quartermaster's games are kept in {place.damaged}/1"]
    assert stored(place) == [paid(1), paid(5)]
    assert (place.damaged / "1" / "journal.sqlite3").read_bytes() == newer
