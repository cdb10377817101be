"""The colours of a pirate's tea table, as hex strings."""

INK = "#2B1D16"
FADED_INK = "#75604E"
WHITE = "#FFFFFF"
BLACK = "#000000"
CREAM = "#FFF8E7"
PARCHMENT = "#F4E4C1"
SAND = "#E6C98F"
WOOD = "#B9783F"
DARK_WOOD = "#6E4122"
NAVY = "#14283C"
DEEP = "#0D1B2A"
DECK = "#21405C"
MUTED = "#93AEC4"
SEA = "#2A7F8E"
SHALLOWS = "#A9D8D6"
FOAM = "#DDF0EA"
GOLD = "#F6C343"
DARK_GOLD = "#C48A1A"
RED = "#D23B34"
LEAF = "#4CA64C"
STEEL = "#CBD5DC"
IRON = "#56626E"
GUIDE = "#CFC6B8"  # pale enough that the camera takes it for bare paper

# Each fleet has its own lightness, shape and emblem too, so grey print tells them apart.
FLEET_COLORS = {"pink": "#F79AC0", "purple": "#7A48B5", "green": "#2F9655", "orange": "#F5891F"}
FLAVOR_COLORS = {"salt": "#9FD0EE", "fruit": "#E23B47", "chocolate": "#7B4526"}
PLAYER_COLORS = {"red": "#DB4437", "blue": "#3B82D6", "yellow": "#F7CE3E", "white": "#F5F2EA"}
MEEPLE_COLORS = PLAYER_COLORS | {  # with those that have no printed pirates
    "green": "#3FAE5A",
    "orange": "#F5891F",
    "purple": "#9460D6",
    "pink": "#F79AC0",
}
_DIE_BODIES = {
    "grey": STEEL,
    "black": "#26262B",
    "red": "#C62D27",
    "orange": "#F5891F",
    "yellow": "#F7CE3E",
    "green": "#237A40",
    "blue": "#2866B8",
    "purple": "#7A48B5",
    "pink": "#F79AC0",
    "brown": "#7B4526",
    "mixed": SAND,
}
_PALE_DICE = (WHITE, STEEL, SAND, *(_DIE_BODIES[name] for name in ("orange", "yellow", "pink")))


def die_paint(color: str) -> tuple[str, str]:
    """The body and the pips of a die whose colour has this name. Any other die is white."""
    body = _DIE_BODIES.get(color, WHITE)
    return body, INK if body in _PALE_DICE else WHITE


def tint(color: str, strength: float) -> str:
    """Thin a colour with white: strength 1 leaves it as it is, and 0 leaves bare paper."""
    channels = (round(255 - (255 - channel) * strength) for channel in bytes.fromhex(color[1:]))
    return "#" + bytes(channels).hex().upper()
