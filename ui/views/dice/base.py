"""What the dice pages share: whichever is on top, rolls go on being read and logged."""

from collections.abc import Callable
from functools import partial

from companion.dice.commands import DiceCommand
from companion.dice.session import DiceSession
from ui.art import palette
from ui.station import FrameConsumer
from ui.station.roll_log import RollLog
from ui.text.dice import series_name
from ui.views.page import Page, PageStack
from ui.views.signs import signs
from ui.views.theme import LARGE
from ui.views.widgets import Text, Widget, row

_SOUNDED = "roll-sounded"


class RollLogPage(Page):
    shows_whole_picture = False

    def __init__(self, stack: PageStack, log: RollLog) -> None:
        super().__init__(stack)
        self.log = log

    def draw(self) -> Widget:
        raise NotImplementedError

    def build(self) -> Widget:
        thrown = self.session.last_thrown
        if thrown and thrown != self.stack.drafts.get(_SOUNDED):
            self.stack.drafts[_SOUNDED] = thrown
            self.stack.sound("roll")
        return self.draw()

    @property
    def session(self) -> DiceSession:
        session = self.station.snapshot.dice
        assert session
        return session

    @property
    def series_name(self) -> str:
        return series_name(self.session.setup, self.session.setup.series)

    @property
    def serial(self) -> int:
        return self.session.serial

    def send(self, command: DiceCommand) -> None:
        self.stack.send(command)

    def send_as_seen(self, command: DiceCommand) -> None:
        """Send a command that holds only for the roll that was on show at the tap."""
        self.send(command.replace(serial=self.stack.seen_serial))

    def sends(self, command: DiceCommand) -> Callable[[], None]:
        """Make a key's action of `send_as_seen`."""
        return partial(self.send_as_seen, command)

    def consumer(self) -> FrameConsumer | None:
        self.log.consumer.whole = self.shows_whole_picture
        return self.log.consumer

    def heading(self, words: str) -> Widget:
        title = Text(words, LARGE, palette.CREAM, "bold", "left", name="title")
        return row(title, *signs(self.station.snapshot))
