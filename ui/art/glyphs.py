"""Plain one-colour signs for buttons and status lines: what is traced, then what is filled."""

from ui.art.figures import Figure, patch, stroke
from ui.art.pen import box, oval

_WEIGHT = 9
_CAMERA = "M10 30 L30 30 37 19 63 19 70 30 90 30 90 81 10 81 Z" + oval(50, 54, 14)
_BUTTON = "M26 62 L26 48 C26 24 74 24 74 48 L74 62"
_BUTTON_BASE = box(8, 62, 84, 20, 5)
_SPOKES = "M50 6 L50 94 M12 28 L88 72 M12 72 L88 28"  # of a ship's wheel
_SLASH = "M12 10 L88 90"
_SPEAKER = "M8 37 L26 37 50 15 50 85 26 63 8 63 Z"

_GLYPHS = {
    "camera": (_CAMERA, ""),
    "no-camera": (_CAMERA + _SLASH, ""),
    "button": (_BUTTON, _BUTTON_BASE),
    "no-button": (_BUTTON + _SLASH, _BUTTON_BASE),
    "home": ("M9 50 L50 12 91 50 M21 42 L21 87 41 87 41 62 59 62 59 87 79 87 79 42", ""),
    "ledger": (box(18, 9, 64, 82, 8) + "M35 31 L65 31 M35 50 L65 50 M35 69 L54 69", ""),
    "undo": ("M34 14 L12 36 34 58 M14 36 L60 36 C96 36 96 84 60 84 L40 84", ""),
    "redo": ("M66 14 L88 36 66 58 M86 36 L40 36 C4 36 4 84 40 84 L60 84", ""),
    "next": ("M12 50 L86 50 M56 19 L87 50 56 81", ""),
    "back": ("M88 50 L14 50 M44 19 L13 50 44 81", ""),
    "flip": ("M30 86 L30 15 M12 33 L30 14 48 33 M70 14 L70 85 M52 67 L70 86 88 67", ""),
    "gear-wheel": (oval(50, 50, 30) + _SPOKES, oval(50, 50, 12)),
    "check": ("M13 54 L38 79 87 23", ""),
    "cross": ("M20 20 L80 80 M80 20 L20 80", ""),
    "warning": ("M50 11 L92 86 8 86 Z M50 40 L50 58", oval(50, 72, 5.5)),
    "plus": ("M50 15 L50 85 M15 50 L85 50", ""),
    "minus": ("M15 50 L85 50", ""),
    "pencil": ("M12 88 L18 63 69 12 88 31 37 82 Z M58 24 L76 42", ""),
    "sound": ("M64 36 Q74 50 64 64 M77 22 Q100 50 77 78", _SPEAKER),
    "mute": ("M65 36 L91 64 M91 36 L65 64", _SPEAKER),
    "phone": (box(26, 7, 48, 86, 9) + "M44 78 L56 78", ""),
    "power": ("M50 10 L50 48 M29 24 C0 46 16 89 50 89 C84 89 100 46 71 24", ""),
    "chart": (
        "M9 88 L91 88",
        box(14, 50, 19, 28, 3) + box(41, 12, 19, 66, 3) + box(68, 33, 19, 45, 3),
    ),
}
GLYPH_NAMES = tuple(_GLYPHS)


def glyph(name: str, color: str) -> Figure:
    traced, filled = _GLYPHS[name]
    line = stroke(traced, color, _WEIGHT)
    return (line, patch(filled, color)) if filled else (line,)
