"""Three buttons and an LED on the Pi's header, through gpiozero."""

import atexit
import contextlib
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal

from gpiozero import LED, Button, GPIOPinInUse, PinInvalidPin

from companion.language import _
from hw.board import is_pi
from hw.working_folder import visiting

BUTTONS = ("next", "undo", "who")
BOUNCE_S = 0.03  # lgpio wants the level steady for this long, so much more would swallow presses
HOLD_S = 0.7
STUCK_S = 6.0

_CHIPS = Path("/dev")
_HEADER_CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, 4 and 3

_log = logging.getLogger(__name__)

FaultCode = Literal["no-gpio", "no-lgpio", "forbidden", "bad-pin", "busy", "failed"]


class PanelFault(Exception):
    """There are no buttons. `code` says why, and the message gives the particulars."""

    def __init__(self, code: FaultCode, detail: str = "") -> None:
        super().__init__(detail or code)
        self.code: FaultCode = code


class Panel:
    """The wired buttons. Keep a reference to it, or they fall silent.

    A button acts when it is let go, which is the first moment that a hold can be told from a
    button that has stuck or has a box lying on it. The LED changes once a press has become a hold.
    """

    def __init__(
        self,
        on_press: Callable[[str, bool], None],
        on_fault: Callable[[], None],
        clock: Callable[[], float],
    ) -> None:
        self._on_press, self._on_fault = on_press, on_fault
        self._clock = clock
        self._buttons: dict[str, Button] = {}
        self._led: LED | None = None
        self._lit = False
        self._pressed_at_s: dict[str, float] = {}
        self._released_at_s: dict[str, float] = {}
        self._devices = contextlib.ExitStack()

    def connect(self, pins: Mapping[str, int], pin_factory: Any) -> None:
        if pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
            pin_factory = _header_pins()
            self._devices.callback(pin_factory.close)
        self._led = self._devices.enter_context(LED(pins["led"], pin_factory=pin_factory))
        for name in BUTTONS:
            button = Button(
                pins[name], bounce_time=BOUNCE_S, hold_time=HOLD_S, pin_factory=pin_factory
            )
            self._buttons[name] = self._devices.enter_context(button)
            # gpiozero would leave lgpio calling the closed button, which ends lgpio's one thread.
            self._devices.callback(setattr, button.pin, "when_changed", None)
            button.when_pressed = self._guarded(self._pressed, name)
            button.when_held = self._guarded(self._held, name)
            button.when_released = self._guarded(self._released, name)

    @property
    def stuck(self) -> list[str]:
        """The buttons that have been down since the start, or for longer than anyone holds one."""
        too_early_s = self._clock() - STUCK_S
        return [
            name
            for name, button in self._buttons.items()
            if button.is_pressed and self._pressed_at_s.get(name, too_early_s) <= too_early_s
        ]

    def light(self, on: bool) -> None:
        self._lit = on
        self._show(on)

    def close(self) -> None:
        self._led = None
        self._buttons = {}
        self._devices.close()

    def _guarded(self, handle: Callable[[str], None], name: str) -> Callable[[], None]:
        """All pins share one callback thread, and an exception would end it and silence them."""

        def callback() -> None:
            try:
                handle(name)
            except Exception:
                _log.exception("The %s button failed", name)
                self._on_fault()

        return callback

    def _show(self, on: bool) -> None:
        if led := self._led:
            led.value = on

    def _pressed(self, name: str) -> None:
        now_s = self._clock()
        # Only some of gpiozero's back ends debounce, and worn contacts outlast the others.
        if name not in self._released_at_s or now_s - self._released_at_s[name] > 2 * BOUNCE_S:
            self._pressed_at_s[name] = now_s

    def _held(self, name: str) -> None:
        if name in self._pressed_at_s:
            self._show(not self._lit)

    def _released(self, name: str) -> None:
        now_s = self._released_at_s[name] = self._clock()
        pressed_at_s = self._pressed_at_s.pop(name, None)
        self._show(self._lit)
        if pressed_at_s is not None:
            report_release(name, now_s - pressed_at_s, self._on_press)


def report_release(name: str, down_s: float, on_press: Callable[[str, bool], None]) -> None:
    """Pass on a button that was down for so long as a press or a hold, unless it had stuck."""
    if down_s < STUCK_S:
        on_press(name, down_s >= HOLD_S)


def open_panel(
    pins: Mapping[str, int],
    on_press: Callable[[str, bool], None],
    pin_factory: Any = None,
    clock: Callable[[], float] = time.monotonic,
    on_fault: Callable[[], None] = lambda: None,
) -> Panel:
    """Claim the BCM pins named next, undo, who and led. Raises PanelFault.

    `on_press(name, held)` runs on the GPIO thread and should only queue an intent.
    `on_fault` hears there of an exception, which has been logged.
    """
    panel = Panel(on_press, on_fault, clock)
    try:
        panel.connect(pins, pin_factory)
    except Exception as error:  # lgpio's errors share no base class with gpiozero's
        panel.close()
        if isinstance(error, PanelFault):
            raise
        if isinstance(error, PinInvalidPin):
            raise PanelFault("bad-pin", str(error)) from error
        busy = isinstance(error, GPIOPinInUse) or "busy" in str(error)
        raise PanelFault("busy" if busy else "failed", str(error)) from error
    return panel


def _header_pins() -> Any:
    """lgpio, the only back end for a Pi 5, on the chip whose label says that it is the header."""
    if not is_pi():
        raise PanelFault("no-gpio", _("this is not a Raspberry Pi"))
    lgpio = _import_lgpio()
    chips = sorted(_CHIPS.glob("gpiochip*"))
    for chip in chips:
        number = int(chip.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in _HEADER_CHIP_LABELS:
                return _lgpio_factory(number)
    if not all(os.access(chip, os.R_OK | os.W_OK) for chip in chips):
        raise PanelFault("forbidden", _("no permission to use the GPIO pins"))
    raise PanelFault("no-gpio", _("no GPIO chip drives the header"))


def _lgpio_factory(chip: int) -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class SturdyPin(LGPIOPin):  # type: ignore[misc]
        def _call_when_changed(self, *edge: int) -> None:
            """An edge that arrives just as its button is closed makes gpiozero raise."""
            try:
                super()._call_when_changed(*edge)
            except Exception:
                _log.info("An edge on a closed pin was dropped", exc_info=True)

    factory = LGPIOFactory(chip=chip)
    factory.pin_class = SturdyPin
    return factory


def _import_lgpio() -> Any:
    """On import, lgpio moves to LG_WD and makes a pipe there, so it must be writable."""
    if "LG_WD" not in os.environ:
        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="quartermaster-")
        atexit.register(shutil.rmtree, os.environ["LG_WD"], ignore_errors=True)
    try:
        with visiting(os.environ["LG_WD"]):
            import lgpio
    except ImportError as error:
        raise PanelFault("no-lgpio", str(error)) from error
    if not hasattr(lgpio, "gpiochip_open"):  # PyPI's wheel for Python 3.13 is empty
        raise PanelFault("no-lgpio", _("the lgpio that is installed is an empty placeholder"))
    return lgpio
