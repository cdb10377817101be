"""The three buttons and the LED, whether or not they are there."""

from collections.abc import Callable
from typing import Any

from companion.settings import Pins
from hw.buttons import Panel, PanelFault, open_panel
from ui.station.subscribers import Subscribers


class Buttons:
    """`presses` tells of each button and whether it was held. `fault` says why there are none."""

    def __init__(self, on_fault: Callable[[], None]) -> None:
        self.presses: Subscribers[tuple[Any, bool]] = Subscribers()
        self.fault: PanelFault | None = None
        self._panel: Panel | None = None
        self._on_fault = on_fault

    @property
    def connected(self) -> bool:
        return self._panel is not None

    @property
    def stuck(self) -> list[str]:
        return self._panel.stuck if self._panel else []

    def connect(self, pins: Pins) -> None:
        self.close()
        try:
            self._panel = open_panel(pins.model_dump(), self._pressed, on_fault=self._on_fault)
            self.fault = None
        except PanelFault as fault:
            self.fault = fault

    def light(self, on: bool) -> None:
        if self._panel:
            self._panel.light(on)

    def close(self) -> None:
        panel, self._panel = self._panel, None
        if panel:
            panel.close()

    def _pressed(self, button: str, held: bool) -> None:
        self.presses.tell((button, held))
