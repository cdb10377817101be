"""Reading a new card's fields, each from the taught cards that look the same in its place."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import log

import numpy as np

from vision.cards.library import Library
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.kinds import Kind
from vision.cards.prints.layers import Photo, frame, pose_at
from vision.cards.prints.shapes import lined_up, on_model
from vision.cards.prints.stack import distances
from vision.pixels import Pixels, to_colour

SAME_PRINT = 0.03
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
    kind = max(kinds, key=lambda kind: _likeness(kind, picture))
    face = on_model(Face("", lined_up(picture, kind.shape)), kind.model, kind.shape)
    ranked = kind.shape.rank(Photo(face.picture), np.eye(3), kind.shape.inside)
    guesses = {}
    for name in kind.said[0]:
        taught = (library.fields[match.face.key][name] for match in ranked)
        values = tuple(value for value in dict.fromkeys(taught) if value is not None)
        if name in kind.places:
            guesses[name] = _read(kind, name, face.picture)
        elif values:
            guesses[name] = Guess(values, sure=False)
    return guesses


def _likeness(kind: Kind, picture: Pixels) -> float:
    """How like the picture is to what the cards of a kind share."""
    photo, shape = Photo(to_colour(picture)), Shape(kind.shape.size, [kind.model])
    ratio = (photo.size[0] / photo.size[1]) / (shape.size[0] / shape.size[1])
    (match,) = shape.rank(photo, pose_at(frame(photo.size), shape.size), shape.inside)
    return match.likeness - abs(log(ratio))


def _read(kind: Kind, name: str, picture: Pixels) -> Guess:
    """A field's values in the order of how like the picture is to the likest card with each."""
    place, stack = kind.places[name], kind.stack
    (apart,) = distances(stack.crops(place.mask, picture), stack.crops(place.mask), place.mask)
    nearest: dict[Hashable, float] = {}
    values = kind.values(name)
    for card in np.argsort(apart).tolist():
        if values[card] is not None:
            nearest.setdefault(values[card], float(apart[card]))
    best, second, *_ = nearest.values()
    return Guess(tuple(nearest), place.sure and best < min(SAME_PRINT, second / CLEAR_LEAD))
