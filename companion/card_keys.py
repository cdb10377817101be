"""A card's key: the word by which the camera, a set and a game all name one card.

- "131" is the card that bears marker 131. Journals and memos hold such keys.
- "p3fa09c21d7" is a High Teas card that is known by its print. A box may hold copies of it.
- "duel-bomb" is any duel card of that kind that is known by its print.
- A key that begins with "?" is a card that the recogniser is not sure of. No set holds one.
"""

import hashlib

from companion import marker_ids

UNSURE = "?"
DUEL_PREFIX = "duel-"


def marker_of(key: str) -> int | None:
    """The number of the marker that a key stands for, or None for any other key."""
    return int(key) if key.isascii() and key.isdecimal() and len(key) <= 4 else None


def is_sticker(key: str) -> bool:
    return marker_of(key) in marker_ids.STICKERS


def is_practice(key: str) -> bool:
    return marker_of(key) in marker_ids.PRACTICE_HIGH_TEAS


def is_unsure(key: str) -> bool:
    return key.startswith(UNSURE)


def is_printed(key: str) -> bool:
    """Whether a key names a card, of either game, that is known by its print."""
    return marker_of(key) is None and not is_unsure(key)


def is_printed_duel(key: str) -> bool:
    return key.startswith(DUEL_PREFIX)


def printed_key(picture: bytes) -> str:
    """The key for a new card, made from its first picture so that it is never another card's."""
    return f"p{hashlib.sha256(picture).hexdigest()[:10]}"


def key_order(key: str) -> tuple[int, str]:
    """A sort key that puts markers first, by number."""
    return len(key), key
