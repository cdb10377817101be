"""Changing the points on one line of the ledger."""

from companion.game import Row
from companion.score_pad.rules import Correct
from ui.art import palette
from ui.text import _
from ui.text.voice import Voice, signed
from ui.views.common.move import MovePage
from ui.views.page import PageStack
from ui.views.score_pad.keypad import Points, keypad
from ui.views.theme import HUGE, LARGE, MAIN
from ui.views.widgets import Key, Text, Widget, across, sheet


class CorrectPage(MovePage):
    def __init__(self, stack: PageStack, number: int, line: Row, voice: Voice) -> None:
        super().__init__(stack)
        self._number, self._line, self._voice = number, line, voice
        self.points = Points()
        self.keep_on_back(("correct", self.station.snapshot.game_number, number), "points")

    def build(self) -> Widget:
        line, seat = self._line, self._line.seat or 0
        title = _("{name}, round {round}").format(name=self._voice.name(seat), round=line.round)
        was = _("Was {points}").format(points=signed(line.amount or 0))
        correct = Correct(self._number, seat, self.points.value)
        accept = (lambda: self.play(correct)) if self.points.digits else None
        figures = sheet(
            Text(was, LARGE, palette.FADED_INK, h=40),
            Text(str(self.points) or "?", 2 * HUGE, font="title", name="typed"),
            Key(_("Correct it"), accept, MAIN, size=LARGE, h=62, name="ok"),
        )
        return self.frame(
            title, across(figures, keypad(self.points, lambda points: self.set(points=points)))
        )
