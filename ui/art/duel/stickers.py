"""The stickers for a box of the duel."""

from functools import partial

from companion.duel.cards import STICKER_IDS
from ui.art.duel.cards import KIND_NAMES, draw_duel_card
from ui.art.stickers import Sticker, StickerPack
from ui.text import _

_COPIES = 15  # of each kind: boxes are not listed anywhere, so this errs on the side of spares


def duel_stickers() -> StickerPack:
    return StickerPack(
        _("Duel stickers"),
        [
            Sticker(marker, KIND_NAMES[kind], partial(draw_duel_card, kind=kind, totals=()))
            for kind, marker in STICKER_IDS.items()
            for _copy in range(_COPIES)
        ],
        _(
            "Give each card a sticker of its own kind, named on the tab and pictured to the "
            "right. Some will be left over, and there is nothing to teach."
        ),
    )
