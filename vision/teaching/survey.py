"""What to ask about cards that nobody has described, so that each thing is asked once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.library import Library, Picture
from vision.cards.prints.faces import Shape
from vision.cards.prints.kinds import Kind
from vision.cards.prints.layers import CELL_PX
from vision.cards.prints.stack import FLAT, PLAY_PX, Stack, box_of
from vision.pixels import Floats, Pixels
from vision.teaching.slots import Slot, find_slots

MIN_CARDS = 6
SAME_SYMBOL = 0.93  # a correlation
SAME_ROW_PX = 16  # the most between two slots of a row


@dataclass(frozen=True, eq=False)
class Look:
    """The cards that show the same at one spot, and a close picture of that spot on one of them.

    `symbols` has a number for each icon, flag or figure there, in reading order. It is empty
    for cards that show only their art or their ground.
    """

    symbols: tuple[int, ...]
    keys: tuple[str, ...]
    picture: Pixels


@dataclass(frozen=True, eq=False)
class Spot:
    """A place where the cards differ in a few ways: one symbol, or a row of them."""

    box: tuple[float, float, float, float]  # left, top, right and bottom, as shares of a card
    looks: tuple[Look, ...]  # the commonest first; each card is in one


@dataclass(frozen=True, eq=False)
class Survey:
    """A spot may be no field, and a field may have no spot, so a person has to check the result."""

    spots: tuple[Spot, ...] = ()  # in reading order
    symbols: tuple[Pixels, ...] = ()  # a close picture of each, by its number


def survey(pictures: Mapping[str, Picture]) -> Survey:
    """Survey upright cards of one layout, such as all the dishes. It takes a few seconds."""
    shapes = Library(pictures).shapes
    if len(pictures) < MIN_CARDS or len(shapes) != 1:
        return Survey()
    (shape,) = shapes
    stack = Kind(shape, []).stack
    symbols = _Symbols(stack)
    shown = {slot: symbols.on_each_card(slot) for slot in find_slots(stack)}
    rows: list[list[Slot]] = []
    for slot in shown:
        joined = [row for row in rows if any(_in_a_row(slot, other, shown) for other in row)]
        rows = [row for row in rows if row not in joined]
        rows.append(sorted([slot, *(other for row in joined for other in row)], key=_reading_order))
    rows.sort(key=lambda row: _reading_order(row[0]))
    spots = tuple(_spot(shape, stack, row, [shown[slot] for slot in row]) for row in rows)
    return Survey(spots, tuple(symbols.pictures))


class _Symbols:
    """Numbers for the things that slots show, the same wherever one is printed."""

    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._tones: list[Floats] = []
        self.pictures: list[Pixels] = []

    def on_each_card(self, slot: Slot) -> dict[int, int]:
        crops, numbers = self._stack.crops(slot.mask), {}
        earlier = list(range(len(self._tones)))
        for group in slot.groups:
            tones = np.median(crops[group], axis=0)
            if _inner(tones).std(axis=(0, 1)).max() < FLAT:
                continue
            fit, number = max(((_fit(tones, self._tones[n]), n) for n in earlier), default=(0, 0))
            if fit < SAME_SYMBOL:
                number = len(self._tones)
                self._tones.append(tones)
                self.pictures.append(self._stack.pictures[group[0]][box_of(slot.mask, CELL_PX)])
            numbers.update(dict.fromkeys(group, number))
        return numbers


def _inner(tones: Floats) -> Floats:
    return tones[PLAY_PX + 2 : -PLAY_PX - 2, PLAY_PX + 2 : -PLAY_PX - 2]


def _fit(one: Floats, other: Floats) -> float:
    """The lesser of the correlations of each crop's middle with the other crop."""
    fits = []
    for part, whole in ((_inner(one), other), (_inner(other), one)):
        padded = np.pad(whole, ((CELL_PX,), (CELL_PX,), (0,)), "edge")
        if not part.size or np.greater(part.shape, padded.shape).any():
            return 0.0
        fits.append(float(cv2.matchTemplate(padded, part, cv2.TM_CCOEFF_NORMED).max()))
    return min(fits)


def _in_a_row(one: Slot, other: Slot, shown: Mapping[Slot, Mapping[int, int]]) -> bool:
    pairs = zip(box_of(one.mask), box_of(other.mask), strict=True)
    gaps = sorted(max(a.start - b.stop, b.start - a.stop) for a, b in pairs)
    alike = set(shown[one].values()) & set(shown[other].values())
    return gaps[0] < 0 and gaps[1] < SAME_ROW_PX and bool(alike)


def _reading_order(slot: Slot) -> tuple[int, int]:
    rows, columns = box_of(slot.mask)
    return (rows.start + rows.stop) // (8 * CELL_PX), columns.start


def _spot(
    shape: Shape, stack: Stack, row: Sequence[Slot], shown: Sequence[Mapping[int, int]]
) -> Spot:
    rows, columns = around = box_of(np.maximum.reduce([slot.mask for slot in row]), CELL_PX)
    cards: dict[tuple[int, ...], list[int]] = {}
    for card in range(len(shape.faces)):
        cards.setdefault(tuple(own[card] for own in shown if card in own), []).append(card)
    looks = (
        Look(symbols, tuple(shape.faces[n].key for n in own), stack.pictures[own[0]][around])
        for symbols, own in sorted(cards.items(), key=lambda item: -len(item[1]))
    )
    width, height = shape.size
    box = (columns.start / width, rows.start / height, columns.stop / width, rows.stop / height)
    return Spot(box, tuple(looks))
