import sys
import threading
import time
from types import SimpleNamespace

import pytest
from gpiozero import Button
from gpiozero.pins.mock import MockFactory

from hw import buttons
from hw.buttons import PanelFault, open_panel

PINS = {"next": 17, "undo": 27, "who": 22, "led": 23}


class Bench:
    """A panel on mock pins, under a clock that the test moves."""

    def __init__(self):
        self.factory = MockFactory()
        self.now_s = 0.0
        self.presses = []
        self.on_press = lambda *press: self.presses.append(press)
        self.panel = open_panel(
            PINS, lambda *press: self.on_press(*press), self.factory, lambda: self.now_s
        )

    def contact(self, name, *spans_s):
        """Close and open the contact in turn, from another thread as lgpio would."""

        def drive():
            pin = self.factory.pin(PINS[name])
            for step, span_s in enumerate(spans_s):
                pin.drive_high() if step % 2 else pin.drive_low()
                self.now_s += span_s

        thread = threading.Thread(target=drive)
        thread.start()
        thread.join()


@pytest.fixture
def bench():
    bench = Bench()
    yield bench
    bench.panel.close()


@pytest.fixture(autouse=True)
def no_pin_factory_chosen(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


def test_a_press_and_a_hold_each_act_once(bench):
    bench.contact("who", 0.1, 0.1, 0.1, 0.1)
    bench.contact("undo", 1.5, 0.1)
    assert bench.presses == [("who", False), ("who", False), ("undo", True)]


def test_a_bouncing_contact_is_one_press(bench):
    bench.contact("next", *[0.002] * 6, 0.2, *[0.004] * 7)
    assert bench.presses == [("next", False)]


def test_a_stuck_button_does_nothing_and_the_others_go_on(bench):
    bench.contact("next", 60)
    bench.contact("who", 0.1, 0.1)
    assert bench.panel.stuck == ["next"]
    bench.contact("next", 0, 1, 0.1, 0.1)
    assert bench.presses == [("who", False), ("next", False)]


def test_a_button_that_is_down_from_the_start_does_nothing(monkeypatch):
    class Jammed(Button):
        def __init__(self, pin, **options):
            super().__init__(pin, **options)
            self.pin.drive_low()

    monkeypatch.setattr(buttons, "Button", Jammed)
    bench = Bench()
    assert bench.panel.stuck == ["next", "undo", "who"]
    bench.contact("next", 0.1, 0.1)
    bench.panel.close()
    assert bench.presses == []


def test_a_failing_callback_does_not_reach_the_gpio_thread(bench, caplog):
    bench.on_press = lambda *_press: 1 / 0
    bench.factory.pin(17).drive_low()
    bench.factory.pin(17).drive_high()
    assert "ZeroDivisionError" in caplog.text


def test_the_led_follows_the_app_and_flips_when_a_press_becomes_a_hold(bench):
    led = bench.factory.pin(23)
    bench.panel.light(True)
    assert led.state
    bench.contact("next", 1)
    deadline_s = time.monotonic() + 10
    while led.state and time.monotonic() < deadline_s:
        time.sleep(0.02)
    assert not led.state
    bench.contact("next", 0, 0)
    assert led.state


@pytest.mark.parametrize(("who", "code"), [(17, "busy"), (99, "bad-pin")])
def test_bad_pins_are_a_fault_that_leaves_every_pin_free(who, code):
    factory = MockFactory()
    with pytest.raises(PanelFault) as raised:
        open_panel(PINS | {"who": who}, print, factory)
    assert raised.value.code == code
    open_panel(PINS, print, factory).close()


@pytest.mark.parametrize(
    ("on_pi", "lgpio", "code"),
    [(False, None, "no-gpio"), (True, None, "no-lgpio"), (True, SimpleNamespace(), "no-lgpio")],
)
def test_no_gpio_is_a_fault_with_no_warnings(monkeypatch, tmp_path, recwarn, on_pi, lgpio, code):
    monkeypatch.setattr(buttons, "is_pi", lambda: on_pi)
    monkeypatch.setenv("LG_WD", str(tmp_path))
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    with pytest.raises(PanelFault) as raised:
        open_panel(PINS, print)
    assert raised.value.code == code
    assert not recwarn
