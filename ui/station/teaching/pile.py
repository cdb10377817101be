"""Cards of one kind on their way into a set: cut out, asked about, and then checked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import cv2

from companion.card_keys import printed_key
from companion.high_teas.cards import Card, CardSet
from companion.high_teas.teaching import Face, Kind, in_pile_order, in_usual_order, kind_of
from ui.station.teaching.in_play import likeliest_faces
from ui.station.teaching.in_sight import Lying
from ui.station.teaching.interview import Interview
from vision.cards.cut_outs import CutOut
from vision.cards.library import Library
from vision.mat.reader import MatView
from vision.pixels import Pixels, from_jpeg, to_jpeg
from vision.teaching.handful import handful_in
from vision.teaching.survey import MIN_CARDS, Survey

_ENOUGH_TO_GUESS = 20  # taught cards of a kind, by which more are read with no question


@dataclass(frozen=True, eq=False)
class LaidOut:
    """One card of a handful. It is `kept` if it has lain untouched since it joined a pile."""

    cut: CutOut
    lying: Lying
    kept: bool

    @property
    def is_new(self) -> bool:
        return self.cut.teachable and self.cut.key is None and not self.kept


def laid_out(view: MatView, kept: Sequence[Lying]) -> list[LaidOut]:
    handful = handful_in(view)
    return [
        LaidOut(cut, Lying.of(view, card), any(one.is_still(view, card) for one in kept))
        for cut, card in zip(handful.cards, handful.outlines, strict=True)
    ]


@dataclass(frozen=True, eq=False)
class Study:
    """What a pile's pictures tell: a survey to ask by, or else guesses from the taught cards."""

    survey: Survey | None
    guessed: Mapping[str, Card]


class Pile:
    """The pictures are encoded, by their keys to be. A new card begins the questions afresh.

    `keep` hears of every change to the pictures.
    """

    def __init__(
        self, kind: Kind, keep: Callable[[Mapping[str, bytes]], object] = lambda _pictures: None
    ) -> None:
        self.kind, self._keep = kind, keep
        self.pictures: dict[str, bytes] = {}
        self.study: Study | None = None
        self._interviews: list[Interview] = []  # the first, and one more for each answer
        self._corrected: dict[str, Card] = {}

    def add(self, pictures: Iterable[Pixels]) -> None:
        self.pictures |= {printed_key(jpeg): jpeg for jpeg in map(to_jpeg, pictures)}
        self.study, self._interviews = None, []
        self._keep(dict(self.pictures))

    def studying(self, card_set: CardSet, library: Callable[[], Library]) -> Callable[[], Study]:
        """Make the slow job whose result is for `begin`."""
        pictures, kind = dict(self.pictures), self.kind
        known = [key for key, card in card_set.cards.items() if kind_of(card) == kind]
        enough = len(card_set.pictures.keys() & known) >= _ENOUGH_TO_GUESS

        def job() -> Study:
            if len(pictures) >= MIN_CARDS and not enough:
                return Study(Survey(pictures), {})
            read = {key: likeliest_faces(library(), from_jpeg(pictures[key])) for key in pictures}
            return Study(
                None, {k: one[0] for k, one in read.items() if one and kind_of(one[0]) == kind}
            )

        return job

    def begin(self, study: Study) -> None:
        self.study = study
        self._interviews = [Interview(self.kind, study.survey.spots)] if study.survey else []

    @property
    def interview(self) -> Interview | None:
        return self._interviews[-1] if self._interviews else None

    @property
    def answers(self) -> int:
        return max(len(self._interviews) - 1, 0)

    def answer(self, answer: Any) -> None:
        self._interviews.append(self._interviews[-1].answered(answer))

    def take_answer_back(self) -> None:
        self._interviews.pop()

    def faces(self) -> dict[str, Face]:
        """Those with gaps come first. Like cards follow each other, so that an odd one shows."""
        told = self.interview.fields() if self.interview else {}
        cards = {**(self.study.guessed if self.study else {}), **self._corrected}
        faces = {
            key: Face.of(cards[key]) if key in cards else Face.told(self.kind, told.get(key, {}))
            for key in self.pictures
        }
        whole = {key: card for key, face in faces.items() if (card := face.card)}
        return {
            key: faces[key]
            for key in (*(k for k in faces if k not in whole), *in_pile_order(whole))
        }

    def correct(self, key: str, card: Card) -> None:
        self._corrected[key] = card

    def taught_to(self, card_set: CardSet, keys: Iterable[str]) -> CardSet:
        """The set with these cards, whose faces must be whole."""
        faces = self.faces()
        for key in keys:
            card = faces[key].card
            assert card
            card_set = card_set.with_card(key, in_usual_order(card), self.pictures[key])
        return card_set

    def drop(self, keys: Iterable[str]) -> None:
        for key in keys:
            del self.pictures[key]
        self._keep(dict(self.pictures))
        if not self.pictures:
            self.study, self._interviews, self._corrected = None, [], {}


def turned_over(picture: Pixels) -> Pixels:
    return cv2.rotate(picture, cv2.ROTATE_180)
