"""The game on the table: its latest session, with every change stored before it counts."""

from collections.abc import Callable
from typing import Any

from companion.commands import Command, Reply
from companion.game import Result
from companion.match import Entry, Match
from companion.on_mat import CardNames, OnMat
from companion.step import News, begin, step

# Stores new entries, the result that they lead to and the spent cards, in one transaction.
Save = Callable[[tuple[Entry, ...], Result, frozenset[CardNames]], object]


class CurrentGame:
    """A session and the way to store it. With no `save`, as in a demo, nothing is kept."""

    def __init__(
        self, match: Match[Any], on_mat: OnMat | None, save: Save | None, after: int = 0
    ) -> None:
        self.session = begin(match, on_mat, after)
        self.session.situation()  # a game that cannot be shown fails here, and not at the table
        self._save = save

    def apply(self, given: Command | News) -> Reply:
        """Take one step. If anything raises, the session and the store are as they were."""
        before = self.session
        after, reply = step(before, given)
        entries = after.match.entries[len(before.match.entries) :]
        if entries or after.on_mat.scored != before.on_mat.scored:
            after.situation()  # a game that cannot be shown must not be stored
            if self._save:
                self._save(entries, after.match.result, after.on_mat.scored)
        self.session = after
        return reply
