"""Small boxes of cards, with made-up pictures."""

import io
from random import Random

from PIL import Image

from companion.card_keys import printed_key
from companion.high_teas.cards import CardSet
from tests.cards import dish

PRETZEL, TART, CAKE = dish("s pink 1"), dish("f green 2"), dish("cc orange 4")


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def encoded(image, kind="JPEG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def art(seed, size=(63, 88)):
    blocks = Image.frombytes("RGB", (6, 8), Random(seed).randbytes(6 * 8 * 3))
    return blocks.resize(size, Image.Resampling.NEAREST)


def picture(seed):
    return encoded(art(seed))


TART_KEY, CAKE_KEY = printed_key(picture(1)), printed_key(picture(2))


def mixed_box(name="Box"):
    """A sticker, two printed cards, a picture from a corrected reading, and a duel card."""
    return (
        CardSet(name, {"130": PRETZEL})
        .with_card(TART_KEY, TART, picture(1))
        .with_card(CAKE_KEY, CAKE, picture(2))
        .with_picture(CAKE_KEY, picture(3))
        .with_picture("duel-bomb", picture(4))
    )
