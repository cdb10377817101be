"""The one rule for a card set's name, for screens, commands and files alike."""

import unicodedata
from collections.abc import Iterable

from companion.values import Note, note

PRACTICE_NAME = "practice"
MAX_NAME_LENGTH = 40

_BREAKS_A_LINE = ("Cc", "Cs", "Zl", "Zp")
_LEAVES_NO_MARK = ("Cf", "Zs")


def folded(name: str) -> str:
    """A name without what does not tell two names apart: case, and how accents are encoded."""
    return unicodedata.normalize("NFD", name.strip()).casefold()


def known_as(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that a name means, if any. An exact match comes first."""
    same = [known for known in names if folded(known) == folded(name)]
    return name if name in same else next(iter(same), None)


def choose_name(typed: str, names: Iterable[str] = ()) -> str | Note:
    """The name under which a set is kept, or why there is none.

    An old name in another case means the old set, which a new one would overwrite.
    """
    name = unicodedata.normalize("NFC", typed.strip())
    kinds = {unicodedata.category(character) for character in name}
    if folded(name) == PRACTICE_NAME:
        return note("name-is-built-in")
    if old := known_as(name, names):
        return old
    if kinds.issubset(_LEAVES_NO_MARK) or kinds.intersection(_BREAKS_A_LINE):
        return note("name-unreadable")
    if len(name) > MAX_NAME_LENGTH:
        return note("name-too-long", limit=MAX_NAME_LENGTH)
    return name
