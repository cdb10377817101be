"""A card's face from the cells of one row, however people spell them."""

import re
from collections.abc import Mapping
from typing import TypeVar, get_args

from companion.high_teas.cards import (
    FLAVOR_PATTERNS,
    FLAVORS,
    FLEET_PATTERNS,
    FLEETS,
    MAX_FIGURE,
    MAX_ICONS,
    Card,
    Dish,
    Flavor,
    SoloDeck,
    Tea,
)
from companion.language import _
from companion.store.card_sets.sheets import SheetRow, plain

_Word = TypeVar("_Word", bound=str)

_BOUNTIES = ("flavor_bounty", "fleet_bounty", "combo_bounty")
NO_ICONS = "none"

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


def card_in(row: SheetRow) -> Card:
    if "kind" in row.cells:
        kind = _word(row, "kind", ("dish", "tea"))
    else:
        kind = "tea" if any(_is_filled(row, bounty) for bounty in _BOUNTIES) else "dish"
    for column in (*_BOUNTIES, "deck") if kind == "dish" else ("value",):
        if _is_filled(row, column):
            raise row.fault(
                column, _("does not belong on a {kind}: leave it blank").format(kind=kind)
            )
    parrot = number_in(row, "parrot") if "parrot" in row.cells else None
    if kind == "dish":
        return Dish(
            flavors=_icons(row),
            fleet=_word(row, "fleet", FLEETS),
            value=number_in(row, "value"),
            parrot=parrot,
        )
    return Tea(
        flavor=_word(row, "flavor", FLAVOR_PATTERNS),
        fleet=_word(row, "fleet", FLEET_PATTERNS),
        flavor_bounty=number_in(row, "flavor_bounty"),
        fleet_bounty=number_in(row, "fleet_bounty"),
        combo_bounty=number_in(row, "combo_bounty"),
        parrot=parrot,
        deck=_word(row, "deck", get_args(SoloDeck)) if _is_filled(row, "deck") else None,
    )


def _is_filled(row: SheetRow, column: str) -> bool:
    """People also write 0 or "none" in the cells that do not apply to a card."""
    return plain(row.cells.get(column, "")).strip("0") not in ("", "none")


def _cell(row: SheetRow, column: str) -> str:
    if column not in row.cells:
        raise row.fault(column, _("is missing"))
    return row.cells[column]


def number_in(row: SheetRow, column: str, allowed: range = range(MAX_FIGURE + 1)) -> int:
    written = _NUMBER.fullmatch(_cell(row, column))
    number = float(written[1].replace(",", ".")) if written else None
    if number is None or number not in allowed:
        raise row.fault(
            column,
            _("is not a whole number from {least} to {most}").format(
                least=allowed[0], most=allowed[-1]
            ),
        )
    return int(number)


def _spellings(words: tuple[_Word, ...]) -> Mapping[str, _Word]:
    return {plain(way): word for word in words for way in [str(word), *_OTHER_WORDS[word]]}


def _word(row: SheetRow, column: str, words: tuple[_Word, ...]) -> _Word:
    word = _spellings(words).get(plain(_cell(row, column)))
    if word is None:
        raise row.fault(column, _("is not one of {words}").format(words=", ".join(words)))
    return word


def _icons(row: SheetRow) -> tuple[Flavor, ...]:
    cell = _cell(row, "flavor").casefold()
    if cell == NO_ICONS:
        return ()
    unreadable = row.fault(
        "flavor",
        _("is not a list of {flavors}, as in salt+fruit").format(flavors=", ".join(FLAVORS)),
    )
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
        raise row.fault(
            "flavor", _("is over the limit of {max_icons} icons").format(max_icons=MAX_ICONS)
        )
    return tuple(icons)
