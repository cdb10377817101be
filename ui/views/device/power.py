"""Quitting, and on a Pi shutting down."""

from hw import power
from ui.art import palette
from ui.text import _
from ui.views.page import Page, PageStack
from ui.views.pending import Pending
from ui.views.theme import DANGER, DARK_RED, LARGE, PAPER, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, sheet


def quit_safely(stack: PageStack) -> None:
    """Quit, as the window is being closed. Unsaved moves are rescued first, or else we ask."""
    if isinstance(stack.top, PowerPage) or stack.station.snapshot.saved:
        stack.station.quit()
    else:
        stack.open(PowerPage(stack, leaving=True))


class PowerPage(Page):
    def __init__(self, stack: PageStack, *, leaving: bool = False) -> None:
        super().__init__(stack)
        self._leaving = leaving
        self._rescue = self.in_background(self.storage.rescue)
        self.confirming = False
        self.shutdown: Pending[None] | None = None

    def build(self) -> Widget:
        if self._leaving and self._rescue.value:
            self.station.quit()
        words, color = self._how_things_stand()
        keys = [Key(_("Quit"), self.station.quit, PAPER, size=LARGE, name="quit")]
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
        return self.frame(
            _("Quit or shut down") if power.can_shut_down() else _("Quit"),
            sheet(
                Icon("power", color, h=80),
                Text(words, 24, color, "bold", name="verdict"),
                across(*keys, h=76 * (len(keys) if portrait() else 1), gap=12),
                pad=24,
            ),
        )

    def _how_things_stand(self) -> tuple[str, str]:
        if refusal := self._refusal():
            words = _(
                "The system refused to shut down ({cause}). Quit, and use the desktop's menu."
            )
            return words.format(cause=refusal), DARK_RED
        if not self.station.snapshot.saved and self._rescue.value:
            return _(
                "The disk takes no changes, so they are kept elsewhere for next time."
            ), palette.INK
        if not self.station.snapshot.saved:
            return _("The latest changes are not saved yet, and would be lost."), DARK_RED
        return _("Everything is saved. A game in progress resumes next time."), palette.INK

    def _refusal(self) -> str | None:
        fault = self.shutdown and self.shutdown.error
        return str(fault).rstrip(".") if fault else None

    def _ask(self) -> None:
        self.set(confirming=True, shutdown=None)

    def _shut_down(self) -> None:
        self.set(confirming=False, shutdown=self.in_background(power.shut_down))
