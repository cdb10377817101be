"""The state of the Dice screen as one frozen value, and what Next and Undo mean in it."""

from dataclasses import dataclass, field
from typing import Literal

from companion.dice.logbook import Excerpt
from companion.dice.rolls import LoggedRoll
from companion.dice.setup import DiceSetup
from companion.sightings import Die
from companion.taught_faces import TaughtFaces

NextMove = Literal["save", "ask-unread", "confirm", "check-unsure", "show-latest"]
UndoMove = Literal["drop-die", "cancel", "show-latest", "undo"]


@dataclass(frozen=True)
class DiceSession:
    """`serial` changes whenever a tap on a die, Next or Undo comes to mean something else."""

    setup: DiceSetup = field(default_factory=DiceSetup)
    taught: TaughtFaces = field(default_factory=TaughtFaces)
    log: Excerpt = field(default_factory=Excerpt)
    ready: bool = True  # whether the log is open
    lying: tuple[Die, ...] = ()
    pinned: str | None = None  # the key of a roll that is shown in place of the latest
    draft: tuple[int, ...] | None = None  # the faces of a roll that is being entered
    picked: int | None = None  # the place of a die that is being corrected, or one past the last
    learnt: int | None = None  # the value of a face that the latest correction has taught
    last_thrown: str | None = None  # the key of the camera's latest roll
    serial: int = 0

    @property
    def roll(self) -> LoggedRoll | None:
        """The roll on show."""
        return self.log.shown

    @property
    def shows_earlier(self) -> bool:
        return self.roll != self.log.latest

    @property
    def waits(self) -> bool:
        """Whether something is not counted until Next is pressed."""
        unsure = self.roll is not None and self.roll.status == "unsure"
        return unsure if self.draft is None else bool(self.draft)

    @property
    def uncounted(self) -> tuple[Die, ...]:
        """The dice in the picture, unless they are those of the last roll."""
        latest = self.log.latest
        seen = [die.seen.face for die in latest.dice if die.seen] if latest else []
        known = map(sorted, (latest.faces, latest.read, seen)) if latest else ()
        return () if sorted(die.face for die in self.lying) in known else self.lying

    @property
    def next_move(self) -> NextMove | None:
        if self.draft:
            return "save"
        if self.roll is None or self.draft is not None:
            return None
        if self.roll.unread:
            return None if self.picked in self.roll.unread else "ask-unread"
        if self.roll.status == "unsure":
            return "confirm"
        if self.log.unsure:
            return "check-unsure"
        return "show-latest" if self.shows_earlier else None

    @property
    def undo_move(self) -> UndoMove | None:
        if self.draft:
            return "drop-die"
        if self.draft is not None or self.picked is not None:
            return "cancel"
        if self.log.undoable is None:
            return None
        # A roll that is not on show is never taken back.
        return "show-latest" if self.log.undoable.deed == "roll" and self.shows_earlier else "undo"
