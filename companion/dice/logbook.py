"""Every roll, by series, with tallies that are kept up so that no change recounts them."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from companion.dice.rolls import FACES, LoggedRoll

Deed = Literal["roll", "confirmation", "correction", "removal"]


@dataclass
class Series:
    """`rolls` and `unsure` hold places in the logbook, oldest first."""

    rolls: list[int] = field(default_factory=list)
    unsure: list[int] = field(default_factory=list)
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))  # of thrown dice, 1 to 6
    # By the number of dice. Players keep the dice they like, so those totals are not chance.
    totals: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    with_kept_dice: int = 0

    @property
    def dice_counts(self) -> list[int]:
        """The numbers of dice that have totals to show."""
        return sorted(count for count, totals in self.totals.items() if totals.total())

    def book(self, place: int, roll: LoggedRoll, sign: Literal[1, -1]) -> None:
        if roll.removed:
            return
        for places in (self.rolls, self.unsure) if roll.status == "unsure" else (self.rolls,):
            if sign > 0:
                insort(places, place)
            else:
                del places[bisect_left(places, place)]
        if roll.status == "unsure":
            return
        thrown = [die.face for die in roll.dice if not die.kept]
        for face in thrown:
            self.faces[face - 1] += sign
        if len(thrown) == len(roll.dice):
            self.totals[len(thrown)][sum(thrown)] += sign
        else:
            self.with_kept_dice += sign


@dataclass(frozen=True)
class Step:
    deed: Deed
    before: LoggedRoll
    after: LoggedRoll


class Logbook:
    """A roll that is taken back keeps its place, so that it can return to it."""

    def __init__(self, rolls: Iterable[LoggedRoll] = ()) -> None:
        self.series: defaultdict[int, Series] = defaultdict(Series)
        self._rolls: list[LoggedRoll] = []
        self._places: dict[str, int] = {}
        self._done: list[Step] = []
        self._undone: list[Step] = []
        for roll in rolls:
            self._put(roll)

    def __getitem__(self, place: int) -> LoggedRoll:
        return self._rolls[place]

    def find(self, key: str) -> LoggedRoll:
        return self._rolls[self._places[key]]

    def latest(self, series: int) -> LoggedRoll | None:
        places = self.series[series].rolls
        return self._rolls[places[-1]] if places else None

    def number(self, roll: LoggedRoll) -> int:
        """Within its series, from 1."""
        return bisect_left(self.series[roll.series].rolls, self._places[roll.key]) + 1

    def in_order(self) -> list[LoggedRoll]:
        return [roll for roll in self._rolls if not roll.removed]

    def series_in_use(self) -> list[int]:
        return sorted(number for number, series in self.series.items() if series.rolls)

    def write(self, deed: Deed, roll: LoggedRoll) -> None:
        """Add a roll, or replace the one with its key, as a step that can be undone."""
        before = self.find(roll.key) if roll.key in self._places else roll.taken_back()
        self._done.append(Step(deed, before, roll))
        self._undone.clear()
        self._put(roll)

    def undoable(self, series: int) -> Step | None:
        """The last step or, when there is none, as after a restart, the last roll."""
        if self._done:
            return self._done[-1]
        roll = self.latest(series)
        return Step("roll", roll.taken_back(), roll) if roll else None

    def undo(self, series: int) -> LoggedRoll | None:
        """The roll that changed, as it now is."""
        if (step := self.undoable(series)) is None:
            return None
        del self._done[-1:]
        self._undone.append(step)
        return self._put(step.before)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> LoggedRoll | None:
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self._put(self._done[-1].after)

    def forget_steps(self) -> None:
        self._done.clear()
        self._undone.clear()

    def _put(self, roll: LoggedRoll) -> LoggedRoll:
        place = self._places.setdefault(roll.key, len(self._rolls))
        if place < len(self._rolls):
            self.series[roll.series].book(place, self._rolls[place], -1)
            self._rolls[place] = roll
        else:
            self._rolls.append(roll)
        self.series[roll.series].book(place, roll, 1)
        return roll
