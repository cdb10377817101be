"""The solo board. Teas lie along its top edge, and the Pantry's dishes along its foot."""

from companion.high_teas.ships import PANTRY_SLOTS, Space
from companion.high_teas.solo.board import PRACTICE_BOARD, SCALLYWAGS, Places
from ui.art.high_teas.ships import (
    BOARD_WIDTH,
    Offer,
    draw_bonus_track,
    draw_hull,
    draw_seat,
    offer,
    seat_centres,
)
from ui.art.high_teas.tokens import solo_gear_uses
from ui.art.icons import draw_icon
from ui.art.palette import (
    DARK_WOOD,
    FADED_INK,
    FLAVOR_COLORS,
    GOLD,
    NAVY,
    PARCHMENT,
    RED,
    SHALLOWS,
    WHITE,
    tint,
)
from ui.art.pen import BODY, TITLE, Pen, box, oval
from ui.text import _
from ui.text.voice import signed


def _heats() -> tuple[tuple[str, str], ...]:
    return (
        (_("Piping hot"), tint(RED, 0.3)),
        (_("Warm"), tint(GOLD, 0.45)),
        (_("Tepid"), tint(SHALLOWS, 0.5)),
        (_("Stone cold"), tint(FLAVOR_COLORS["salt"], 0.8)),
    )


_DECK_MM = 77


def _offer(space: Space) -> Offer:
    if space.compartment == "hold":
        return ("tea", "chest"), _("Tend tea"), _("or take 2 gear")
    if space.compartment == "quarters":
        return ("captain", "chest"), _("Serve"), _("then take 1 gear")
    return offer(space)


def _tea_track(pen: Pen) -> None:
    width = BOARD_WIDTH / len(_heats())
    for place, (change, (name, ground)) in enumerate(
        zip(PRACTICE_BOARD.temperatures, _heats(), strict=True)
    ):
        with pen.at(place * width, 0):
            pen.draw(box(0.5, 0, width - 1, 20, 3), ground, DARK_WOOD, 0.5)
            draw_icon(pen, "tea", 10, 10, 14)
            pen.text(name, 19, 7.5, 5, TITLE, align="left", fit=26)
            where = _("Tea Track {number}").format(number=place + 1)
            pen.text(where, 19, 14, 3.4, align="left", fit=26)
            pen.text(signed(change), width - 11, 10, 12, TITLE, fit=16)


def _reminders(pen: Pen, y: float) -> None:
    pen.text(_("Solo"), 18, y + 4, 12, TITLE, RED, "left", fit=36)
    pen.text(_("unofficial practice ship"), 18, y + 13, 3.4, BODY, FADED_INK, "left", fit=36)
    hold = _(
        "In the Hold, do one thing: pour a tea onto the hottest space, or move a tea two spaces "
        "hotter, or take two different gear tokens. Teas lie above this board, and dishes below "
        "it."
    )
    pen.paragraph(hold, 64, y, 84, 3.6)
    for row, (gear, use) in enumerate(solo_gear_uses().items()):
        draw_icon(pen, gear, 157, y + row * 7, 6.5)
        pen.text(use, 162, y + row * 7, 3.5, align="left", fit=86)


def _starts(pen: Pen, places: Places, centres: list[tuple[float, float]]) -> None:
    for letter, place in zip(SCALLYWAGS, places, strict=True):
        x, y = centres[place]
        pen.draw(oval(x + 9, y - 8, 4.2), NAVY, WHITE, 0.5)
        pen.text(letter, x + 9, y - 8, 5.6, TITLE, WHITE)


def _pantry(pen: Pen, y: float) -> None:
    pen.draw(box(0.5, y - 14, BOARD_WIDTH - 1, 28, 3), PARCHMENT, DARK_WOOD, 0.5)
    pitch = BOARD_WIDTH / PANTRY_SLOTS
    centres = [((slot + 0.5) * pitch + 8, y) for slot in range(PANTRY_SLOTS)]
    for slot, (x, _y) in enumerate(centres, 1):
        draw_seat(pen, x, y, slot)
        draw_icon(pen, "dish", x - 22, y - 3, 12)
        pen.text(_("Pantry"), x - 22, y + 6, 4, TITLE, fit=17)
    _starts(pen, PRACTICE_BOARD.pantry_starts, centres)


def draw_solo_board(pen: Pen) -> None:
    _tea_track(pen)
    draw_bonus_track(pen, 35, None)
    _reminders(pen, 55)
    spaces = PRACTICE_BOARD.spaces
    with pen.at(0, _DECK_MM):
        draw_hull(pen, spaces, [_offer(space) for space in spaces])
        _starts(pen, PRACTICE_BOARD.ship_starts, seat_centres(len(spaces)))
    _pantry(pen, 174)
