"""Which roll is on show, what is being done to it, and so what Next and Undo mean."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from companion.dice.logbook import Deed
from companion.dice.rolls import MOST_DICE, LoggedRoll
from companion.sightings import Die
from ui.station.roll_log import RollLog
from ui.text import _, ngettext
from ui.text.dice import in_short, undoing


class Offer(NamedTuple):
    words: str
    action: Callable[[], None]


class RollEditor:
    """`draft` is a roll being entered. `chosen` is a die being corrected, or one past the last."""

    def __init__(self, log: RollLog) -> None:
        self.draft: tuple[int, ...] | None = None
        self.chosen: int | None = None
        self._log = log
        self._pinned: str | None = None  # the key of a roll that is shown in place of the latest

    @property
    def roll(self) -> LoggedRoll | None:
        pinned = self._log.book.find(self._pinned) if self._pinned else None
        return pinned or self._log.latest

    @property
    def waits(self) -> bool:
        unsure = self.roll is not None and self.roll.status == "unsure"
        return unsure if self.draft is None else bool(self.draft)

    @property
    def uncounted(self) -> tuple[Die, ...]:
        """The dice in the picture, unless they are those of the last roll."""
        sight, latest = self._log.consumer.sight, self._log.latest
        lying = sight.dice if sight else ()
        known = (sorted(latest.faces), sorted(latest.read)) if latest else ()
        return () if sorted(die.face for die in lying) in known else lying

    def show(self, roll: LoggedRoll | None = None) -> None:
        """Drop what was being done, and show this roll or else the latest."""
        self._pinned = roll.key if roll and not roll.removed else None
        self.draft = self.chosen = None

    def rolled(self) -> None:
        """A new roll takes the screen, but not from under a finger."""
        if self.chosen is None and not self.draft:
            self.show()

    def begin_entry(self) -> None:
        self.show()
        self.draft = ()

    def choose(self, at: int) -> None:
        if self.draft:
            self.draft = self.draft[:at] + self.draft[at + 1 :]
        else:
            again = at == self.chosen
            self.show(self.roll)
            self.chosen = None if again else at

    def give_face(self, face: int) -> None:
        if self.roll and self.chosen is not None:
            self._change("correction", self.roll.with_face(self.chosen, face))
            return
        self.draft = (*(self.draft or ()), face)[:MOST_DICE]
        if len(self.draft) == self._log.setup.expected:
            self._keep_draft()

    def remove_die(self) -> None:
        if self.roll and self.chosen is not None:
            left = self.roll.without(self.chosen)
            self._change("removal" if left.removed else "correction", left)

    def mark_kept(self, kept: bool) -> None:
        if self.roll and self.chosen is not None:
            self._change("correction", self.roll.with_kept(self.chosen, kept))

    def remove_roll(self) -> None:
        if self.roll:
            self._change("removal", self.roll.taken_back())

    def count_lying(self) -> None:
        if lying := self.uncounted:
            self._log.count(lying)
            self.show()

    def redo(self) -> None:
        self.show(self._log.redo())

    def next(self) -> Offer | None:
        roll, unsure = self.roll, self._log.series.unsure
        if self.draft:
            return Offer(_("Save {roll}").format(roll=in_short(self.draft)), self._keep_draft)
        if roll is None or self.draft is not None:
            return None
        if roll.status == "unsure":
            confirm = partial(self._change, "confirmation", roll.confirmed())
            return Offer(_("Confirm {roll}").format(roll=in_short(roll.faces)), confirm)
        if unsure:
            words = ngettext(
                "Check {count:,} unsure roll", "Check {count:,} unsure rolls", len(unsure)
            )
            check = partial(self.show, self._log.book[unsure[-1]])
            return Offer(words.format(count=len(unsure)), check)
        return self._back_to_latest()

    def undo(self) -> Offer | None:
        if self.draft:
            words = _("Take back the {face}").format(face=self.draft[-1])
            return Offer(words, partial(self.choose, len(self.draft) - 1))
        if self.draft is not None or self.chosen is not None:
            return Offer(_("Cancel"), partial(self.show, self.roll))
        step = self._log.book.undoable(self._log.setup.series)
        if step is None:
            return None
        if step.deed == "roll" and (back := self._back_to_latest()):
            return back  # rather than take back a roll that is not on show
        return Offer(undoing(step), lambda: self.show(self._log.undo()))

    def _back_to_latest(self) -> Offer | None:
        return None if self.roll == self._log.latest else Offer(_("Show the latest"), self.show)

    def _keep_draft(self) -> None:
        if self.draft:
            self._log.enter(self.draft)
        self.show()

    def _change(self, deed: Deed, roll: LoggedRoll) -> None:
        if roll != self.roll:
            self._log.write(deed, roll)
        self.show(roll)
