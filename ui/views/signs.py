"""The small signs that say what is missing: a camera, the buttons, a working disk."""

from ui.art import palette
from ui.station import Snapshot, Station
from ui.text import _
from ui.views.theme import DARK_RED, MUTED, SMALL
from ui.views.widgets import Icon, Text, Widget, row

_SIGN = 24


def not_saved(snapshot: Snapshot) -> Widget | None:
    if snapshot.saved:
        return None
    words = Text(_("Not saved"), SMALL, palette.WHITE, "bold")
    return row(words, w=88, h=32, pad=(4, 0), fill=DARK_RED, name="not-saved")


def reading(station: Station) -> Widget | None:
    """The sign that says that the cards on the table are being read."""
    if not (station.game_consumer and (station.game_consumer.reading or station.sets_in_use.busy)):
        return None
    words = Text(_("Reading…"), SMALL, palette.INK, "bold")
    return row(words, w=96, h=32, pad=(4, 0), fill=palette.GOLD, name="reading")


def signs(snapshot: Snapshot) -> list[Widget]:
    """The signs for a virtual table, invited phones, a missing camera and missing buttons."""
    shown: list[Widget] = []
    if snapshot.demo:
        shown.append(Text(_("Demo"), SMALL, palette.SHALLOWS, "bold", w=48))
    if snapshot.company.link:
        shown.append(Icon("phone", palette.SHALLOWS, w=_SIGN, name="phones-invited"))
    if snapshot.camera not in ("ready", "ended"):
        wanted = snapshot.camera not in (None, "not-asked")
        color = palette.GOLD if wanted else MUTED
        shown.append(Icon("no-camera", color, w=_SIGN, name="no-camera"))
    if not snapshot.buttons:
        shown.append(Icon("no-button", MUTED, w=_SIGN, name="no-buttons"))
    return shown
