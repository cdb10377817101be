"""What the practice cards are called, and the food that is pictured on them."""

from typing import NamedTuple

from companion.high_teas.cards import Dish, Flavor
from companion.high_teas.practice import PRACTICE
from ui.art.emblems import EMBLEMS
from ui.art.figures import LINE, Figure, Layer, patch, rope, stroke
from ui.art.palette import (
    CREAM,
    DARK_GOLD,
    FLAVOR_COLORS,
    FLEET_COLORS,
    GOLD,
    INK,
    LEAF,
    SEA,
    SHALLOWS,
    STEEL,
    WHITE,
)
from ui.art.pen import box, oval
from ui.text import _

_PASTRY = "#E5AC5F"
_JAM, _COCOA = FLAVOR_COLORS["fruit"], FLAVOR_COLORS["chocolate"]
_PLATE = (Layer(oval(50, 80, 48, 14), CREAM), stroke(oval(50, 79, 40, 9.5), SEA, 1))


def _dots(color: str, radius: float, *places: tuple[int, int]) -> Layer:
    return patch("".join(oval(x, y, radius) for x, y in places), color)


def _cherry(x: int, y: int) -> Figure:
    stalk = f"M{x} {y - 5} Q{x} {y - 13} {x + 7} {y - 15}"
    return stroke(stalk), Layer(oval(x, y, 6), _JAM), _dots(WHITE, 1.4, (x - 2, y - 2))


def _colors(x: int, y: int) -> Figure:
    """A pirate's flag on a cocktail stick."""
    return (
        stroke(f"M{x} {y} L{x} {y - 28}"),
        Layer(
            f"M{x} {y - 28} L{x + 20} {y - 28} {x + 15} {y - 22} {x + 20} {y - 16} {x} {y - 16} Z",
            INK,
        ),
        stroke(
            f"M{x + 5} {y - 25} L{x + 11} {y - 19} M{x + 11} {y - 25} L{x + 5} {y - 19}", WHITE, 1.6
        ),
    )


_KNOT = (
    "M30 74 C44 64 64 48 60 34 C56 16 12 22 16 54 C20 88 80 88 84 54 "
    "C88 22 44 16 40 34 C36 48 56 64 70 74"
)
_PRETZEL = (
    *rope(_KNOT, _PASTRY, 9, edge=2),
    _dots(
        WHITE,
        1.5,
        (17, 48),
        (24, 33),
        (21, 64),
        (44, 79),
        (58, 79),
        (79, 65),
        (83, 48),
        (75, 32),
        (50, 54),
    ),
)
_KIPPER = (
    Layer("M14 70 L50 60 86 70 86 77 50 88 14 77 Z", _PASTRY),
    Layer("M68 60 L91 42 86 60 91 76 Z", SEA),
    Layer("M34 44 Q44 30 56 33 L56 48 Z", SEA),
    Layer("M9 60 C24 36 56 38 74 60 C56 80 24 80 9 60 Z", STEEL),
    stroke(
        "M29 48 Q35 60 29 72 M42 53 Q46 57 42 61 M50 58 Q54 62 50 66 M57 53 Q61 57 57 61", SEA, 1.6
    ),
    _dots(INK, 2.4, (21, 57)),
    *_colors(62, 49),
)
_TART = (
    Layer("M14 58 L22 79 Q50 90 78 79 L86 58 Z", _PASTRY),
    stroke("M27 68 L30 80 M42 70 L43 83 M58 70 L57 83 M73 68 L70 80", DARK_GOLD, 1.6),
    Layer(oval(50, 56, 37, 16), _PASTRY),
    Layer(oval(50, 55, 29, 10.5), _JAM),
    *rope("M33 49 L67 61 M67 49 L33 61", CREAM, 4.5, edge=1.5),
    *_colors(50, 53),
)
_JELLY = (
    Layer(
        "M19 78 L26 48 Q27 40 35 39 L38 30 Q50 23 62 30 L65 39 Q73 40 74 48 L81 78 Q50 92 19 78 Z",
        _JAM,
    ),
    stroke("M35 39 Q50 46 65 39 M39 50 L36 82 M61 50 L64 82", width=1.6),
    stroke("M31 52 L27 72 M49 54 L49 72", FLEET_COLORS["pink"], 3),
    Layer(oval(50, 27, 11, 5), WHITE),
    *_cherry(50, 20),
)
_BISCUIT = (
    Layer(oval(63, 58, 24), _COCOA),
    _dots(CREAM, 2.2, (72, 45), (79, 58), (73, 70)),
    Layer("M40 27 C4 27 4 85 40 85 C60 85 70 68 68 52 Q56 52 57 42 Q46 40 48 28 Z", _PASTRY),
    _dots(_COCOA, 3.8, (33, 41), (23, 58), (42, 56), (34, 73), (55, 68)),
)
_SLICE = (
    Layer("M15 50 L84 42 84 76 15 84 Z", _COCOA),
    stroke("M17 62 L82 54 M17 73 L82 65", CREAM, 3),
    Layer("M15 50 L62 25 Q80 28 84 42 Z", "#A96C42"),
    *_colors(60, 37),
)
_CHEESE = (
    Layer("M12 54 L66 48 66 78 12 82 Z", GOLD),
    Layer("M12 54 L48 31 Q62 34 66 48 Z", CREAM),
    _dots(DARK_GOLD, 4, (23, 66), (38, 72), (45, 59)),
    Layer("M73 46 Q70 30 87 30 Q88 44 73 46 Z", LEAF),
    *(
        Layer(oval(x, y, 6.5), FLEET_COLORS["purple"])
        for x, y in ((72, 78), (66, 68), (79, 68), (61, 56), (85, 56), (73, 57), (72, 48))
    ),
)
_CUPCAKE = (
    Layer("M25 56 L33 82 Q50 88 67 82 L75 56 Z", SHALLOWS),
    stroke("M37 60 L41 83 M50 60 L50 84 M63 60 L59 83", SEA, 1.6),
    Layer(box(21, 46, 58, 15, 7.5), _COCOA),
    Layer(box(29, 35, 42, 13, 6.5), _COCOA),
    Layer(box(38, 26, 24, 11, 5.5), _COCOA),
    *_cherry(50, 21),
)
_DOUGHNUT = (
    Layer(oval(50, 59, 35, 26), _PASTRY),
    Layer(
        "M16 54 C18 24 82 24 84 54 Q82 68 71 66 Q64 78 52 71 Q40 78 32 67 Q18 68 16 54 Z", _COCOA
    ),
    Layer(oval(50, 51, 11, 6), CREAM),
    _dots(
        WHITE, 1.6, (27, 51), (35, 41), (48, 38), (62, 40), (73, 49), (67, 59), (54, 64), (38, 61)
    ),
    *_colors(68, 45),
)
_TOWER = (
    Layer(box(18, 64, 64, 20, 5), _COCOA),
    Layer(box(27, 47, 46, 17, 4), _JAM),
    Layer(box(36, 32, 28, 15, 4), FLAVOR_COLORS["salt"]),
    _dots(
        CREAM, 2.4, (28, 74), (39, 74), (50, 74), (61, 74), (72, 74), (38, 55), (50, 55), (62, 55)
    ),
    *_colors(50, 32),
)


class _Treat(NamedTuple):
    figure: Figure
    names: tuple[str, ...]  # by the dish's value, from 1


def _treats() -> dict[tuple[Flavor, ...], _Treat]:
    return {
        ("salt",): _Treat(
            _PRETZEL, (_("Reef-Knot Pretzel"), _("Bosun’s Twist"), _("Admiral’s Tangle"))
        ),
        ("fruit",): _Treat(
            _TART, (_("Jolly Jam Tart"), _("X Marks the Tart"), _("Ruby Hoard Tart"))
        ),
        ("chocolate",): _Treat(
            _BISCUIT, (_("Ship’s Chip Biscuit"), _("Biscuits of Eight"), _("Black Spot Biscuit"))
        ),
        ("salt", "salt"): _Treat(_KIPPER, (_("Skipper’s Kipper"),)),
        ("fruit", "fruit"): _Treat(_JELLY, (_("Sea-Legs Jelly"),)),
        ("chocolate", "chocolate"): _Treat(_SLICE, (_("Bilge Mud Cake"),)),
        ("salt", "fruit"): _Treat(_CHEESE, (_("Cheese and Grapeshot"), _("Stowaway’s Supper"))),
        ("fruit", "chocolate"): _Treat(
            _CUPCAKE, (_("Crow’s Nest Cupcake"), _("Mutineer’s Muffin"))
        ),
        ("salt", "chocolate"): _Treat(_DOUGHNUT, (_("Salted Lifebuoy"), _("Dough Overboard"))),
        ("salt", "fruit", "chocolate"): _Treat(_TOWER, (_("Three-Decker Gateau"),)),
    }


_FINE_LINE = 2.0  # these are printed larger than an icon, so they take a finer pen


def _tea_names() -> tuple[str, ...]:
    return (
        *(_("Earl Grey Beard"), _("Shiver Me Tippers"), _("Rosy Dawn Watch"), _("Kraken Green")),
        *(_("Old Salt’s Brew"), _("Scurvy Stopper"), _("Cocoa Cove"), _("Peach on the Beach")),
        *(
            _("Double-Barrel Blend"),
            _("First Mate Maté"),
            _("Lavender Lagoon"),
            _("Pekoe-Leg Pete"),
        ),
        *(_("Seven Seas Sencha"), _("Dark and Stormy"), _("Kelp Me Quick"), _("Marooned Mandarin")),
        *(
            _("Blushing Buccaneer"),
            _("Oolong Way Home"),
            _("Gunpowder Broadside"),
            _("Royal Ransom"),
        ),
        *(
            _("Coral Chamomile"),
            _("Squid-Ink Souchong"),
            _("Plum the Depths"),
            _("Limey’s Delight"),
        ),
        *(
            _("Mint Condition Loot"),
            _("Chai of the Storm"),
            _("Rooibos Rover"),
            _("Hibiscus Hijack"),
        ),
        *(_("Sunset Swashbuckler"), _("Ceylon, Sailor!")),
    )


def tea_name(marker: int) -> str:
    return dict(zip(PRACTICE.teas, _tea_names(), strict=True)).get(str(marker), _("Tea"))


def treat(dish: Dish) -> tuple[str, Figure]:
    """A dish's name and picture. One that is not in the practice set stays under its cover."""
    if dish.flavors not in _treats():
        return _("Cook’s Surprise"), EMBLEMS["dish"]
    figure, names = _treats()[dish.flavors]
    fine = tuple(
        layer._replace(width=_FINE_LINE) if layer.width == LINE else layer
        for layer in (*_PLATE, *figure)
    )
    return names[(dish.value - 1) % len(names)], fine
