"""The duel's practice set as one PDF."""

from functools import partial

from companion.duel.cards import (
    KINDS,
    PRACTICE_COPIES,
    PRACTICE_CREW,
    PRACTICE_IDS,
    PRACTICE_TOTALS,
    Kind,
)
from companion.duel.state import HITS_TO_SINK
from ui.art.duel.cards import draw_duel_card
from ui.art.icons import draw_icon
from ui.art.palette import (
    CREAM,
    DARK_WOOD,
    FADED_INK,
    FOAM,
    GOLD,
    PLAYER_COLORS,
    RED,
    SEA,
    WOOD,
    tint,
)
from ui.art.paper import FRAME_WIDTH, Drawing, PaperPage, card_pages, draw_waves, tile
from ui.art.pen import BODY, BOLD, TITLE, Pen, box
from ui.art.pieces import (
    TOKEN_MM,
    TYPE_MM,
    Component,
    Opening,
    Section,
    backs_page,
    bind_set,
    draw_cut_line,
    draw_place,
    draw_token,
)
from ui.text import _

_GALLEON_MM = (FRAME_WIDTH, 104.0)


def _galleons() -> dict[str, str]:
    return {"red": _("The Scalded Kettle"), "blue": _("The Cracked Saucer")}


def _setting_up() -> Section:
    return (
        _("Setting up"),
        (
            _(
                "Two play, with two ordinary dice. Each takes a galleon, stands {crew} crew on it "
                "and puts a damage marker on 0. The gold and the ghost wait in the middle. Deal "
                "five cards each; the higher roll starts."
            ).format(crew=PRACTICE_CREW),
        ),
    )


def _turn() -> Section:
    return (
        _("Your turn"),
        (
            _("1. If you like, swap up to two cards for new ones."),
            _(
                "2. If you like, play two cards of one kind and roll both dice. A doubloon stands "
                "in for any card. If the total is on the card, it does what it says. Keep the "
                "pirates that your rival loses beside your galleon."
            ),
            _(
                "3. Hit or miss, discard the pair and refill your hand. An empty deck is remade "
                "from the shuffled discards."
            ),
        ),
    )


def _gold_and_ghost() -> Section:
    return (
        _("The gold and the ghost"),
        (
            _(
                "Roll a double and the gold is yours, wherever it was. Its holder plays with one "
                "more card, and discards one on losing it."
            ),
            _(
                "The first player left with no crew takes the ghost aboard, and plays on with two "
                "fewer cards. The ghost is always the last pirate to go."
            ),
        ),
    )


def _winning() -> Section:
    return (
        _("Winning"),
        (
            _(
                "You win when your rival has nobody aboard and the ghost cannot save them, or when "
                "your fourth cannon hit sinks their galleon."
            ),
            _(
                "If you must stop early, count 2 for each pirate aboard, 1 for each lost pirate "
                "beside your galleon, and 1 for the gold. The higher count wins."
            ),
        ),
    )


def _totals(kind: Kind) -> tuple[int, ...]:
    return () if kind == "doubloon" else PRACTICE_TOTALS[kind]


def _example(pen: Pen) -> None:
    pair: tuple[Kind, Kind] = ("pistol", "doubloon")
    for place, kind in enumerate(pair):
        with pen.at(16 + place * 30, 0, 0.42):
            draw_duel_card(pen, kind, _totals(kind))
    left = FRAME_WIDTH / 2 + 4
    pen.text(_("A shot that hits"), left, 3, 4.8, TITLE, SEA, "left")
    words = _(
        "The doubloon is wild, so these are a pair of pistols. You roll a total of {total}, which "
        "is on the card, and your rival loses a pirate."
    )
    pen.paragraph(words.format(total=_totals("pistol")[0]), left, 9, FRAME_WIDTH - left, TYPE_MM)


def _galleon(pen: Pen, crew: str) -> None:
    color = PLAYER_COLORS[crew]
    width, height = _GALLEON_MM
    middle = width / 2
    draw_cut_line(pen, width, height)
    pen.draw(f"M8 46 L{middle} 7 {width - 8} 43", None, FADED_INK, 0.25)
    pen.draw(box(middle - 1.2, 4, 2.4, 56, 1), WOOD, DARK_WOOD)
    pen.draw(
        "M52 10 L137 10 Q144 20 140 32 Q94 26 49 32 Q45 20 52 10 Z",
        tint(color, 0.25),
        DARK_WOOD,
        0.5,
    )
    pen.draw(box(49, 8.8, 91, 1.8, 0.9), WOOD, DARK_WOOD)
    pen.text(_galleons()[crew], middle, 17.5, 7.5, TITLE, fit=80)
    pen.text(_("an unofficial practice galleon"), middle, 24.5, 3.2, BODY, fit=80)
    hull = "M6 46 L17 46 21 58 164 58 Q176 55 183 43 Q186 80 164 95 L26 95 Q4 84 6 46 Z"
    pen.draw(hull, tint(WOOD, 0.4), DARK_WOOD, 0.9)
    for place in range(2 * PRACTICE_CREW):  # room for the whole of the other crew to desert
        x = middle + (place - PRACTICE_CREW + 0.5) * 22.5
        draw_place(pen, x, 47, CREAM)
        if place < PRACTICE_CREW:
            draw_icon(pen, "meeple", x, 47, 10, tint(color, 0.5))
    draw_icon(pen, "cannon", 32, 72, 14)
    pen.text(_("Damage"), 32, 83, 4.6, TITLE, fit=22)
    for hits in range(HITS_TO_SINK + 1):
        x, sunk = 58 + hits * 23, hits == HITS_TO_SINK
        draw_place(pen, x, 76, tint(RED, 0.1 * hits))
        pen.text(str(hits), x, 76 - 2 * sunk, 9, TITLE)
        if sunk:
            pen.text(_("Sunk!"), x, 81.5, 3.4, BOLD, fit=17)
    for row in range(2):
        draw_waves(pen, 5 + 4 * row, 95.5 + 3 * row, width - 10 - 8 * row, crest=8)


def _pieces(pen: Pen) -> None:
    tile(pen, [partial(_galleon, crew=crew) for crew in _galleons()], _GALLEON_MM, 1)
    tokens: list[Drawing] = [
        partial(draw_token, icon="gold", label=_("Gold"), ground=tint(GOLD, 0.3)),
        partial(draw_token, icon="ghost", label=_("Ghost"), ground=FOAM),
    ]
    for crew in _galleons():
        color = PLAYER_COLORS[crew]
        token = partial(draw_token, ground=tint(color, 0.25), color=color)
        tokens += [partial(token, icon="meeple", label=_("Crew"))] * PRACTICE_CREW
        tokens.append(partial(token, icon="cannon", label=_("Damage")))
    with pen.at(0, 2 * _GALLEON_MM[1] + 8):
        tile(pen, tokens, (TOKEN_MM, TOKEN_MM), 10)


def duel_practice_pdf(paper: str) -> bytes:
    cards = [
        partial(draw_duel_card, kind=kind, totals=_totals(kind), marker=PRACTICE_IDS[kind])
        for kind in KINDS
        for _copy in range(PRACTICE_COPIES[kind])
    ]
    deck = _("{count} cards").format(count=len(cards))
    parts = [
        Component(deck, card_pages(cards, deck)),
        Component(
            _("Two galleons, their crews and damage markers, the gold and the ghost"),
            [PaperPage(_pieces, _("Galleons"))],
        ),
        Component(_("Card backs (optional)"), [backs_page("skull", _("Duel"), SEA)]),
    ]
    opening = Opening(
        _("Duel practice set"),
        "skull",
        [_setting_up()],
        [_turn(), _gold_and_ghost(), _winning()],
        _example,
        type_mm=4.2,
    )
    return bind_set(opening, parts, paper)
