"""Tea and Dish cards, each drawn from its top left corner."""

import math
from collections.abc import Sequence

from companion.high_teas.cards import Card, Dish, Flavor, FlavorPattern, FleetPattern, Tea
from ui.art.figures import draw_figure
from ui.art.icons import draw_coin, draw_icon
from ui.art.markers import draw_marker
from ui.art.palette import DARK_WOOD, FLEET_COLORS, PARCHMENT, SAND, SHALLOWS, tint
from ui.art.pen import BOLD, TITLE, Pen, box
from ui.art.treats import tea_name, treat
from ui.text import _
from vision.layout import CARD_MARKER_CENTRE_MM, CARD_MARKER_MM, CARD_SIZE_MM, STRIP_MM

WIDTH, HEIGHT = CARD_SIZE_MM
MIDDLE = WIDTH / 2
STRIP_MIDDLE = STRIP_MM / 2
BESIDE_MARKER = (12.5, WIDTH - 12.5)
_CORNER_MM = 3.0
_EDGE_MM = 0.9
_ICONS_IN_A_ROW = 5


def pattern_words() -> dict[FlavorPattern | FleetPattern, str]:
    return {
        "all-salt": _("Salt in every dish"),
        "all-fruit": _("Fruit in every dish"),
        "all-chocolate": _("Chocolate in every dish"),
        "one-of-each": _("One dish of each flavour"),
        "two-icons": _("Two icons in every dish"),
        "two-of-each": _("A double of each flavour"),
        "pink": _("Three pink flags"),
        "purple": _("Three purple flags"),
        "green": _("Three green flags"),
        "orange": _("Three orange flags"),
        "same": _("Three flags, all the same"),
        "different": _("Three flags, all different"),
    }


def draw_blank(pen: Pen, face: str, strip: str, marker: int | None = None) -> None:
    """The camera notices a card whose marker is hidden by its dark edge and its tint."""
    edge = box(_EDGE_MM / 2, _EDGE_MM / 2, WIDTH - _EDGE_MM, HEIGHT - _EDGE_MM, _CORNER_MM)
    with pen.inside(edge):
        pen.draw(edge, face)
        pen.draw(box(0, 0, WIDTH, STRIP_MM), strip)
    pen.draw(edge, None, DARK_WOOD, _EDGE_MM)
    if marker is not None:
        draw_marker(pen, marker, *CARD_MARKER_CENTRE_MM, CARD_MARKER_MM)


def draw_name(pen: Pen, name: str) -> None:
    pen.text(name, MIDDLE, STRIP_MM + 5, 4.8, TITLE, fit=WIDTH - 7)


def draw_small_print(pen: Pen) -> None:
    pen.text(
        _("unofficial practice card"),
        WIDTH - 4,
        HEIGHT - 4.5,
        2.4,
        color=DARK_WOOD,
        align="right",
        fit=34,
    )


def draw_card(pen: Pen, card: Card, marker: int | None = None) -> None:
    """With a marker, the printed practice card; without, a bold face that reads when small."""
    if isinstance(card, Tea):
        draw_blank(pen, PARCHMENT, SHALLOWS, marker)
        draw_icon(pen, "tea", BESIDE_MARKER[0], STRIP_MIDDLE, 15)
        if card.deck:
            draw_icon(pen, card.deck, BESIDE_MARKER[1], STRIP_MIDDLE + 0.3, 12)
        if marker is None:
            _bold_tea(pen, card)
        else:
            _printed_tea(pen, card, marker)
    else:
        draw_blank(pen, tint(FLEET_COLORS[card.fleet], 0.25), SAND, marker)
        if marker is None:
            _bold_dish(pen, card)
        else:
            _printed_dish(pen, card)


def _flavors(pen: Pen, flavors: Sequence[Flavor], x: float, width: float) -> None:
    rows = 1 if len(flavors) <= _ICONS_IN_A_ROW else 2
    across = math.ceil(len(flavors) / rows)
    for place, flavor in enumerate(flavors):
        size = min(16.5 / rows, width / across * 1.15)  # the icons are narrower than their boxes
        pitch = min(size * 1.05, width / across)
        row, column = divmod(place, across)
        y = STRIP_MIDDLE + 0.3 + (row - (rows - 1) / 2) * size
        draw_icon(pen, flavor, x + (column - (across - 1) / 2) * pitch, y, size)


def _parrot(pen: Pen, card: Card, x: float, y: float, size: float) -> None:
    if card.parrot is not None:
        draw_icon(pen, "parrot", x - size / 2, y, size)
        pen.text(
            str(card.parrot), x + size / 12, y, size * 0.8, TITLE, align="left", fit=size * 0.9
        )


def _bold_dish(pen: Pen, dish: Dish) -> None:
    _flavors(pen, dish.flavors, MIDDLE, WIDTH - 5)
    draw_icon(pen, dish.fleet, 21, 39, 34)
    draw_coin(pen, dish.value, 43, 67, 33)
    _parrot(pen, dish, 14, 78, 11)


def _bold_tea(pen: Pen, tea: Tea) -> None:
    _parrot(pen, tea, MIDDLE + 1, STRIP_MIDDLE, 11)
    draw_icon(pen, tea.flavor, 17, 31, 21)
    draw_icon(pen, tea.fleet, 17, 54, 21)
    pen.text(_("Both"), 18, 75, 10, TITLE, fit=26)
    for y, bounty in ((31, tea.flavor_bounty), (53, tea.fleet_bounty), (75, tea.combo_bounty)):
        draw_coin(pen, bounty or "–", 46, y, 20)  # nobody is asked for a bounty that is not met


def _printed_dish(pen: Pen, dish: Dish) -> None:
    half = math.ceil(len(dish.flavors) / 2)
    _flavors(pen, dish.flavors[:half], BESIDE_MARKER[0], 20)
    _flavors(pen, dish.flavors[half:], BESIDE_MARKER[1], 20)
    name, figure = treat(dish)
    draw_name(pen, name)
    draw_figure(pen, figure, MIDDLE, 44, 34)
    draw_icon(pen, dish.fleet, 15, 70, 19)
    draw_coin(pen, dish.value, WIDTH - 14, 70, 18)
    _parrot(pen, dish, 11, HEIGHT - 5.4, 6.5)
    draw_small_print(pen)


def _printed_tea(pen: Pen, tea: Tea, marker: int) -> None:
    draw_name(pen, tea_name(marker))
    for y, pattern, bounty in (
        (36.5, tea.flavor, tea.flavor_bounty),
        (53, tea.fleet, tea.fleet_bounty),
    ):
        draw_icon(pen, pattern, 11.5, y, 14.5)
        pen.paragraph(pattern_words()[pattern], 21, y - 2.2, 22, 3.6, BOLD)
        draw_coin(pen, bounty, 52, y, 13)
    pen.draw(box(4, 62, WIDTH - 8, 16, 8), None, DARK_WOOD)
    pen.text(_("Both at once"), 25, 70, 5, TITLE, fit=34)
    draw_coin(pen, tea.combo_bounty, 51, 70, 16)
    _parrot(pen, tea, 11, HEIGHT - 5.4, 6.5)
    draw_small_print(pen)
