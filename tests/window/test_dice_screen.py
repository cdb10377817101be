import sqlite3
from contextlib import closing

import numpy as np
import pytest

from companion.store.home import Home
from tests.dice_screen.logs import a_roll, store
from tools.window.tours.dice import (
    TABLE,
    clear_table,
    enter,
    logged,
    lying,
    roll,
    roll_a_logo,
    tap_picture,
)
from ui.cli._taught_faces import load_taught
from ui.demo.dice import paint_dice, throw

pytestmark = pytest.mark.window


def marks(app):
    return [mark for mark in app.find("live-view")["marks"] if mark["label"]]


def marked_faces(app):
    return [mark["label"] for mark in marks(app)]


def tap_mark(app, at):
    left, top, width, height = marks(app)[at]["box"]
    tap_picture(app, left + width / 2, top + height / 2)


def counted_faces(app):
    app.tap("statistics")
    bars = app.find("faces")["artwork"]["bars"]
    app.tap("back")
    return [seen for _face, seen, _expected in bars]


def stored(app, cli):
    app.wait(lambda: app.snapshot["saved"], "the disk")
    lines = cli("rolls", "--json").lines
    return [(line["faces"], line["status"]) for line in lines if "error" not in line]


def test_a_thrown_roll_is_shown_marked_and_put_right_by_taps_and_buttons(launch, cli):
    app = launch("--camera", "usb:0", pins=True)
    app.tap("new-dice")
    roll(app, 5, 2)
    assert (app.text("total"), app.sound) == ("7", "roll")
    app.wait(lambda: marked_faces(app) == ["5", "2"], "the marks")
    tap_mark(app, 1)
    app.tap("face-3")
    assert (app.text("total"), marked_faces(app)) == ("8", ["5", "3"])
    app.press("undo")
    app.sees("read by the camera")
    app.press("undo", held=True)
    app.sees("corrected")

    app.tap("dice-setup", "expect-2", "back")
    roll(app, 6, 1, 4)
    app.sees("Expected 2 dice, saw 3")
    assert (counted_faces(app), app.led()) == ([0, 0, 1, 0, 1, 0], True)
    app.tap("die-2", "remove-die")
    assert (counted_faces(app), app.led()) == ([1, 0, 1, 0, 1, 1], False)
    roll(app, 4)
    app.sees("Expected 2 dice, saw 1")
    app.tap("add-die", "face-2", "undo")
    app.press("next")
    app.sees("confirmed")
    app.press("who")
    app.sees("5 dice counted so far")
    assert stored(app, cli) == [([3, 5], "corrected"), ([1, 6], "corrected"), ([4], "confirmed")]


def test_a_logo_is_taught_by_two_taps_and_known_after_a_power_cut(launch, cli, home):
    app = launch("--camera", "usb:0")
    app.tap("new-dice")
    roll_a_logo(app)
    app.wait(lambda: marked_faces(app) == ["5", "?"], "the marks")
    tap_mark(app, 1)
    app.tap("face-6")
    app.sees("Learnt")
    assert stored(app, cli) == [([5, 6], "corrected")]
    app.wait(lambda: load_taught(Home(home)).faces, "the taught face on disk")
    app.kill()

    app = launch("--camera", "usb:0")
    app.tap("new-dice")
    roll_a_logo(app, 600)
    assert (app.text("caption"), app.text("total")) == ("Roll 2, read by the camera", "11")


def test_only_thrown_dice_in_the_tray_are_counted_and_a_still_table_is_not_redrawn(launch, cli):
    app = launch("--camera", "usb:0")
    app.film([paint_dice(TABLE, lying((3, 3)))] * 2)
    app.tap("new-dice", "count")
    assert app.text("total") == "6?"
    app.tap("remove-roll", "dice-setup")
    tap_picture(app, 0.58, 0.9)
    tap_picture(app, 0.1, 0.1)
    app.tap("back")
    roll(app, 6, 1, 4)
    assert app.text("total") == "7"

    six, again = lying((6, 5))
    app.film([paint_dice(TABLE, [six])] * 8)
    app.wait(lambda: len(app.find("live-view")["marks"]) == 2, "the tray and one die")
    app.film(throw(TABLE, [again], np.random.default_rng(1), lying=[six]))
    app.wait(lambda: logged(app) == 2 and len(marks(app)) == 2, "the second roll")
    assert (app.text("total"), app.text("die-0")) == ("11", "kept")
    assert counted_faces(app) == [1, 0, 0, 0, 1, 1]

    app.film([paint_dice(TABLE, [six, again])] * 4)
    before = app.state("redraws")
    app.film([paint_dice(TABLE, [six, again])] * 10)
    assert app.state("redraws") == before

    app.plug_camera(False)
    app.sees("The camera is unplugged")
    app.plug_camera(True)
    app.wait(lambda: app.has("live-view"))
    clear_table(app)
    assert [faces for faces, _status in stored(app, cli)] == [[1, 6], [5, 6]]


def test_rolls_by_touch_outlive_a_power_cut_a_new_series_and_a_full_disk(launch, cli, home):
    store(home, *(a_roll(6, 6) for _roll in range(30)), a_roll(1, 2, status="unsure"), "{")
    app = launch("--camera", "none")
    app.tap("new-dice", "statistics")
    assert app.text("verdict") == "These rolls look uneven"
    assert app.text("left-out") == "1 unsure roll is left out."
    app.tap("back", "rolls")
    app.sees("1 stored roll cannot be read")
    app.tap("new-series")
    enter(app, 4, 4)
    assert stored(app, cli)[-1] == ([4, 4], "entered")
    app.kill()

    app = launch("--camera", "none")
    app.tap("new-dice")
    assert (app.text("title"), app.text("total")) == ("Dice: Series 2", "8")
    app.tap("statistics")
    assert app.text("verdict") == "Too few rolls to tell"
    app.tap("back", "rolls", "series", "series-1", "roll-30")
    assert app.text("undo") == "Undo Show the latest"
    app.tap("die-0", "face-5")
    assert (app.text("caption"), app.text("total")) == ("Earlier roll 30, corrected", "11")
    app.tap("next")
    assert app.text("total") == "3?"

    app.tap("rolls", "export", "save-here")
    app.sees("Saved 32 rolls")
    (file,) = (home / "exports").iterdir()
    assert app.text("detail") == f"{file.name}\nin {file.parent}"
    assert file.read_text() == cli("rolls").stdout
    app.ask("refuse_files")
    app.tap("save-here")
    app.sees("No file was written: no space left on device")
    app.tap("back", "back", "camera")
    assert app.page == "CameraPage"


def test_a_roll_that_the_disk_refuses_is_shown_as_not_saved_and_lands_later(launch, cli, home):
    app = launch("--camera", "none")
    launch.expects_faults = True
    app.tap("new-dice", "dice-setup", "expect-2", "back")
    assert stored(app, cli) == []
    with closing(sqlite3.connect(home / "journal.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        app.tap("face-2", "face-6")
        app.sees("Not saved")
        app.tap("back", "new-dice")
        assert (app.text("total"), app.layout_faults()) == ("8", [])
    assert stored(app, cli) == [([2, 6], "entered")]


def test_the_demo_reads_its_dice_and_stores_nothing(launch, cli, home):
    store(home, a_roll(1))
    app = launch("--camera", "none")
    app.tap("try-it", "try-dice")
    for rolls, more in enumerate((0, 3), 1):
        app.tap(*["dice-plus"] * more)
        app.tap("roll")
        app.wait(lambda rolls=rolls: logged(app) == rolls, "the roll")
        assert app.has(f"die-{1 + more}") and not app.has(f"die-{2 + more}")
    app.tap("undo")
    assert app.layout_faults() == []
    app.tap("dice-setup", "expect-3", "back", "back", "new-dice")
    assert app.text("prompt") == "New roll: tap each face, then Next"
    assert stored(app, cli) == [([1], "sure")]
