"""Testing the wiring: press each button, and watch the LED."""

from companion.errors import BadInput
from hw.buttons import BUTTONS
from ui.art import palette
from ui.text import _, ngettext
from ui.text.device import button_name, panel_trouble
from ui.text.voice import listed
from ui.views.inputs import Press
from ui.views.page import Page, PageStack
from ui.views.theme import CHOSEN, DARK_GREEN, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, grid, row, sheet

_STUCK_CHECK_S = 0.5
# The place on the 40-pin header of each GPIO number, from 0.
_HEADER_PINS = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


class ButtonsPage(Page):
    """Only presses from the pins count, so that a keyboard cannot pass the test for them."""

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self.heard: frozenset[str] = frozenset()
        self.stuck: list[str] = []
        self.lit = True
        self.bad_settings: str | None = None
        self.every(_STUCK_CHECK_S, self._check)
        self._check()

    def press(self, press: Press) -> None:
        if press.wired:
            self.heard |= {press.button}
            self._switch()
        else:
            super().press(press)

    @property
    def waits_for_next(self) -> bool:
        return self.lit

    def build(self) -> Widget:
        words, color = self._verdict()
        where = _("To use other pins, edit [pins] in {path}").format(
            path=self.storage.home.settings
        )
        tiles = [*map(self._button, BUTTONS), self._led()]
        reload = Key(_("Read it again"), self._reload, PAPER, w=170, h=TOUCH + 4, name="reload")
        return self.frame(
            _("Test the buttons"),
            sheet(
                Text(words, 22, color, "bold", h=110 if portrait() else 64, name="verdict"),
                grid(tiles, 2 if portrait() else len(tiles)),
                across(
                    Text(where, SMALL, palette.FADED_INK, align="left", name="settings-file"),
                    reload,
                    h=140 if portrait() else 64,
                ),
                gap=10,
                pad=12,
            ),
        )

    def _verdict(self) -> tuple[str, str]:
        if self.bad_settings:
            return _("The pins are unchanged: {cause}").format(cause=self.bad_settings), DARK_RED
        if fault := self.station.buttons.fault:
            return panel_trouble(fault.code), palette.INK if fault.code == "no-gpio" else DARK_RED
        if self.stuck:
            words = ngettext(
                "{buttons} is stuck down. With four legs, wire two that are diagonally opposite.",
                "{buttons} are stuck down. With four legs, wire two that are diagonally opposite.",
                len(self.stuck),
            )
            return words.format(buttons=listed(map(button_name, self.stuck))), DARK_RED
        if waiting := [button_name(button) for button in BUTTONS if button not in self.heard]:
            words = _("Press {buttons}. Each press switches the LED.")
            return words.format(buttons=listed(waiting)), palette.INK
        return _("All three buttons work."), DARK_GREEN

    def _button(self, button: str) -> Widget:
        icon, state, color = "button", _("not pressed yet"), palette.FADED_INK
        if not self.station.snapshot.buttons:
            icon, state = "no-button", _("not connected")
        elif button in self.stuck:
            icon, state, color = "warning", _("stuck"), DARK_RED
        elif button in self.heard:
            icon, state, color = "check", _("works"), DARK_GREEN
        face = self._face(button, Icon(icon, color), state, palette.INK)
        return row(face, fill=palette.SAND, name=f"button-{button}")

    def _led(self) -> Widget:
        if not self.station.snapshot.buttons:
            return self._button("led")
        colors = CHOSEN if self.lit else PAPER
        state = _("should be lit") if self.lit else _("should be dark")
        lamp = Icon("power", palette.GOLD if self.lit else palette.FADED_INK)
        return Key(self._face("led", lamp, state, colors.ink), self._switch, colors, name="led")

    def _face(self, part: str, icon: Widget, state: str, ink: str) -> Widget:
        gpio = getattr(self.storage.settings.value.pins, part)
        return column(
            Text(button_name(part), LARGE, ink, "title", h=38),
            row(icon, pad=8),
            Text(state, 19, ink, "bold", h=28),
            Text(_("GPIO {gpio}").format(gpio=gpio), SMALL, ink, h=21),
            Text(_("header pin {pin}").format(pin=_HEADER_PINS[gpio]), SMALL, ink, h=21),
            gap=0,
            pad=8,
        )

    def _switch(self) -> None:
        self.set(lit=not self.lit)

    def _check(self) -> None:
        self.stuck = self.station.buttons.stuck

    def _reload(self) -> None:
        try:
            self.storage.settings.reload()
        except BadInput as fault:
            self.set(bad_settings=str(fault))
            return
        self.station.buttons.connect(self.storage.settings.value.pins)
        self.set(heard=frozenset(), bad_settings=None)
