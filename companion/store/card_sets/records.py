"""A set's JSON file, which holds its faces and names its pictures.

Version 1 has stickers alone. Version 2 adds printed cards, `pictures` and `checksum`. The checksum
is taken over the contents and not the bytes, so that laying the file out anew changes nothing.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from companion.card_keys import is_printed_duel, key_order
from companion.errors import BadInput, clipped, first_fault
from companion.high_teas.cards import MAX_PICTURES_OF_A_CARD, Card, CardSet, Dish, Tea
from companion.language import _
from companion.marker_ids import STICKERS
from companion.store.card_sets.picture_files import MAX_PICTURE_BYTES, picture_name
from companion.store.files import has_too_many_values, read_text
from companion.store.json_keys import refuse_repeated_keys
from companion.store.versions import refuse_newer
from companion.values import Record

VERSION = 2
MAX_CARDS = 400

_STICKER_KEYS = frozenset(map(str, STICKERS))
_PRINTED_KEY = re.compile(r"[a-z][a-z0-9-]{0,39}")


def _checked_key(key: str) -> str:
    if key not in _STICKER_KEYS and not _PRINTED_KEY.fullmatch(key):
        stickers = _("{first} to {last}").format(first=STICKERS[0], last=STICKERS[-1])
        raise ValueError(
            _("{key!r} is not a sticker ({stickers}) or a printed card's key").format(
                key=clipped(key), stickers=stickers
            )
        )
    return key


_Key = Annotated[str, AfterValidator(_checked_key)]
_PictureName = Annotated[str, Field(pattern=r"^[0-9a-f]{24}\.(jpg|png)$")]
_Pictures = Annotated[
    tuple[_PictureName, ...], Field(min_length=1, max_length=MAX_PICTURES_OF_A_CARD)
]


class _Versioned(BaseModel):
    version: int = Field(ge=1)


class SetRecord(Record):
    version: int = VERSION
    checksum: str | None = None  # as the file gives it, which an edit by hand makes untrue
    teas: dict[_Key, Tea]
    dishes: dict[_Key, Dish]
    pictures: dict[_Key, _Pictures] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_card_to_a_key(self) -> Self:
        if twice := self.teas.keys() & self.dishes.keys():
            raise ValueError(_("sticker {twice} is on two cards").format(twice=min(twice)))
        if len(self.cards) > MAX_CARDS:
            raise ValueError(_("a set holds at most {max_cards} cards").format(max_cards=MAX_CARDS))
        return self

    @property
    def cards(self) -> dict[str, Card]:
        cards: dict[str, Card] = {**self.teas, **self.dishes}
        return {key: cards[key] for key in sorted(cards, key=key_order)}

    @property
    def pictures_in_use(self) -> dict[str, tuple[str, ...]]:
        """The pictures, without those of a card that was taken out by hand."""
        faces = self.teas.keys() | self.dishes.keys()
        return {k: names for k, names in self.pictures.items() if k in faces or is_printed_duel(k)}

    @property
    def picture_names(self) -> set[str]:
        return {name for names in self.pictures.values() for name in names}

    @cached_property
    def true_checksum(self) -> str:
        contents = self.model_dump(mode="json", exclude={"version", "checksum"}, exclude_none=True)
        return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def untouched(self) -> bool:
        """Whether the file holds just what Quartermaster saved in it."""
        return self.checksum == self.true_checksum

    def differences(self, other: "SetRecord") -> list[str]:
        """The keys of this record's cards that another lacks, or has in another form."""
        theirs = other.cards
        keys = {
            *(key for key, card in self.cards.items() if theirs.get(key) != card),
            *(k for k, mine in self.pictures.items() if set(mine) - {*other.pictures.get(k, ())}),
        }
        return sorted(keys, key=key_order)

    def encoded(self) -> bytes:
        sealed = self.model_copy(update={"version": VERSION, "checksum": self.true_checksum})
        return sealed.model_dump_json(indent=1, exclude_none=True).encode()


def parse_record(text: str) -> SetRecord:
    if has_too_many_values(text):
        raise BadInput(
            _("far too large: a set holds at most {max_cards} cards").format(max_cards=MAX_CARDS)
        )
    try:
        refuse_newer(
            _Versioned.model_validate_json(text, strict=True).version, VERSION, _("the set")
        )
        refuse_repeated_keys(text)
        return SetRecord.model_validate_json(text, strict=True)
    except ValidationError as error:
        raise BadInput(
            _("the set is damaged ({cause})").format(cause=first_fault(error))
        ) from error


def read_record(path: Path) -> SetRecord:
    return parse_record(read_text(path))


def record_of(
    card_set: CardSet, named: Mapping[str, bytes] | None = None
) -> tuple[SetRecord, dict[str, bytes]]:
    """A set's record, and its pictures by file name. Those in `named` are not hashed again."""
    names = {picture: name for name, picture in (named or {}).items()}
    keys = [key for key in card_set.pictures if key in card_set.cards or is_printed_duel(key)]
    files: dict[str, bytes] = {}
    pictures: dict[str, list[str]] = {key: [] for key in sorted(keys, key=key_order)}
    for key, listed in pictures.items():
        for picture in card_set.pictures_of(key):
            if not 0 < len(picture) <= MAX_PICTURE_BYTES:
                raise BadInput(
                    _("a picture must have 1 to {max_picture_bytes:,} bytes").format(
                        max_picture_bytes=MAX_PICTURE_BYTES
                    )
                )
            listed.append(names.get(picture) or picture_name(picture))
            files[listed[-1]] = picture
    try:
        record = SetRecord.model_validate(
            {"teas": card_set.teas, "dishes": card_set.dishes, "pictures": pictures}
        )
    except ValidationError as error:
        raise BadInput(first_fault(error)) from error
    return record, files


def card_set_of(name: str, record: SetRecord, files: Mapping[str, bytes]) -> CardSet:
    """The set that a record stands for, with those of its pictures that are among the files."""
    found = {
        key: [files[file] for file in names if file in files]
        for key, names in record.pictures_in_use.items()
    }
    first = {key: pictures[0] for key, pictures in found.items() if pictures}
    more = {key: tuple(pictures[1:]) for key, pictures in found.items() if pictures[1:]}
    return CardSet(name, record.cards, first, more)
