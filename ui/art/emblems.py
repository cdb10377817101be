"""The coloured pictures: flavours, flags, gear, and the things aboard a ship."""

from ui.art.figures import Figure, Layer, patch, rope, stroke
from ui.art.palette import (
    CREAM,
    DARK_GOLD,
    DARK_WOOD,
    FLAVOR_COLORS,
    FLEET_COLORS,
    GOLD,
    IRON,
    LEAF,
    NAVY,
    PLAYER_COLORS,
    RED,
    SAND,
    SEA,
    SHALLOWS,
    STEEL,
    WHITE,
    WOOD,
)
from ui.art.pen import box, oval, star

_POLE = Layer(box(8, 6, 8, 88, 4), WOOD)
PLAIN_FLAG = (Layer("M16 12 L92 12 92 70 16 70 Z", CREAM), _POLE)


def meeple(color: str) -> Figure:
    body = (
        "M50 7 C64 7 68 20 64 33 C80 36 94 41 93 50 C92 57 80 57 72 57 C77 70 88 80 87 92 "
        "L61 92 50 73 39 92 13 92 C12 80 23 70 28 57 C20 57 8 57 7 50 C6 41 20 36 36 33 "
        "C32 20 36 7 50 7 Z"
    )
    return (Layer(body, color),)


def teacup(color: str) -> Figure:
    return (
        *rope("M74 47 C96 40 96 70 66 70", WHITE, 4),
        Layer("M7 80 L85 80 Q78 93 62 93 L30 93 Q14 93 7 80 Z", WHITE),
        Layer("M12 39 L78 39 C78 66 68 81 45 81 C22 81 12 66 12 39 Z", color),
        stroke("M21 58 Q27 51 33 58 Q39 65 45 58 Q51 51 57 58 Q63 65 69 58", WHITE),
        Layer(oval(45, 39, 33, 7), WOOD),
        stroke("M34 24 C26 17 41 14 34 6 M55 24 C47 17 62 14 55 6", IRON, 4.5),
    )


def _skull(bone: str) -> Figure:
    return (
        Layer(
            "M50 10 C72 10 81 25 80 42 C79 53 74 58 67 61 L66 76 34 76 33 61 "
            "C26 58 21 53 20 42 C19 25 28 10 50 10 Z",
            bone,
        ),
        patch(oval(37, 42, 8.5) + oval(63, 42, 8.5) + "M50 50 L55 60 45 60 Z"),
        stroke("M44 68 L44 76 M56 68 L56 76", width=3),
    )


EMBLEMS: dict[str, Figure] = {
    "salt": (
        Layer("M32 34 L68 34 79 83 Q80 93 69 93 L31 93 Q20 93 21 83 Z", FLAVOR_COLORS["salt"]),
        patch("M30 56 Q42 48 52 55 Q62 61 70 54 L76 84 Q76 90 69 90 L31 90 Q24 90 24 84 Z", WHITE),
        stroke("M57 65 C44 58 38 70 50 73 C63 77 56 88 43 81", SEA, 4.5),
        Layer("M29 35 L29 26 C29 1 71 1 71 26 L71 35 Z", STEEL),
        patch(oval(41, 23, 2.8) + oval(50, 17, 2.8) + oval(59, 23, 2.8) + oval(50, 27, 2.8)),
    ),
    "fruit": (
        Layer(
            "M50 24 C72 14 92 28 86 50 C81 70 62 94 50 94 C38 94 19 70 14 50 C8 28 28 14 50 24 Z",
            FLAVOR_COLORS["fruit"],
        ),
        patch(
            "".join(
                oval(x, y, 2.4, 3.6)
                for x, y in ((29, 49), (50, 54), (71, 49), (38, 66), (62, 66), (50, 80))
            ),
            CREAM,
        ),
        Layer("M50 17 L57 6 61 17 79 17 69 28 73 38 58 33 50 43 42 33 27 38 31 28 21 17 Z", LEAF),
    ),
    "chocolate": (
        Layer("M20 7 L60 7 Q60 19 70 18 Q70 29 80 29 L80 92 20 92 Z", FLAVOR_COLORS["chocolate"]),
        patch(box(27, 14, 19, 17, 2) + box(27, 38, 19, 17, 2) + box(54, 38, 19, 17, 2), "#A96C42"),
        stroke("M50 8 L50 66 M21 34.5 L79 34.5", width=3),
        Layer("M16 68 L84 58 84 93 16 93 Z", DARK_WOOD),
        Layer("M15 64 L85 54 85 67 15 77 Z", GOLD),
    ),
    "pink": (
        Layer("M16 10 L94 10 70 42 94 74 16 74 Z", FLEET_COLORS["pink"]),
        Layer(oval(43, 42, 14), WHITE),
        _POLE,
    ),
    "purple": (
        Layer("M16 7 L95 44 16 81 Z", FLEET_COLORS["purple"]),
        patch(star(41, 44, 18, 8), WHITE),
        _POLE,
    ),
    "green": (
        Layer("M16 10 L88 10 88 74 16 74 Z", FLEET_COLORS["green"]),
        stroke("M36 26 L68 58 M68 26 L36 58", WHITE, 10),
        _POLE,
    ),
    "orange": (
        Layer("M16 10 L58 10 C104 10 104 74 58 74 L16 74 Z", FLEET_COLORS["orange"]),
        patch("M52 21 L71 42 52 63 33 42 Z"),
        _POLE,
    ),
    "doubloon": (
        Layer(oval(50, 50, 43), GOLD),
        stroke(oval(50, 50, 33), DARK_GOLD, 3.5),
        patch(star(50, 50, 27, 10, 4), DARK_GOLD),
    ),
    "tea": teacup(SEA),
    "dish": (
        Layer(oval(50, 22, 7), GOLD),
        Layer("M13 72 C13 12 87 12 87 72 Z", STEEL),
        stroke("M26 59 Q29 44 42 39", WHITE, 6),
        Layer("M6 72 L94 72 Q90 86 76 86 L24 86 Q10 86 6 72 Z", GOLD),
    ),
    "cannon": (
        Layer(oval(12, 62, 6), IRON),
        Layer("M24 39 L80 20 89 42 38 72 C16 82 2 48 24 39 Z", IRON),
        Layer("M74 18 L84 14 95 42 85 46 Z", GOLD),
        stroke("M27 47 L66 33", STEEL),
        Layer(oval(46, 71, 20), WOOD),
        stroke("M46 52 L46 90 M27 71 L65 71 M33 58 L59 84 M59 58 L33 84", width=3),
        Layer(oval(46, 71, 6), GOLD, width=3),
    ),
    "monkey": (
        Layer(oval(18, 54, 12) + oval(82, 54, 12), SAND),
        Layer(oval(50, 55, 32, 36), WOOD),
        patch(oval(39, 51, 13) + oval(61, 51, 13) + oval(50, 70, 21, 16), CREAM),
        Layer("M19 41 C20 4 80 4 81 41 Q50 27 19 41 Z", RED),
        patch(oval(40, 52, 4.5) + oval(60, 52, 4.5) + oval(47, 64, 2) + oval(53, 64, 2)),
        stroke("M38 72 Q50 83 62 72"),
    ),
    "parrot": (
        Layer("M34 66 L9 93 28 92 52 74 Z", PLAYER_COLORS["blue"]),
        stroke("M56 78 L58 92 M49 92 L68 92"),
        Layer(
            "M56 7 C76 7 78 26 74 42 C78 68 62 84 30 80 C28 60 34 44 35 28 C36 14 45 7 56 7 Z", RED
        ),
        Layer("M44 41 C66 42 64 74 21 81 C25 62 29 44 44 41 Z", LEAF),
        Layer("M71 17 C92 15 97 35 87 49 Q83 39 70 39 Q65 28 71 17 Z", GOLD),
        patch(oval(56, 25, 9), WHITE),
        patch(oval(57, 25, 4)),
    ),
    "captain": (
        Layer("M24 46 L76 46 C82 76 64 90 50 95 C36 90 18 76 24 46 Z", WOOD),
        Layer("M27 44 L73 44 72 66 Q50 76 28 66 Z", "#F6CFA4", width=3),
        patch(oval(39, 58, 3.5) + oval(61, 58, 8)),
        stroke("M46 48 L73 64 M42 79 Q50 84 58 79", width=3),
        Layer("M5 44 Q10 26 23 26 C30 0 70 0 77 26 Q90 26 95 44 Q76 52 50 44 Q24 52 5 44 Z", RED),
        patch(star(50, 26, 13, 5.5), GOLD),
    ),
    "chest": (
        Layer("M9 48 C9 22 18 16 30 16 L70 16 C82 16 91 22 91 48 L91 86 9 86 Z", WOOD),
        Layer(box(20, 17, 11, 69) + box(69, 17, 11, 69), GOLD, width=3),
        stroke("M9 48 L91 48"),
        Layer(box(40, 39, 20, 25, 4), GOLD, width=3),
        patch(oval(50, 49, 3.5) + box(48.3, 49, 3.4, 9)),
    ),
    "ship": (
        stroke("M50 7 L50 70"),
        Layer("M50 6 L70 11 50 17 Z", RED, width=3),
        Layer("M24 21 L74 21 Q86 40 76 58 L24 58 Q34 40 24 21 Z", CREAM),
        stroke("M46 32 L62 48 M62 32 L46 48", RED, 6),
        Layer("M6 60 L26 60 30 68 72 68 94 60 Q88 84 72 92 L24 92 Q8 80 6 60 Z", WOOD),
        patch(oval(32, 79, 3.5) + oval(49, 79, 3.5) + oval(66, 79, 3.5)),
    ),
    "skull": (*rope("M12 60 L88 88 M88 60 L12 88", WHITE, 7), *_skull(WHITE)),
    "hearts": (
        Layer(
            "M50 28 C62 2 95 12 93 39 C91 60 66 76 50 90 C34 76 9 60 7 39 C5 12 38 2 50 28 Z", RED
        ),
    ),
    "stars": (Layer(star(50, 54, 46, 21), GOLD),),
    "trophy": (
        *rope("M28 20 L11 20 Q10 46 34 48 M72 20 L89 20 Q90 46 66 48", GOLD, 3),
        Layer("M25 8 L75 8 C77 44 66 56 56 61 L58 78 42 78 44 61 C34 56 23 44 25 8 Z", GOLD),
        patch(star(50, 31, 15, 6.5), DARK_GOLD),
        Layer(box(27, 77, 46, 15, 3), WOOD),
    ),
    "die": (
        Layer(box(10, 10, 80, 80, 16), WHITE),
        patch("".join(oval(x, y, 7.5) for x in (30, 70) for y in (30, 70)) + oval(50, 50, 7.5)),
    ),
    "cards": (
        Layer("M6 26 L48 12 68 76 26 90 Z", NAVY),
        Layer(box(40, 14, 50, 72, 6), WHITE),
        Layer(oval(65, 50, 12), GOLD),
    ),
    "knife": (
        *rope("M33 68 L14 87", WOOD, 9),
        Layer("M28 56 Q54 22 93 7 Q84 48 45 73 Z", STEEL),
        stroke("M41 60 L74 27", WHITE, 3.5),
        *rope("M21 52 L49 80", GOLD, 6),
    ),
    "pistol": (
        stroke("M36 56 C38 74 60 70 57 52"),
        *rope("M34 33 L26 21 18 23", STEEL, 3),
        Layer("M36 29 L82 29 94 23 94 50 82 44 36 44 Z", STEEL),
        Layer("M28 33 L44 33 48 42 74 42 72 53 42 56 Q30 62 30 78 L7 76 Q7 44 28 33 Z", WOOD),
        Layer(oval(18, 78, 12, 8), GOLD),
    ),
    "bomb": (
        stroke("M62 30 Q68 14 80 19"),
        Layer("M50 28 L58 20 75 35 68 44 Z", STEEL),
        Layer(oval(42, 60, 33), IRON),
        stroke("M21 56 Q24 42 37 38", STEEL, 6),
        Layer(star(82, 18, 13, 6, 6), GOLD, RED, 3),
    ),
    "desertion": (
        Layer("M24 8 Q42 4 56 12 Q72 20 90 12 L88 48 Q72 56 56 48 Q42 40 24 46 Z", WHITE),
        Layer(box(19, 5, 7, 68, 3.5), WOOD),
        Layer("M6 66 L94 66 Q86 90 68 92 L30 92 Q12 88 6 66 Z", WOOD),
        stroke("M14 78 L86 78", DARK_WOOD, 3),
        stroke("M42 30 L72 30 M63 22 L73 30 63 39", RED, 5),
    ),
    "locker": (
        Layer(oval(50, 50, 44), SEA),
        stroke(oval(50, 24, 6) + "M50 31 L50 80 M37 41 L63 41 M25 59 C30 87 70 87 75 59", CREAM, 7),
        patch("M17 64 L23 49 35 60 Z M83 64 L77 49 65 60 Z", CREAM),
        patch(oval(75, 32, 4) + oval(25, 35, 3), SHALLOWS),
    ),
    "ghost": (
        Layer("M17 48 C17 -4 83 -4 83 48 L87 92 73 82 62 93 50 82 38 93 27 82 13 92 Z", "#E3F5F1"),
        Layer("M19 33 C26 0 74 0 81 33 Q50 22 19 33 Z", SEA),
        patch(oval(37, 47, 6, 8) + oval(63, 47, 9) + oval(50, 68, 6, 7), NAVY),
        stroke("M44 30 L82 60", NAVY, 3),
    ),
    "gold": tuple(
        layer
        for x, y in ((6, 54), (50, 54), (28, 24))
        for layer in (
            Layer(f"M{x + 8} {y} L{x + 36} {y} {x + 44} {y + 30} {x} {y + 30} Z", GOLD),
            stroke(f"M{x + 14} {y + 9} L{x + 28} {y + 9}", CREAM),
        )
    ),
}
