"""The foot of a page that is played on: Undo and Next, each saying what it will do."""

from collections.abc import Callable, Sequence
from functools import partial

from ui.text import _
from ui.views.theme import BODY, GAP, MAIN, PLAIN, SMALL, KeyColors, portrait
from ui.views.widgets.base import Widget
from ui.views.widgets.boxes import column, row
from ui.views.widgets.keys import Key
from ui.views.widgets.text import Text

FOOT = 58

Press = Callable[[str, bool], object]  # a button, and whether it is held


def foot(
    press: Press,
    *,
    undo: str | None,
    can_redo: bool,
    forward: str | Key | None,
    middle: Sequence[Widget] = (),
    undo_title: str | None = None,
) -> Widget:
    """Lay out the foot. `forward` is what Next will do, or a key that takes Next's place."""
    redo = None
    if can_redo:
        again = partial(press, "undo", True)
        redo = Key(_("Redo"), again, icon="redo", size=14, stacked=True, w=60, name="redo")
    back = row(_button_key("undo", undo_title or _("Undo"), undo, press, PLAIN), redo)
    if not isinstance(forward, Key):
        forward = _button_key("next", _("Next"), forward, press, MAIN)
    if portrait() and middle:
        return column(row(*middle), row(back, forward), h=2 * FOOT + GAP)
    return row(back, *middle, forward, h=FOOT)


def _button_key(button: str, title: str, does: str | None, press: Press, colors: KeyColors) -> Key:
    words = column(
        Text(title, SMALL - 1 if does else BODY, colors.ink, "bold", h=19 if does else None),
        Text(does, BODY + 1, colors.ink, "bold") if does else None,
        gap=0,
    )
    action = partial(press, button, False) if does else None
    return Key(words, action, colors, icon=button, name=button)
