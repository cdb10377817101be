"""Stored files that are damaged, emptied, too new or mistyped."""

import random
import shutil
from contextlib import closing

import pytest

import companion.live.backups
from companion.settings import Settings
from companion.store.checksums import Damaged
from companion.store.connections import files_of
from companion.store.copies import automatic_copies
from companion.store.home import Home
from companion.store.journal import Journal
from companion.store.open_journal import OpenJournal
from companion.store.recovery import copy_automatically
from companion.store.roster import Roster
from companion.store.settings import load_settings
from tests.store.helpers import (
    PATIENCE_S,
    all_saved,
    bot_game,
    codes,
    files_in,
    overwrite_page_of,
    paid,
    pay,
    running,
    settle,
    sql,
    store,
    store_unplayable,
    stored,
    wait_until,
)
from tests.support import count
from ui.text.faults import FaultVoice


@pytest.fixture
def used(place):
    """A home with a finished game and one in progress, both in its automatic backup."""
    store(place, bot_game(), paid(4))
    with running(place):
        pass
    return place


def another_database(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name TEXT)")


def set_byte(path, at, value):
    data = bytearray(path.read_bytes())
    data[at] = value
    path.write_bytes(data)


SPOILERS = {
    "garbage": lambda path: path.write_bytes(random.Random(1).randbytes(9000)),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "bad page": lambda path: overwrite_page_of(path, "games"),
    "table gone": lambda path: sql(path, "DROP TABLE entries"),
    "garbled result": lambda path: sql(path, "UPDATE games SET result = CAST(x'ff00' AS TEXT)"),
    "garbled entry": lambda path: sql(path, "UPDATE entries SET entry = '{x' WHERE game = 2"),
    "another amount": lambda path: sql(
        path, "UPDATE entries SET entry = replace(entry, ':4,', ':7,') WHERE game = 2"
    ),
    "entry gone": lambda path: sql(path, "DELETE FROM entries WHERE game = 2"),
    "another name": lambda path: sql(path, "UPDATE games SET setup = replace(setup, 'Bo', 'Bn')"),
    "garbled trigger": lambda path: path.write_bytes(
        path.read_bytes().replace(b"old.score", b"old.scorn")
    ),
    "unwritable format": lambda path: set_byte(path, 18, 7),
    "unknown format": lambda path: set_byte(path, 47, 7),
    "version 3": lambda path: set_byte(path, 63, 3),
    "version 0": lambda path: set_byte(path, 63, 0),
    "version 16777218": lambda path: set_byte(path, 60, 1),
    "negative version": lambda path: set_byte(path, 60, 128),
    "another database": another_database,
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_damaged_journal_is_set_aside_and_the_last_backup_restored(used, spoil):
    spoil(used.journal)
    wreck = used.journal.read_bytes()
    with running(used) as station:
        (notice,) = station.storage.notices.pending
        assert "last backup is restored: 2 games" in FaultVoice().say(notice)
        pay(station, 6)
    assert stored(used) == [bot_game(), paid(4, 6)]
    assert files_in(used.damaged) == {"1/journal.sqlite3": wreck}


def test_its_log_and_index_go_with_it_and_an_earlier_wreck_is_never_overwritten(used, tmp_path):
    wrecks = {}
    for number in (1, 2):
        with running(used) as station:
            pay(station, number)
            all_saved(station)
            shutil.copytree(used.folder, tmp_path / f"power-cut-{number}")
        used = Home(tmp_path / f"power-cut-{number}")
        used.journal.write_bytes(b"" if number == 1 else b"not a database, " * 600)
        if number == 2:
            used.journal.with_name("journal.sqlite3-wal").write_bytes(b"nor a log")
        wrecks |= {f"{number}/{f.name}": f.read_bytes() for f in used.folder.glob("journal.*")}
        with running(used) as station:
            assert codes(station) == ["mended"]
    assert len(wrecks) == 6
    kept = files_in(used.damaged)
    assert kept.keys() == wrecks.keys()
    assert all(kept[name] == wrecks[name] for name in kept if not name.endswith("-shm"))


def test_a_journal_deleted_during_play_is_put_back_at_the_next_move(used):
    with running(used) as station:
        pay(station, 1)
        all_saved(station)
        used.journal.unlink()
        pay(station, 2)
        wait_until(lambda: codes(station) == ["mended"])
        all_saved(station)
        assert stored(used) == [bot_game(), paid(4, 1, 2)]


def test_an_old_wreck_is_not_salvaged_over_a_later_backup(used):
    def remember(name):
        with running(used) as station:
            station.storage.memos.keep("roster", Roster(names=(name,)))

    remember("Ada")
    SPOILERS["entry gone"](used.journal)
    remember("Bo")
    used.journal.unlink()
    with running(used) as station:
        assert station.storage.memos.get("roster", Roster).names == ("Bo",)


def test_no_flipped_bit_changes_or_loses_what_was_backed_up(used, tmp_path):
    def contents(home):
        with closing(OpenJournal(home)) as opened:
            opened.use(Journal.check)
        with closing(Journal(home.journal)) as journal:
            games = [(s, journal.entries(s.header.key)) for s in journal.summaries()]
            return games, journal.careers(), journal.memos(), journal.rolls()

    with closing(Journal(used.journal)) as journal:
        journal.keep_memo("roster", Roster(names=("Ada",)).model_dump_json())
        journal.keep_roll("roll-1", '{"faces":[2,5]}')
    copy_automatically(used)
    luck, whole, sound = random.Random(4), contents(used), used.journal.read_bytes()
    pages = [range(start, start + 4096) for start in range(0, len(sound), 4096)]
    filled = [[at for at in page if sound[at]] for page in pages]
    for case in range(count(ci=2 * len(pages), soak=3000)):
        home = Home(shutil.copytree(used.folder, tmp_path / "flipped"))
        at = luck.choice(filled[case % len(pages)])
        set_byte(home.journal, at, sound[at] ^ (1 << luck.randrange(8)))
        assert contents(home) == whole, f"byte {at}"
        shutil.rmtree(home.folder)


def test_a_garbled_index_gives_no_game_the_entries_of_another(used):
    data = bytearray(used.journal.read_bytes())
    at = data.index(b"\x03\x19\x01game-2") + 2  # its row number's type: one byte, or the number 1
    data[at] = 9
    used.journal.write_bytes(data)
    with running(used) as station:
        assert station.snapshot.session.match == paid(4)
    assert stored(used) == [bot_game(), paid(4)]


def test_an_entry_whose_type_alone_has_flipped_is_still_read(used):
    sql(used.journal, "UPDATE entries SET entry = CAST(entry AS BLOB)")
    assert stored(used) == [bot_game(), paid(4)]


def test_play_since_the_backup_is_salvaged_where_it_can_still_be_read(used):
    store(used, bot_game(seed=1), paid(9))
    overwrite_page_of(used.journal, "memos")
    with running(used) as station:
        assert station.snapshot.session.match == paid(9)
    assert stored(used) == [bot_game(), paid(4), bot_game(seed=1), paid(9)]


def test_damage_that_a_start_does_not_meet_is_mended_during_play(used, monkeypatch):
    monkeypatch.setattr(companion.live.backups, "SOON_S", 0.2)
    overwrite_page_of(used.journal, "sqlite_autoindex_rolls_1")
    with running(used) as station:
        station.storage.memos.keep("roster", Roster(names=("Ada",)))
        pay(station, 1)
        wait_until(lambda: codes(station) == ["mended"])
        pay(station, 2)
    assert stored(used) == [bot_game(), paid(4, 1, 2)]
    with running(used) as station:
        assert station.storage.memos.get("roster", Roster).names == ("Ada",)


def test_a_journal_destroyed_during_play_gets_the_whole_game_back_from_memory(used):
    with running(used) as station:
        pay(station, 1, 2)
        all_saved(station)
        for file in files_of(used.journal)[:2]:
            with file.open("r+b") as handle:
                handle.write(b"\xa5" * file.stat().st_size)
        pay(station, 3)
    assert codes(station) == ["mended"]
    assert stored(used) == [bot_game(), paid(4, 1, 2, 3)]


def test_a_card_that_spoils_every_write_is_not_filled_with_wrecks(used):
    def spoil(_journal):
        raise Damaged("again")

    with running(used) as station:
        for _ in range(10):
            assert isinstance(station.storage.disk.call(spoil).exception(), Damaged)
    assert len(list(used.damaged.iterdir())) == 3
    assert stored(used) == [bot_game(), paid(4)]


def test_a_damaged_automatic_backup_gives_way_to_the_one_before(used):
    with running(used) as station:
        pay(station, 1)
    for file in (used.journal, automatic_copies(used)[0]):
        SPOILERS["garbage"](file)
    with running(used) as station:
        assert station.snapshot.session.match == paid(4)
        assert "Recent play may be missing" in FaultVoice().say(station.storage.notices.pending[0])


def test_with_no_backup_the_table_is_told_so_and_starts_afresh(place):
    store(place, paid(4))
    SPOILERS["garbage"](place.journal)
    with running(place) as station:
        assert "no backup" in FaultVoice().say(station.storage.notices.pending[0])
        assert station.snapshot.session is None
    assert list(files_in(place.damaged)) == ["1/journal.sqlite3"]


def test_an_empty_file_left_by_a_first_start_is_no_damage(place):
    place.folder.mkdir()
    place.journal.touch()
    with running(place) as station:
        station.take_up(paid(3))
        assert codes(station) == []
    assert stored(place) == [paid(3)]


def test_whatever_bytes_are_garbled_the_app_opens_and_saves_a_new_game(used, tmp_path):
    luck, sound = random.Random(3), used.journal.read_bytes()
    filled = [at for at, byte in enumerate(sound) if byte]
    for case in range(count(ci=12, soak=500)):
        home = Home(shutil.copytree(used.folder, tmp_path / f"case-{case}"))
        data = bytearray(sound)
        at = luck.choice(filled if case % 2 else filled[:3000])  # the list of tables comes first
        data[at : at + 8] = luck.randbytes(len(data[at : at + 8]))
        home.journal.write_bytes(data)
        with running(home) as station:
            station.take_up(paid(case))
            settle(station)
            all_saved(station)
        with running(home) as station:
            assert station.snapshot.session.match == paid(case), f"byte {at}"


@pytest.mark.parametrize("command", [[], ["history"], ["export", "1"], ["backup"]], ids=str)
def test_a_journal_from_a_newer_version_is_refused_untouched(used, cli, command):
    sql(used.journal, "ALTER TABLE games ADD weather TEXT; PRAGMA user_version = 99")
    before = files_in(used.folder)
    if command:
        result = cli(*command)
        assert result.exit_code == 2
        assert f"{used.journal}: the journal is version 99: it needs a newer" in result.stderr
    else:
        with running(used) as station:
            (notice,) = station.storage.notices.pending
            assert "need a newer Quartermaster" in FaultVoice().say(notice)
    assert files_in(used.folder) == before


def test_a_command_reports_damage_and_leaves_the_repair_to_the_app(used, cli):
    SPOILERS["garbage"](used.journal)
    before = files_in(used.folder)
    result = cli("history")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "open the app" in result.stderr
    assert files_in(used.folder) == before


def test_a_game_that_fails_to_resume_is_kept_and_the_next_can_be_played(used):
    store_unplayable(used, '{"entry":"redo"}')
    with running(used) as station:
        assert (station.snapshot.session, codes(station)) == (None, ["bad-game"])
        station.take_up(paid(8))
    with running(used) as station:
        assert (station.snapshot.session.match, codes(station)) == (paid(8), [])
        kept = station.storage.disk.call(lambda journal: journal.entries("unplayable")).result()
        assert kept == ('{"entry":"redo"}',)


def test_a_setting_changed_by_touch_keeps_what_was_edited_meanwhile(used):
    with running(used) as station:
        used.settings.write_text(used.settings.read_text().replace("next = 17", "next = 5"))
        for rotation in (180, 0):
            station.storage.settings.change_display(rotation=rotation)
            assert station.storage.disk.catch_up(PATIENCE_S)
            settings = load_settings(used.settings)
            assert (settings.pins.next, settings.display.rotation) == (5, rotation)


def test_settings_from_a_newer_version_are_left_untouched(used):
    text = 'version = 3\nweather = "fair"\n'
    used.settings.write_text(text)
    with running(used) as station:
        assert "needs a newer Quartermaster" in FaultVoice().say(station.storage.notices.pending[0])
        station.storage.settings.change_display(rotation=180)
        assert station.storage.disk.catch_up(PATIENCE_S)
    assert [file.read_text() for file in used.folder.glob("settings*")] == [text]


def test_doctor_finds_a_damaged_journal(used, cli):
    def finding():
        return next(line for line in cli("doctor", "--json").lines if line["check"] == "games")

    assert (finding()["ok"], finding()["detail"]) == (True, "2 games")
    SPOILERS["another amount"](used.journal)
    assert (finding()["ok"], "game 2 is garbled" in finding()["detail"]) == (False, True)


@pytest.mark.parametrize(
    "text",
    [
        'camera = "none"\n[display]\nrotation = 45\n',
        'camera = "none"\n[display]\nsound = = no\n',
        'camera = "none"\n[pins]\nnexd = 5\n',
    ],
)
def test_a_broken_settings_file_names_its_line_and_is_left_to_be_corrected(place, text):
    place.folder.mkdir()
    place.settings.write_text(text)
    with running(place) as station:
        assert station.storage.settings.value == Settings()
        words = FaultVoice().say(station.storage.notices.pending[0])
    assert "settings.toml" in words
    assert "line 3" in words
    assert place.settings.read_text() == text
