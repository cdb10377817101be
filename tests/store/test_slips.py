"""Everyday slips that must cost nothing: a full disk, two copies, a kill, a wrong file name."""

import os
import signal
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import BadInput
from companion.store import backups
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.lock import occupying
from companion.store.recovery import reading
from companion.store.scratch import scratch_folder
from tests.store import children
from tests.store.helpers import (
    PATIENCE_S,
    files_in,
    full_disk,
    opened,
    paid,
    save,
    sql,
    store,
    stored,
    told,
)


def reports_of(target, *arguments):
    child, reports = children.start(target, *arguments)
    found = children.drain(reports)
    child.join()
    return found


def open_on_a_full_disk(pipe, home):
    limit = full_disk()
    limit.__enter__()
    with opened(home) as storage:
        pipe.send((storage.games.look_up(Journal.game_count).result(), told(storage)))
        header = storage.games.last()[1]
        save(storage, header.key, paid(2, 3), since=1)
        limit.__exit__(None, None, None)
        assert storage.disk.catch_up(PATIENCE_S)


def test_a_damaged_journal_on_a_full_disk_shows_its_games_and_is_mended_later(place):
    store(place, paid(1), paid(2))
    with opened(place):
        pass
    place.journal.write_bytes(b"wreck" * 999)
    ((games, (words,)),) = reports_of(open_on_a_full_disk, place)
    assert (games, "restored: 2 games" in words) == (2, True)
    assert stored(place) == [paid(1), paid(2, 3)]
    assert files_in(place.damaged) == {"1/journal.sqlite3": b"wreck" * 999}


def lock_twice_while_read_only(pipe, home):
    user = os.geteuid()
    os.seteuid(user or children.NOBODY)
    with occupying(home):
        os.seteuid(user)
        home.folder.chmod(0o755)
        try:
            with occupying(home):
                pipe.send("two copies run")
        except BadInput as refusal:
            pipe.send(str(refusal))


def test_a_home_that_was_read_only_at_the_start_is_locked_too():
    with tempfile.TemporaryDirectory() as folder:  # unlike pytest's, within any user's reach
        Path(folder).chmod(0o555)
        assert "already running" in reports_of(lock_twice_while_read_only, Home(Path(folder)))[0]


def test_one_game_that_goes_two_ways_becomes_two_games_and_is_never_spliced(place):
    store(place, paid(1))
    with opened(place) as first, opened(place) as second:
        for storage, match in ((first, paid(1, 2)), (second, paid(1, 30, 40))):
            save(storage, "game-1", match, since=1)
            assert storage.disk.catch_up(PATIENCE_S)
    assert stored(place) == [paid(1, 2), paid(1, 30, 40)]


def die_in_a_backup(_pipe, home, folder):
    with reading(home) as journal:
        backups.back_up(
            home, journal, folder, catch_up=lambda _: os.kill(os.getpid(), signal.SIGKILL)
        )


def test_what_a_killed_backup_left_is_cleared_by_the_next_start_or_backup(place, cli, tmp_path):
    store(place, paid(1))
    (stick := tmp_path / "stick").mkdir()
    for folder in (place.backups, stick):
        reports_of(die_in_a_backup, place, folder)
        assert list(folder.glob(".*/journal.sqlite3"))
    for name, file in ((".k3_x9abq", "journal.sqlite3"), (".holidays", "beach.jpg")):
        (stick / name).mkdir()
        (stick / name / file).touch()
    with opened(place), scratch_folder(stick) as in_use:
        cli("backup", stick)
        assert set(stick.glob(".*")) == {in_use, stick / ".holidays"}
    assert list(place.backups.glob(".*")) == []


@pytest.mark.parametrize(
    "name",
    [
        "evening.zip",
        "link",
        "home/journal.sqlite3",
        "home/journal.sqlite3-wal",
        "home/settings.toml",
        "home/sets/set-Box.json",
        "home/backups/automatic.sqlite3",
    ],
)
def test_an_export_never_takes_the_place_of_stored_data(place, cli, tmp_path, name):
    store(place, paid(1))
    with opened(place):
        pass
    cli("backup", tmp_path / "evening.zip")
    (tmp_path / "link").symlink_to(place.journal)
    before = files_in(tmp_path)
    result = cli("export", 1, "-o", tmp_path / name)
    assert (result.exit_code, "holds stored games" in result.stderr) == (2, True)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("change", ["", "ALTER TABLE games ADD weather TEXT;"])
def test_restore_works_over_a_garbled_or_newer_version_and_keeps_the_file(
    place, cli, tmp_path, change
):
    store(place, paid(1))
    cli("backup", tmp_path / "old.zip")
    store(place, paid(2))
    sql(place.journal, f"{change} PRAGMA user_version = 6")
    assert ("newer" if change else "damaged") in cli("history").stderr.split("sqlite3")[1]
    old = place.journal.read_bytes()
    assert cli("restore", tmp_path / "old.zip").exit_code == 0
    assert stored(place) == [paid(1)]
    assert files_in(place.damaged) == {"1/journal.sqlite3": old}
    with opened(place) as storage:
        assert told(storage) == []


def test_a_garbled_version_loses_nothing_even_with_no_copy(place):
    store(place, paid(1), paid(2))
    sql(place.journal, "PRAGMA user_version = 3")
    with opened(place) as storage:
        assert "2 games could be rescued" in told(storage)[0]
    assert stored(place) == [paid(1), paid(2)]


@pytest.mark.parametrize("name", ["", "journal.sqlite3", "recent.sqlite3", "backups", "sets"])
def test_a_home_with_a_file_and_a_folder_mixed_up_still_opens_and_loses_nothing(place, name):
    obstacle = place.folder / name
    obstacle.parent.mkdir(exist_ok=True)
    make, remove = (Path.mkdir, Path.rmdir) if obstacle.suffix else (Path.touch, Path.unlink)
    make(obstacle)
    with opened(place) as storage:
        save(storage, "tonight", paid(5))
    remove(obstacle)
    with opened(place):
        pass
    assert stored(place) == [paid(5)]


def test_a_restore_in_the_app_is_not_taken_for_a_loss(place):
    store(place, paid(1))
    with opened(place) as storage:
        backup = storage.backups.back_up(place.backups).result()
        save(storage, "later", paid(2))
    with opened(place) as storage:
        assert storage.disk.catch_up(PATIENCE_S)
        assert storage.backups.restore(backup).result()[0] == paid(1)
        save(storage, "after", paid(3))
    with opened(place) as storage:
        assert told(storage) == []
    assert stored(place) == [paid(1), paid(3)]


def test_an_emptied_file_is_not_counted_as_a_card_set(place, cli, tmp_path):
    place.sets.mkdir(parents=True)
    (place.sets / "set-Box.json").touch()
    assert cli("backup", tmp_path / "b.zip", "--json").lines[0]["sets"] == 0
    assert cli("restore", tmp_path / "b.zip", "--json").lines[0]["sets"] == 0


def test_a_backup_carries_every_file_under_sets(place, cli, tmp_path):
    store(place, paid(1))
    (place.sets / "pictures" / "Box").mkdir(parents=True)
    (place.sets / "pictures" / "Box" / "130.png").write_bytes(os.urandom(6_000_000))
    cli("backup", tmp_path / "all.zip")
    other = Home(tmp_path / "other")
    assert cli("--home", other.folder, "restore", tmp_path / "all.zip").exit_code == 0
    assert files_in(other.sets) == files_in(place.sets)


@pytest.mark.parametrize("name", ["sets/../../x", "sets/./x", "sets//x", "sets/a/..", "/sets/x"])
def test_no_name_in_a_backup_leads_out_of_sets(place, cli, tmp_path, name):
    store(place, paid(1))
    with reading(place) as journal:
        _, manifest = backups.back_up(place, journal, tmp_path)
    with closing(zipfile.ZipFile(tmp_path / "odd.zip", "w")) as archive:
        archive.writestr(
            "manifest.json", manifest.model_copy(update={"files": [name]}).model_dump_json()
        )
    assert "belongs in no home" in cli("restore", tmp_path / "odd.zip").stderr
