"""Tea and Dish cards, each drawn from its top left corner."""

import math
from collections.abc import Sequence

from companion.high_teas.cards import Card, Dish, Flavor, Tea
from ui.art.icons import draw_coin, draw_icon
from ui.art.markers import draw_marker
from ui.art.palette import DARK_WOOD, FLEET_COLORS, INK, PARCHMENT, SAND, SHALLOWS, tint
from ui.art.pen import TITLE, Pen, box
from ui.text import _
from vision.layout import CARD_MARKER_CENTRE_MM, CARD_MARKER_MM, CARD_SIZE_MM, STRIP_MM

WIDTH, HEIGHT = CARD_SIZE_MM
MIDDLE = WIDTH / 2
STRIP_MIDDLE = STRIP_MM / 2
_CORNER_MM = 3.0
_EDGE_MM = 0.9


def draw_blank(pen: Pen, face: str, strip: str, marker: int | None = None) -> None:
    """The camera finds a card with a hidden marker by its dark edge and its tint."""
    edge = box(_EDGE_MM / 2, _EDGE_MM / 2, WIDTH - _EDGE_MM, HEIGHT - _EDGE_MM, _CORNER_MM)
    with pen.inside(edge):
        pen.draw(edge, face)
        pen.draw(box(0, 0, WIDTH, STRIP_MM), strip)
    pen.draw(edge, None, DARK_WOOD, _EDGE_MM)
    if marker is not None:
        draw_marker(pen, marker, *CARD_MARKER_CENTRE_MM, CARD_MARKER_MM)


def _flavor_row(pen: Pen, flavors: Sequence[Flavor], x: float, width: float) -> None:
    rows = 1 if len(flavors) <= 6 else 2
    across = math.ceil(len(flavors) / rows)
    for place, flavor in enumerate(flavors):
        size = min(16.5 / rows, width / across * 1.1)
        pitch = min(size * 1.05, width / across)
        row, column = divmod(place, across)
        y = STRIP_MIDDLE + 0.3 + (row - (rows - 1) / 2) * size
        draw_icon(pen, flavor, x + (column - (across - 1) / 2) * pitch, y, size)


def _dish(pen: Pen, dish: Dish, marker: int | None) -> None:
    draw_blank(pen, tint(FLEET_COLORS[dish.fleet], 0.25), SAND, marker)
    if marker is None:
        _flavor_row(pen, dish.flavors, MIDDLE, WIDTH - 5)
    else:
        half = math.ceil(len(dish.flavors) / 2)
        _flavor_row(pen, dish.flavors[:half], 12.5, 20)
        _flavor_row(pen, dish.flavors[half:], WIDTH - 12.5, 20)
    draw_icon(pen, dish.fleet, 21, 39, 34)
    draw_coin(pen, dish.value, 42, 66, 34)


def _tea(pen: Pen, tea: Tea, marker: int | None) -> None:
    draw_blank(pen, PARCHMENT, SHALLOWS, marker)
    draw_icon(pen, "tea", 12, STRIP_MIDDLE, 15)
    if tea.deck:
        draw_icon(pen, tea.deck, WIDTH - 12, STRIP_MIDDLE, 12)
    for y, icon, bounty in ((31, tea.flavor, tea.flavor_bounty), (53, tea.fleet, tea.fleet_bounty)):
        draw_icon(pen, icon, 17, y, 21)
        draw_coin(pen, bounty, 46, y, 20)
    pen.text(_("Both"), 17, 75, 10, TITLE, INK, fit=26)
    draw_coin(pen, tea.combo_bounty, 46, 75, 20)


def draw_card(pen: Pen, card: Card, marker: int | None = None) -> None:
    """With a marker, the printed practice card; without, the bold face for the screen."""
    if isinstance(card, Tea):
        _tea(pen, card, marker)
    else:
        _dish(pen, card, marker)
