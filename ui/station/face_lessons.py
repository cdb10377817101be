"""Teaches the reader the logos and numerals that a person gives a value in a roll."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.dice.rolls import UNREAD, LoggedRoll
from companion.errors import BadInput
from companion.taught_faces import MAX_TAUGHT_FACES, TaughtFace, TaughtFaces
from ui.station.consumers.dice import CloseUp
from vision.dice import teach_face
from vision.dice.watcher import Box

_MOST_ROLLS = 20  # whose unread dice can still be taught


@dataclass
class _Lesson:
    """One unread die, the value that it has been given, and what that did to the taught faces."""

    close_up: CloseUp
    value: int = UNREAD
    added: tuple[TaughtFace, ...] = ()
    replaced: tuple[TaughtFace, ...] = ()


class FaceLessons:
    """Lessons follow their rolls, so a value that is changed or undone is untaught again."""

    def __init__(self) -> None:
        self._by_roll: dict[str, dict[Box, _Lesson]] = {}

    def note(self, key: str, close_ups: Mapping[Box, CloseUp]) -> None:
        """Keep the pictures of a new roll's unread dice."""
        if close_ups:
            self._by_roll[key] = {box: _Lesson(close_up) for box, close_up in close_ups.items()}
        if len(self._by_roll) > _MOST_ROLLS:
            del self._by_roll[next(iter(self._by_roll))]

    def follow(self, roll: LoggedRoll, taught: TaughtFaces) -> tuple[TaughtFaces, int | None]:
        """The taught faces as a changed roll has them, and the value of any that is new."""
        values, learnt = {die.seen.box: die.face for die in roll.dice if die.seen}, None
        for box, lesson in self._by_roll.get(roll.key, {}).items():
            if (value := values.get(box, UNREAD)) == lesson.value:
                continue
            faces = (*lesson.replaced, *(f for f in taught.faces if f not in lesson.added))
            before = TaughtFaces(faces=tuple(dict.fromkeys(faces))[-MAX_TAUGHT_FACES:])
            taught = _teach(before, lesson.close_up, value) if value != UNREAD else before
            lesson.value = value
            lesson.added = tuple(face for face in taught.faces if face not in before.faces)
            lesson.replaced = tuple(face for face in before.faces if face not in taught.faces)
            learnt = value if lesson.added else learnt
        return taught, learnt


def _teach(taught: TaughtFaces, close_up: CloseUp, value: int) -> TaughtFaces:
    try:
        return teach_face(taught, close_up.picture, close_up.box, value)
    except BadInput:  # glare or a finger hid the face, so its value holds for this roll only
        return taught
