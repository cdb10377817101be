"""People's own card sets: one JSON file each, named after the set."""

import itertools
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import quote, unquote

from pydantic import BaseModel, Field, ValidationError, model_validator

from companion.errors import BadInput, first_fault
from companion.high_teas.cards import CardSet, Dish, Tea
from companion.high_teas.practice import PRACTICE
from companion.marker_ids import STICKERS
from companion.store.files import has_too_many_values, read_text, write_atomically
from companion.store.json_keys import refuse_repeated_keys
from companion.values import Record

VERSION = 1
MAX_NAME_LENGTH = 40

# The prefix keeps a set called "CON" or ".." from meaning anything to the system.
_PREFIX, _SUFFIX = "set-", ".json"
_UNSAFE_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*%]')

_Sticker = Annotated[int, Field(ge=STICKERS[0], le=STICKERS[-1])]


class _Versioned(BaseModel):
    version: int = Field(ge=1)


class _StoredSet(Record):
    version: int
    teas: dict[_Sticker, Tea]
    dishes: dict[_Sticker, Dish]

    @model_validator(mode="after")
    def _one_card_to_a_sticker(self) -> Self:
        if twice := self.teas.keys() & self.dishes.keys():
            raise ValueError(f"sticker {min(twice)} is on two cards")
        return self


class Sets:
    """The built-in practice set and the sets in a folder. Case does not tell two names apart.

    A bad name or a damaged file raises BadInput; a disk that cannot be written, OSError.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        """The practice set, then the others in alphabetical order."""
        files = self._folder.glob(f"{_PREFIX}*{_SUFFIX}")
        own = (unquote(file.stem.removeprefix(_PREFIX)) for file in files)
        return [PRACTICE.name, *sorted(own, key=_folded)]

    def load(self, name: str) -> CardSet:
        known = self._known_as(name)
        if known is None:
            raise BadInput(f"there is no set called {name!r}; there is: {', '.join(self.names())}")
        if known == PRACTICE.name:
            return PRACTICE
        path = self._path(known)
        try:
            stored = _parse(read_text(path))
        except BadInput as error:
            raise BadInput(f"{path.name}: {error}") from error
        return CardSet(
            known, {str(n): card for n, card in sorted((stored.teas | stored.dishes).items())}
        )

    def save(self, card_set: CardSet) -> None:
        """Store a new set, or an edit of an old one."""
        old = self._about_to_go(card_set.name)
        name = old.name if old else _checked(card_set.name)
        write_atomically(self._path(name), _encode(card_set))

    def replace(self, card_set: CardSet) -> str | None:
        """Store a set. If another had its name, keep that one and return its new name."""
        old = self._about_to_go(card_set.name)
        if old is None or old.cards == card_set.cards:
            self.save(card_set)
            return None
        kept = CardSet(self._spare_name(old.name), old.cards)
        self.save(kept)
        try:
            self.save(card_set)
        except (BadInput, OSError):
            self._path(kept.name).unlink()
            raise
        return kept.name

    def _about_to_go(self, name: str) -> CardSet | None:
        """Loading it first is what keeps a damaged or newer file from being written over."""
        known = self._known_as(name)
        if known == PRACTICE.name:
            raise BadInput("the practice set is built in and cannot change: choose another name")
        return self.load(known) if known else None

    def _known_as(self, name: str) -> str | None:
        return next((known for known in self.names() if _folded(known) == _folded(name)), None)

    def _spare_name(self, name: str) -> str:
        endings = (" (old)" if n == 1 else f" (old {n})" for n in itertools.count(1))
        names = (name[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
        return next(spare for spare in names if not self._known_as(spare))

    def _path(self, name: str) -> Path:
        escaped = _UNSAFE_IN_FILE_NAMES.sub(lambda unsafe: quote(unsafe[0], safe=""), name)
        return self._folder / f"{_PREFIX}{escaped}{_SUFFIX}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name.strip()).casefold()


def _checked(name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise BadInput(f"a set's name must have 1 to {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in name):
        raise BadInput("a set's name must be one line of readable text")
    return name


def _parse(text: str) -> _StoredSet:
    if has_too_many_values(text):
        raise BadInput(f"far too large: a set holds at most {len(STICKERS)} cards")
    refuse_repeated_keys(text)
    try:
        if _Versioned.model_validate_json(text, strict=True).version > VERSION:
            raise BadInput("was saved by a newer Quartermaster: update this one to use it")
        return _StoredSet.model_validate_json(text, strict=True)
    except ValidationError as error:
        raise BadInput(f"the set is damaged ({first_fault(error)})") from error


def _encode(card_set: CardSet) -> bytes:
    if strays := card_set.cards.keys() - map(str, STICKERS):
        raise BadInput(f"{min(strays)} is not a sticker ({STICKERS[0]} to {STICKERS[-1]})")
    stored = _StoredSet.model_validate(
        {"version": VERSION, "teas": card_set.teas, "dishes": card_set.dishes}
    )
    return stored.model_dump_json(indent=1, exclude_none=True).encode()
