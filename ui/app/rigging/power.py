"""Quitting, and on a Pi shutting down."""

from concurrent.futures import Future

from kivy.app import App
from kivy.uix.widget import Widget

from hw import power
from ui.app.rigging.errands import errand
from ui.app.screen import Screen
from ui.app.shell import Shell
from ui.app.theme import DANGER, DARK_RED, LARGE, PAPER, portrait
from ui.app.widgets import Icon, Key, Text, across, sheet
from ui.art import palette
from ui.text import _


class PowerScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.confirming = False
        self.shutdown: Future[None] | None = None

    def build(self) -> Widget:
        words, color = self._how_things_stand()
        keys = [Key(_("Quit"), App.get_running_app().stop, PAPER, size=LARGE, name="quit")]
        if self.shutdown and not self._refusal():
            words, keys = _("Shutting down. Unplug once the green light has stayed off."), []
        elif self.confirming:
            words = _("Shut the Pi down? {state}").format(state=words)
            # On the other side from the key that asked, so that one tap cannot count twice.
            keys = [
                Key(_("Yes, shut down"), self._shut_down, DANGER, size=LARGE, name="confirm"),
                Key(_("No"), lambda: self.set(confirming=False), PAPER, size=LARGE, name="cancel"),
            ]
        elif power.can_shut_down():
            keys.append(Key(_("Shut down"), self._ask, DANGER, size=LARGE, name="shut-down"))
        return self.page(
            _("Quit or shut down") if power.can_shut_down() else _("Quit"),
            sheet(
                Icon("power", color, h=80),
                Text(words, 24, color, "bold", name="verdict"),
                across(*keys, h=76 * (len(keys) if portrait() else 1), gap=12),
                pad=24,
            ),
        )

    def changed(self) -> None:
        self.refresh()

    def _how_things_stand(self) -> tuple[str, str]:
        if refusal := self._refusal():
            words = _(
                "The system refused to shut down ({cause}). Quit, and use the desktop's menu."
            )
            return words.format(cause=refusal), DARK_RED
        if not self.records.saved:
            return _("The latest changes are not saved yet, and would be lost."), DARK_RED
        return _("Everything is saved. A game in progress resumes next time."), palette.INK

    def _refusal(self) -> str | None:
        fault = self.shutdown.exception() if self.shutdown and self.shutdown.done() else None
        return str(fault).rstrip(".") if fault else None

    def _ask(self) -> None:
        self.set(confirming=True, shutdown=None)

    def _shut_down(self) -> None:
        self.set(confirming=False, shutdown=errand(self.shell, power.shut_down))
