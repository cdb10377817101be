"""The stickers for a box of the duel."""

from functools import partial

from companion.duel.cards import STICKER_IDS
from ui.art.duel.cards import draw_duel_card
from ui.art.stickers import Sticker, StickerPack
from ui.text import _
from ui.text.duel import kind_name

_COPIES = 15  # of each kind: the rules do not list the deck, so this leaves spares


def duel_stickers() -> StickerPack:
    return StickerPack(
        _("Duel stickers"),
        [
            Sticker(marker, kind_name(kind), partial(draw_duel_card, kind=kind, totals=()))
            for kind, marker in STICKER_IDS.items()
            for _copy in range(_COPIES)
        ],
        _(
            "Give each card a sticker of its own kind, named on the tab and pictured to the "
            "right. Some will be left over, and there is nothing to teach."
        ),
    )
