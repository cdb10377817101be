"""Teaching four stickers, and the library that holds them."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from PIL import Image

from companion.high_teas.cards import Card, Dish, Tea
from tools.window.driver import App
from ui.art.pictures import card_picture
from ui.demo.table import LaidPicture, render_table
from vision import layout

_PX_PER_MM = 8
_STICKER_LEFTS_MM = (18, 46, 16, 1)  # none in the middle, where a practice card has its marker

TEA = Tea(flavor="one-of-each", fleet="different", flavor_bounty=2, fleet_bounty=3, combo_bounty=7)
BOX: dict[int, Card] = {
    130: TEA.replace(deck="hearts"),
    141: Dish(flavors=("salt",), fleet="pink", value=1),
    187: Dish(flavors=("fruit", "fruit"), fleet="green", value=2),
    249: Dish(flavors=("chocolate",), fleet="orange", value=4),
}
TAPS = {
    130: (
        *("kind-tea", "tea-one-of-each", "tea-different", "mark-hearts"),
        *("bounty-2", "bounty-3", "bounty-7"),
    ),
    141: ("kind-dish", "icon-salt", "flag-pink", "value-1"),
    187: ("icon-fruit", "icon-fruit", "flag-green", "value-2"),
    249: ("icon-chocolate", "flag-orange", "value-4"),
}


def stickered(card: Card, marker: int) -> Image.Image:
    """A card with no marker of its own, and a sticker to one side of its top strip."""
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
    side_px = round(layout.CARD_MARKER_MM * _PX_PER_MM)
    square = dictionary.generateImageMarker(marker, side_px)
    sticker = np.pad(square, side_px // layout.MARKER_CELLS, constant_values=255)
    picture = card_picture(card, _PX_PER_MM)
    left_mm = _STICKER_LEFTS_MM[marker % len(_STICKER_LEFTS_MM)]
    picture.paste(Image.fromarray(sticker), (left_mm * _PX_PER_MM, 2 * _PX_PER_MM))
    return picture


def lay(app: App, cards: Sequence[tuple[int, Card]], y_mm: float = -24) -> None:
    """Stickered cards side by side on the mat."""
    laid = [
        LaidPicture(stickered(card, marker), x_mm, y_mm + marker % 5, marker % 3 - 1)
        for x_mm, (marker, card) in zip(layout.COLUMN_CENTRES_MM, cards, strict=False)
    ]
    app.film([render_table(laid)])


def tour(app: App, shot: Callable[[str], None]) -> None:
    app.tap("cards")
    shot("library-empty")
    app.tap("teach")
    lay(app, list(BOX.items()))
    app.sees("3 more after it")
    app.tap(*TAPS[130][:-1])
    shot("teach-tea")
    app.tap(TAPS[130][-1], *TAPS[141], *TAPS[187][:-1])
    shot("teach-dish")
    app.tap(TAPS[187][-1], *TAPS[249])
    shot("teach-waiting")
    app.tap("done")
    shot("library")
    app.tap("card-130")
    shot("library-card")
    app.tap("resticker")
    lay(app, [(200, BOX[130])])
    app.sees("Use sticker 200")
    shot("library-new-sticker")
    lay(app, [])
    app.tap("back", "back", "sets")
    shot("library-sets")
    app.tap("back", "back")
