"""The latest rolls of each series, with tallies of them all that no change has to recount."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from companion.dice.rolls import FACES, LoggedRoll

Deed = Literal["roll", "confirmation", "correction", "removal"]

RECENT_ROLLS = 100
_A_PAIR = 2


@dataclass
class Tally:
    """What all the rolls of one series add up to. Its size does not grow with their number."""

    count: int = 0
    unsure_count: int = 0
    with_kept_dice: int = 0
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))  # of thrown dice, 1 to 6
    # By the number of dice. Players keep the dice they like, so those totals are not chance.
    totals: dict[int, Counter[int]] = field(default_factory=dict)
    began: datetime | None = None
    first_place: int = 0  # no roll of the series lies before this place in the log
    last_place: int = 0  # nor after this one

    @property
    def dice_counts(self) -> list[int]:
        """The numbers of dice that have totals to show."""
        return sorted(count for count, totals in self.totals.items() if totals.total())

    @property
    def commonest_count(self) -> int:
        return max(self.dice_counts, key=lambda n: self.totals[n].total(), default=_A_PAIR)

    def totals_of(self, dice: int) -> Counter[int]:
        return self.totals.get(dice, Counter())

    def add(self, place: int, roll: LoggedRoll, sign: Literal[1, -1]) -> None:
        """Count a roll, or with a sign of -1 stop counting it."""
        self.first_place = min(place, self.first_place or place)
        self.last_place = max(place, self.last_place)
        if roll.removed:
            return
        if sign > 0 and not self.count:
            self.began = roll.time
        self.count += sign
        if roll.status == "unsure":
            self.unsure_count += sign
            return
        thrown = [die.face for die in roll.dice if not die.kept]
        for face in thrown:
            self.faces[face - 1] += sign
        if len(thrown) == len(roll.dice):
            self.totals.setdefault(len(thrown), Counter())[sum(thrown)] += sign
        else:
            self.with_kept_dice += sign


@dataclass
class Series(Tally):
    """`rolls` and `unsure` hold the places of the rolls that are at hand, oldest first.

    They are the latest of the series. Those before `read_from` have yet to be recalled.
    """

    rolls: list[int] = field(default_factory=list)
    unsure: list[int] = field(default_factory=list)
    read_from: int = 0

    @property
    def has_earlier(self) -> bool:
        return len(self.rolls) < self.count and self.read_from > self.first_place

    def list_roll(self, place: int, roll: LoggedRoll, sign: Literal[1, -1]) -> None:
        if roll.removed:
            return
        for places in (self.rolls, self.unsure) if roll.status == "unsure" else (self.rolls,):
            if sign > 0:
                insort(places, place)
            else:
                del places[bisect_left(places, place)]


@dataclass(frozen=True)
class RollChange:
    deed: Deed
    before: LoggedRoll
    after: LoggedRoll


@dataclass(frozen=True)
class Excerpt:
    """As much of one series as is needed to decide and to show a roll. Rolls are oldest first."""

    recent: tuple[LoggedRoll, ...] = ()
    unsure: tuple[LoggedRoll, ...] = ()  # among the rolls at hand
    shown: LoggedRoll | None = None
    number: int = 0  # of the shown roll, in its series
    throw: int = 1  # of the shown roll in its turn, which goes on while dice are kept
    undoable: RollChange | None = None
    redoable: RollChange | None = None
    series_in_use: tuple[int, ...] = ()

    @property
    def latest(self) -> LoggedRoll | None:
        return self.recent[-1] if self.recent else None


class Logbook:
    """Places are counted from 1. A roll that is taken back keeps its own, to return to it.

    `tallies` stand for the rolls up to `last_place`, which stay on disk until they are recalled.
    """

    def __init__(
        self,
        rolls: Iterable[LoggedRoll] = (),
        tallies: Mapping[int, Tally] | None = None,
        last_place: int = 0,
    ) -> None:
        self.series: defaultdict[int, Series] = defaultdict(Series)
        for number, tally in (tallies or {}).items():
            self.series[number] = Series(**vars(tally), read_from=tally.last_place + 1)
        self._last_place = last_place
        self._rolls: dict[int, LoggedRoll] = {}
        self._places: dict[str, int] = {}
        self._done: list[RollChange] = []
        self._undone: list[RollChange] = []
        for roll in rolls:
            self.put(roll)

    def __getitem__(self, place: int) -> LoggedRoll:
        return self._rolls[place]

    def find(self, key: str) -> LoggedRoll:
        return self._rolls[self._places[key]]

    def latest(self, series: int) -> LoggedRoll | None:
        places = self.series[series].rolls
        return self._rolls[places[-1]] if places else None

    def number(self, roll: LoggedRoll) -> int:
        """Within its series, from 1."""
        series = self.series[roll.series]
        earlier = series.count - len(series.rolls)
        return earlier + bisect_left(series.rolls, self._places[roll.key]) + 1

    def excerpt(self, number: int, pinned: str | None = None) -> Excerpt:
        """The excerpt of a series that shows the roll with the `pinned` key, or else the latest."""
        series, shown = self.series[number], self._rolls.get(self._places.get(pinned or "", 0))
        if shown is None or shown.removed or shown.series != number:
            shown = self.latest(number)
        first = at = bisect_left(series.rolls, self._places[shown.key]) if shown else 0
        while first and self._rolls[series.rolls[first]].kept_count:
            first -= 1
        return Excerpt(
            recent=tuple(self._rolls[place] for place in series.rolls[-RECENT_ROLLS:]),
            unsure=tuple(self._rolls[place] for place in series.unsure),
            shown=shown,
            number=self.number(shown) if shown else 0,
            throw=at - first + 1,
            undoable=self.undoable(number),
            redoable=self._undone[-1] if self._undone else None,
            series_in_use=tuple(self.series_in_use()),
        )

    def in_order(self) -> list[LoggedRoll]:
        """The rolls that are at hand, of every series."""
        return [roll for _, roll in sorted(self._rolls.items()) if not roll.removed]

    def series_in_use(self) -> list[int]:
        return sorted(number for number, series in self.series.items() if series.count)

    def recall(self, rolls: Mapping[int, LoggedRoll]) -> None:
        """Have stored rolls at hand, by their places. The tallies hold them already."""
        for place, roll in rolls.items():
            if roll.key not in self._places:
                self._places[roll.key], self._rolls[place] = place, roll
                self.series[roll.series].list_roll(place, roll, 1)

    def write(self, deed: Deed, roll: LoggedRoll) -> None:
        """Add a roll, or replace the one with its key, as a step that can be undone."""
        before = self.find(roll.key) if roll.key in self._places else roll.taken_back()
        self._done.append(RollChange(deed, before, roll))
        self._undone.clear()
        self.put(roll)

    def undoable(self, series: int) -> RollChange | None:
        """The last step or, when there is none, as after a restart, the last roll."""
        if self._done:
            return self._done[-1]
        roll = self.latest(series)
        return RollChange("roll", roll.taken_back(), roll) if roll else None

    def undo(self, series: int) -> LoggedRoll | None:
        """The roll that changed, as it now is."""
        if (step := self.undoable(series)) is None:
            return None
        del self._done[-1:]
        self._undone.append(step)
        return self.put(step.before)

    def redo(self) -> LoggedRoll | None:
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self.put(self._done[-1].after)

    def forget_steps(self) -> None:
        self._done.clear()
        self._undone.clear()

    def put(self, roll: LoggedRoll) -> LoggedRoll:
        """Add a roll, or replace the one at hand with its key, with no step to undo."""
        place = self._places.setdefault(roll.key, self._last_place + 1)
        self._last_place, series = max(place, self._last_place), self.series[roll.series]
        if old := self._rolls.get(place):
            series.add(place, old, -1)
            series.list_roll(place, old, -1)
        self._rolls[place] = roll
        series.add(place, roll, 1)
        series.list_roll(place, roll, 1)
        return roll
