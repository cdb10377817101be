"""What the dice pages share: whichever is on top, rolls go on being read and logged."""

from companion.dice.rolls import LoggedRoll
from ui.art import palette
from ui.station import FrameConsumer
from ui.station.roll_log import RollLog
from ui.views.page import Page, PageStack
from ui.views.signs import signs
from ui.views.theme import LARGE
from ui.views.widgets import Text, Widget, row


class RollLogPage(Page):
    shows_whole_picture = False

    def __init__(self, stack: PageStack, log: RollLog) -> None:
        super().__init__(stack)
        self.log = log

    def draw(self) -> Widget:
        raise NotImplementedError

    def rolled(self) -> None:
        """Follow a roll that the camera has added to the log."""

    def build(self) -> Widget:
        if self.log.catch_up():
            self.stack.sound("roll")
            self.rolled()
        return self.draw()

    @property
    def roll_on_show(self) -> LoggedRoll | None:
        return self.log.latest

    def consumer(self) -> FrameConsumer | None:
        self.log.consumer.whole = self.shows_whole_picture
        return self.log.consumer

    def heading(self, words: str) -> Widget:
        title = Text(words, LARGE, palette.CREAM, "bold", "left", name="title")
        return row(title, *signs(self.station.snapshot))
