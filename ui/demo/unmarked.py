"""The demo's box of unmarked cards, of which a part has been taught."""

from functools import cache

import cv2
from PIL import Image

from companion.high_teas.cards import CardSet
from ui.demo.made_up_decks import GALLEY, draw_card, made_up_deck
from ui.demo.painting import to_bgra
from ui.demo.table import CARD_PX_PER_MM, LaidPicture
from vision import layout
from vision.pixels import to_jpeg

_NEW = "dish-16"
_SERVE = (("tea-0",), ("dish-4", "dish-15"), (_NEW,), ("dish-5",))  # all fruit; top cards first
_TAUGHT = ("tea-0", "tea-6", *(f"dish-{number}" for number in range(26) if number != 16))


@cache
def part_taught_box(name: str) -> tuple[CardSet, list[LaidPicture]]:
    """The set, and a smashed serve in which one dish is new to it. Drawing them takes a while."""
    card_set, deck = CardSet(name, {}), made_up_deck(GALLEY)
    for key in _TAUGHT:
        picture = cv2.cvtColor(to_bgra(_picture(key)), cv2.COLOR_BGRA2BGR)
        card_set = card_set.with_card(key, deck[key].face, to_jpeg(picture))
    first_mm = layout.COLUMN_TOP_MM + layout.CARD_SIZE_MM[1] / 2
    serve = [
        LaidPicture(_picture(key), x_mm, first_mm + place * (layout.STRIP_MM + 2), place - 0.5)
        for x_mm, column in zip(layout.COLUMN_CENTRES_MM, _SERVE, strict=True)
        for place, key in enumerate(reversed(column))
    ]
    return card_set, serve


def _picture(key: str) -> Image.Image:
    width, height = (round(side * CARD_PX_PER_MM) for side in layout.CARD_SIZE_MM)
    return draw_card(GALLEY, made_up_deck(GALLEY)[key]).resize(
        (width, height), Image.Resampling.BOX
    )
