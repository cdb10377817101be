"""The few widgets that every screen is made of. They draw values and hold no rule."""

from ui.app.widgets.boxes import Box, Sizing, across, column, grid, row, sheet, space
from ui.app.widgets.keys import Key, button_key, choices, toggle
from ui.app.widgets.pictures import Icon, Picture, meeple
from ui.app.widgets.text import Text

__all__ = [
    "Box",
    "Icon",
    "Key",
    "Picture",
    "Sizing",
    "Text",
    "across",
    "button_key",
    "choices",
    "column",
    "grid",
    "meeple",
    "row",
    "sheet",
    "space",
    "toggle",
]
