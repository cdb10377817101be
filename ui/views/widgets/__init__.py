"""The few widgets that every view is made of. They are plain values, which a front end draws."""

from ui.views.widgets.base import Sizing, Widget
from ui.views.widgets.boxes import Box, across, column, grid, row, sheet, space
from ui.views.widgets.keys import Key, PhotoKey, choices, tab_bar, toggle
from ui.views.widgets.pictures import Art, DieFace, Icon, Mark, Picture, Point, meeple
from ui.views.widgets.text import Coins, Entry, Text

__all__ = [
    "Art",
    "Box",
    "Coins",
    "DieFace",
    "Entry",
    "Icon",
    "Key",
    "Mark",
    "PhotoKey",
    "Picture",
    "Point",
    "Sizing",
    "Text",
    "Widget",
    "across",
    "choices",
    "column",
    "grid",
    "meeple",
    "row",
    "sheet",
    "space",
    "tab_bar",
    "toggle",
]
