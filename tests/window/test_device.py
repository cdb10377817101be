"""The camera, the buttons and the power, set up by touch."""

import sys

import pytest

from companion.store.settings import load_settings
from hw.photos import load_photo
from tools.window.tours.device import from_afar, roll
from ui.demo.serves import DEMO_SERVES
from ui.demo.table import lay_serve, render_table

pytestmark = pytest.mark.window


def test_a_camera_is_chosen_advised_on_locked_and_tried_with_a_serve_and_a_roll(launch, home):
    bare = render_table([])
    app = launch()
    app.tap("camera")
    app.sees("None is switched on until you do")
    assert app.ask("camera_state")["opened"] is None
    app.tap("camera-usb:0")
    app.film([from_afar(bare, 0.54)])
    app.sees("Move closer: stickers are 21 pixels, 32 needed")  # 12 mm at 0.54 × 720 px / 222 mm
    app.film([bare // 6])
    app.sees("Too dark")
    app.wait(lambda: not app.ask("camera_state")["locked"], "the lock to be let go")
    app.film([bare])
    app.sees("The picture is good")
    app.wait(lambda: app.ask("camera_state")["locked"], "the lock")
    app.tap("snapshot")
    app.sees("snapshot-0001.png")
    assert (load_photo(home / "snapshots" / "snapshot-0001.png") == bare).all()
    assert app.layout_faults() == []

    app.tap("on")
    app.film([render_table(lay_serve(*DEMO_SERVES["smash"]))])
    app.sees("Combo 9 + 3 + 3 + 1 = 16")
    app.film([bare])
    app.tap("on")
    app.sees("roll two dice")
    roll(app, (3, 5))
    app.sees("Read as 3 and 5")
    app.plug_camera(False)
    app.sees("The camera is unplugged")
    app.tap("on")
    assert (app.page, load_settings(home / "settings.toml").camera) == ("HomePage", "usb:0")


def test_buttons_are_ticked_off_a_stuck_one_is_named_and_pins_can_be_moved(launch, home):
    app = launch(pins=True)
    app.tap("settings", "tab-device", "buttons")
    app.key("Tab")
    assert "Press Next, Undo and Who" in app.words()
    for button, led in (("undo", False), ("who", True), ("next", False)):
        app.press(button)
        app.wait(lambda button=button: "works" in app.text(f"button-{button}"), "a tick")
        assert app.led() == led
    assert "All three buttons work" in app.words()
    assert str(home / "settings.toml") in app.text("settings-file")

    settings = home / "settings.toml"
    settings.write_text(settings.read_text().replace("who = 22", "who = 99"))
    app.tap("reload")
    app.sees("The pins are unchanged: settings.toml, line")
    settings.write_text(settings.read_text().replace("who = 99", "who = 5"))
    app.tap("reload")
    assert "GPIO 5 header pin 29" in app.text("button-who")
    app.ask("call_a_button_stuck_after", 0)
    app.ask("hold_down", 5)
    app.sees("Who is stuck down")
    assert app.layout_faults() == []

    app.ask("call_a_button_stuck_after", 60)
    app.tap("back")
    app.press("undo")
    app.wait(lambda: app.page == "HomePage", "Undo to go back again")


def test_shutting_down_asks_first_and_explains_a_refusal_and_quitting_exits_0(launch, tmp_path):
    def pretend_to_be_a_pi(code):
        command = (sys.executable, "-c", code)
        app.ask("pretend_to_be_a_pi", command)

    app = launch()
    app.tap("settings", "tab-device", "power")
    assert not app.has("shut-down")
    pretend_to_be_a_pi("exit('Interactive authentication required.')")
    app.tap("back", "power", "shut-down", "confirm")
    app.sees("refused to shut down (Interactive authentication required)")

    pretend_to_be_a_pi(f"open({str(tmp_path / 'off')!r}, 'x')")
    app.tap("shut-down", "cancel", "shut-down")
    assert not (tmp_path / "off").exists()
    app.tap("confirm")
    app.sees("Shutting down")
    app.wait((tmp_path / "off").exists, "the command")

    app.tap("back", "power")
    (key,) = (widget for widget in app.look() if widget["name"] == "quit")
    app._xdotool("mousemove", *map(round, key["centre"]), "click", 1)
    assert app.process.wait(40) == 0
