"""Reading a new card's fields, each from the taught cards that look the same in its place."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from vision.cards.library import Library
from vision.cards.prints.faces import Face
from vision.cards.prints.kinds import Kind
from vision.cards.prints.layers import Photo, smaller, smooth
from vision.cards.prints.shapes import lined_up, on_model
from vision.cards.prints.stack import PLAY_PX, SHRINK, distances
from vision.pixels import Floats, Mask, Pixels, to_grey
from vision.teaching.slots import apart_within, islands

SAME_PRINT = 0.03
MODELS, RIM, STEEP, LACK_COST = 12, 4, 0.06, 1.5
MANY_CARDS = 40  # of a kind, among which art no longer goes with a value by chance
CLEAR_LEAD = 2.5  # times as unlike as the best value's likest card


@dataclass(frozen=True)
class Guess:
    """A field's likeliest values, best first. Unless `sure`, the print is like no taught card's."""

    values: tuple[Hashable, ...]
    sure: bool


def guess_fields(library: Library, picture: Pixels) -> dict[str, Guess]:
    """A guess at each field that the likest kind of taught card has. None if nothing is taught."""
    kinds = dict.fromkeys(library.kinds.values())
    if not kinds:
        return {}
    faces = {k: on_model(Face("", lined_up(picture, k.shape)), k.model, k.shape) for k in kinds}
    kind = max(kinds, key=lambda kind: _fit(kind, faces[kind].picture))
    face = faces[kind]
    ranked = kind.shape.rank(Photo(face.picture), np.eye(3), kind.shape.inside)
    guesses = {}
    masks = [*islands(kind.stack)] if 2 < len(kind.said) < MANY_CARDS else []
    spots = [(mask, apart_within(kind.stack, mask, PLAY_PX)) for mask in masks]
    for name in kind.said[0]:
        taught = (library.fields[match.face.key][name] for match in ranked)
        values = tuple(value for value in dict.fromkeys(taught) if value is not None)
        if place := _place_of(kind, name, spots):
            guesses[name] = _read(kind, name, *place, face.picture)
        elif values:
            guesses[name] = Guess(values, sure=False)
    return guesses


def _fit(kind: Kind, picture: Pixels) -> float:
    """The edges that a kind shares and a lined-up picture has too, less those that it lacks."""
    some = kind.stack.pictures[:: 1 + len(kind.said) // MODELS]
    shared = np.sort([_slopes(one) for one in some], axis=0)
    low, high = shared[len(some) // 5], shared[-1 - len(some) // 5]
    common = np.maximum(low, 0) + np.minimum(high, 0)  # as much as nearly all slope one way
    seen = _slopes(picture)
    lacking = np.maximum(np.abs(common) - seen * np.sign(common), 0)
    return float(np.abs(common).sum() - LACK_COST * lacking.sum())


def _slopes(picture: Pixels) -> Floats:
    tones = smooth(np.log(to_grey(smaller(picture, SHRINK)).astype(np.float32) + 50), 0.8)
    slopes: Floats = np.clip(np.gradient(tones[RIM:-RIM, RIM:-RIM]), -STEEP, STEEP)
    return slopes


def _place_of(
    kind: Kind, name: str, spots: Sequence[tuple[Mask, Floats]]
) -> tuple[Mask, bool] | None:
    """Where to read a field, and whether that is sure. Among few cards, art may agree by chance.

    `spots` are other places to try, each with how unlike every two cards are there.
    """
    place, values = kind.places.get(name), kind.values(name)
    told = np.array([value is not None for value in values])
    pairs = np.outer(told, told) & ~np.eye(len(values), dtype=bool)
    same = np.array([[one == other for other in values] for one in values]) & pairs

    def agreement(apart: Floats) -> float:
        """The pairs that look alike and say the same, less those that do only one of the two."""
        alike = (apart < SAME_PRINT) & pairs
        return float((alike & same).sum() - (alike ^ same).sum() / 2)

    if spots and same.any() and (pairs & ~same).any():
        mask, apart = max(spots, key=lambda spot: agreement(spot[1]))
        known = agreement(apart_within(kind.stack, place.mask, PLAY_PX)) if place else 0
        if agreement(apart) > max(known, 0):
            return mask, False
    return (place.mask, place.sure) if place else None


def _read(kind: Kind, name: str, mask: Mask, sure: bool, picture: Pixels) -> Guess:
    """A field's values in the order of how like the picture is to the likest card with each."""
    (apart,) = distances(kind.stack.crops(mask, picture), kind.stack.crops(mask), mask)
    nearest: dict[Hashable, float] = {}
    values = kind.values(name)
    for card in np.argsort(apart).tolist():
        if values[card] is not None:
            nearest.setdefault(values[card], float(apart[card]))
    best, second, *_ = nearest.values()
    return Guess(tuple(nearest), sure and best < min(SAME_PRINT, second / CLEAR_LEAD))
