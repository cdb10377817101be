"""The roll large, beside the live picture, with all that is needed to put it right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.dice.rolls import LoggedDie, LoggedRoll
from ui.art import palette
from ui.station.roll_log import RollLog
from ui.text import _
from ui.text.dice import dice_count, doubt, series_name, status_word
from ui.views.dice.base import RollLogPage
from ui.views.dice.editor import RollEditor
from ui.views.dice.histogram import totals_chart
from ui.views.dice.history import RollsPage
from ui.views.dice.live import marked_picture, restless_sign
from ui.views.dice.roll_views import dice_keys, face_keys
from ui.views.dice.setup import DiceSetupPage, no_picture
from ui.views.dice.statistics import StatisticsPage
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.screen import turn_screen
from ui.views.theme import BODY, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, row, sheet, space, toggle
from ui.views.widgets.foot import foot

_LOWER_PANEL = 124


class DicePage(RollLogPage):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack, RollLog(stack.station))
        self.editor = RollEditor(self.log)
        self._shown: tuple[object, int] = (None, 0)

    def draw(self) -> Widget:
        if not self.log.ready:
            return self.frame(_("Dice"), sheet(Text(_("Opening the log of rolls…"), LARGE)))
        body = across(self._roll_sheet(), self._side())
        if portrait():
            tools = row(*self._tools(), h=TOUCH)
            return self.frame(self.heading(self.title()), tools, body, self._foot())
        tools = row(*self._tools(), w=390)
        return self.frame(self.heading(self.title()), body, self._foot(), tools=tools)

    def title(self) -> str:
        return _("Dice: {series}").format(series=series_name(self.log.setup.series))

    def middle_keys(self) -> list[Widget]:
        """Between Undo and Next."""
        if self.log.consumer.sight is None:
            return []
        count = self._does(self.editor.count_lying) if self.editor.uncounted else None
        enter = self._does(self.editor.begin_entry)
        return [
            Key(_("Enter a roll"), enter, size=17, w=None if portrait() else 100, name="enter"),
            Key(_("Count these dice"), count, size=17, w=None if portrait() else 110, name="count"),
        ]

    def rolled(self) -> None:
        self.editor.rolled()

    def on_close(self) -> None:
        self.log.catch_up()

    def press(self, press: Press) -> None:
        if self.log.ready:
            self._push(press.button, press.held)
        else:
            super().press(press)

    def _push(self, button: str, held: bool) -> None:
        if button == "who" and held:
            self.editor.count_lying()
        elif button == "who":
            self._open(StatisticsPage)
        elif button == "undo" and held:
            self.editor.redo()
        elif offer := self.editor.undo() if button == "undo" else self.editor.next():
            offer.action()

    @property
    def waits_for_next(self) -> bool:
        return self.editor.waits

    @property
    def serial(self) -> int:
        shown, serial = self._shown
        if shown != (self.editor.roll, self.editor.draft):
            self._shown = ((self.editor.roll, self.editor.draft), serial + 1)
        return self._shown[1]

    def _does(self, action: Callable[..., object], *given: object) -> Callable[..., None]:
        """Make a key's action, which applies only to the roll that was on show at the tap."""

        def act(*more: Any) -> None:
            if self.stack.seen_serial == self.serial:
                action(*given, *more)

        return act

    def _open(self, screen: Callable[[PageStack, RollLog], RollLogPage]) -> None:
        self.editor.show()
        self.stack.open(screen(self.stack, self.log))

    def _tools(self) -> list[Widget]:
        pages: dict[str, tuple[str, str, Callable[[PageStack, RollLog], RollLogPage]]] = {
            "rolls": (_("History"), "ledger", partial(RollsPage, show=self.editor.show)),
            "statistics": (_("Stats"), "chart", StatisticsPage),
            "dice-setup": (_("Set up"), "gear-wheel", DiceSetupPage),
        }
        keys: list[Widget] = [
            Key(label, partial(self._open, screen), icon=icon, size=18, name=name)
            for name, (label, icon, screen) in pages.items()
        ]
        return [
            *keys,
            Key(None, partial(turn_screen, self.station, 180), icon="flip", w=TOUCH, name="flip"),
        ]

    def _roll_sheet(self) -> Widget:
        roll, draft, choose = self.editor.roll, self.editor.draft, self._does(self.editor.choose)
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
        add = self._does(self.editor.choose, len(roll.dice))
        return sheet(
            _warning(doubt(roll)) if unsure else _caption(self._about(roll)),
            dice_keys(roll.dice, self.editor.chosen, choose),
            row(
                _side_key(_("Add a die"), "plus", add, "add-die"),
                _total(f"{roll.total}?", DARK_RED) if unsure else _total(str(roll.total)),
                _side_key(
                    _("Not a roll"), "cross", self._does(self.editor.remove_roll), "remove-roll"
                ),
                h=104,
            ),
            gap=2,
            rim=DARK_RED if unsure else palette.WOOD,
        )

    def _about(self, roll: LoggedRoll) -> str:
        earlier = roll != self.log.latest
        words = _("Earlier roll {number:,}, {how}") if earlier else _("Roll {number:,}, {how}")
        return words.format(number=self.log.book.number(roll), how=status_word(roll.status))

    def invitation(self) -> str:
        return _("Throw your dice under the camera")

    def _invitation(self) -> Widget:
        by_touch = self.editor.draft is not None or self.log.consumer.sight is None
        words = _("Tap the face of each die that you rolled") if by_touch else self.invitation()
        return sheet(
            space(),
            Icon("die", h=100),
            Text(words, LARGE, font="bold", h=80, name="invitation"),
            Text(self.log.fault, SMALL, DARK_RED, h=44) if self.log.fault else None,
            space(),
        )

    def _side(self) -> Widget:
        """The face keys take the place of the chart, or of a picture that is missing."""
        sight, editor, pad = self.log.consumer.sight, self.editor, self._pad()
        if sight is None:
            return column(self._chart(), no_picture(self.stack, h=TOUCH + 10), pad)
        roll = editor.roll if editor.draft is None else None
        choose = self._does(editor.choose)
        picture = marked_picture(sight, roll, editor.chosen, choose)
        busy = editor.draft is not None or editor.chosen is not None
        return column(
            picture, restless_sign(sight), pad if busy else column(self._chart(), h=_LOWER_PANEL)
        )

    def _chart(self) -> Widget:
        roll = self.editor.roll
        if roll is None or roll.status == "unsure":
            return totals_chart(self.log.series, self.log.usual_dice)
        return totals_chart(self.log.series, len(roll.dice), roll.total)

    def _pad(self) -> Widget:
        editor, roll, at = self.editor, self.editor.roll, self.editor.chosen
        die = roll.dice[at] if roll and at is not None and at < len(roll.dice) else None
        top: Widget
        if die:
            remove = self._does(editor.remove_die)
            top = row(
                Key(_("Not a die"), remove, PAPER, icon="cross", size=18, name="remove-die"),
                toggle(_("Kept, not thrown"), die.kept, self._does(editor.mark_kept), name="kept"),
            )
        else:
            top = Text(self._pad_prompt(), BODY, palette.CREAM, "bold", name="prompt")
        # Two quick taps on one face are two dice, even though the first has changed the screen.
        give = self._does(editor.give_face) if at is not None else editor.give_face
        last_die = len(editor.draft or ()) + 1 == self.log.setup.expected
        faces = face_keys(die.face if die else None, give, repeats=at is None and not last_die)
        return column(top, faces, h=_LOWER_PANEL)

    def _pad_prompt(self) -> str:
        if self.editor.chosen is not None:
            return _("What does the missed die show?")
        if expected := self.log.setup.expected:
            return _("New roll: tap the faces of {dice}").format(dice=dice_count(expected))
        return _("New roll: tap each face, then Next")

    def _foot(self) -> Widget:
        undo, forward = self.editor.undo(), self.editor.next()
        return foot(
            self._does(self._push),
            undo=undo.words if undo else None,
            can_redo=self.log.book.can_redo,
            forward=forward.words if forward else None,
            middle=self.middle_keys(),
        )


def _caption(words: str) -> Widget:
    return Text(words, SMALL + 2, palette.FADED_INK, "bold", h=40, name="caption")


def _warning(words: str) -> Widget:
    text = Text(words, BODY - 1, palette.WHITE, "bold", name="caption")
    return row(Icon("warning", palette.WHITE, w=26), text, h=40, pad=(8, 0), fill=DARK_RED)


def _total(figure: str, color: str = palette.INK) -> Widget:
    return Text(figure, 96, color, "title", name="total")


def _side_key(label: str, icon: str, action: Callable[[], object], name: str) -> Key:
    return Key(label, action, PAPER, icon=icon, size=15, stacked=True, w=84, h=56, name=name)
