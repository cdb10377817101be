"""The parts that lay a view out."""

from collections.abc import Sequence

from kivy.graphics import Color, RoundedRectangle
from kivy.uix.widget import Widget as KivyWidget

from ui.app.theme import px, rgb
from ui.views.theme import RADIUS
from ui.views.widgets import Box, Widget


class Part(KivyWidget):
    """One widget of a view on the screen. It is placed once, by its box, and then draws itself.

    Kivy's own layouts settle over many passes, each of which would fit text and rasterise art
    again. Views are drawn afresh at every tap, so they are laid out in one pass from the top.
    """

    def __init__(self, shows: Widget) -> None:
        super().__init__(opacity=shows.opacity)
        self.shows = shows
        self.fixed = [None if side is None else px(side) for side in (shows.w, shows.h)]
        self.has_place = False

    def apply_class_lang_rules(self, *_arguments: object, **_options: object) -> None:
        """There are no kv rules to look for."""

    def most_height(self, width: float) -> float | None:
        """The most of a column that this part takes at a given width, in real pixels."""
        return None if self.shows.most_h is None else px(self.shows.most_h)

    def place(self, x: float, y: float, width: float, height: float) -> None:
        self.size, self.pos, self.has_place = (width, height), (x, y), True
        self.redraw()

    def redraw(self) -> None:
        """Draw in the place that has been given."""


class BoxPart(Part):
    def __init__(self, box: Box, parts: Sequence[Part]) -> None:
        super().__init__(box)
        pad = box.pad if isinstance(box.pad, tuple) else (box.pad, box.pad)
        self.padding = [px(side) for side in pad] * 2  # left, top, right and bottom
        self._axis, self._gap = int(box.vertical), px(box.gap)
        self._layers: list[tuple[str, Sequence[float]]] = []
        if box.rim:
            self.paint(box.rim)
        if box.fill:
            self.paint(box.fill, inset=(3, 3, 3, 3) if box.rim else (0, 0, 0, 0))
        self._parts = parts
        for part in parts:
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
        while growing := {p: p.shows.grow for p in self._parts if p not in lengths}:
            share = max(0, room - sum(lengths.values())) / (sum(growing.values()) or 1)
            full = {
                part: most
                for part, grow in growing.items()
                if self._axis and (most := part.most_height(breadth)) and most < share * grow
            }
            lengths |= full or {part: share * grow for part, grow in growing.items()}
        return [(part, lengths[part]) for part in self._parts]
