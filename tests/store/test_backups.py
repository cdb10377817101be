"""`backup` and `restore`."""

import errno
import json
import random
import zipfile
from contextlib import closing

import pytest

from companion.games import GAME_NAMES
from companion.high_teas.cards import CardSet, Dish
from companion.high_teas.solo.trophies import shelves
from companion.store import backups
from companion.store.card_sets import Sets
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.lock import occupying
from companion.store.recovery import reading
from companion.store.sticks import mounted_sticks
from tests.store.helpers import bot_game, files_in, paid, running, sql, store, stored
from tests.support import count

CARDS = {"130": Dish(flavors=("salt",), fleet="pink", value=2)}


def furnish(home, set_name, *matches):
    store(home, *matches)
    Sets(home.sets).save(CardSet(set_name, CARDS))
    home.settings.write_text(f'camera = "none"  # {set_name}\n', encoding="utf-8")
    with closing(Journal(home.journal)) as journal:
        journal.keep_roll(set_name, "{}")
        journal.keep_memo(set_name, "{}")
    return home


def everything(home):
    with reading(home) as journal:
        summaries = journal.summaries()
        solo = [(s.players[0], s.result) for s in summaries if s.header.game == "solo"]
        return {
            "history": (summaries, stored(home), journal.careers(), journal.current()),
            "trophies": shelves(solo),
            "rolls and memos": (journal.rolls(), journal.memos()),
            "sets": files_in(home.sets),
            "settings": home.settings.read_bytes(),
        }


@pytest.fixture
def source(tmp_path):
    return furnish(Home(tmp_path / "source"), "Zoë's: box/1", *map(bot_game, GAME_NAMES), paid(2))


@pytest.fixture
def backup(source, cli, tmp_path):
    (made,) = cli("--home", source.folder, "backup", tmp_path / "säker.zip", "--json").lines
    assert made == {"file": str(tmp_path / "säker.zip"), "games": 5, "sets": 1}
    return tmp_path / "säker.zip"


def test_a_backup_restored_into_an_empty_home_is_identical(place, source, backup, cli):
    assert cli("restore", backup, "--json").lines == [{"games": 5, "sets": 1, "kept_as": None}]
    assert everything(place) == everything(source)
    assert any(trophies.games for trophies in everything(place)["trophies"].values())


def test_a_restore_keeps_what_it_replaces_and_can_be_taken_back(place, source, backup, cli):
    before = everything(furnish(place, "Mine", paid(7)))
    kept = cli("restore", backup, "--json").lines[0]["kept_as"]
    assert everything(place) == everything(source)
    assert cli("restore", kept).exit_code == 0
    assert everything(place) == before


def test_damage_after_a_restore_does_not_bring_back_what_was_replaced(place, source, backup, cli):
    with running(furnish(place, "Mine", paid(7))):
        pass
    cli("restore", backup)
    place.journal.write_bytes(b"")
    with running(place):
        pass
    assert stored(place) == stored(source)


def test_a_restore_over_a_damaged_journal_sets_it_aside(place, source, backup, cli):
    furnish(place, "Mine", paid(7)).journal.write_bytes(b"wreck" * 999)
    assert cli("restore", backup).exit_code == 0
    assert everything(place) == everything(source)
    assert files_in(place.damaged) == {"1/journal.sqlite3": b"wreck" * 999}


def test_a_restore_waits_for_the_app_to_be_closed_and_a_backup_does_not(place, backup, cli):
    with occupying(furnish(place, "Mine", paid(7))):
        before = files_in(place.folder)
        refused = cli("restore", backup)
        assert (refused.exit_code, files_in(place.folder)) == (2, before)
        assert "already running" in refused.stderr
        assert cli("backup").exit_code == 0


@pytest.mark.parametrize("had_games", [True, False])
def test_a_restore_that_fills_the_disk_says_where_the_old_games_are(
    place, backup, cli, monkeypatch, had_games
):
    def fill_up(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = everything(furnish(place, "Mine", paid(7))) if had_games else None
    with monkeypatch.context() as patch:
        patch.setattr(backups, "write_atomically", fill_up)
        result = cli("restore", backup)
    assert result.exit_code == 2
    assert "the restore was cut short: no space left on device" in result.stderr
    if had_games:
        (kept,) = backups.backups_in(place.backups)
        assert kept.name in result.stderr
        assert cli("restore", kept).exit_code == 0
        assert everything(place) == before


def test_no_backup_is_made_that_a_restore_would_refuse(source, cli, tmp_path):
    (source.sets / "notes.json").write_text(" " * 6_000_000)
    result = cli("--home", source.folder, "backup", tmp_path / "large.zip")
    assert (result.exit_code, (tmp_path / "large.zip").exists()) == (2, False)
    assert "sets/notes.json is over the limit of 5 MB" in result.stderr


def test_a_backup_never_replaces_a_file(source, backup, cli, tmp_path):
    first = backup.read_bytes()
    assert "already exists" in cli("--home", source.folder, "backup", backup).stderr
    assert "could not be written" in cli("--home", source.folder, "backup", backup / "x").stderr
    assert backup.read_bytes() == first
    (tmp_path / "stick").mkdir()
    for _ in range(2):
        cli("--home", source.folder, "backup", tmp_path / "stick")
    assert len(files_in(tmp_path / "stick")) == 2


def repack(path, changes=None, **manifest):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | manifest)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members | (changes or {})).items():
            if data is not None:
                archive.writestr(name, data)


def with_a_newer_journal(path):
    sql(path.with_name("newer"), "PRAGMA user_version = 7")
    repack(path, {"journal.sqlite3": path.with_name("newer").read_bytes()})


BAD_BACKUPS = {
    "is empty": lambda path: path.write_bytes(b""),
    "no such file": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "not a Quartermaster backup": lambda path: repack(path, {"manifest.json": "[" * 100_000}),
    "backup is version 2: it needs a newer": lambda path: repack(path, version=2, files=None),
    "journal is version 7: it needs a newer": with_a_newer_journal,
    "journal is damaged": lambda path: repack(path, {"journal.sqlite3": b"x" * 5000}),
    "journal is empty": lambda path: repack(path, {"journal.sqlite3": b""}),
    "lacks settings.toml": lambda path: repack(path, {"settings.toml": None}),
    "belongs in no home": lambda path: repack(path, {"../x.json": "{}"}, files=["../x.json"]),
    "over the limit of 5 MB": lambda path: repack(path, {"settings.toml": "#" * 6_000_000}),
    "2,000 files": lambda path: repack(path, dict.fromkeys(map(str, range(2000)), "")),
}


@pytest.mark.parametrize("cause", BAD_BACKUPS)
def test_a_bad_or_newer_backup_is_refused_and_nothing_changes(place, backup, cli, tmp_path, cause):
    BAD_BACKUPS[cause](backup)
    furnish(place, "Mine", paid(7))
    before = files_in(tmp_path)
    for home in (place.folder, tmp_path / "no home yet"):
        result = cli("--home", home, "restore", backup)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert cause in result.stderr
    assert files_in(tmp_path) == before


def test_a_backup_that_would_unpack_to_too_much_is_refused(backup, cli, monkeypatch):
    monkeypatch.setattr(backups, "MAX_BYTES", backup.stat().st_size)
    assert "over the limit" in cli("restore", backup).stderr


def test_a_backup_with_any_byte_changed_restores_exactly_or_not_at_all(
    source, backup, cli, tmp_path
):
    luck, sound, whole = random.Random(5), backup.read_bytes(), everything(source)
    for case in range(count(ci=25, soak=1000)):
        data, home = bytearray(sound), Home(tmp_path / f"case-{case}")
        data[luck.randrange(*luck.choice([(len(data),), (-400, 400)]))] ^= luck.randrange(1, 256)
        backup.write_bytes(data)
        if cli("--home", home.folder, "restore", backup).exit_code == 2:
            assert not home.folder.exists()
        else:
            assert everything(home) == whole


def test_only_a_mounted_folder_is_a_stick(tmp_path, monkeypatch):
    plugged, unplugged = tmp_path / "media/pi/KINGSTON", tmp_path / "media/pi/OLD"
    for folder in (plugged, unplugged):
        folder.mkdir(parents=True)
    monkeypatch.setattr("os.path.ismount", lambda folder: folder == plugged)
    assert mounted_sticks(tmp_path) == [plugged]
