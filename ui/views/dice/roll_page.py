"""The roll large, beside the live picture, with all that is needed to put it right."""

from collections.abc import Callable
from functools import partial

from companion.dice import commands
from companion.dice.rolls import MOST_DICE, UNREAD, LoggedDie
from ui.art import palette
from ui.station.roll_log import RollLog
from ui.text import _
from ui.text.dice import DiceVoice, caption, doubt, face_prompt, next_words, undo_words
from ui.views.common.roll_sheet import counts_strip, dice_display, result_figure
from ui.views.dice.base import RollLogPage
from ui.views.dice.history import RollsPage
from ui.views.dice.live import marked_picture, restless_sign
from ui.views.dice.panels import face_keys, hits_keys, last_rolls
from ui.views.dice.setup import DiceSetupPage, no_picture
from ui.views.dice.statistics import StatisticsPage
from ui.views.inputs import Press
from ui.views.page import PageStack
from ui.views.screen import turn_screen
from ui.views.theme import BODY, DARK_RED, LARGE, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Text, Widget, across, column, row, sheet, space, toggle
from ui.views.widgets.foot import foot

_PAD = 124
_UPRIGHT_SIDE = 260


class DicePage(RollLogPage):
    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack, stack.station.open_dice())

    def draw(self) -> Widget:
        if not self.session.ready:
            return self.frame(_("Dice"), sheet(Text(_("Opening the log of rolls…"), LARGE)))
        body = across(self._roll_sheet(), self._side())
        if portrait():
            tools = row(*self._tools(), h=TOUCH)
            return self.frame(self.heading(self.title()), tools, body, self._foot())
        tools = row(*self._tools(), w=390)
        return self.frame(self.heading(self.title()), body, self._foot(), tools=tools)

    def title(self) -> str:
        return _("Dice: {series}").format(series=self.series_name)

    def middle_keys(self) -> list[Widget]:
        """The keys between Undo and Next."""
        if self.log.consumer.sight is None:
            return []
        count = self.sends(commands.CountLying()) if self.session.uncounted else None
        enter = self.sends(commands.BeginEntry())
        return [
            Key(_("Enter a roll"), enter, size=17, w=None if portrait() else 100, name="enter"),
            Key(_("Count these dice"), count, size=17, w=None if portrait() else 110, name="count"),
        ]

    def on_close(self) -> None:
        self.station.close_dice(self.log)

    def press(self, press: Press) -> None:
        if not self.session.ready:
            super().press(press)
        elif press.button == "who" and not press.held:
            self._open(StatisticsPage)
        else:
            self.send(_command_of(press.button, press.held))

    @property
    def waits_for_next(self) -> bool:
        return self.session.waits

    def _pick(self, at: int) -> None:
        self.send_as_seen(commands.PickDie(at=at))

    def _open(self, screen: Callable[[PageStack, RollLog], RollLogPage]) -> None:
        self.send(commands.ShowRoll())
        self.stack.open(screen(self.stack, self.log))

    def _tools(self) -> list[Widget]:
        pages: dict[str, tuple[str, str, Callable[[PageStack, RollLog], RollLogPage]]] = {
            "rolls": (_("History"), "ledger", RollsPage),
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
        session, figure_h = self.session, 72 if portrait() else 92
        roll, hits_on = session.roll, session.setup.hits_on
        if session.draft:
            dice = [LoggedDie(face) for face in session.draft]
            return sheet(
                _caption(_("A new roll. Tap a die here to drop it.")),
                dice_display(dice, None, self._pick),
                row(result_figure(dice, hits_on), h=figure_h, opacity=0.65),
                gap=2,
            )
        if roll is None or session.draft is not None:
            return self._invitation()
        unsure = roll.status == "unsure"
        add, remove = partial(self._pick, len(roll.dice)), self.sends(commands.RemoveRoll())
        return sheet(
            _warning(doubt(roll)) if unsure else _caption(caption(session), roll.kept_count > 0),
            dice_display(roll.dice, session.picked, self._pick),
            None if roll.unread else counts_strip(roll.dice, hits_on),
            row(
                _side_key(_("Add a die"), "plus", add, "add-die"),
                result_figure(roll.dice, hits_on, sure=not unsure),
                _side_key(_("Not a roll"), "cross", remove, "remove-roll"),
                h=figure_h,
            ),
            gap=4,
            rim=DARK_RED if unsure else palette.WOOD,
        )

    def invitation(self) -> str:
        return _("Throw your dice under the camera")

    def _invitation(self) -> Widget:
        by_touch = self.session.draft is not None or self.log.consumer.sight is None
        words = _("Tap the face of each die that you rolled") if by_touch else self.invitation()
        fault = self.log.fault
        return sheet(
            space(),
            Icon("die", h=80 if portrait() else 100),
            Text(words, LARGE, font="bold", h=80, name="invitation"),
            Text(DiceVoice().say(fault), SMALL, DARK_RED, h=44) if fault else None,
            space(),
        )

    def _side(self) -> Widget:
        """The face keys take the place of the last rolls, or of a picture that is missing."""
        session, sight = self.session, self.log.consumer.sight
        last = last_rolls(session, lambda key: self.send_as_seen(commands.ShowRoll(key=key)))
        hits = hits_keys(session.setup.hits_on, lambda on: self.send(commands.CountHits(on=on)))
        if sight is None:
            why = no_picture(self.stack)
            return column(
                why, last, hits, self._pad(), h=_UPRIGHT_SIDE + TOUCH if portrait() else None
            )
        roll = session.roll if session.draft is None else None
        busy = session.draft is not None or session.picked is not None
        return column(
            marked_picture(sight, roll, session.picked, self._pick),
            restless_sign(sight),
            *((self._pad(),) if busy else (last, hits)),
            h=_UPRIGHT_SIDE if portrait() else None,
        )

    def _pad(self) -> Widget:
        session = self.session
        roll, at, entered = session.roll, session.picked, len(session.draft or ())
        die = roll.dice[at] if roll and at is not None and at < len(roll.dice) else None
        top: Widget = Text(face_prompt(session), BODY, palette.CREAM, "bold", name="prompt")
        if die:
            remove = self.sends(commands.RemoveDie())
            kept = toggle(_("Kept, not thrown"), die.kept, self._mark_kept, name="kept")
            top = row(
                Key(_("Not a die"), remove, PAPER, icon="cross", size=18, name="remove-die"),
                top if die.face == UNREAD else kept,
            )
        elif at is None and entered == MOST_DICE:
            return column(top, h=_PAD)
        # Two quick taps on one face are two dice, even though the first has changed the screen.
        repeats = at is None and entered + 1 != session.setup.expected
        give = self._enter_face if at is None else self._correct_face
        faces = face_keys(die.face if die else None, give, repeats=repeats)
        return column(top, faces, h=_PAD)

    def _enter_face(self, face: int) -> None:
        self.send(commands.EnterFace(face=face))

    def _correct_face(self, face: int) -> None:
        self.send_as_seen(commands.CorrectFace(face=face))

    def _mark_kept(self, kept: bool) -> None:
        self.send_as_seen(commands.MarkKept(kept=kept))

    def _foot(self) -> Widget:
        return foot(
            lambda button, held: self.send_as_seen(_command_of(button, held)),
            undo=undo_words(self.session),
            can_redo=self.session.log.redoable is not None,
            forward=next_words(self.session),
            middle=self.middle_keys(),
        )


def _command_of(button: str, held: bool) -> commands.DiceCommand:
    if button == "undo":
        return commands.DiceRedo() if held else commands.DiceUndo()
    return commands.CountLying() if button == "who" else commands.DiceNext()


def _caption(words: str, stands_out: bool = False) -> Widget:
    size, color = (LARGE, palette.INK) if stands_out else (SMALL + 2, palette.FADED_INK)
    return Text(words, size, color, "bold", h=34, name="caption")


def _warning(words: str) -> Widget:
    text = Text(words, BODY - 1, palette.WHITE, "bold", name="caption")
    return row(Icon("warning", palette.WHITE, w=26), text, h=40, pad=(8, 0), fill=DARK_RED)


def _side_key(label: str, icon: str, action: Callable[[], object], name: str) -> Key:
    return Key(label, action, PAPER, icon=icon, size=15, stacked=True, w=84, h=56, name=name)
