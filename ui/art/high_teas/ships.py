"""The ship boards, each a whole landscape page."""

from collections.abc import Sequence
from itertools import groupby

from companion.high_teas.ships import (
    PANTRY_SLOTS,
    PRACTICE_SERVE_TWICE_ROUND,
    PRACTICE_SHIPS,
    ROUNDS,
    TEA_TIN_SLOTS,
    Compartment,
    Space,
)
from ui.art.icons import draw_icon
from ui.art.palette import (
    CREAM,
    DARK_WOOD,
    FADED_INK,
    FOAM,
    GOLD,
    PARCHMENT,
    RED,
    SEA,
    WHITE,
    WOOD,
    tint,
)
from ui.art.paper import FRAME_HEIGHT, draw_waves
from ui.art.pen import BODY, BOLD, TITLE, Pen, box, oval
from ui.art.pieces import draw_place
from ui.text import _, ngettext

BOARD_WIDTH = FRAME_HEIGHT
_MIDDLE = BOARD_WIDTH / 2
_HULL_HEIGHT = 78
_CABINS_LEFT, _CABINS_WIDTH = 16, 232
_SEAT_RADIUS = 12


def _compartments() -> dict[Compartment, tuple[str, str]]:
    return {
        "hold": (_("Smuggler’s Hold"), FOAM),
        "galley": (_("Galley"), CREAM),
        "quarters": (_("Captain’s Quarters"), tint(RED, 0.12)),
    }


Offer = tuple[tuple[str, ...], str, str]  # what a space gives: icons, a headline, small print


def offer(space: Space) -> Offer:
    if space.compartment == "hold":
        picks = ngettext("{count} pick", "{count} picks", space.picks).format(count=space.picks)
        return ("tea", "chest"), picks, _("teas or gear")
    if space.compartment == "galley":
        dishes = ngettext("{count} dish", "{count} dishes", space.picks).format(count=space.picks)
        if space.gear:
            gear = ngettext("and {count} gear", "and {count} gear", space.gear)
            return ("dish", "chest"), dishes, gear.format(count=space.gear)
        return ("dish",), dishes, ""
    then = _("then draw a tea") if space.reward == "tea" else _("then draw a dish")
    return ("captain", space.reward or "dish"), _("Serve"), then


def seat_centres(count: int) -> list[tuple[float, float]]:
    """Where the pirates stand, from the hull's top left corner."""
    return [(_CABINS_LEFT + (place + 0.5) * _CABINS_WIDTH / count, 29) for place in range(count)]


def draw_hull(pen: Pen, spaces: Sequence[Space], offers: Sequence[Offer]) -> None:
    """The action spaces in their compartments, and the sea under them."""
    foot = _HULL_HEIGHT
    hull = f"M1 -9 L12 -9 15 0 240 0 Q254 -2 263 -12 Q264 60 244 {foot} L22 {foot} Q0 66 1 -9 Z"
    with pen.inside(hull):
        pen.draw(hull, tint(WOOD, 0.4))
        planks = "".join(f"M0 {y} L{BOARD_WIDTH} {y}" for y in range(-4, foot, 7))
        pen.draw(planks, None, tint(WOOD, 0.8), 0.25)
    pen.draw(hull, None, DARK_WOOD, 0.9)
    pitch, left = _CABINS_WIDTH / len(spaces), float(_CABINS_LEFT)
    for compartment, group in groupby(space.compartment for space in spaces):
        width = pitch * len(list(group))
        name, ground = _compartments()[compartment]
        pen.draw(box(left + 1, 4, width - 2, 66, 4), ground, DARK_WOOD, 0.5)
        pen.text(name, left + width / 2, 10.5, 5.5, TITLE, fit=width - 6)
        left += width
    seats = seat_centres(len(spaces))
    pen.draw("M{} {} L{} {}".format(*seats[0], *seats[-1]), None, RED, 0.9, dash=(0.1, 2))
    for order, ((x, y), (icons, headline, detail)) in enumerate(zip(seats, offers, strict=True), 1):
        draw_seat(pen, x, y, order)
        for place, icon in enumerate(icons):
            draw_icon(pen, icon, x + (place - (len(icons) - 1) / 2) * 12, 49, 11)
        pen.text(headline, x, 59, 5, TITLE, fit=pitch - 5)
        pen.text(detail, x, 65, 3.4, fit=pitch - 5)
    pen.draw(box(0, foot - 3, BOARD_WIDTH, 5), WHITE)
    for row in range(2):
        draw_waves(pen, 4 * row, foot - 3 + 3.5 * row, BOARD_WIDTH - 8 * row, SEA, crest=8)


def draw_seat(pen: Pen, x: float, y: float, order: int) -> None:
    pen.draw(oval(x, y, _SEAT_RADIUS), WHITE, DARK_WOOD, 0.6)
    pen.draw(oval(x, y, _SEAT_RADIUS - 1.4), None, GOLD, 0.8)
    pen.text(str(order), x, y, 9, TITLE, tint(WOOD, 0.6))


def draw_bonus_track(pen: Pen, y: float, serve_twice_round: int | None) -> None:
    pen.text(_("Bonus Track"), 0, y - 2, 5.5, TITLE, align="left", fit=38)
    pen.text(_("lift one tile each round"), 0, y + 4, 3.4, BODY, FADED_INK, "left", fit=38)
    for round_number in range(1, ROUNDS + 1):
        x = BOARD_WIDTH - 11 - (ROUNDS - round_number) * 25
        twice = round_number == serve_twice_round
        draw_place(pen, x, y, tint(GOLD, 0.5) if twice else CREAM)
        pen.text(str(round_number), x, y - 2 * twice, 8, TITLE, WOOD)
        if twice:
            pen.text(_("Serve Twice"), x, y + 5, 3, BOLD, fit=17)


def _sail(pen: Pen, x: float, width: float) -> None:
    left, right = x - width / 2, x + width / 2
    pen.draw(box(x - 1.2, 29, 2.4, 74, 1), WOOD, DARK_WOOD)
    pen.draw(f"M{x + 1.2} 29 L{x + 16} 32 {x + 1.2} 35 Z", RED, DARK_WOOD)
    sail = (
        f"M{left + 3} 38 L{right - 3} 38 Q{right + 3} 52 {right} 68 Q{x} 61 {left} 68 "
        f"Q{left - 3} 52 {left + 3} 38 Z"
    )
    pen.draw(sail, CREAM, DARK_WOOD, 0.5)
    pen.draw(box(left, 36.8, width, 1.8, 0.9), WOOD, DARK_WOOD)


def draw_ship(pen: Pen, players: int) -> None:
    serves_twice = players > 2
    pirates = players if serves_twice else 2 * players
    draw_bonus_track(pen, 12, PRACTICE_SERVE_TWICE_ROUND if serves_twice else None)
    deck = 102
    pen.draw(f"M2 {deck - 9} L50 33 132 33 214 33 262 {deck - 12}", None, FADED_INK, 0.25)
    for x, width in ((50, 52), (_MIDDLE, 86), (214, 52)):
        _sail(pen, x, width)
    pen.text(_("The Tempest in a Teacup"), _MIDDLE, 47, 6.5, TITLE, fit=78)
    pen.text(_("an unofficial practice ship"), _MIDDLE, 55.5, 3.8, BODY, FADED_INK, fit=78)
    draw_icon(pen, "skull", 50, 51, 20)
    pen.text(str(players), 214, 48, 15, TITLE, RED)
    pen.text(_("players"), 214, 58.5, 5, TITLE, fit=44)
    width = pirates * 28 + 36
    left = 188 - width  # clear of the Serve Twice places
    pen.draw(box(left, deck - 31, width, 36, 4), PARCHMENT, DARK_WOOD, 0.6)
    pen.paragraph(_("Upper Deck"), left + 18, deck - 20, 26, 6, TITLE, align="centre")
    pen.text(_("turn order"), left + 18, deck - 6, 3.4, BODY, FADED_INK, fit=28)
    for place in range(pirates):
        draw_seat(pen, left + 48 + place * 28, deck - 15.5, place + 1)
    if serves_twice:
        for x in (226, 202):
            draw_place(pen, x, deck - 11.5, tint(GOLD, 0.25))
            pen.paragraph(_("Serve Twice goes here"), x, deck - 13, 17, 2.9, align="centre")
    spaces = PRACTICE_SHIPS[players]
    with pen.at(0, deck):
        draw_hull(pen, spaces, [offer(space) for space in spaces])
    rows = _(
        "Above the ship lies the Tea Tin ({teas} teas); below it, the Pantry ({dishes} dishes)."
    )
    words = rows.format(teas=TEA_TIN_SLOTS, dishes=PANTRY_SLOTS)
    pen.text(words, _MIDDLE, 186, 3.4, BODY, FADED_INK, fit=BOARD_WIDTH)
