"""What the table sees when the disk or a stored file fails."""

import signal
import sqlite3
from contextlib import closing

import pytest

from companion.game import Next
from companion.store.home import Home
from companion.store.settings import load_settings
from tests.store.helpers import (
    PATIENCE_S,
    bot_game,
    full_disk,
    paid,
    running,
    sql,
    store,
    store_unplayable,
    stored,
)

pytestmark = pytest.mark.window


def test_on_a_full_disk_the_sign_lasts_until_the_moves_have_landed(launch, home):
    launch.expects_faults = True
    store(Home(home), paid(3))
    app = launch("--camera", "none")
    app.wait(lambda: app.has("next") and not app.has("not-saved"))
    with full_disk(app.process.pid):
        app.tap("next", "next")
        assert app.has("not-saved")
        app.tap("home")
        assert app.has("not-saved")
        app.tap("history", "backups", "back-up-here")
        app.sees("Not backed up")
        app.tap("back", "back", "resume")
        assert stored(Home(home)) == [paid(3)]
    app.wait(lambda: not app.has("not-saved"))
    app.kill()
    assert stored(Home(home)) == [paid(3).play(Next()).play(Next())]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP], ids=["term", "hangup"])
def test_a_signal_under_the_sign_loses_no_move(launch, home, ending):
    launch.expects_faults = True
    store(place := Home(home), paid(3))
    inherited = signal.signal(ending, signal.SIG_DFL)  # under `nohup`, the app would ignore it too
    app = launch("--camera", "none")
    signal.signal(ending, inherited)
    app.wait(lambda: app.has("next") and not app.has("not-saved"))
    with closing(sqlite3.connect(place.journal, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        app.tap("next", "next")
        assert app.has("not-saved")
        app.process.send_signal(ending)
        app.process.wait(2 * PATIENCE_S)
    assert stored(place) == [paid(3)]
    with running(place):
        pass
    assert stored(place) == [paid(3).play(Next()).play(Next())]


def test_beside_a_newer_journal_the_window_opens_and_a_backup_can_be_restored(launch, home, cli):
    launch.expects_faults = True
    store(place := Home(home), paid(3))
    cli("backup")
    sql(place.journal, "ALTER TABLE games ADD weather TEXT; PRAGMA user_version = 3")
    app = launch("--camera", "none")
    assert "restore a backup" in app.text("notice")
    assert app.layout_faults() == []
    app.tap("notice", "backup-0", "restore")
    app.sees("games are kept in")
    assert stored(place) == [paid(3)]


def test_a_stalled_write_freezes_no_screen(launch, home):
    app = launch("--camera", "none")
    app.ask("stall_disk")
    app.tap("new-high-teas", "start", "next")
    assert app.has("not-saved")
    app.tap("home", "history")
    app.sees("Waiting for the disk")
    app.tap("back", "try-it", "try-high-teas", "home")
    app.tap("resume")
    assert "Round 1" in app.text("headline")
    app.tap("home", "new-high-teas", "start")
    assert app.text("headline") == "Set-up"
    assert app.has("not-saved")
    app.tap("home", "new-dice", "face-4", "next", "back", "new-dice")
    assert (app.text("total"), app.has("not-saved")) == ("4", True)
    app.kill()


def test_settings_wait_under_the_sign_for_a_stalled_or_full_disk(launch, home):
    launch.expects_faults = True
    file = Home(home).settings
    app = launch("--camera", "none")
    app.wait(file.exists)
    app.ask("stall_files", True)
    app.tap("settings", "tab-device", "sound")
    app.sees("Not saved")
    app.tap("power")
    app.sees("would be lost")
    app.ask("stall_files", False)
    app.sees("Everything is saved")
    assert not load_settings(file).display.sound
    with full_disk(app.process.pid):
        app.tap("back", "sound")
        app.sees("Not saved")
        assert app.layout_faults() == []
    app.wait(lambda: not app.has("not-saved"), "the sign to go")
    assert load_settings(file).display.sound


def test_the_table_is_told_of_broken_settings_and_a_mended_journal_and_plays_on(launch, home):
    place = Home(home)
    store(place, bot_game(), paid(3).play(Next()))
    with running(place):
        pass
    place.journal.write_bytes(b"\xa5" * 9000)
    place.settings.write_text("[display]\nsound = true\nrotation = 45\n")
    app = launch("--camera", "none")
    assert "settings.toml, line 3" in app.text("notice")
    app.tap("notice")
    assert "last backup is restored: 2 games" in app.text("notice")
    assert app.layout_faults() == []
    app.tap("notice")
    assert "Round 1" in app.text("headline")


def test_a_game_that_fails_to_resume_opens_the_home_screen(launch, home, cli):
    launch.expects_faults = True
    entry = '{"entry":"play","events":[{"kind":"paid","payment":{"reason":"tip"}}]}'
    store_unplayable(Home(home), entry)
    cli("backup")
    app = launch("--camera", "none")
    assert app.page == "HomePage"
    assert "could not be resumed" in app.text("notice")
    for size in ((720, 1280), (800, 480)):
        app.resize(*size)
        assert app.layout_faults() == []
    assert "already running" in cli("restore", *Home(home).backups.glob("*.zip")).stderr
    app.tap("notice", "history", "game-1")
    assert "entry 1" in app.text("fault")
    app.tap("back", "rematch-1")
    assert app.text("headline") == "Set-up"
