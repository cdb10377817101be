"""The turn as the table shows it: whose it is, and what a tapped kind or two dice would mean."""

from dataclasses import dataclass, replace
from typing import Self

from companion import commands
from companion.duel.intents import NamePair, Play, RollForFirst
from companion.duel.proposals import Seen, corrected
from companion.duel.state import Dice, Pair, Played, State
from companion.session import Situation


@dataclass(frozen=True)
class Turn:
    situation: Situation[State]

    @property
    def _state(self) -> State:
        return self.situation.match.state

    @property
    def seen(self) -> Seen:
        exhibit = self.situation.proposal and self.situation.proposal.exhibit
        return exhibit if isinstance(exhibit, Seen) else Seen()

    @property
    def seat(self) -> int:
        """Whose move it is. A pair that is played out of turn outranks the order of play."""
        exhibit = self.situation.question and self.situation.question.exhibit
        if pair := exhibit.pair if isinstance(exhibit, Play) else self.seen.pair:
            return pair.seat
        if self._state.mover is None:
            return self._state.opener
        return self._state.mover if self.seen.end is None else self.seen.end

    @property
    def wants_roll(self) -> bool:
        return not self._state.ended and (self.seen.pair is not None or self._state.mover is None)

    @property
    def correctable(self) -> Played | None:
        """The play whose dice would be replaced by any that are entered now."""
        return None if self.wants_roll else self._state.last_play

    @property
    def kind_answers(self) -> dict[Pair, int]:
        """The answers of the camera's proposal that only say which kind is played, by pair."""
        answers = self.situation.proposal.answers if self.situation.proposal else ()
        return {
            answer.label.facts["pair"]: index
            for index, answer in enumerate(answers)
            if answer.label.code in ("wild-as", "roll-for")
        }

    @property
    def other_answers(self) -> list[int]:
        answers = self.situation.proposal.answers if self.situation.proposal else ()
        return [index for index in range(len(answers)) if index not in self.kind_answers.values()]

    def entry(self) -> "DiceEntry":
        """Begin to enter the dice. Beside a “?”, the one die that was read is filled in."""
        seen = self.seen
        known = seen.faces[0] if seen.unread and len(seen.faces) == 1 else None
        return DiceEntry(self.situation.serial, (known, None))

    def for_kind(self, pair: Pair, serial: int) -> commands.Command:
        """A tap on a kind answers the camera, or else names the pair. A second takes it back."""
        if (index := self.kind_answers.get(pair)) is not None:
            return commands.Choose(index=index, serial=serial)
        intent = NamePair(None if pair == self._state.named else pair)
        return commands.Play(intent=intent, serial=serial)

    def for_dice(self, dice: Dice, serial: int) -> commands.Play:
        """Entered dice correct the last play, play the pair that waits, or roll for first."""
        if played := self.correctable:
            play = replace(corrected(self._state, played, dice), raise_from=played.raised_from)
            return commands.Play(intent=play, replaces_last=True, serial=serial)
        seen = self.seen
        intent = Play(seen.pair, dice, in_sight=seen.in_sight) if seen.pair else RollForFirst(dice)
        return commands.Play(intent=intent, serial=serial)


@dataclass(frozen=True)
class DiceEntry:
    """Dice that are being entered by touch. They lapse when the game moves on from `serial`."""

    serial: int
    faces: tuple[int | None, int | None] = (None, None)

    def at(self, serial: int) -> Self | None:
        return self if serial == self.serial else None

    def with_face(self, die: int, face: int) -> Self:
        first, second = self.faces
        return replace(self, faces=(first, face) if die else (face, second))

    @property
    def dice(self) -> Dice | None:
        first, second = self.faces
        return (first, second) if first and second else None
