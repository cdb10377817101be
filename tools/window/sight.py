"""What is on the screen, as plain values for a driver."""

from collections.abc import Iterator
from typing import Any

from kivy.animation import Animation
from kivy.config import Config
from kivy.core.window import Window

from ui.app.shell import Shell
from ui.app.widgets.boxes import Part
from ui.app.widgets.pictures import PicturePart
from ui.views.widgets import Art, Key


def is_drawn(shell: Shell) -> bool:
    """Whether the screen shows the presenter's latest view, at the window's present size."""
    current = shell.drawn is shell.presenter.view and not shell.redraw.is_triggered
    return bool(current and shell.children and shell.children[0].size == shell.size)


def describe(shell: Shell) -> dict[str, Any]:
    assert shell.drawn
    return {
        "page": shell.drawn.page,
        "snapshot": shell.station.snapshot.as_json(),
        "widgets": list(_widgets(shell)),
        "size": list(shell.size),
        "rotation": Window.rotation,
        "brightness": shell.opacity,
        "dims_after_s": shell.doze and shell.doze.timeout,
        "animating": bool(Animation._instances),
        "input_providers": Config.items("input"),
    }


def _widgets(shell: Shell) -> Iterator[dict[str, Any]]:
    """Each widget with a name, words or an action, and its centre in screen pixels."""
    width, height = Window.size
    for part in shell.walk(restrict=True):
        shows = part.shows if isinstance(part, Part) else None
        if shows is None or not (shows.name or isinstance(shows, Key) or hasattr(part, "text")):
            continue
        x, y = part.center_x, height - part.center_y
        turned = {90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}
        seen = {
            "name": shows.name,
            "text": " ".join(w.text for w in part.walk(restrict=True) if hasattr(w, "text")),
            "centre": turned.get(Window.rotation, (x, y)),
            "size": tuple(part.size)[:: -1 if Window.rotation % 180 else 1],
            "enabled": shows.target is not None if isinstance(shows, Key) else None,
            "face": shows.colors.face if isinstance(shows, Key) else None,
            "cut": getattr(part, "cut", False) is True,
            "split": getattr(part, "splits_a_word", False),
            "inside": min(part.x, part.y, width - part.right, height - part.top) >= -1,
        }
        if isinstance(shows, Art):
            seen["artwork"] = shows.as_json()["artwork"]
        if isinstance(part, PicturePart):
            left, bottom, across, down = part.area()
            seen["area"] = (left, height - bottom - down, across, down)
            seen["marks"] = shows.as_json()["marks"]
        yield seen
