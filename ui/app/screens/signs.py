"""The small signs that say what is missing: a camera, the buttons, a working disk."""

from kivy.uix.widget import Widget

from ui.app.theme import DARK_RED, MUTED, SMALL
from ui.app.widgets import Icon, Text, row
from ui.art import palette
from ui.runtime import Runtime
from ui.text import _

_SIGN = 24


def machine_state(runtime: Runtime) -> object:
    """What the signs depend on, but for the disk, which the shell watches for every screen."""
    return runtime.eyes.status, runtime.panel is None


def not_saved(saved: bool) -> Widget | None:
    if saved:
        return None
    words = Text(_("Not saved"), SMALL, palette.WHITE, "bold")
    return row(words, w=88, h=32, pad=(4, 0), fill=DARK_RED, name="not-saved")


def signs(runtime: Runtime) -> list[Widget]:
    """For the camera and the buttons."""
    shown: list[Widget] = []
    if runtime.eyes.status not in ("ready", "ended"):
        wanted = runtime.eyes.status not in (None, "not-asked")
        shown.append(
            Icon("no-camera", palette.GOLD if wanted else MUTED, w=_SIGN, name="no-camera")
        )
    if runtime.panel is None:
        shown.append(Icon("no-button", MUTED, w=_SIGN, name="no-buttons"))
    return shown
