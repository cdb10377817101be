"""A card set as a spreadsheet, one card to a row."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar, get_args

from companion.errors import BadInput
from companion.high_teas.cards import (
    FLAVOR_PATTERNS,
    FLAVORS,
    FLEET_PATTERNS,
    FLEETS,
    MAX_FIGURE,
    MAX_ICONS,
    Card,
    CardSet,
    Dish,
    Flavor,
    SoloDeck,
    Tea,
)
from companion.marker_ids import STICKERS
from companion.store.sheets import Row, Sheet, plain

_Word = TypeVar("_Word", bound=str)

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
_COPIES = {"copies": ("count", "quantity", "qty")}
_COPIES_RANGE = range(1, len(STICKERS) + 1)
_BOUNTIES = ("flavor_bounty", "fleet_bounty", "combo_bounty")
_NO_ICONS = "none"

_OTHER_WORDS: dict[str, tuple[str, ...]] = {
    "dish": ("dishes", "dish card"),
    "tea": ("teas", "tea card"),
    "salt": ("salty",),
    "fruit": ("fruity", "fruits"),
    "chocolate": ("choc", "choco"),
    **{f"all-{flavor}": (flavor,) for flavor in FLAVORS},
    "one-of-each": ("1 of each",),
    "two-icons": ("2 icons",),
    "two-of-each": ("2 of each",),
    **{str(fleet): (f"all {fleet}",) for fleet in FLEETS},
    "same": ("all same",),
    "different": ("all different",),
    "hearts": ("heart",),
    "stars": ("star",),
}

# 3, +3, 3.0, 3,00, 1.3E+02, and Excel's '3 and ="3". Not 1.000 or 1,000, which may be a thousand.
_NUMBER = re.compile(r"""['=]?"?(\+?\d+(?:[.,](?!\d{3}\b)\d*)?(?:[eE]\+?\d+)?)"?""")
# "salt", "2 salt", "2x salt" or "salt x2".
_ICONS = re.compile(r"(?:([0-9]{1,2}) ?[x×*]? ?)?([a-wyz]+)(?: ?[x×*] ?([0-9]{1,2}))?")
_BETWEEN_ICONS = re.compile(r"[ +,;/&|-]*")


@dataclass(frozen=True)
class Imported:
    """A sheet's cards by sticker, and what had to be decided or left out on the way."""

    cards: dict[str, Card]
    stickers_assigned: int
    ignored_columns: list[str]


def to_csv(card_set: CardSet) -> str:
    """Practice cards have printed markers, so they are listed under the stickers of a copy."""
    cards = dict(sorted(card_set.cards.items(), key=lambda item: int(item[0])))
    if cards.keys() - map(str, STICKERS):
        cards = dict(zip(map(str, STICKERS), cards.values(), strict=False))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(_COLUMNS), lineterminator="\n")
    writer.writeheader()
    for sticker, card in cards.items():
        cells = card.model_dump()
        if isinstance(card, Dish):
            cells["flavor"] = "+".join(cells.pop("flavors")) or _NO_ICONS
        kind = "dish" if isinstance(card, Dish) else "tea"
        writer.writerow({"kind": kind, "sticker": sticker, **cells})
    return text.getvalue()


def from_csv(text: str) -> Imported:
    """Cards that name no sticker get the lowest free ones, in the order of their rows."""
    sheet = Sheet(text, _COLUMNS | _COPIES)
    stickered: dict[int, Card] = {}
    rows_of_stickers: dict[int, int] = {}
    bare: list[Card] = []
    for row in sheet.rows():
        card = _card(row)
        copies = _number(row, "copies", _COPIES_RANGE) if "copies" in row.cells else 1
        if "sticker" not in row.cells:
            bare += [card] * copies
        elif copies != 1:
            raise row.fault("copies", "cannot share one sticker: leave the sticker blank")
        elif (sticker := _number(row, "sticker", STICKERS)) in stickered:
            raise row.fault("sticker", f"is already on the card in row {rows_of_stickers[sticker]}")
        else:
            stickered[sticker], rows_of_stickers[sticker] = card, row.number
        if len(stickered) + len(bare) > len(STICKERS):
            raise BadInput(f"row {row.number}: over the limit of {len(STICKERS)} cards in a set")
    if not stickered and not bare:
        raise BadInput("there are no cards under the header")
    free = (sticker for sticker in STICKERS if sticker not in stickered)
    cards = stickered | dict(zip(free, bare, strict=False))
    return Imported({str(n): cards[n] for n in sorted(cards)}, len(bare), sheet.ignored)


def _card(row: Row) -> Card:
    if "kind" in row.cells:
        kind = _word(row, "kind", ("dish", "tea"))
    else:
        kind = "tea" if any(_is_filled(row, bounty) for bounty in _BOUNTIES) else "dish"
    for column in (*_BOUNTIES, "deck") if kind == "dish" else ("value",):
        if _is_filled(row, column):
            raise row.fault(column, f"does not belong on a {kind}: leave it blank")
    parrot = _number(row, "parrot") if "parrot" in row.cells else None
    if kind == "dish":
        return Dish(
            flavors=_icons(row),
            fleet=_word(row, "fleet", FLEETS),
            value=_number(row, "value"),
            parrot=parrot,
        )
    return Tea(
        flavor=_word(row, "flavor", FLAVOR_PATTERNS),
        fleet=_word(row, "fleet", FLEET_PATTERNS),
        flavor_bounty=_number(row, "flavor_bounty"),
        fleet_bounty=_number(row, "fleet_bounty"),
        combo_bounty=_number(row, "combo_bounty"),
        parrot=parrot,
        deck=_word(row, "deck", get_args(SoloDeck)) if _is_filled(row, "deck") else None,
    )


def _is_filled(row: Row, column: str) -> bool:
    """People also write 0 or "none" in the cells that do not apply to a card."""
    return plain(row.cells.get(column, "")).strip("0") not in ("", "none")


def _cell(row: Row, column: str) -> str:
    if column not in row.cells:
        raise row.fault(column, "is missing")
    return row.cells[column]


def _number(row: Row, column: str, allowed: range = range(MAX_FIGURE + 1)) -> int:
    written = _NUMBER.fullmatch(_cell(row, column))
    number = float(written[1].replace(",", ".")) if written else None
    if number is None or number not in allowed:
        raise row.fault(column, f"is not a whole number from {allowed[0]} to {allowed[-1]}")
    return int(number)


def _spellings(words: tuple[_Word, ...]) -> Mapping[str, _Word]:
    return {plain(way): word for word in words for way in [str(word), *_OTHER_WORDS[word]]}


def _word(row: Row, column: str, words: tuple[_Word, ...]) -> _Word:
    word = _spellings(words).get(plain(_cell(row, column)))
    if word is None:
        raise row.fault(column, f"is not one of {', '.join(words)}")
    return word


def _icons(row: Row) -> tuple[Flavor, ...]:
    cell = _cell(row, "flavor").casefold()
    if cell == _NO_ICONS:
        return ()
    unreadable = row.fault("flavor", f"is not a list of {', '.join(FLAVORS)}, as in salt+fruit")
    spellings = _spellings(FLAVORS)
    icons: list[Flavor] = []
    for before, word, after in _ICONS.findall(cell):
        if word == "and":
            continue
        if word not in spellings or (before and after):
            raise unreadable
        icons += [spellings[word]] * int(before or after or 1)
    if not icons or not _BETWEEN_ICONS.fullmatch(_ICONS.sub("", cell)):
        raise unreadable
    if len(icons) > MAX_ICONS:
        raise row.fault("flavor", f"is over the limit of {MAX_ICONS} icons")
    return tuple(icons)
