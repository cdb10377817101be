"""The frame of every game's table: where we are, what to do, Undo and Next, and questions."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any, Generic

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.game import Answer, Intent, Question, Refusal, State
from companion.session import Session, View
from ui.app.fronts import front_named, show_game
from ui.app.screen import Screen
from ui.app.screens.ledger import LedgerScreen
from ui.app.screens.menu import MenuItem, MenuScreen
from ui.app.screens.signs import machine_state, not_saved, signs
from ui.app.shell import Shell
from ui.app.theme import BODY, DARK_RED, LARGE, MAIN, PAPER, PLAIN, SMALL, TOUCH, portrait
from ui.app.widgets import Icon, Key, Picture, Text, button_key, column, grid, row, sheet, space
from ui.art import palette
from ui.text import _
from ui.text.faults import camera_trouble

_FOOT = 58
_REMATCH_AFTER_S = 2.0


class PlayScreen(Screen, Generic[State]):
    """A game supplies `body`, and may fill in the hooks below it. `view` is what is drawn."""

    shows_game = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        assert self.runtime.host
        self.host = self.runtime.host
        self.view: View[State] = self.host.view
        self.players = self.view.match.setup.players
        self.voice = front_named(self.view.match.game.name).voice(self.players)
        self._live: Picture | None = None
        self._surroundings: object = None
        self._just_ended = False

    def body(self) -> Widget:
        raise NotImplementedError

    def exhibit(self, thing: object) -> Widget | None:
        """Draw what a question is about."""
        return None

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        return ()

    def footer_key(self) -> Widget | None:
        """A key between Undo and Next."""
        return None

    def menu_items(self) -> list[MenuItem]:
        """The game's own entries in the More menu."""
        return []

    def skips_rounds(self) -> bool:
        """Whether holding Next would lead to another round."""
        return True

    def rules_reminder(self) -> str:
        return ""

    def amend_screen(self, line: int) -> Screen | None:
        """The form that changes a line of the ledger, if it can be changed."""
        return None

    def rematch(self) -> None:
        match = self.view.match
        if self.runtime.demo:
            front_named(match.game.name).demo(self.shell)
        else:
            self.runtime.start_game(match.game, match.setup.under(self.records.settings.value))
            show_game(self.shell)

    def moved(self, before: View[State], after: View[State]) -> None:
        """There is a new view, which is about to be drawn."""
        self.sound_for(before, after)

    def sound_for(self, before: View[State], after: View[State]) -> None:
        if isinstance(after.question, Refusal) and after.question != before.question:
            self.shell.sounds.play("refusal")
        elif sum(after.match.result.scores) > sum(before.match.result.scores):
            self.shell.sounds.play("serve")
        elif after.prompt.headline != before.prompt.headline:
            self.shell.sounds.play("phase")

    # For a game's body.

    @property
    def state(self) -> State:
        return self.view.match.state

    def act(self, intent: Intent) -> None:
        """Make a move from a key on this screen. It is dropped if the game has since moved on."""
        self.host.play(intent, self.view.serial)

    def answer(self, index: int) -> None:
        self.host.send(lambda session: session.answer(index), self.view.serial)

    def answer_key(self, asked: Question, index: int, size: float = BODY) -> Key:
        answer = asked.answers[index]
        look = MAIN if index == self.view.chosen else PAPER
        words = Text(self.voice.say(answer.label), size, look.ink, "bold")
        face = row(*self.answer_icons(answer), words, pad=(2, 3), gap=3)
        return Key(face, partial(self.answer, index), look, name=f"answer-{index}")

    def live_view(self, **sizing: Any) -> Widget | None:
        """The mat as the camera sees it, or why it does not. None if no camera was asked for."""
        viewer, status = self.runtime.viewer, self.runtime.eyes.status
        if status == "not-asked":
            return None
        if viewer and viewer.picture is not None:
            self._live = Picture(viewer.picture, name="live-view", **sizing)
            return self._live
        return column(
            space(),
            Icon("no-camera" if camera_trouble(status) else "camera", palette.FADED_INK, h=36),
            Text(
                camera_trouble(status) or _("Looking for the mat…"), SMALL, palette.FADED_INK, h=44
            ),
            space(),
            **sizing,
        )

    # The frame.

    def build(self) -> Widget:
        self._live = None
        self._surroundings = self._look_around()
        self._catch_up()
        question = self.view.question
        return column(self._head(), self._ask(question) if question else self.body(), self._foot())

    def changed(self) -> None:
        if self.host.view is not self.view or self._look_around() != self._surroundings:
            self.refresh()

    def pictured(self) -> None:
        if self._live and self.runtime.viewer:
            self._live.show(self.runtime.viewer.picture)
        self.changed()

    def press(self, button: str, held: bool, at_s: float) -> None:
        if button == "next":
            self.host.send(lambda session: session.next(at_s, whole_round=held), self.view.serial)
        elif button == "undo":
            self.host.send(Session.redo if held else Session.undo)
        elif not held:
            self.host.send(Session.who)
        elif self.runtime.viewer:
            self.host.send(Session.look_again)
            self.runtime.viewer.read_now()

    @property
    def waits_for_next(self) -> bool:
        return self.host.view.next is not None

    @property
    def serial(self) -> int:
        return self.host.view.serial

    def _presser(self, button: str, held: bool = False) -> Callable[[], None]:
        return lambda: self.press(button, held, time.monotonic())

    def _catch_up(self) -> None:
        before, self.view = self.view, self.host.view
        if before is not self.view:
            self.moved(before, self.view)
        if self.view.match.result.over and not before.match.result.over:
            # Rematch takes the place of Next, where a finger may be about to land again.
            self._just_ended = True
            Clock.schedule_once(lambda _s: self.set(_just_ended=False), _REMATCH_AFTER_S)

    def _look_around(self) -> object:
        viewer = self.runtime.viewer
        return machine_state(self.runtime), viewer is None or viewer.picture is None

    def _head(self) -> Widget:
        ledger = partial(LedgerScreen, self.shell, lambda: self.host.view.match, self.amend_screen)
        headline = self.voice.say(self.view.prompt.headline)
        title = Text(headline, LARGE + 2, palette.GOLD, "title", "left", name="headline")
        keys = row(
            Key(None, self.shell.go_home, icon="home", w=TOUCH, name="home"),
            space(w=2),
            space() if portrait() else title,
            Text(_("Demo"), SMALL, palette.SHALLOWS, "bold", w=48) if self.runtime.demo else None,
            not_saved(self.shell.saved),
            *signs(self.runtime),
            Key(
                _("Ledger"), lambda: self.shell.open(ledger()), icon="ledger", w=116, name="ledger"
            ),
            Key(None, self.shell.flip, icon="flip", w=TOUCH, name="flip"),
            Key(_("More"), lambda: self.shell.open(self._menu()), w=70, name="more"),
            h=TOUCH,
        )
        return column(keys, title, h=TOUCH + 46) if portrait() else keys

    def _menu(self) -> Screen:
        view, press = self.view, partial(self._presser, held=True)
        may_skip = view.next is not None and view.next == view.prompt.next
        sees = self.runtime.eyes.status == "ready"
        items: list[MenuItem] = [
            *self.menu_items(),
            ("read-now", _("Read the table now"), press("who") if sees else None),
        ]
        if self.skips_rounds():
            skip = press("next") if may_skip else None
            items.insert(-1, ("next-round", _("Skip to the next round"), skip))
        return MenuScreen(self.shell, items, self.rules_reminder())

    def _foot(self) -> Widget:
        view, say = self.view, self.voice.say
        undo_does = _("Go back") if view.question else say(view.undo) if view.undo else None
        next_does = say(view.next) if view.next else None
        undo = button_key("undo", _("Undo"), undo_does, self._presser("undo"), PLAIN)
        redo = None
        if view.redo and not view.question:
            again = partial(self.host.send, Session.redo)
            redo = Key(_("Redo"), again, icon="redo", size=14, stacked=True, w=60, name="redo")
        if view.match.result.over and not view.question:
            forward = Key(
                _("Rematch"),
                None if self._just_ended else self.rematch,
                MAIN,
                size=LARGE,
                name="rematch",
            )
        else:
            forward = button_key("next", _("Next"), next_does, self._presser("next"), MAIN)
        middle = None if view.question else self.footer_key()
        if portrait() and middle is not None:
            return column(middle, row(undo, redo, forward), h=2 * _FOOT + 6)
        return row(row(undo, redo), middle, forward, h=_FOOT)

    def _ask(self, question: Question) -> Widget:
        refused = isinstance(question, Refusal)
        count = len(question.answers)
        drawing = self.exhibit(question.exhibit)
        if portrait():
            columns = 1 if count <= 5 else 2
        else:
            columns = count if count <= (3 if drawing is None else 4) else 2 if count <= 6 else 4
        keys = [self.answer_key(question, index) for index in range(count)]
        words = Text(
            self.voice.say(question.note),
            LARGE - 2,
            DARK_RED if refused else palette.INK,
            "bold",
            name="question",
        )
        return sheet(
            row(Icon("skull", w=52) if refused else None, words, h=None if drawing is None else 76),
            drawing,
            grid(keys, columns, 64 if ceil(count / columns) <= 3 else TOUCH + 2),
        )
