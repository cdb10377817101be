"""Tallies that are stored with each roll, so that a log of any length opens at once.

The tallies are a memo that can always be made again. Any other change to the rolls drops it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from pydantic import BaseModel, ValidationError

from companion.dice.logbook import Logbook, Series, Tally
from companion.dice.rolls import LoggedRoll
from companion.errors import BadInput
from companion.store.journal import ROLL_TALLIES, Journal
from companion.store.rolls import decode_roll

ROLLS_AT_A_TIME = 200


class Tallies(BaseModel):
    """The tallies of the stored rolls up to and including the one at `last_place`."""

    version: Literal[1] = 1
    last_place: int = 0
    unreadable: int = 0
    series: dict[int, Tally] = {}

    def add(self, place: int, key: str, body: str, sign: Literal[1, -1] = 1) -> None:
        self.last_place = max(place, self.last_place)
        roll = decode_roll(place, key, body)
        if isinstance(roll, BadInput):
            self.unreadable += sign
        else:
            self.series.setdefault(roll.series, Tally()).add(place, roll, sign)


@dataclass(frozen=True, eq=False)
class KeepRoll:
    """A write that stores a roll and brings the tallies up to date. A repeat does no harm."""

    key: str
    body: str

    def __call__(self, journal: Journal) -> None:
        with journal.transaction():
            tallies, old = _stored(journal), journal.roll(self.key)
            journal.keep_roll(self.key, self.body)
            place = journal.place_of_roll(self.key)
            if tallies and place <= tallies.last_place + 1:
                if old is not None and place <= tallies.last_place:
                    tallies.add(place, self.key, old, -1)
                tallies.add(place, self.key, self.body)
            if tallies:
                journal.keep_memo(ROLL_TALLIES, tallies.model_dump_json())


@dataclass(frozen=True)
class KeepTallies:
    """A write that spares the next opening a count, unless the journal has changed since."""

    body: str
    revision: int

    def __call__(self, journal: Journal) -> None:
        if journal.revision() == self.revision:
            journal.keep_memo(ROLL_TALLIES, self.body)


@dataclass(frozen=True)
class OpenedBook:
    book: Logbook
    unreadable: int  # how many stored rolls
    counted: KeepTallies | None  # where rolls had to be counted


@dataclass(frozen=True)
class EarlierRolls:
    """The next rolls of a series, going back, and the place that the search reached."""

    series: int
    rolls: Mapping[int, LoggedRoll]
    read_from: int

    def add_to(self, book: Logbook) -> None:
        book.recall(self.rolls)
        book.series[self.series].read_from = self.read_from


def open_book(journal: Journal, series: int, unsaved: Iterable[KeepRoll] = ()) -> OpenedBook:
    """The logbook with the latest rolls of one series at hand, and the `unsaved` writes made."""
    with journal.snapshot():
        tallies, counted = _stored(journal) or Tallies(), None
        known = tallies.last_place
        for row in journal.placed_rolls(after=known):
            tallies.add(*row)
        if tallies.last_place > known:
            counted = KeepTallies(tallies.model_dump_json(), journal.revision())
        book = Logbook((), tallies.series, tallies.last_place)
        earlier_rolls(journal, series, book.series[series]).add_to(book)
        for write in unsaved:
            if (old := journal.roll(write.key)) is not None:
                book.recall(dict(_legible([(journal.place_of_roll(write.key), write.key, old)])))
            for _, roll in _legible([(0, write.key, write.body)]):
                book.put(roll)
    return OpenedBook(book, tallies.unreadable, counted)


def earlier_rolls(journal: Journal, number: int, series: Series) -> EarlierRolls:
    """The latest of a series' rolls that are not yet at hand."""
    rows = journal.placed_rolls(after=series.first_place - 1, before=series.read_from, back=True)
    own = ((at, roll) for at, roll in _legible(rows) if roll.series == number and not roll.removed)
    rolls = dict(islice(own, ROLLS_AT_A_TIME))
    more = len(rolls) == ROLLS_AT_A_TIME
    return EarlierRolls(number, rolls, min(rolls) if more else series.first_place)


def _legible(rows: Iterable[tuple[int, str, str]]) -> Iterable[tuple[int, LoggedRoll]]:
    decoded = ((row[0], decode_roll(*row)) for row in rows)
    return ((place, roll) for place, roll in decoded if isinstance(roll, LoggedRoll))


def _stored(journal: Journal) -> Tallies | None:
    """The stored tallies, or None if the rolls have to be counted."""
    rolls = journal.holdings().rolls
    try:
        tallies = Tallies.model_validate_json(journal.memo(ROLL_TALLIES) or "")
    except ValidationError:
        return None if rolls else Tallies()
    return tallies if tallies.last_place <= rolls else None
