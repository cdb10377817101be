"""Words for teaching a box of cards and looking after it."""

from collections import Counter
from collections.abc import Mapping

from companion.high_teas.cards import Card
from companion.high_teas.teaching import CARDS_IN_A_BOX, Kind, kind_of
from ui.text import _
from ui.text.voice import Voice


def progress(cards: Mapping[str, Card], kind: Kind) -> str:
    """For example "41 of 72 dishes". A box with extra cards in it has no known end."""
    taught, total = Counter(map(kind_of, cards.values()))[kind], CARDS_IN_A_BOX[kind]
    within = {"dish": _("{taught} of {total} dishes"), "tea": _("{taught} of {total} teas")}
    beyond = {"dish": _("{taught} dishes"), "tea": _("{taught} teas")}
    return (within if taught <= total else beyond)[kind].format(taught=taught, total=total)


def whole_progress(cards: Mapping[str, Card]) -> str:
    return " · ".join(progress(cards, kind) for kind in CARDS_IN_A_BOX)


def sticker_name(key: str) -> str:
    return _("Sticker {marker}").format(marker=key)


class LibraryVoice(Voice):
    def say_sticker_on_two(self, marker: int) -> str:
        return _("Sticker {marker} is on two cards. Give one of them another.").format(
            marker=marker
        )

    def say_needs_no_teaching(self) -> str:
        return _("A practice card needs no teaching.")

    def say_no_sticker(self) -> str:
        return _("A card shows no sticker that can be read.")

    def say_not_a_sticker(self, number: int, first: int, last: int) -> str:
        return _("{number} is not a sticker: they run from {first} to {last}.").format(
            number=number, first=first, last=last
        )

    def say_sticker_in_use(self, marker: int) -> str:
        return _("Sticker {marker} belongs to another card.").format(marker=marker)

    def say_name_is_built_in(self) -> str:
        return _("The practice set is built in. Choose another name.")

    def say_name_too_long(self, limit: int) -> str:
        return _("A set's name has at most {limit} characters.").format(limit=limit)

    def say_name_unreadable(self) -> str:
        return _("A set needs a name that can be read.")
