"""How many dice to expect, and where in the picture to look for them."""

from typing import Unpack

from companion.dice.commands import ExpectDice, SetTray
from companion.dice.rolls import MOST_DICE
from companion.dice.setup import Tray
from ui.art import palette
from ui.station.roll_log import RollLog
from ui.text import _
from ui.text.faults import camera_trouble
from ui.views.dice.base import RollLogPage
from ui.views.dice.live import corner_picture
from ui.views.dice.taught import TaughtFacesPage
from ui.views.page import PageStack
from ui.views.theme import BODY, DEEP, MUTED, SMALL, TOUCH, portrait
from ui.views.widgets import (
    Key,
    Point,
    Sizing,
    Text,
    Widget,
    across,
    choices,
    column,
    grid,
    row,
    sheet,
    space,
)
from ui.views.widgets.stepper import stepper

_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 20, 30, MOST_DICE)
_SMALLEST_TRAY = 0.1  # of the picture, each way


def no_picture(stack: PageStack, **sizing: Unpack[Sizing]) -> Widget:
    """Why there is no picture, and the way to the camera's own screen."""

    def set_up_camera() -> None:
        from ui.views.device import CameraPage

        stack.open(CameraPage(stack))

    status = stack.station.camera.status
    waiting = _("Waiting for a picture…") if status == "ready" else None
    why = camera_trouble(status) or waiting or _("A camera can read the dice for you.")
    return row(
        Text(why, SMALL + 1, MUTED, align="left", name="no-picture"),
        Key(_("Camera"), set_up_camera, icon="camera", size=18, w=124, h=TOUCH, name="camera"),
        pad=(8, 0),
        fill=DEEP,
        **sizing,
    )


class DiceSetupPage(RollLogPage):
    shows_whole_picture = True

    def __init__(self, stack: PageStack, log: RollLog) -> None:
        super().__init__(stack, log)
        self.corner: Point | None = None
        self.too_small = False

    def draw(self) -> Widget:
        taught = Key(_("Taught faces"), self._taught, size=18, w=140, name="taught")
        body = across(self._expected(), self._tray())
        return self.frame(self.heading(_("Set up the dice")), body, tools=taught)

    def _taught(self) -> None:
        self.stack.open(TaughtFacesPage(self.stack, self.log))

    def _expected(self) -> Widget:
        expected = self.session.setup.expected or 0
        labels = {0: _("Any")} | {count: str(count) for count in _COUNTS}
        keys = choices(labels, expected, self._expect, "expect", size=22)
        why = _("Any other number waits for you to check it.")
        if not expected:
            why = _("After three rolls of one number, another is checked once.")
        return sheet(
            stepper(
                _("How many dice?"),
                expected,
                range(MOST_DICE + 1),
                self._expect,
                "expected",
                lambda count: labels.get(count, str(count)),
                inline=portrait(),
            ),
            grid(keys, 6 if portrait() else 3, TOUCH + 4),
            Text(why, SMALL + 1, palette.FADED_INK),
            w=None if portrait() else 250,
            h=250 if portrait() else None,
        )

    def _expect(self, count: int) -> None:
        self.send(ExpectDice(count=count or None))

    def _tray(self) -> Widget:
        tray, sight = self.session.setup.tray, self.log.consumer.sight
        clear = self._clear if tray or self.corner else None
        whole = Key(_("Use the whole picture"), clear, h=TOUCH + 4, name="no-tray")
        if sight is None:
            return column(no_picture(self.stack, h=80), space(), whole if tray else None)
        picture = corner_picture(sight, self.corner, self._tapped)
        if self.corner:
            words = _("Now tap the opposite corner.")
        elif self.too_small:
            words = _("That is too small for a tray. Tap two opposite corners.")
        elif tray:
            words = _("Only dice inside the outline count. To move it, tap two corners.")
        else:
            words = _("To read only the dice in a tray, tap two opposite corners of it.")
        return column(Text(words, BODY, palette.CREAM, "bold", h=52, name="prompt"), picture, whole)

    def _tapped(self, point: Point) -> None:
        if self.corner is None:
            self.set(corner=point)
            return
        (left, right), (top, bottom) = map(sorted, zip(self.corner, point, strict=True))
        self.set(corner=None, too_small=min(right - left, bottom - top) < _SMALLEST_TRAY)
        if not self.too_small:
            self.send(SetTray(tray=Tray(left=left, top=top, right=right, bottom=bottom)))

    def _clear(self) -> None:
        self.send(SetTray(tray=None))
        self.set(corner=None, too_small=False)
