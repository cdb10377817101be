"""The duel's cards: their kinds, their markers, their odds, and our own practice deck."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Literal, get_args

from companion import marker_ids
from companion.card_keys import DUEL_PREFIX

Action = Literal["knife", "pistol", "bomb", "cannon", "desertion", "locker"]
Kind = Literal[Action, "doubloon"]  # a doubloon is wild, and does nothing of its own
ACTIONS: tuple[Action, ...] = get_args(Action)
KINDS: tuple[Kind, ...] = get_args(Kind)

FACES = range(1, 7)
TOTALS = range(2, 13)
ROLLS = tuple(product(FACES, repeat=2))

# One id per kind, so a pair shows the same id twice. The last id of each range is spare.
PRACTICE_IDS: Mapping[Kind, int] = dict(zip(KINDS, marker_ids.PRACTICE_DUEL, strict=False))
STICKER_IDS: Mapping[Kind, int] = dict(zip(KINDS, marker_ids.DUEL_STICKERS, strict=False))
PRINTED_KEYS: Mapping[Kind, str] = {kind: DUEL_PREFIX + kind for kind in KINDS}

PRACTICE_CREW = 3
PRACTICE_COPIES: Mapping[Kind, int] = {
    "knife": 8,
    "pistol": 7,
    "bomb": 6,
    "cannon": 6,
    "desertion": 4,
    "locker": 5,
    "doubloon": 4,
}
PRACTICE_TOTALS: Mapping[Action, tuple[int, ...]] = {
    "knife": (4, 6, 8, 10),
    "pistol": (5, 7, 9),
    "bomb": (3, 4, 7, 11),
    "cannon": (2, 3, 4, 10, 11, 12),
    "desertion": (2, 7, 12),
    "locker": (5, 6, 8, 9),
}


def winning_rolls(totals: Iterable[int]) -> int:
    """How many of the 36 rolls of two dice make one of these totals."""
    wanted = set(totals)
    return sum(sum(roll) in wanted for roll in ROLLS)
