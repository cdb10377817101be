"""The game on the table: its latest session, with every change stored before it counts."""

from collections.abc import Callable
from typing import Any

from companion.commands import Command, Reply
from companion.game import Result
from companion.match import Entry, Match
from companion.step import News, begin, step
from companion.table import Lot, Table

# Stores new entries, the result that they lead to and the spent cards, in one transaction.
Save = Callable[[tuple[Entry, ...], Result, frozenset[Lot]], object]


class CurrentGame:
    """A session and the way to store it. With no `save`, as in a demo, nothing is kept."""

    def __init__(
        self, match: Match[Any], table: Table | None, save: Save | None, after: int = 0
    ) -> None:
        self.session = begin(match, table, after)
        self.session.situation()  # a game that cannot be shown fails here, and not at the table
        self._save = save

    def apply(self, given: Command | News) -> Reply:
        """Take one step. If anything raises, the session and the store are as they were."""
        before = self.session
        after, reply = step(before, given)
        entries = after.match.entries[len(before.match.entries) :]
        if entries or after.table.lots != before.table.lots:
            after.situation()  # a game that cannot be shown must not be stored
            if self._save:
                self._save(entries, after.match.result, after.table.lots)
        self.session = after
        return reply
