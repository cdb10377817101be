"""The real gpiozero and lgpio over stand-in chips. `test_real_drivers.py` runs these cases."""

import queue
import threading
from pathlib import Path

import cv2
import gpiozero.pins.local
import numpy as np
import pytest

from hw import buttons
from hw.buttons import PanelFault, open_panel
from hw.cameras import open_camera
from tests.hw.stand_ins.devices import device, is_driven_high, library
from tests.hw.waiting import PATIENCE_S, until

PINS = {"next": 17, "undo": 27, "who": 22, "led": 23}
PI_5_REVISION = 0xD04170


@pytest.fixture(autouse=True)
def pi_5(monkeypatch, tmp_path):
    for number in (11, device.header_chip, 15):
        (tmp_path / f"gpiochip{number}").write_text("")
    monkeypatch.setattr(buttons, "_CHIPS", tmp_path)
    monkeypatch.setattr(buttons, "is_pi", lambda: True)
    monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: PI_5_REVISION)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    device.pin_in_use = -1


def press(panel, name):
    library.set_button(PINS[name], 1)
    until(lambda: name in panel._pressed_at_s)
    library.set_button(PINS[name], 0)


def test_a_relative_camera_path_is_found_while_lgpio_is_in_its_own_folder(monkeypatch, tmp_path):
    """This case comes first, as lgpio changes folder only when it is first imported."""
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("table.png", np.zeros((8, 8), np.uint8))
    names, chdir = queue.Queue(), buttons.os.chdir
    opener = threading.Thread(target=lambda: names.put(open_camera("table.png").name))

    def chdir_and_linger(folder):
        chdir(folder)
        if opener.ident is None:
            opener.start()
            opener.join(0.3)

    monkeypatch.setattr(buttons.os, "chdir", chdir_and_linger)
    open_panel(PINS, print).close()
    opener.join()
    assert (names.get_nowait(), Path.cwd()) == ("table.png", tmp_path)


def test_every_button_and_the_led_work_each_time_the_pins_are_read_again():
    heard = queue.Queue()
    for _opening in range(3):
        panel = open_panel(PINS, lambda name, _held: heard.put(name))
        assert panel.stuck == []
        for name in buttons.BUTTONS:
            press(panel, name)
            assert heard.get(timeout=PATIENCE_S) == name
        for on in (True, False):
            panel.light(on)
            until(lambda on=on: is_driven_high(PINS["led"]) == on)
        panel.close()


def test_an_edge_that_arrives_as_its_button_closes_does_not_end_lgpios_thread():
    import lgpio

    panel = open_panel(PINS, print)
    under_way = [callback.func for callback in lgpio._notify_thread.callbacks]
    panel.close()
    assert len(under_way) == 3 and lgpio._notify_thread.callbacks == []
    for call in under_way:
        call(device.header_chip, PINS["next"], 0, 0)


def test_a_pin_that_another_program_has_is_busy_and_the_rest_are_freed():
    device.pin_in_use = PINS["who"]
    with pytest.raises(PanelFault) as raised:
        open_panel(PINS, print)
    assert raised.value.code == "busy"
    open_panel(PINS | {"who": 5}, print).close()
