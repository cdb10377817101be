"""What to ask about cards that nobody has described, so that each thing is asked once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.library import Library, Picture
from vision.cards.prints.kinds import Kind
from vision.cards.prints.layers import CELL_PX
from vision.cards.prints.stack import FLAT, PLAY_PX, Stack, box_of
from vision.pixels import Floats, Mask, Pixels
from vision.teaching.groups import Slot
from vision.teaching.slots import find_slots, slots_at

MIN_CARDS = 6
SAME_SYMBOL = 0.985  # a correlation; that of a 6 with an 8 is up to 0.98
ROUGHLY_SAME = 0.9
FINER = 3  # times, as two slots are not a whole number of pixels apart
SAME_ROW_PX = 16  # the most between two slots of a row


Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a card


@dataclass(frozen=True, eq=False)
class Look:
    """The cards that show the same at one spot.

    `symbols` has a number for each icon, flag or figure there, in reading order, and `boxes` its
    place. A symbol has one number in all spots. Cards that show only art or ground have none.
    """

    symbols: tuple[int, ...]
    boxes: tuple[Box, ...]
    keys: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Spot:
    """A place where the cards differ in a few ways: one symbol, or a row of them."""

    box: Box
    looks: tuple[Look, ...]  # the commonest first; each card is in one


class Survey:
    """Upright cards of one layout, such as all the dishes. Making it takes a few seconds.

    A spot may be no field, and a field may have no spot, so a person has to check the result.
    A picture of other proportions than most is left out.
    """

    def __init__(self, pictures: Mapping[str, Picture]) -> None:
        self._shape = max(Library(pictures).shapes, key=lambda shape: len(shape.faces))
        self._stack = Kind(self._shape, []).stack
        self._symbols = _Symbols(self._stack)
        slots = find_slots(self._stack) if len(self._shape.faces) >= MIN_CARDS else []
        self.spots = self._spots(slots)  # in reading order

    @property
    def pictures(self) -> dict[str, Pixels]:
        """Each card by its key, lined up with the others, so that boxes fit it exactly."""
        keys = (face.key for face in self._shape.faces)
        return dict(zip(keys, self._stack.pictures, strict=True))

    def spot_at(self, across: float, down: float) -> Spot:
        """The spot at a place that somebody has pointed out, in shares of a card."""
        return self._spot(self._shown(slots_at(self._stack, across, down)))

    def _shown(self, slots: Iterable[Slot]) -> dict[Slot, dict[int, int]]:
        return {slot: self._symbols.on_each_card(slot) for slot in slots}

    def _spots(self, slots: Iterable[Slot]) -> tuple[Spot, ...]:
        shown = self._shown(slots)
        rows: list[list[Slot]] = []
        for slot in shown:
            joined = [row for row in rows if any(_in_a_row(slot, other, shown) for other in row)]
            rows = [row for row in rows if row not in joined]
            rows.append([slot, *(other for row in joined for other in row)])
        rows.sort(key=lambda row: min(map(_reading_order, row)))
        return tuple(self._spot({slot: shown[slot] for slot in row}) for row in rows)

    def _spot(self, shown: Mapping[Slot, Mapping[int, int]]) -> Spot:
        row = sorted(shown, key=_reading_order)
        cards: dict[tuple[int, ...], list[int]] = {}
        for card in range(len(self._shape.faces)):
            symbols = tuple(shown[slot][card] for slot in row if card in shown[slot])
            cards.setdefault(symbols, []).append(card)
        looks = (
            Look(
                symbols,
                tuple(self._box(slot.mask) for slot in row if own[0] in shown[slot]),
                tuple(self._shape.faces[card].key for card in own),
            )
            for symbols, own in sorted(cards.items(), key=lambda item: -len(item[1]))
        )
        return Spot(self._box(np.maximum.reduce([slot.mask for slot in row])), tuple(looks))

    def _box(self, mask: Mask) -> Box:
        (rows, columns), (width, height) = box_of(mask, CELL_PX // 2), self._shape.size
        return columns.start / width, rows.start / height, columns.stop / width, rows.stop / height


class _Symbols:
    """Numbers for the things that slots show, the same wherever one is printed."""

    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._tones: list[Floats] = []
        self._numbers: dict[Slot, dict[int, int]] = {}  # by the place of a group in its slot

    def on_each_card(self, slot: Slot) -> dict[int, int]:
        if slot.echo_of is None:
            self._numbers[slot] = dict(self._numbered(slot))
        numbers = self._numbers[slot.echo_of or slot]
        return {
            card: number
            for at, own in enumerate(slot.groups)
            if (number := numbers.get(at)) is not None
            for card in own
        }

    def _numbered(self, slot: Slot) -> Iterator[tuple[int, int]]:
        crops, free = self._stack.crops(slot.mask), list(range(len(self._tones)))
        # A symbol that only the rest of a row has is in no group here, and so is like no other.
        shown = [
            np.median(crops[group], axis=0) if group else crops[0, :0] for group in slot.groups
        ]
        flat = [_is_flat(tones) for tones in shown]
        for at, tones in enumerate(shown):
            if flat[at] and sum(flat) == 1:  # one plain colour is the ground, but several are signs
                continue
            fit, number = max(((_fit(tones, self._tones[n]), n) for n in free), default=(0, 0))
            if fit < SAME_SYMBOL:
                number = len(self._tones)
                self._tones.append(tones)
            yield at, number


def _inner(tones: Floats) -> Floats:
    return tones[PLAY_PX + 2 : -PLAY_PX - 2, PLAY_PX + 2 : -PLAY_PX - 2]


def _is_flat(tones: Floats) -> bool:
    return bool(tones.size and _inner(tones).std(axis=(0, 1)).max() < FLAT)


def _fit(one: Floats, other: Floats) -> float:
    """The lesser of the correlations of each crop's middle with the other crop."""
    if not one.size or not other.size:
        return 0.0
    fits = []
    for part, whole in ((_inner(one), other), (_inner(other), one)):
        padded = np.pad(whole, ((CELL_PX,), (CELL_PX,), (0,)), "edge")
        if not part.size or np.greater(part.shape, padded.shape).any():
            return 0.0
        _, fit, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(padded, part, cv2.TM_CCOEFF_NORMED))
        if fit > ROUGHLY_SAME:
            near = np.pad(padded, ((1,), (1,), (0,)), "edge")[y:, x:]
            near, part = _finer(near[: len(part) + 2, : part.shape[1] + 2]), _finer(part)
            fit = float(cv2.matchTemplate(near, part, cv2.TM_CCOEFF_NORMED).max())
        fits.append(fit)
    return min(fits)


def _finer(tones: Floats) -> Floats:
    return cv2.resize(tones, None, fx=FINER, fy=FINER, interpolation=cv2.INTER_CUBIC)


def _in_a_row(one: Slot, other: Slot, shown: Mapping[Slot, Mapping[int, int]]) -> bool:
    pairs = zip(box_of(one.mask), box_of(other.mask), strict=True)
    gaps = sorted(max(a.start - b.stop, b.start - a.stop) for a, b in pairs)
    alike = set(shown[one].values()) & set(shown[other].values())
    return gaps[0] < 0 and gaps[1] < SAME_ROW_PX and bool(alike)


def _reading_order(slot: Slot) -> tuple[int, int]:
    rows, columns = box_of(slot.mask)
    return (rows.start + rows.stop) // (8 * CELL_PX), columns.start
