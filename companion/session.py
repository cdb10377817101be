"""A game in progress, as one frozen value: the match, and all that is not yet history.

The session knows no game. `companion.step` leads from one session to the next.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from companion.commands import TABLE
from companion.game import Intent, Prompt, Proposal, Question, State
from companion.match import Match, Step
from companion.on_mat import CardNames, OnMat, Throw
from companion.sightings import Mat
from companion.values import Note, note


@dataclass(frozen=True)
class Evidence:
    """The cards and throws that a move takes from the mat."""

    cards: CardNames
    throws: tuple[Throw, ...]


@dataclass(frozen=True)
class Move:
    """An intent, its sender, and what it will settle once its questions have been answered."""

    sender: str
    intent: Intent
    uses: Evidence | None = None  # None for one that has nothing to do with the camera's proposal
    replaces_last: bool = False


@dataclass(frozen=True)
class WaitingMove:
    """A move that is held up by a question to its sender."""

    move: Move
    question: Question
    serial: int


@dataclass(frozen=True)
class Situation(Generic[State]):
    """The game as one sender sees it. `serial` changes when a press comes to mean another thing."""

    match: Match[State]
    prompt: Prompt
    question: Question | None
    proposal: Proposal | None
    chosen: int | None  # the answer that Next would accept
    next: Note | None  # what Next will do; None while it waits for a choice
    undo: Note | None
    redo: Note | None
    fresh: CardNames  # the unspent cards that were last seen on the mat
    serial: int


@dataclass(frozen=True)
class Session(Generic[State]):
    """A match, what the camera has seen, and the questions that are open.

    A sender's latest waiting move is the one that they are asked about. An earlier one comes back
    when that is settled, so no question ever replaces another.
    """

    match: Match[State]
    on_mat: OnMat = field(default_factory=OnMat)
    proposal: Proposal | None = None
    waiting: tuple[WaitingMove, ...] = ()
    serial: int = 0  # for every sender who has no open question
    last_serial: int = 0  # the highest that has been handed out
    lit: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # by sender: serial, answer
    moves: Mapping[int, Move] = field(default_factory=dict)  # by step number, since the app started
    last_mat: Mat | None = None  # the last that was found
    ignored_at: int | None = None  # how many entries there were when told to ignore the mat
    held: bool = False  # an undone reading waits for a tap

    def waiting_for(self, sender: str) -> WaitingMove | None:
        return next((one for one in reversed(self.waiting) if one.move.sender == sender), None)

    def serial_for(self, sender: str) -> int:
        waiting = self.waiting_for(sender)
        return waiting.serial if waiting else self.serial

    def asked_of(self, sender: str) -> Question | None:
        """The sender's open question, or else the camera's proposal."""
        waiting = self.waiting_for(sender)
        return waiting.question if waiting else self.proposal

    def chosen_by(self, sender: str) -> int | None:
        """The answer that the sender's Next would accept."""
        serial, index = self.lit.get(sender, (None, 0))
        asked = self.asked_of(sender)
        return index if serial == self.serial_for(sender) else asked.default if asked else None

    def blocks_next_of(self, sender: str) -> bool:
        return bool(self.waiting_for(sender) or (self.proposal and self.proposal.blocks_next))

    @property
    def just_ignored(self) -> bool:
        """Whether ignoring the mat is the latest thing done, which Undo then takes back."""
        return self.ignored_at == len(self.match.entries)

    @property
    def last_sender(self) -> str:
        """The sender of the latest step. After a restart, every step counts as the table's."""
        move = self.moves.get(len(self.match.steps))
        return move.sender if move else TABLE

    def last_step_of(self, sender: str) -> Step | None:
        """The latest step in force that a sender has made since the app started."""
        steps = self.match.steps
        own = [n for n, move in self.moves.items() if move.sender == sender and n <= len(steps)]
        return steps[max(own) - 1] if own else None

    def situation(self, sender: str = TABLE) -> Situation[State]:
        game, match = self.match.game, self.match
        prompt, waiting = game.prompt(match.state), self.waiting_for(sender)
        asked, chosen = self.asked_of(sender), self.chosen_by(sender)
        next_does = None if self.blocks_next_of(sender) else prompt.next
        if asked and chosen is not None:
            next_does = asked.answers[chosen].label
        undo_does = game.describe(match.steps[-1]) if match.steps else None
        last_seen = game.cards_on(self.last_mat) if self.last_mat else frozenset()
        return Situation(
            match=match,
            prompt=prompt,
            question=waiting.question if waiting else None,
            proposal=self.proposal,
            chosen=chosen,
            next=next_does,
            undo=note("ignore-cards") if self.just_ignored and not waiting else undo_does,
            redo=game.describe(match.undone[-1]) if match.undone else None,
            fresh=last_seen - self.on_mat.spent,
            serial=self.serial_for(sender),
        )
