"""One card that is in doubt during a game: what it may be, and what an answer teaches."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.card_keys import is_printed_duel, printed_key
from companion.high_teas.cards import Card, CardSet, Dish
from companion.high_teas.teaching import Face, in_usual_order
from companion.sightings import SeenCard
from ui.card_library import KIND
from vision.cards.cut_outs import CutOut
from vision.cards.library import Library
from vision.mat.reader import MatView
from vision.pixels import Pixels, to_jpeg
from vision.teaching.guessing import guess_fields

_OFFERED = 2  # the guess and the runner-up
_ONLY_IF_SURE = ("parrot", "deck")  # a serve does not show up a wrong guess at these


@dataclass(frozen=True)
class Candidate:
    """A taught card has a key and a face. A new one has no key yet, and a duel's has no face."""

    key: str | None
    face: Card | None


@dataclass(frozen=True, eq=False)
class CardInDoubt:
    view: MatView
    seen: SeenCard
    cut: CutOut
    library: Library  # that it was compared with
    candidates: tuple[Candidate, ...]  # the likeliest first

    def candidate_with(self, face: Card) -> Candidate:
        """The taught card that has this face and looks like this card, or else a new one."""
        face = in_usual_order(face)
        known = (one for one in self.candidates if one.key and one.face and _agree(face, one.face))
        return next(known, Candidate(None, face))


def examine(
    view: MatView, seen: SeenCard, library: Library, faces: Mapping[str, Card]
) -> CardInDoubt:
    """What the card's own fields say comes first, as its likest taught card may be its twin."""
    cut = view.cut_out(seen)
    known = tuple(
        Candidate(key, faces.get(key))
        for key in ((seen.key,) if seen.sure else seen.guesses)
        if key in faces or is_printed_duel(key)
    )
    doubt = CardInDoubt(view, seen, cut, library, known)
    read: list[Card] = []
    if cut.teachable and not seen.sure:
        read = likeliest_faces(library, cut.picture)
    guessed = [doubt.candidate_with(face) for face in read]
    distinct: dict[object, Candidate] = {}
    for one in (*guessed[:1], *known, *guessed[1:]):
        distinct.setdefault(_meaning(one, whole=cut.whole), one)
    return replace(doubt, candidates=tuple(distinct.values())[:_OFFERED])


def taught(card_set: CardSet, doubt: CardInDoubt, answer: Candidate) -> tuple[CardSet, str]:
    """The set once it has learned from an answer, and the card's key in it."""
    picture = to_jpeg(doubt.cut.picture)
    if answer.key is None:
        assert answer.face and doubt.cut.teachable
        key = printed_key(picture)
        return card_set.with_card(key, answer.face, picture), key
    if doubt.seen.sure and is_printed_duel(doubt.seen.key) and doubt.seen.key != answer.key:
        card_set = card_set.without(doubt.seen.key)  # one of its pictures is of the wrong kind
    if doubt.cut.teachable:
        card_set = card_set.with_picture(answer.key, picture)
    return card_set, answer.key


def likeliest_faces(library: Library, picture: Pixels) -> list[Card]:
    """The likeliest face, and the one with the next value in a field that is not sure."""
    guesses = guess_fields(library, picture)
    said: dict[str, Any] = {
        name: guess.values[0]
        for name, guess in guesses.items()
        if guess.sure or name not in _ONLY_IF_SURE
    }
    open_ = [name for name in said if not guesses[name].sure and guesses[name].values[1:]]
    versions = [said, *({**said, name: guesses[name].values[1]} for name in open_[-1:])]
    if said.get(KIND) not in ("dish", "tea"):
        return []
    return [card for version in versions if (card := Face.told(said[KIND], version).card)]


def _agree(face: Card, known: Card) -> bool:
    """Whether two faces are the same but for what is not known of the first."""
    return type(face) is type(known) and all(
        value is None or value == getattr(in_usual_order(known), name) for name, value in face
    )


def _meaning(candidate: Candidate, *, whole: bool) -> object:
    if isinstance(candidate.face, Dish) and not whole:
        return tuple(sorted(candidate.face.flavors))
    return candidate.face or candidate.key
