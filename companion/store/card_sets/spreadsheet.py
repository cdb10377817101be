"""A card set as a spreadsheet, one card to a row."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.card_keys import is_practice, is_printed_duel, is_sticker, key_order, printed_key
from companion.errors import BadInput
from companion.high_teas.cards import Card, CardSet, Dish
from companion.language import _
from companion.marker_ids import STICKERS
from companion.store.card_sets.card_rows import NO_ICONS, card_in, number_in
from companion.store.card_sets.known_cards import known_keys, same_print
from companion.store.card_sets.picture_files import picture_name
from companion.store.card_sets.records import MAX_CARDS
from companion.store.card_sets.sheets import Sheet, SheetRow
from companion.store.files import next_free

# In the order of an export, each with the other headings that people give it.
_COLUMNS = {
    "kind": ("type", "card type"),
    "sticker": ("stickers", "sticker id", "sticker number", "marker", "marker id"),
    "flavor": ("flavour", "flavors", "flavours", "icons"),
    "fleet": ("color", "colour", "fleet color", "fleet colour"),
    "value": ("dish value", "doubloons"),
    "flavor_bounty": ("flavour bounty",),
    "fleet_bounty": (),
    "combo_bounty": ("combo",),
    "parrot": ("parrots", "parrot value"),
    "deck": ("solo deck",),
}
_OTHER_COLUMNS = {"copies": ("count", "quantity", "qty"), "picture": ()}
_COPIES_RANGE = range(1, len(STICKERS) + 1)
_NO_SET = CardSet("", {})


@dataclass(frozen=True)
class Imported:
    """A sheet's cards, and what had to be decided or left out on the way."""

    card_set: CardSet
    new_stickers: list[str]  # given to cards that had none
    changed_stickers: list[str]  # that stood for another face before
    ignored_columns: list[str]


@dataclass(frozen=True)
class _Entry:
    """One card of a sheet. A row with copies makes several."""

    row: SheetRow
    card: Card
    sticker: str | None
    picture: bytes | None


def as_own_set(card_set: CardSet) -> CardSet:
    """Practice cards have printed markers, so they leave under the stickers of a copy."""
    if not any(map(is_practice, card_set.cards)):
        return card_set
    stickered = zip(map(str, STICKERS), card_set.cards.values(), strict=False)
    return CardSet(card_set.name, dict(stickered))


def picture_files(card_set: CardSet) -> dict[str, str]:
    """Where an export puts each card's picture, from the sheet's folder."""
    pictures = ((key, card_set.pictures.get(key)) for key in card_set.cards)
    return {key: f"pictures/{picture_name(picture)}" for key, picture in pictures if picture}


def to_csv(card_set: CardSet, *, with_pictures: bool = False) -> str:
    cards, files = as_own_set(card_set).cards, picture_files(card_set) if with_pictures else {}
    text = io.StringIO()
    columns = [*_COLUMNS, "picture"] if with_pictures else list(_COLUMNS)
    writer = csv.DictWriter(text, columns, lineterminator="\n", extrasaction="ignore")
    writer.writeheader()
    for key in sorted(cards, key=key_order):
        cells = cards[key].model_dump()
        if is_dish := isinstance(cards[key], Dish):
            cells["flavor"] = "+".join(cells.pop("flavors")) or NO_ICONS
        kind, sticker = "dish" if is_dish else "tea", key if is_sticker(key) else None
        writer.writerow({"kind": kind, "sticker": sticker, "picture": files.get(key), **cells})
    return text.getvalue()


def _no_pictures(_cell: str) -> bytes:
    raise BadInput(_("needs the sheet's folder"))


def from_csv(
    text: str, known: CardSet = _NO_SET, read_picture: Callable[[str], bytes] = _no_pictures
) -> Imported:
    """Read a sheet that is to take the place of the set `known`, whose name it keeps.

    A card that names no sticker keeps the key under which it is known. Any other needs none if it
    has a picture, and else gets the lowest sticker that is not already glued to a card.
    """
    sheet = Sheet(text, _COLUMNS | _OTHER_COLUMNS, verbatim=("picture",))
    entries = _with_pictures(_entries(sheet), read_picture)
    keys = _settled_keys(entries, known)
    unused = (key for key in map(str, STICKERS) if key not in keys.values())
    free = iter(sorted(unused, key=lambda key: key in known.cards))
    card_set, new = CardSet(known.name, {}), []
    for place, entry in enumerate(entries):
        key = keys.get(place)
        if key is None and entry.picture:
            key = _new_printed_key(entry.picture, {*keys.values(), *card_set.cards})
        elif key is None:
            if (key := next(free, None)) is None:
                raise _too_many_stickers(entry.row)
            new.append(key)
        card_set = card_set.with_card(key, entry.card, entry.picture)
    cards = {key: card_set.cards[key] for key in sorted(card_set.cards, key=key_order)}
    stickers = filter(is_sticker, cards)
    changed = [
        key for key in stickers if not same_print(cards[key], known.cards.get(key, cards[key]))
    ]
    card_set = _with_known_pictures(replace(card_set, cards=cards), known, changed)
    return Imported(card_set, new, changed, sheet.ignored)


def _entries(sheet: Sheet) -> list[_Entry]:
    entries: list[_Entry] = []
    rows_of_stickers: dict[str, int] = {}
    stickers_needed = 0
    for row in sheet.rows():
        card, sticker = card_in(row), None
        copies = number_in(row, "copies", _COPIES_RANGE) if "copies" in row.cells else 1
        if "sticker" in row.cells:
            if copies != 1:
                raise row.fault("copies", _("cannot share one sticker: leave the sticker blank"))
            sticker = str(number_in(row, "sticker", STICKERS))
            if (first := rows_of_stickers.setdefault(sticker, row.number)) != row.number:
                raise row.fault(
                    "sticker", _("is already on the card in row {first}").format(first=first)
                )
        entries += [_Entry(row, card, sticker, None)] * copies
        stickers_needed += copies if sticker or "picture" not in row.cells else 0
        if stickers_needed > len(STICKERS):
            raise _too_many_stickers(row)
        if len(entries) > MAX_CARDS:
            raise BadInput(
                _("row {number}: over the limit of {max_cards} cards in a set").format(
                    number=row.number, max_cards=MAX_CARDS
                )
            )
    if not entries:
        raise BadInput(_("there are no cards under the header"))
    return entries


def _too_many_stickers(row: SheetRow) -> BadInput:
    return BadInput(
        _("row {number}: over the limit of {count} cards with stickers").format(
            number=row.number, count=len(STICKERS)
        )
    )


def _with_pictures(entries: list[_Entry], read_picture: Callable[[str], bytes]) -> list[_Entry]:
    """Pictures are slow to read, so they come after every other check."""
    first_with: dict[bytes, _Entry] = {}

    def with_picture(entry: _Entry) -> _Entry:
        try:
            picture = read_picture(entry.row.cells["picture"])
        except (ValueError, OSError) as error:
            raise entry.row.fault("picture", str(error), joined_by=": ") from error
        first = first_with.setdefault(picture, entry)
        if not same_print(first.card, entry.card):
            raise entry.row.fault(
                "picture", _("shows another card in row {number}").format(number=first.row.number)
            )
        return replace(entry, picture=picture)

    return [with_picture(entry) if "picture" in entry.row.cells else entry for entry in entries]


def _settled_keys(entries: list[_Entry], known: CardSet) -> dict[int, str]:
    """The keys that the sheet names or the old set gives, by the entry's place."""
    keys = {place: entry.sticker for place, entry in enumerate(entries) if entry.sticker}
    rest = {key: card for key, card in known.cards.items() if key not in keys.values()}
    for place, entry in enumerate(entries):
        pictured = (key for key in rest if entry.picture in known.pictures_of(key))
        if place not in keys and (same := next(pictured, None)):
            keys[place] = same
            del rest[same]
    bare = [place for place in range(len(entries)) if place not in keys]
    # A sheet that was exported without its pictures has printed cards with neither cell filled.
    for at, key in known_keys([entries[place].card for place in bare], rest).items():
        if is_sticker(key) or not entries[bare[at]].picture:
            keys[bare[at]] = key
    return keys


def _new_printed_key(picture: bytes, taken: set[str]) -> str:
    first = printed_key(picture)
    return next_free(lambda copy: f"{first}-{copy}" if copy > 1 else first, taken.__contains__)


def _with_known_pictures(card_set: CardSet, known: CardSet, changed: list[str]) -> CardSet:
    """The set with the old one's pictures of the same cards, and of the duel's."""
    for key, first in known.pictures.items():
        kept = is_printed_duel(key) or key in card_set.cards
        own = card_set.pictures.get(key)
        if kept and (own == first or (own is None and key not in changed)):
            for picture in known.pictures_of(key):
                card_set = card_set.with_picture(key, picture)
    return card_set
