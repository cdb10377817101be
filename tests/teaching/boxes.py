"""A table with no window, whose camera sees unmarked cards."""

from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from companion.high_teas.cards import CardSet
from companion.store.card_sets import Sets
from tests.pages import at_the_table
from ui.demo.made_up_decks import GALLEY, draw_card, made_up_deck
from ui.demo.painting import to_bgra
from ui.demo.table import LaidPicture, render_table
from ui.demo.virtual_camera import VirtualCamera
from vision.pixels import to_jpeg

DECK = {key: card.face for key, card in made_up_deck(GALLEY).items()}
COLUMNS_MM = (-102, -34, 34, 102)
# All fruit under three different flags is the combo, 7; the dishes add 7, 4 and 9.
SERVE, SERVE_SUM = ("tea-0", "dish-1", "dish-16", "dish-4"), "Combo 7 + 7 + 4 + 9 = 27"


@cache
def drawn(key, **changes):
    card = made_up_deck(GALLEY)[key]
    return draw_card(GALLEY, replace(card, face=card.face.replace(**changes))).resize((315, 440))


def photo(*cards, game="high-teas"):
    """Keys or pictures side by side on the mat, or else cards that are laid already."""
    laid = [
        card
        if isinstance(card, LaidPicture)
        else LaidPicture(drawn(card) if isinstance(card, str) else card, x, -25)
        for card, x in zip(cards, COLUMNS_MM, strict=False)
    ]
    return render_table(laid, game=game, size=(1600, 900))


def box_of(*keys, name="My box"):
    card_set = CardSet(name, {})
    for key in keys:
        card_set = card_set.with_card(key, DECK[key], to_jpeg(to_bgra(drawn(key))[..., :3]))
    return card_set


@contextmanager
def under_the_camera(home, card_set=None):
    """The table's `show` takes a frame, on which the camera then rests."""
    if card_set:
        Sets(home / "sets").save(card_set)
    with at_the_table(home) as table:
        camera = VirtualCamera()
        table.station.loop.submit(lambda: table.station.camera.use(lambda: camera)).result()
        table.show = lambda frame: camera.play([frame])
        table.box = lambda name="My box": table.station.storage.sets.load(name)
        yield table
