"""Rows, columns and panels. Children that are None are left out."""

from collections.abc import Callable, Sequence
from typing import TypedDict, Unpack, cast

from kivy.graphics import Color, RoundedRectangle
from kivy.uix.widget import Widget

from ui.app.theme import GAP, RADIUS, portrait, px, rgb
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


class Part(Widget):
    """A widget that is placed once, by its box, and then draws itself.

    Kivy's own layouts settle over many passes, each of which would fit text and rasterise art
    again. Screens here are rebuilt on every tap, so they are laid out in one pass from the top.
    """

    most_h: Callable[[float], float] | None = None  # for a given width, in real pixels

    def __init__(self, **sizing: Unpack[Sizing]) -> None:
        super().__init__()
        self.name = sizing.get("name")
        self.grow = sizing.get("grow", 1)
        self.fixed = [
            None if side is None else px(side) for side in (sizing.get("w"), sizing.get("h"))
        ]
        self.has_place = False

    def apply_class_lang_rules(self, *_arguments: object, **_options: object) -> None:
        """There are no kv rules to look for."""

    def place(self, x: float, y: float, width: float, height: float) -> None:
        self.size, self.pos, self.has_place = (width, height), (x, y), True
        self.redraw()

    def redraw(self) -> None:
        """Draw in the place that has been given."""


class Holder(Part):
    """Gives one of Kivy's own widgets a place in a box."""

    def __init__(self, held: Widget) -> None:
        super().__init__()
        if held.parent:
            held.parent.remove_widget(held)
        self.add_widget(held)

    def redraw(self) -> None:
        self.children[0].pos, self.children[0].size = self.pos, self.size


class Box(Part):
    """Along the box, children take their fixed size or a share. Across it, they fill or centre."""

    def __init__(
        self, vertical: bool, children: Sequence[Part | None], **options: Unpack[BoxOptions]
    ) -> None:
        super().__init__(**cast(Sizing, options))
        pad = options.get("pad", 0)
        self.padding = [px(side) for side in (pad if isinstance(pad, tuple) else (pad, pad))] * 2
        self._axis, self._gap = int(vertical), px(options.get("gap", GAP))
        self._layers: list[tuple[str, Sequence[float]]] = []
        if rim := options.get("rim"):
            self.paint(rim)
        if fill := options.get("fill"):
            self.paint(fill, inset=(3, 3, 3, 3) if rim else (0, 0, 0, 0))
        self._parts = [child for child in children if child is not None]
        for part in self._parts:
            self.add_widget(part)

    def paint(self, color: str, inset: tuple[float, float, float, float] = (0, 0, 0, 0)) -> None:
        """Add a rounded layer behind the children, inset from left, bottom, right and top."""
        self._layers.append((color, inset))

    def redraw(self) -> None:
        if self._layers:
            self.canvas.before.clear()
        for color, inset in self._layers:
            left, bottom, right, top = map(px, inset)
            size = (max(1, self.width - left - right), max(1, self.height - bottom - top))
            with self.canvas.before:
                Color(*rgb(color))
                corner = (self.x + left, self.y + bottom)
                RoundedRectangle(pos=corner, size=size, radius=[px(RADIUS - inset[0])], segments=6)
        left, top, right, bottom = self.padding
        x, y = self.x + left, self.y + bottom
        width, height = max(0, self.width - left - right), max(0, self.height - top - bottom)
        if self._axis:
            for part, length in reversed(self._share_out(height, width)):
                breadth = width if part.fixed[0] is None else part.fixed[0]
                part.place(x + (width - breadth) / 2, y, breadth, length)
                y += length + self._gap
        else:
            for part, length in self._share_out(width, height):
                breadth = height if part.fixed[1] is None else part.fixed[1]
                part.place(x, y + (height - breadth) / 2, length, breadth)
                x += length + self._gap

    def _share_out(self, room: float, breadth: float) -> list[tuple[Part, float]]:
        lengths: dict[Part, float] = {
            part: length for part in self._parts if (length := part.fixed[self._axis]) is not None
        }
        room -= self._gap * (len(self._parts) - 1)
        while growing := [part for part in self._parts if part not in lengths]:
            share = max(0, room - sum(lengths.values())) / (sum(p.grow for p in growing) or 1)
            full = {
                part: part.most_h(breadth)
                for part in growing
                if self._axis and part.most_h and part.most_h(breadth) < share * part.grow
            }
            lengths |= full or {part: share * part.grow for part in growing}
        return [(part, lengths[part]) for part in self._parts]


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


def space(**sizing: Unpack[Sizing]) -> Part:
    return Part(**sizing)
