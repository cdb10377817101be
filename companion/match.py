"""One playing of a game: an append-only list of entries, and the state that they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from typing import Generic, Literal, Self

from companion.game import Event, Game, Intent, Question, Result, Setup, State
from companion.on_mat import CardNames


class Step(tuple[Event, ...]):
    """The events of one intent: one transaction, and one press of Undo.

    `cards` are those on the mat that it spent, which Undo gives back even after a restart.
    """

    cards: CardNames

    def __new__(cls, events: Iterable[Event], cards: CardNames = frozenset()) -> Self:
        step = super().__new__(cls, events)
        step.cards = cards
        return step


Entry = Step | Literal["undo", "redo"]


@dataclass(frozen=True)
class Match(Generic[State]):
    game: Game[State]
    setup: Setup
    state: State
    entries: tuple[Entry, ...] = ()
    steps: tuple[Step, ...] = ()  # those in force
    undone: tuple[Step, ...] = ()  # the next to redo is last

    @classmethod
    def of(cls, game: Game[State], setup: Setup, entries: Iterable[Entry] = ()) -> Self:
        """Begin a match, or pick one up from its entries. No rule is judged again."""
        entries = tuple(entries)
        steps: list[Step] = []
        undone: list[Step] = []
        for entry in entries:
            match entry:
                case "undo":
                    undone.append(steps.pop())
                case "redo":
                    steps.append(undone.pop())
                case _:
                    steps.append(entry)
                    undone.clear()
        state = reduce(game.apply, chain.from_iterable(steps), game.start(setup))
        return cls(game, setup, state, entries, tuple(steps), tuple(undone))

    @property
    def result(self) -> Result:
        return self.game.result(self.state)

    @property
    def event_count(self) -> int:
        return sum(map(len, self.steps))

    def play(self, intent: Intent, cards: CardNames = frozenset()) -> Self | Question:
        decision = self.game.decide(self.state, intent)
        if isinstance(decision, Question):
            return decision
        if not decision:
            return self
        step = Step(decision, cards)
        return replace(
            self,
            state=reduce(self.game.apply, decision, self.state),
            entries=(*self.entries, step),
            steps=(*self.steps, step),
            undone=(),
        )

    def undo(self) -> Self:
        return self.of(self.game, self.setup, (*self.entries, "undo")) if self.steps else self

    def redo(self) -> Self:
        return self.of(self.game, self.setup, (*self.entries, "redo")) if self.undone else self


def simulate(game: Game[State], players: int, seed: int) -> Match[State]:
    """Let bots play a whole game."""
    bots = game.bots(players, seed)
    match = Match.of(game, bots.setup)
    while not match.result.over:
        played = match.play(bots.move(match.state))
        if isinstance(played, Question):
            raise RuntimeError(f"a bot's move was not accepted: {played.note}")
        match = played
    return match
