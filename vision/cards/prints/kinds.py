"""Each kind of card, and where its fields are printed, learned from the values it was taught."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.layers import CELL_PX, smaller, smooth
from vision.cards.prints.shapes import mean_face, on_model
from vision.cards.prints.stack import SHRINK, Stack, telling, with_ground
from vision.pixels import Floats, Mask

MANY = 12  # cards that all agree in a field, for the rest of their kind to be taken to
MIN_TELLING = 0.3
SURE_TELLING = 0.5
SURE_REPEATS = 8  # cards beyond the first with each value
SMALL_REPEATS, SMALL_SHARE = 3, 0.1  # fewer will do if they point at a small part of the card
LARGEST_SHARE = 0.2  # of a card; more than this is art or light that happens to go with the values

Fields = Mapping[str, Hashable]


@dataclass(frozen=True, eq=False)
class Place:
    """Where the cards look alike just if their values agree. Few cards leave it unsure."""

    mask: Mask  # as a stack's, with the plain ground around the field
    cells: Floats  # how much of the field each cell has
    sure: bool


class Kind:
    """The faces of one shape whose fields have the same names, and so lie in the same places."""

    def __init__(self, shape: Shape, said: Sequence[Fields]) -> None:
        self.shape, self.said = shape, said

    @cached_property
    def model(self) -> Face:
        return mean_face(self.shape.faces)

    @cached_property
    def stack(self) -> Stack:
        return Stack([on_model(face, self.model, self.shape).picture for face in self.shape.faces])

    @cached_property
    def places(self) -> dict[str, Place]:
        found = {name: _place(self.stack, self.values(name)) for name in self.said[0]}
        return {name: place for name, place in found.items() if place}

    def values(self, name: str) -> list[Hashable]:
        return [said[name] for said in self.said]

    def all_agree(self, name: str) -> bool:
        return len(self.said) >= MANY and len(set(self.values(name))) == 1


def sort_into_kinds(shapes: Sequence[Shape], fields: Mapping[str, Fields]) -> dict[Face, Kind]:
    """The kind of each face that has fields."""
    groups: dict[tuple[Shape, frozenset[str]], list[Face]] = {}
    for shape in shapes:
        for face in shape.faces:
            if face.key in fields:
                groups.setdefault((shape, frozenset(fields[face.key])), []).append(face)
    kinds = (
        Kind(Shape(shape.size, faces), [fields[face.key] for face in faces])
        for (shape, _), faces in groups.items()
    )
    return {face: kind for kind in kinds for face in kind.shape.faces}


def _place(stack: Stack, values: Sequence[Hashable]) -> Place | None:
    groups: dict[Hashable, list[int]] = {}
    for card, value in enumerate(values):
        if value is not None:
            groups.setdefault(value, []).append(card)
    repeats = sum(len(group) - 1 for group in groups.values())
    if len(groups) < 2 or not repeats:
        return None
    total, within = stack.told_by(list(groups.values()))
    told = telling(total, within) * stack.inside
    broad = smooth(told, 1.5)
    best = float(broad.max())
    if best < MIN_TELLING:
        return None
    _, labels = cv2.connectedComponents((told > 0.6 * best).view(np.uint8))
    field = (np.isin(labels, labels[broad > 0.8 * best]) & (labels > 0)).view(np.uint8)
    if not field.any():
        return None
    cells = smaller(told * field, CELL_PX // SHRINK)
    enough = SMALL_REPEATS if field.mean() < SMALL_SHARE else SURE_REPEATS
    sure = best > SURE_TELLING and repeats >= enough and field.mean() < LARGEST_SHARE
    return Place(with_ground(field, within), cells, bool(sure))
