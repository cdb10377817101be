"""The taught cards: a picture of each, and what each one says."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from functools import cached_property

import cv2
import numpy as np

from companion.errors import BadInput
from companion.language import _
from vision.cards.prints import strips
from vision.cards.prints.faces import Face, Shape
from vision.cards.prints.features import FeatureIndex
from vision.cards.prints.kinds import Fields, Kind, sort_into_kinds
from vision.cards.prints.shapes import sort_into_shapes
from vision.pixels import Floats, Pixels, checked_picture, grown

__all__ = ["Fields", "Library", "Picture", "checked_card"]

Picture = Pixels | bytes  # BGR, grey, or encoded as a card set holds it
Pictures = Mapping[str, Picture | Sequence[Picture]]

MAX_PICTURES = 1000
MIN_SIDE_PX, MAX_SIDE_PX = 24, 640  # a longer picture is shrunk
MIN_CONTRAST = 12
MOST_OF_A_FIELD = 0.8
FIELD_MARGIN = 5  # cells, from one side of a square to the other
MOST_OF_A_CARD = 0.97


class Library:
    """One upright picture or several by key, each of a card or of the strip that shows of it.

    `fields` has what each card says, by key; a value of None is one that is not known. Cards that
    agree in all of them are not told apart. `when_covered` names the fields that still count for
    a card that another lies on; by default all do.

    Making a library costs nothing. The work is done by the first reading, or by `prepare`.
    """

    def __init__(
        self,
        pictures: Pictures,
        fields: Mapping[str, Fields] | None = None,
        when_covered: Collection[str] | None = None,
    ) -> None:
        self.pictures = {
            key: [own] if isinstance(own, np.ndarray | bytes) else list(own)
            for key, own in pictures.items()
        }
        self.fields = {key: said for key, said in (fields or {}).items() if key in pictures}
        self.when_covered = when_covered
        self._earlier: list[Shape] = []

    def changed(
        self,
        pictures: Pictures,
        fields: Mapping[str, Fields] | None = None,
        when_covered: Collection[str] | None = None,
    ) -> "Library":
        """A new library that keeps the work done here on each picture that is still the same."""
        library = Library(pictures, fields, when_covered)
        library._earlier = vars(self).get("shapes", self._earlier)
        return library

    def counting_all_but(self, names: Collection[str]) -> "Library":
        """The same cards, with every other field counting under a cover too. Work is shared."""
        self.prepare()
        library = copy(self)
        library.when_covered = None
        library.fields = {
            key: {name: value for name, value in said.items() if name not in names}
            for key, said in self.fields.items()
        }
        return library

    def prepare(self) -> None:
        """Do the slow work now, on the calling thread."""
        _work = self.features, [kind.places for kind in self.kinds.values()]
        for shape in self.shapes:
            strips.prepare(shape)

    @cached_property
    def shapes(self) -> list[Shape]:
        new = {(key, _digest(one)): one for key, own in self.pictures.items() for one in own}
        kept = []
        for shape in self._earlier:
            faces = [f for f in shape.faces if new.pop((f.key, f.source), None) is not None]
            kept += [Shape(shape.size, faces)] if faces else []
        faces = [Face(key, _decoded(picture), source) for (key, source), picture in new.items()]
        shapes, self._earlier = sort_into_shapes(faces, kept), []
        return shapes

    @cached_property
    def features(self) -> FeatureIndex:
        return FeatureIndex(self.shapes)

    @cached_property
    def kinds(self) -> dict[Face, Kind]:
        return sort_into_kinds(self.shapes, self.fields)

    def meaning(self, key: str, *, covered: bool) -> object:
        """All that counts about a card. Cards with equal meanings need not be told apart."""
        return self._counting(key, covered) if key in self.fields else key

    def shows_all_that_counts(self, face: Face, cells: Floats, *, covered: bool) -> bool:
        """Whether these cells have the fields that count, so that no untaught twin can hide."""
        kind = self.kinds.get(face)
        if kind is None or cells.sum() > MOST_OF_A_CARD * kind.shape.inside.sum():
            return True
        # Until a field's place is known, a fan is trusted to show what it is laid out to show.
        trusted = covered and self.when_covered is not None
        for name, value in self._counting(face.key, covered).items():
            place = kind.places.get(name)
            if place and place.sure:
                shown = (place.cells * cells).sum() > MOST_OF_A_FIELD * place.cells.sum()
            else:
                shown = trusted or kind.all_agree(name)
            if value is not None and not shown:
                return False
        return True

    def art_of(self, face: Face, *, covered: bool) -> Floats:
        """1 for each cell that holds no field that counts. Few do until all fields are placed."""
        kind = self.kinds.get(face)
        if kind is None:
            return face.bare_margin
        names = [name for name in self._counting(face.key, covered) if not kind.all_agree(name)]
        places = [place for name in names if (place := kind.places.get(name)) and place.sure]
        if not names or len(places) < len(names):
            return face.bare_margin
        fields = np.max([place.cells for place in places], axis=0) > 0
        return 1 - grown(fields.view(np.uint8), FIELD_MARGIN).astype(np.float32)

    def _counting(self, key: str, covered: bool) -> Fields:
        names = self.when_covered if covered else None
        return {n: value for n, value in self.fields[key].items() if names is None or n in names}


def checked_card(picture: Pixels) -> Pixels:
    """A card's picture, no larger than is useful, or BadInput if it could teach nothing."""
    picture = _no_larger(checked_picture(picture))
    if min(picture.shape[:2]) < MIN_SIDE_PX:
        raise BadInput(_("is too small or too thin for the picture of a card"))
    if np.ptp(cv2.blur(picture, (3, 3)), axis=(0, 1)).max() < MIN_CONTRAST:
        raise BadInput(_("is blank"))
    return picture


def _no_larger(picture: Pixels) -> Pixels:
    times = max(picture.shape) / MAX_SIDE_PX
    height, width = (max(round(side / times), 1) for side in picture.shape[:2])
    return (
        cv2.resize(picture, (width, height), None, 0, 0, cv2.INTER_AREA) if times > 1 else picture
    )


def _decoded(picture: Picture) -> Pixels:
    if not isinstance(picture, bytes):
        return picture
    return _no_larger(checked_picture(cv2.imdecode(np.frombuffer(picture, np.uint8), 1)))


def _digest(picture: Picture) -> bytes:
    return hashlib.sha1(picture if isinstance(picture, bytes) else picture.tobytes()).digest()
