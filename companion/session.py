"""A match in progress: intents and sightings in, changes saved, a view out.

The session knows no game. It holds what is not yet history: the open question, the camera's
proposal, and the answer that the Who button has stepped to.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from companion.game import Intent, Next, Prompt, Proposal, Question, Result, State
from companion.match import Entry, Match
from companion.sightings import Mat, Sighting
from companion.table import Lot, Table, Throw
from companion.values import Note, note

NEXT_REPEAT_S = 0.3  # a second Next this soon is a bounce or a double tap


@dataclass(frozen=True)
class Change:
    """What must be stored, in one transaction, before the screen shows it."""

    entries: tuple[Entry, ...]
    result: Result
    lots: frozenset[Lot]


@dataclass(frozen=True)
class View(Generic[State]):
    """All that a screen needs. `serial` changes when a press comes to mean another thing."""

    match: Match[State]
    prompt: Prompt
    question: Question | None
    proposal: Proposal | None
    chosen: int | None  # the answer that Next would accept
    next: Note | None  # what Next will do; None while it waits for a choice
    undo: Note | None
    redo: Note | None
    fresh: Lot  # the unspent cards that were last seen on the mat
    serial: int


@dataclass(frozen=True)
class _Used:
    """What a move takes from the table."""

    lot: Lot
    throws: tuple[Throw, ...]


@dataclass(frozen=True)
class _Move:
    """An intent, and what it will settle once its questions have been answered."""

    intent: Intent
    uses: _Used | None = None  # None for one that has nothing to do with the camera's proposal
    replaces_last: bool = False


class Session(Generic[State]):
    def __init__(
        self,
        match: Match[State],
        save: Callable[[Change], None],
        table: Table | None = None,
    ) -> None:
        self.match = match
        self._save = save
        self._table = table or Table()
        self._stored = (len(match.entries), self._table.lots)
        self._question: Question | None = None
        self._proposal: Proposal | None = None
        self._asking = _Move(Intent())  # the move that the open question grew from
        self._chosen: int | None = None
        self._ignored: int | None = None  # how many entries there were when told to ignore the mat
        self._last_mat: Mat | None = None  # the last that was found
        self._held = False  # an undone reading waits for a tap
        self._throws: dict[int, tuple[Throw, ...]] = {}  # those that each step used, by its number
        self._last_next_s = float("-inf")
        self.serial = 0
        self._shown: object = None
        self._sound: dict[str, Any] = {}  # the above as last stored; none changes in place
        self._refresh()

    def view(self) -> View[State]:
        game, match = self.match.game, self.match
        prompt = game.prompt(match.state)
        asked = self._question or self._proposal
        next_does = None if self._blocked else prompt.next
        if asked and self._chosen is not None:
            next_does = asked.answers[self._chosen].label
        undo_does = game.describe(match.steps[-1]) if match.steps else None
        last_seen = game.lying(self._last_mat) if self._last_mat else frozenset()
        return View(
            match=match,
            prompt=prompt,
            question=self._question,
            proposal=self._proposal,
            chosen=self._chosen,
            next=next_does,
            undo=note("ignore-cards") if self._just_ignored else undo_does,
            redo=game.describe(match.undone[-1]) if match.undone else None,
            fresh=last_seen - self._table.spent,
            serial=self.serial,
        )

    def play(
        self, intent: Intent, *, replaces_last: bool = False, about: Lot | None = None
    ) -> None:
        """Make a move that was entered by touch, perhaps as a correction of the latest step.

        It may stand for cards on the mat, which are then spent. `about` is the view's `fresh` from
        when its entry began: cards that have been laid since are somebody else's.
        """
        proposal = None if replaces_last else self._proposal or self._last_proposal()
        uses = None
        if proposal and isinstance(intent, proposal.settled_by):
            uses = self._uses(proposal) if about is None or about & proposal.cards else None
        waiting = self._asking if self._question else None
        self._attempt(_Move(intent, uses, replaces_last))
        # Mending the ledger under a question must not drop the move that raised it.
        if waiting and not self._question and not isinstance(waiting.intent, Next):
            self._attempt(waiting)
        self._refresh()

    def answer(self, index: int) -> None:
        """Take an answer to the open question or, if there is none, to the camera's proposal."""
        if self._question:
            answer, move = self._question.answers[index], self._asking
            if answer.intent is None:
                self._back_out()
            else:
                self._attempt(
                    _Move(answer.intent, move.uses, move.replaces_last or answer.replaces_last)
                )
        elif self._proposal:
            self._accept(self._proposal, index)
        self._refresh()

    def dismiss(self) -> None:
        """Back out of the open question."""
        self._back_out()
        self._refresh()

    def next(self, at_s: float, *, whole_round: bool = False) -> None:
        """Accept the chosen answer or move on. It never guesses, nor passes unscored cards."""
        too_soon = at_s - self._last_next_s < NEXT_REPEAT_S
        self._last_next_s = at_s
        if too_soon:
            return
        if self._chosen is not None:
            self.answer(self._chosen)
        elif not self._blocked and self.match.game.prompt(self.match.state).next:
            self.play(Next(whole_round))

    def who(self) -> None:
        """Step to the next answer."""
        asked = self._question or self._proposal
        if asked and asked.answers:
            self._chosen = 0 if self._chosen is None else (self._chosen + 1) % len(asked.answers)

    def undo(self) -> None:
        """Back out of the open question or, if there is none, take back the latest thing done."""
        if self._just_ignored:
            self._ignored = None
        elif self._question is None and self.match.steps:
            cards, throws = self.match.steps[-1].cards, self._throws.get(len(self.match.steps), ())
            if cards or throws:
                self._table = self._table.restoring(cards, throws)
            self.match = self.match.undo()
            self._hold()
        self.dismiss()

    def redo(self) -> None:
        if self.match.undone:
            self.match = self.match.redo()
            cards = self.match.steps[-1].cards
            if cards or self._throws.get(len(self.match.steps)):
                offered = [throw for throw in self._table.throws if throw.waits]
                self._table = self._table.without(offered).spending(cards)
        self.dismiss()

    def look_again(self) -> None:
        """Stop ignoring what lies on the mat."""
        self._ignored = None
        self._refresh()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, Mat):
            lying = self.match.game.lying(sighting)
            if sighting.found and lying != self._table.lying:
                self._ignored = None
                self._held &= lying <= self._table.lying or bool(self._table.throws)
            self._last_mat = sighting if sighting.found else self._last_mat
            self._table = self._table.with_mat(sighting, lying)
        else:
            self._table = self._table.with_roll(sighting)
            self._ignored, self._held = None, False
        self._refresh()

    def lose_sight(self) -> None:
        """The camera has gone. What it last saw proposes nothing, but spent cards stay spent."""
        self._table = replace(self._table, mat=None)
        self._refresh()

    def use_faces(self, faces: Mapping[str, Any]) -> None:
        self._table = replace(self._table, faces=faces)
        self._refresh()

    def recover(self) -> None:
        """After an exception, go back to what was last stored.

        Otherwise half a move would land with the next, and score twice if it was entered again.
        """
        vars(self).update(self._sound, _sound=self._sound)

    @property
    def _blocked(self) -> bool:
        return bool(self._question or (self._proposal and self._proposal.blocks_next))

    @property
    def _just_ignored(self) -> bool:
        return self._question is None and self._ignored == len(self.match.entries)

    def _uses(self, proposal: Proposal) -> _Used:
        return _Used(proposal.cards, self._table.throws_for(proposal.cards))

    def _hold(self) -> None:
        """What the camera has seen so far applies only with a tap."""
        self._held, self._table = True, self._table.holding_throws()

    def _back_out(self) -> None:
        if self._question and self._asking.uses:  # or a sure reading would ask again at once
            self._hold()
        self._question = None

    def _accept(self, proposal: Proposal, index: int) -> None:
        answer, uses = proposal.answers[index], self._uses(proposal)
        if answer.intent is not None:
            self._attempt(_Move(answer.intent, uses, answer.replaces_last))
        elif uses.throws:
            self._table = self._table.without(uses.throws)
        else:
            self._ignored = len(self.match.entries)

    def _attempt(self, move: _Move) -> None:
        match, cards = self.match, move.uses.lot if move.uses else frozenset()
        if move.replaces_last and match.steps:
            match, cards = match.undo(), cards or match.steps[-1].cards
        played = match.play(move.intent, cards)
        if isinstance(played, Question):
            self._question, self._asking = played, move
            return
        self._question = None
        if played is match:
            return
        self.match = played
        self._throws = self._throws | {len(played.steps): move.uses.throws if move.uses else ()}
        if move.uses:
            self._table = self._table.without(move.uses.throws).spending(move.uses.lot)
            self._held = False
        else:
            self._table = self._table.holding_throws()

    def _last_proposal(self) -> Proposal | None:
        """What the mat meant when it was last seen, though it is now hidden or ignored."""
        if self._last_mat is None:
            return None
        lying = self.match.game.lying(self._last_mat)
        table = replace(self._table, mat=self._last_mat, lying=lying)
        return self.match.game.propose(self.match.state, table)

    def _propose(self) -> Proposal | None:
        if self._ignored is not None:
            return None
        return self.match.game.propose(self.match.state, self._table)

    def _refresh(self) -> None:
        """Apply a sure reading, bring the proposal up to date, and store what changed."""
        proposal = self._propose()
        while proposal and proposal.automatic and not (self._held or self._question):
            self._accept(proposal, proposal.default or 0)
            taken, proposal = proposal, self._propose()
            if proposal == taken:
                break
        self._proposal = proposal

        asked = self._question or proposal
        shown = (len(self.match.entries), asked.answers if asked else (), self._blocked)
        if shown != self._shown:
            self._shown = shown
            self.serial += 1
            self._chosen = asked.default if asked else None

        now = (len(self.match.entries), self._table.lots)
        if now != self._stored:
            self.view()  # a game that cannot be shown must not be stored
            entries = self.match.entries[self._stored[0] :]
            self._save(Change(entries, self.match.result, self._table.lots))
            self._stored = now
        self._sound = vars(self) | {"_sound": None}
