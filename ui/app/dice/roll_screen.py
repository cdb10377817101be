"""The roll large, beside the live picture, with all that is needed to put it right."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.dice.rolls import LoggedDie, LoggedRoll
from ui.app.dice.histogram import totals_chart
from ui.app.dice.history import RollsScreen
from ui.app.dice.live import MarkedView
from ui.app.dice.page import DicePage
from ui.app.dice.roll_views import dice_keys, face_keys
from ui.app.dice.setup import DiceSetupScreen, no_picture
from ui.app.dice.statistics import StatisticsScreen
from ui.app.shell import Shell
from ui.app.theme import BODY, DARK_RED, LARGE, MAIN, PAPER, PLAIN, SMALL, TOUCH, Look, portrait
from ui.app.widgets import Icon, Key, Text, across, button_key, column, row, sheet, space, toggle
from ui.app.widgets.keys import DOUBLE_TAP_S
from ui.art import palette
from ui.runtime.dice_clerk import Clerk
from ui.runtime.dice_desk import Desk, Offer
from ui.text import _
from ui.text.dice import dice_count, doubt, series_name, status_word

FOOT = 58
_LOWER_PANEL = 124


class DiceScreen(DicePage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, Clerk(shell.runtime))
        self.desk = Desk(self.clerk)
        self._next_at_s = float("-inf")

    def draw(self) -> Widget:
        if not self.clerk.ready:
            return self.page(_("Dice"), sheet(Text(_("Opening the log of rolls…"), LARGE)))
        body = across(self._roll_sheet(), self._side())
        if portrait():
            tools = row(*self._tools(), h=TOUCH)
            return self.page(self.heading(self.title()), tools, body, self._foot())
        tools = row(*self._tools(), w=390)
        return self.page(self.heading(self.title()), body, self._foot(), tools=tools)

    def title(self) -> str:
        return _("Dice: {series}").format(series=series_name(self.clerk.setup.series))

    def middle_keys(self) -> list[Widget]:
        """Between Undo and Next."""
        if self.clerk.viewer.sight is None:
            return []
        count = self._does(self.desk.count_lying) if self.desk.uncounted else None
        enter = self._does(self.desk.begin_entry)
        return [
            Key(_("Enter a roll"), enter, size=17, w=None if portrait() else 100, name="enter"),
            Key(_("Count these dice"), count, size=17, w=None if portrait() else 110, name="count"),
        ]

    def surroundings(self) -> object:
        return super().surroundings(), bool(self.desk.uncounted)

    def rolled(self) -> None:
        self.desk.rolled()

    def left(self) -> None:
        self.clerk.catch_up()

    def press(self, button: str, held: bool, at_s: float) -> None:
        if not self.clerk.ready:
            super().press(button, held, at_s)
        elif button == "who" and held:
            self.desk.count_lying()
        elif button == "who":
            self._open(StatisticsScreen)
        elif button == "undo" and held:
            self.desk.redo()
        elif button == "undo" and (offer := self.desk.undo()):
            offer.action()
        elif button == "next" and at_s - self._next_at_s >= DOUBLE_TAP_S:
            self._next_at_s = at_s
            if offer := self.desk.next():
                offer.action()
        self.refresh()

    @property
    def waits_for_next(self) -> bool:
        return self.desk.waits

    @property
    def serial(self) -> int:
        return hash((self.desk.roll, self.desk.draft))

    def _does(self, action: Callable[..., object], *given: object) -> Callable[..., None]:
        """For a key: it acts only on the roll that it was drawn with."""
        drawn_for = self.desk.roll

        def act(*more: Any) -> None:
            if self.desk.roll is drawn_for:
                action(*given, *more)
            self.refresh()

        return act

    def _open(self, screen: Callable[[Shell, Clerk], DicePage]) -> None:
        self.desk.show()
        self.shell.open(screen(self.shell, self.clerk))

    def _tools(self) -> list[Widget]:
        pages: dict[str, tuple[str, str, Callable[[Shell, Clerk], DicePage]]] = {
            "rolls": (_("History"), "ledger", partial(RollsScreen, show=self.desk.show)),
            "statistics": (_("Stats"), "chart", StatisticsScreen),
            "dice-setup": (_("Set up"), "gear-wheel", DiceSetupScreen),
        }
        keys: list[Widget] = [
            Key(label, partial(self._open, screen), icon=icon, size=18, name=name)
            for name, (label, icon, screen) in pages.items()
        ]
        return [*keys, Key(None, self.shell.flip, icon="flip", w=TOUCH, name="flip")]

    def _roll_sheet(self) -> Widget:
        roll, draft, choose = self.desk.roll, self.desk.draft, self._does(self.desk.choose)
        if draft:
            return sheet(
                _caption(_("A new roll. Tap a die here to drop it.")),
                dice_keys([LoggedDie(face) for face in draft], None, choose),
                row(_total(str(sum(draft)), palette.FADED_INK), h=104),
                gap=2,
            )
        if roll is None or draft is not None:
            return self._invitation()
        unsure = roll.status == "unsure"
        add = self._does(self.desk.choose, len(roll.dice))
        return sheet(
            _warning(doubt(roll)) if unsure else _caption(self._about(roll)),
            dice_keys(roll.dice, self.desk.chosen, choose),
            row(
                _side_key(_("Add a die"), "plus", add, "add-die"),
                _total(f"{roll.total}?", DARK_RED) if unsure else _total(str(roll.total)),
                _side_key(
                    _("Not a roll"), "cross", self._does(self.desk.remove_roll), "remove-roll"
                ),
                h=104,
            ),
            gap=2,
            rim=DARK_RED if unsure else palette.WOOD,
        )

    def _about(self, roll: LoggedRoll) -> str:
        earlier = roll != self.clerk.latest
        words = _("Earlier roll {number:,}, {how}") if earlier else _("Roll {number:,}, {how}")
        return words.format(number=self.clerk.book.number(roll), how=status_word(roll.status))

    def invitation(self) -> str:
        return _("Throw your dice under the camera")

    def _invitation(self) -> Widget:
        by_touch = self.desk.draft is not None or self.clerk.viewer.sight is None
        words = _("Tap the face of each die that you rolled") if by_touch else self.invitation()
        return sheet(
            space(),
            Icon("die", h=100),
            Text(words, LARGE, font="bold", h=80, name="invitation"),
            Text(self.clerk.fault, SMALL, DARK_RED, h=44) if self.clerk.fault else None,
            space(),
        )

    def _side(self) -> Widget:
        """The face keys take the place of the chart, or of a picture that is missing."""
        sight, desk, pad = self.clerk.viewer.sight, self.desk, self._pad()
        if sight is None:
            return column(self._chart(), no_picture(self.shell, h=TOUCH + 10), pad)
        roll = desk.roll if desk.draft is None else None
        choose = self._does(desk.choose)
        self.live = MarkedView(sight, roll, desk.chosen, choose, name="live-view")
        busy = desk.draft is not None or desk.chosen is not None
        return column(self.live, pad if busy else column(self._chart(), h=_LOWER_PANEL))

    def _chart(self) -> Widget:
        roll = self.desk.roll
        if roll is None or roll.status == "unsure":
            return totals_chart(self.clerk.series, self.clerk.usual_dice)
        return totals_chart(self.clerk.series, len(roll.dice), roll.total)

    def _pad(self) -> Widget:
        desk, roll, at = self.desk, self.desk.roll, self.desk.chosen
        die = roll.dice[at] if roll and at is not None and at < len(roll.dice) else None
        if die:
            remove = self._does(desk.remove_die)
            top = row(
                Key(_("Not a die"), remove, PAPER, icon="cross", size=18, name="remove-die"),
                toggle(_("Kept, not thrown"), die.kept, self._does(desk.mark_kept), name="kept"),
            )
        else:
            top = Text(self._pad_prompt(), BODY, palette.CREAM, "bold", name="prompt")
        # Two quick taps on one face are two dice, even though the first has changed the screen.
        give = self._does(desk.give_face) if at is not None else self._enter_face
        last_die = len(desk.draft or ()) + 1 == self.clerk.setup.expected
        faces = face_keys(die.face if die else None, give, repeats=at is None and not last_die)
        return column(top, faces, h=_LOWER_PANEL)

    def _enter_face(self, face: int) -> None:
        self.desk.give_face(face)
        self.refresh()

    def _pad_prompt(self) -> str:
        if self.desk.chosen is not None:
            return _("What does the missed die show?")
        if expected := self.clerk.setup.expected:
            return _("New roll: tap the faces of {dice}").format(dice=dice_count(expected))
        return _("New roll: tap each face, then Next")

    def _foot(self) -> Widget:
        def key(name: str, title: str, does: Offer | None, look: Look) -> Key:
            press = self._does(lambda: self.press(name, False, time.monotonic()))
            return button_key(name, title, does.words if does else None, press, look)

        redo = None
        if self.clerk.book.can_redo:
            again = self._does(self.desk.redo)
            redo = Key(_("Redo"), again, icon="redo", size=14, stacked=True, w=60, name="redo")
        undo = row(key("undo", _("Undo"), self.desk.undo(), PLAIN), redo)
        forward, middle = key("next", _("Next"), self.desk.next(), MAIN), self.middle_keys()
        if portrait() and middle:
            return column(row(*middle), row(undo, forward), h=2 * FOOT + 6)
        return row(undo, *middle, forward, h=FOOT)


def _caption(words: str) -> Widget:
    return Text(words, SMALL + 2, palette.FADED_INK, "bold", h=40, name="caption")


def _warning(words: str) -> Widget:
    text = Text(words, BODY - 1, palette.WHITE, "bold", name="caption")
    return row(Icon("warning", palette.WHITE, w=26), text, h=40, pad=(8, 0), fill=DARK_RED)


def _total(figure: str, color: str = palette.INK) -> Widget:
    return Text(figure, 96, color, "title", name="total")


def _side_key(label: str, icon: str, action: Callable[[], object], name: str) -> Key:
    return Key(label, action, PAPER, icon=icon, size=15, stacked=True, w=84, h=56, name=name)
