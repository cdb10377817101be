"""The stickers for a box of High Teas."""

from functools import partial

from companion import marker_ids
from companion.card_keys import marker_of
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
        raise BadInput(_("the set {name!r} has no cards yet").format(name=card_set.name))
    marked = {marker: key for key in card_set.cards if (marker := marker_of(key)) is not None}
    if not marked:
        raise BadInput(
            _("the cards of {name!r} are known by print, and need no stickers").format(
                name=card_set.name
            )
        )

    def order(marker: int) -> tuple[bool, str, int]:
        card = card_set.cards[marked[marker]]
        return isinstance(card, Tea), card.fleet, marker

    return StickerPack(
        _("Stickers for {name}").format(name=card_set.name),
        [
            Sticker(marker, str(marker), partial(draw_card, card=card_set.cards[marked[marker]]))
            for marker in sorted(marked, key=order)
        ],
        _(
            "Each sticker goes on the card that is pictured to its right. Cut the picture off; "
            "there is nothing to teach."
        ),
    )
