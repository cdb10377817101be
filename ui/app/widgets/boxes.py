"""Rows, columns and panels. Children that are None are left out."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from kivy.graphics import Color, RoundedRectangle
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget
from kivy.utils import get_color_from_hex

from ui.app.theme import GAP, RADIUS, portrait, px
from ui.art import palette


class Sizing(TypedDict, total=False):
    """A fixed width or height in design pixels, or a share of what is left."""

    w: float | None
    h: float | None
    grow: float
    name: str  # what the widget is, whatever it says in whichever language


class BoxOptions(Sizing, total=False):
    gap: float
    pad: float | tuple[float, float]
    fill: str | None
    rim: str | None


def size_up(widget: Widget, sizing: Sizing) -> None:
    width, height, grow = sizing.get("w"), sizing.get("h"), sizing.get("grow", 1)
    widget.size_hint = (grow if width is None else None, grow if height is None else None)
    widget.size = (px(width or 0), px(height or 0))
    widget.pos_hint = {"center_x": 0.5, "center_y": 0.5}
    widget.name = sizing.get("name")


class Box(BoxLayout):
    def __init__(
        self, vertical: bool, children: Sequence[Widget | None], **options: Unpack[BoxOptions]
    ) -> None:
        pad = options.get("pad", 0)
        super().__init__(
            orientation="vertical" if vertical else "horizontal",
            spacing=px(options.get("gap", GAP)),
            padding=[px(side) for side in (pad if isinstance(pad, tuple) else (pad, pad))],
        )
        size_up(self, options)
        self._layers: list[tuple[RoundedRectangle, Sequence[int]]] = []
        if rim := options.get("rim"):
            self.paint(rim)
        if fill := options.get("fill"):
            self.paint(fill, inset=(3, 3, 3, 3) if rim else (0, 0, 0, 0))
        for child in children:
            if child is not None:
                self.add_widget(child)

    def add_widget(self, child: Widget) -> None:
        # A child's share is along the box; across it, the child fills the box.
        crosswise = "size_hint_x" if self.orientation == "vertical" else "size_hint_y"
        if getattr(child, crosswise) is not None:
            setattr(child, crosswise, 1)
        super().add_widget(child)

    def paint(self, color: str, inset: tuple[float, float, float, float] = (0, 0, 0, 0)) -> None:
        """Add a rounded layer behind the children, inset from left, bottom, right and top."""
        with self.canvas.before:
            Color(*get_color_from_hex(color))
            shape = RoundedRectangle(radius=[px(RADIUS - inset[0])], size=(0, 0))
        self._layers.append((shape, [px(side) for side in inset]))

    def do_layout(self, *arguments: object) -> None:
        for shape, (left, bottom, right, top) in self._layers:
            shape.pos = (self.x + left, self.y + bottom)
            shape.size = (max(1, self.width - left - right), max(1, self.height - bottom - top))
        super().do_layout(*arguments)


def row(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    return Box(False, children, **options)


def column(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    return Box(True, children, **options)


def across(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    """Along the screen's long side: a row in landscape, a column in portrait."""
    return Box(portrait(), children, **options)


def sheet(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    """A column on parchment. Write on it in ink."""
    look: BoxOptions = {"fill": palette.PARCHMENT, "rim": palette.WOOD, "pad": 10}
    return Box(True, children, **(look | options))


def grid(
    cells: Sequence[Widget], columns: int, cell_h: float | None = None, **sizing: Unpack[Sizing]
) -> Box:
    """Equal cells, row by row. With `cell_h`, the grid is as tall as its rows."""
    rows = [list(cells[first : first + columns]) for first in range(0, len(cells), columns)]
    if cell_h:
        sizing["h"] = len(rows) * (cell_h + GAP) - GAP
    return column(*(row(*r, *(space() for _ in range(columns - len(r)))) for r in rows), **sizing)


def space(**sizing: Unpack[Sizing]) -> Widget:
    widget = Widget()
    size_up(widget, sizing)
    return widget
