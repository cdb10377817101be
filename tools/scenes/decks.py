"""Six made-up boxes of unmarked cards, and what a library needs to know of them."""

from collections.abc import Mapping
from functools import cache

from tools.scenes.tavern import TAVERN, draw_tavern_card
from ui.card_library import WHEN_COVERED, fields_of
from ui.demo.made_up_decks import GALLEY, PLAIN_FONT, ROUND_FONT, Style, draw_card, made_up_deck
from ui.demo.painting import to_bgra
from vision.cards.library import Library
from vision.pixels import Pixels

# Borderless, with twelve pictures between all its cards, and its icons at the bottom.
HARBOUR = Style(
    name="harbour",
    ink=(24, 40, 56),
    paper=(240, 244, 240),
    border=None,
    panels=(),
    badges=True,
    arts=12,
    font=PLAIN_FONT,
    icons=(21, 78.5),
    icon_step_mm=10,
    flag=(53, 11),
    flag_mm=8,
    value=(9, 10),
    parrot=(54, 79),
    title=(31, 68),
    tea_rows=(26, 41, 56),
    fan_shows_top=False,
)
# Sleeved, with a black border, pale digits, small flags and only six pictures.
MIDNIGHT = Style(
    name="midnight",
    ink=(238, 226, 190),
    paper=(34, 40, 74),
    border=(16, 16, 18),
    panels=((3, 3, 60, 16), (3, 60, 60, 85)),
    badges=False,
    arts=6,
    font=PLAIN_FONT,
    icons=(54, 9.5),
    icon_step_mm=-9,
    flag=(10, 78),
    flag_mm=6,
    value=(31.5, 77),
    parrot=(53, 78),
    title=(17, 9.5),
    tea_rows=(24, 38, 52),
    sleeved=True,
)
# Borderless and sleeved, with its fields straight on the art.
REEF = Style(
    name="reef",
    ink=(50, 26, 20),
    paper=(255, 250, 232),
    border=None,
    panels=((8, 18, 55, 26),),
    badges=False,
    arts=24,
    font=ROUND_FONT,
    icons=(52, 79),
    icon_step_mm=-8.5,
    flag=(11, 10),
    flag_mm=7,
    value=(53, 10),
    parrot=(10, 79),
    title=(31.5, 22),
    tea_rows=(35, 49, 63),
    sleeved=True,
    fan_shows_top=False,
)
# With a white border like the mat's paper, red ink, and a wide row of icons along the bottom.
REGATTA = Style(
    name="regatta",
    ink=(150, 28, 36),
    paper=(214, 230, 240),
    border=(250, 250, 246),
    panels=((4, 4, 59, 19), (4, 72, 59, 84)),
    badges=True,
    arts=40,
    font=ROUND_FONT,
    icons=(19, 78),
    icon_step_mm=12.5,
    flag=(31.5, 11.5),
    flag_mm=9,
    value=(11, 11.5),
    parrot=(52, 11.5),
    title=(31.5, 23),
    tea_rows=(34, 48, 62),
    fan_shows_top=False,
)
# Only the benchmark reads the held-out box, since a test that failed on it would lead to tuning.
TUNED = (GALLEY, HARBOUR, MIDNIGHT, REEF, TAVERN)
STYLES = {style.name: style for style in (*TUNED, REGATTA)}


@cache
def sprite(style: Style, key: str) -> Pixels:
    card = made_up_deck(style)[key]
    return to_bgra(draw_tavern_card(card) if style is TAVERN else draw_card(style, card))


def library_of(style: Style, pictures: Mapping[str, Pixels]) -> Library:
    deck = made_up_deck(style)
    return Library(pictures, {key: fields_of(deck[key].face) for key in pictures}, WHEN_COVERED)


def half_of(style: Style) -> list[str]:
    """The keys of half a box, with exactly one of each pair of twins."""
    deck = made_up_deck(style)
    twins = [key for key, card in deck.items() if card.twin and key < card.twin]
    return twins + [key for key, card in deck.items() if not card.twin][::2]
