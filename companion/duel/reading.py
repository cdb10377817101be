"""From cards on the mat to the pair at each player's end.

All cards of a kind share one key, so a card cannot be named by its key. Each end is named for
all that it shows, and for each pair that may lie there. Only pairs are ever spent: knives at the
other end, or a knife and a doubloon at this one, are a fresh pair.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import radians, sin

from companion.card_keys import is_unsure, key_order
from companion.duel.cards import ACTIONS, PRACTICE_IDS, PRINTED_KEYS, STICKER_IDS, Action, Kind
from companion.duel.state import SEATS, DuelSetup, Pair
from companion.sightings import Mat, SeenCard
from companion.values import Note, note

_MARKER_TO_CENTRE_MM = 34.5  # down the card
_END_MM = 45.0  # the printed ends begin at 67, but people are sloppy
_MIDDLE = "middle"
_PRACTICE = {str(marker): kind for kind, marker in PRACTICE_IDS.items()}
_OWN = {str(key): kind for keys in (STICKER_IDS, PRINTED_KEYS) for kind, key in keys.items()}
_KINDS = _PRACTICE | _OWN


@dataclass(frozen=True)
class End:
    """The cards at one player's end that have yet to be played, or else its spent pair."""

    seat: int
    kinds: tuple[Kind, ...]
    cards: frozenset[str]  # what playing them would spend
    spent: bool = False
    fault: Note | None = None  # why they are no pair

    @property
    def action(self) -> Action | None:
        """What they count as. Doubloons alone have to be named."""
        actions = [action for action in ACTIONS if action in self.kinds]
        return actions[0] if len(actions) == 1 else None

    def can_be(self, pair: Pair) -> bool:
        return self.seat == pair.seat and not self.fault and self.action in (None, pair.action)


def lying(mat: Mat) -> frozenset[str]:
    names = {_MIDDLE} if in_the_middle(mat.cards) else set()
    for seat, keys in _keys_at_ends(mat.cards).items():
        names |= {_name(seat, "shows", keys), *_pair_names(seat, keys)}
    return frozenset(names)


def read_ends(cards: Sequence[SeenCard], spent: frozenset[str], setup: DuelSetup) -> list[End]:
    """The ends that have cards on them."""
    return [_end(seat, keys, spent, setup) for seat, keys in _keys_at_ends(cards).items()]


def in_the_middle(cards: Sequence[SeenCard]) -> bool:
    """Whether a half of the mat has cards, but none at its end."""
    return any(_seat(card) not in _keys_at_ends(cards) for card in cards)


def _keys_at_ends(cards: Sequence[SeenCard]) -> dict[int, list[str]]:
    """The keys on each half of the mat that has a card at its end, by seat."""
    seats = {_seat(card) for card in cards if abs(_centre_x_mm(card)) >= _END_MM}
    return {
        seat: sorted((card.key for card in cards if _seat(card) == seat), key=key_order)
        for seat in sorted(seats)
    }


def _seat(card: SeenCard) -> int:
    return SEATS[_centre_x_mm(card) > 0]


def doubtful(mat: Mat | None, seat: int) -> bool:
    """Whether something that cannot be read lies at this end. Which card is on top is no matter."""
    return mat is not None and any(
        doubt.code == "unreadable-card" and doubt.x_mm * (1 if seat else -1) >= _END_MM
        for doubt in mat.doubts
    )


def _centre_x_mm(card: SeenCard) -> float:
    return card.x_mm - _MARKER_TO_CENTRE_MM * sin(radians(card.angle_deg))


def _name(seat: int, what: str, keys: Iterable[str]) -> str:
    return " ".join(map(str, (seat, what, *sorted(keys, key=key_order))))


def _pair_names(seat: int, keys: Sequence[str]) -> Iterator[str]:
    """A lone card may be half of a pair, which must stay spent while its other half is hidden."""
    pairs = combinations(keys, 2) if len(keys) > 1 else ((keys[0], other) for other in _KINDS)
    return (_name(seat, "pair", pair) for pair in pairs)


def _end(seat: int, keys: list[str], spent: frozenset[str], setup: DuelSetup) -> End:
    cards = frozenset(_pair_names(seat, keys))
    if len(keys) > 2:  # a fresh pair may have been laid beside the last
        old = next((p for p in combinations(keys, 2) if _name(seat, "pair", p) in spent), ())
        rest = list((Counter(keys) - Counter(old)).elements())
        if len(rest) == 2:
            keys, cards = rest, frozenset(_pair_names(seat, rest))
    kinds = tuple(_KINDS[key] for key in keys if key in _KINDS)
    played = bool(cards & spent) if len(keys) == 1 else cards <= spent
    if stranger := _stranger(keys, setup):
        return End(seat, (), cards, played, stranger)
    return End(seat, kinds, cards, played, _fault(seat, kinds, setup))


def _stranger(keys: Sequence[str], setup: DuelSetup) -> Note | None:
    """Practice cards and a real box's win on different totals, so neither passes for the other."""
    if any(map(is_unsure, keys)):
        return note("unknown-card")
    if any(key not in _KINDS for key in keys):
        return note("other-game-card")
    ours = _PRACTICE if setup.box.practice else _OWN
    if any(key not in ours for key in keys):
        return note("stickered-card" if setup.box.practice else "practice-card")
    return None


def _fault(seat: int, kinds: Sequence[Kind], setup: DuelSetup) -> Note | None:
    actions = set(kinds) - {"doubloon"}
    if len(kinds) != 2:
        return note("one-card" if len(kinds) == 1 else "too-many-cards", seat=seat)
    if len(actions) > 1:
        return note("no-pair", seat=seat)
    if not actions and not setup.rules.doubloon_pair:
        return note("doubloons-no-pair")
    return None
