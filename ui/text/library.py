"""Words for teaching a box of cards and looking after it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.card_keys import is_sticker
from companion.high_teas.cards import Card
from companion.high_teas.teaching import CARDS_IN_A_BOX, Kind, kind_of
from companion.store.card_sets.choice import FIRST_SET
from ui.text import _, ngettext
from ui.text.voice import Voice, listed

_MOST_STICKERS_NAMED = 6


def set_title(name: str) -> str:
    """A set's name on screen. The first set is stored under one name, and shown in any language."""
    return _("My box") if name == FIRST_SET else name


def progress(cards: Mapping[str, Card], kind: Kind) -> str:
    """For example "41 of 72 dishes". A box with extra cards in it has no known end."""
    taught, total = Counter(map(kind_of, cards.values()))[kind], CARDS_IN_A_BOX[kind]
    within = {"dish": _("{taught} of {total} dishes"), "tea": _("{taught} of {total} teas")}
    beyond = {"dish": _("{taught} dishes"), "tea": _("{taught} teas")}
    return (within if taught <= total else beyond)[kind].format(taught=taught, total=total)


def whole_progress(cards: Mapping[str, Card]) -> str:
    return " · ".join(progress(cards, kind) for kind in CARDS_IN_A_BOX)


def in_pile(count: int, kind: Kind) -> str:
    return {
        "dish": ngettext("{count} dish kept", "{count} dishes kept", count),
        "tea": ngettext("{count} tea kept", "{count} teas kept", count),
    }[kind].format(count=count)


def deck_name(deck: str) -> str:
    return {"hearts": _("heart"), "stars": _("star")}[deck]


def field_name(name: str) -> str:
    return {
        "flavors": _("Flavour icons"),
        "flavor": _("Flavour pattern"),
        "fleet": _("Flags"),
        "value": _("Value"),
        "flavor_bounty": _("Flavour bounty"),
        "fleet_bounty": _("Fleet bounty"),
        "combo_bounty": _("Combo bounty"),
        "parrot": _("Parrot value"),
        "deck": _("Heart or star"),
    }[name]


def what_is(name: str) -> str:
    return {
        "flavors": _("Which icon is this?"),
        "flavor": _("Which flavour pattern is this?"),
        "fleet": _("Which fleet is this?"),
        "deck": _("Which solo mark is this?"),
    }.get(name, _("Which number is this?"))


def where_is(name: str) -> str:
    return _("Not found: {field}. Tap its place on the card.").format(field=field_name(name))


def sticker_name(key: str) -> str:
    return _("Sticker {marker}").format(marker=key)


def named_cards(keys: Sequence[str]) -> str:
    """For example "stickers 131 and 140", or "sticker 131 and 2 printed cards"."""
    stickers = [key for key in keys if is_sticker(key)]
    count, printed = len(stickers), len(keys) - len(stickers)
    parts = []
    if count > _MOST_STICKERS_NAMED:
        words = _("{count} stickers from {first} to {last}")
        parts.append(words.format(count=count, first=min(stickers), last=max(stickers)))
    elif stickers:
        words = ngettext("sticker {numbers}", "stickers {numbers}", count)
        parts.append(words.format(numbers=listed(stickers)))
    if printed:
        words = ngettext("{count} printed card", "{count} printed cards", printed)
        parts.append(words.format(count=printed))
    return listed(parts)


def _with_way_back(words: str, copy: bool) -> str:
    way_back = _("Its automatic copy can be brought back.")
    return f"{words} {way_back}" if copy else words


class LibraryVoice(Voice):
    def say_set_removed(self, name: str) -> str:
        words = _("The file of the card set “{name}” was removed or emptied.")
        return _with_way_back(words.format(name=name), copy=True)

    def say_set_lost(self, name: str) -> str:
        return _("The file of the card set “{name}” was emptied, and has no copy.").format(
            name=name
        )

    def say_set_damaged(self, name: str, cause: str, copy: bool) -> str:
        words = _("The card set “{name}” cannot be opened: {cause}.")
        return _with_way_back(words.format(name=name, cause=cause), copy)

    def say_set_edited(self, name: str, keys: Sequence[str], copy: bool) -> str:
        words = _("The card set “{name}” was changed outside Quartermaster.").format(name=name)
        if keys:
            words = _(
                "The card set “{name}” was changed outside Quartermaster, at {cards}."
            ).format(name=name, cards=named_cards(keys))
        return _with_way_back(words, copy)

    def say_pictures_lost(self, name: str, keys: Sequence[str]) -> str:
        words = _("The card set “{name}” has lost the pictures of {cards}, to be taught again.")
        return words.format(name=name, cards=named_cards(keys))

    def say_not_taught(self, cause: str) -> str:
        return _("Nothing was taught: {cause}.").format(cause=cause)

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
