"""Rows, columns and panels. Children that are None are left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Unpack

from ui.art import palette
from ui.views.theme import GAP, portrait
from ui.views.widgets.base import Sizing, Widget


class BoxOptions(Sizing, total=False):
    gap: float
    pad: float | tuple[float, float]
    fill: str | None
    rim: str | None


@dataclass(kw_only=True)
class Box(Widget):
    """Along a box, children take their fixed size or a share. Across it, they fill or centre."""

    kind: ClassVar[str] = "box"
    children: list[Widget]
    vertical: bool = False
    gap: float = GAP
    pad: float | tuple[float, float] = 0  # all round, or at the sides and at the ends
    fill: str | None = None
    rim: str | None = None

    def walk(self) -> Iterator[Widget]:
        yield self
        for child in self.children:
            yield from child.walk()


def _box(vertical: bool, children: Sequence[Widget | None], options: BoxOptions) -> Box:
    return Box(children=[child for child in children if child], vertical=vertical, **options)


def row(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    return _box(False, children, options)


def column(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    return _box(True, children, options)


def across(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    """A box along the screen's long side: a row in landscape, a column in portrait."""
    return _box(portrait(), children, options)


def sheet(*children: Widget | None, **options: Unpack[BoxOptions]) -> Box:
    """A column on parchment, to be written on in ink."""
    parchment: BoxOptions = {"fill": palette.PARCHMENT, "rim": palette.WOOD, "pad": 10}
    return _box(True, children, parchment | options)


def grid(
    cells: Sequence[Widget], columns: int, cell_h: float | None = None, **sizing: Unpack[Sizing]
) -> Box:
    """Equal cells, row by row. With `cell_h`, the grid is as tall as its rows."""
    rows = [list(cells[first : first + columns]) for first in range(0, len(cells), columns)]
    if cell_h:
        sizing["h"] = len(rows) * (cell_h + GAP) - GAP
    return column(*(row(*r, *(space() for _ in range(columns - len(r)))) for r in rows), **sizing)


def space(**sizing: Unpack[Sizing]) -> Widget:
    return Widget(**sizing)
