"""The stickers for a box of High Teas."""

from functools import partial

from companion import marker_ids
from companion.card_keys import is_sticker
from companion.errors import BadInput
from companion.high_teas.cards import CardSet, Tea
from ui.art.cards import draw_card
from ui.art.stickers import Sticker, StickerPack
from ui.text import _


def untaught_stickers() -> StickerPack:
    return StickerPack(
        _("High Teas stickers"),
        [Sticker(marker, str(marker)) for marker in marker_ids.STICKERS],
        _(
            "Any sticker may go on any tea or dish, but use each number only once. Then choose "
            "“Teach my cards” in Quartermaster."
        ),
    )


def set_stickers(card_set: CardSet) -> StickerPack:
    """Dishes by fleet and then teas, so that a sorted pile of cards follows the sheet."""
    if not card_set.cards:
        raise BadInput(f"the set {card_set.name!r} has no cards yet")

    def order(key: str) -> tuple[bool, str, str]:
        card = card_set.cards[key]
        return isinstance(card, Tea), card.fleet, key

    return StickerPack(
        _("Stickers for {name}").format(name=card_set.name),
        [
            Sticker(int(key), key, partial(draw_card, card=card_set.cards[key]))
            for key in sorted(filter(is_sticker, card_set.cards), key=order)
        ],
        _(
            "Each sticker goes on the card that is pictured to its right. Cut the picture off; "
            "there is nothing to teach."
        ),
    )
