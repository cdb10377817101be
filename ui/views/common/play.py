"""The frame of every game's table: where we are, what to do, Undo and Next, and questions."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any, Generic

from companion import commands
from companion.game import Answer, Intent, Proposal, Question, Refusal, State
from companion.match import Match
from companion.seats import seat_of, why_forbidden
from companion.session import Situation
from companion.standings import counts
from ui.art import palette
from ui.text import _
from ui.text.faults import camera_trouble
from ui.views.common.bg_stats import bg_stats_key
from ui.views.common.invite import invite_phones
from ui.views.common.ledger import LedgerPage
from ui.views.common.menu import MenuItem, MenuPage
from ui.views.common.rules import RulesPage
from ui.views.inputs import Press
from ui.views.page import Page, PageStack
from ui.views.registry import pages_of, show_game
from ui.views.screen import turn_screen
from ui.views.signs import not_saved, reading, signs
from ui.views.theme import BODY, DARK_RED, LARGE, MAIN, PAPER, SMALL, TOUCH, portrait
from ui.views.widgets import Icon, Key, Picture, Text, Widget, column, grid, row, sheet, space
from ui.views.widgets.foot import foot
from vision.pixels import Pixels

_REMATCH_AFTER_S = 2.0


class PlayPage(Page, Generic[State]):
    """A game supplies `body`, and may fill in the hooks below it. `situation` is what is drawn."""

    shows_game = True

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        snapshot = self.station.snapshot
        assert snapshot.session
        self._game_number, self._session = snapshot.game_number, snapshot.session
        self.situation: Situation[State] = snapshot.session.situation(stack.sender)
        self.phone_seat = seat_of(stack.sender)  # if a seated phone shows this page
        self.players = self.situation.match.setup.players
        self.voice = pages_of(self.situation.match.game.name).voice(self.players)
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

    def next_does(self) -> str | None:
        """Say what Next will do. A game with a form on its table may have more to say."""
        return self.voice.say(self.situation.next) if self.situation.next else None

    def undo_does(self) -> str | None:
        now = self.situation
        return _("Go back") if now.question else self.voice.say(now.undo) if now.undo else None

    def undo_title(self) -> str | None:
        """Name the phone whose move Undo would take back, if a phone made it."""
        if (seat := seat_of(self._session.last_sender)) is None or self.situation.question:
            return None
        return _("Undo: {name}’s phone").format(name=self.voice.name(seat, 8))

    def skips_rounds(self) -> bool:
        """Whether holding Next would lead to another round."""
        return True

    def amend_page(self, line: int) -> Page | None:
        """The form that changes a line of the ledger, if it can be changed."""
        return None

    def seat_keys(self, seat: int) -> Sequence[Widget | None]:
        """The keys beside Photo, on the phone that has this seat."""
        return [self.footer_key()]

    def may_press(self, button: str) -> bool:
        """Say whether what Next or Undo would now do is this sender's to do."""
        return self.may(commands.Advance() if button == "next" else commands.Undo())

    def photo_words(self, proposal: Proposal) -> str:
        """Say what the game makes of a phone's photo."""
        return self.voice.say(proposal.note)

    def photo_exhibit(self, proposal: Proposal, photo: Widget) -> Widget:
        """Draw what was read in a phone's photo, with the photo."""
        return photo

    def photo_keys(self, proposal: Proposal, seat: int) -> Sequence[Key]:
        """The keys that correct or teach what was read in a phone's photo."""
        return ()

    def rematch(self) -> None:
        match = self.situation.match
        self.station.rematch(match.game, match.setup)
        show_game(self.stack)

    def moved(self, before: Situation[State], after: Situation[State]) -> None:
        """Follow a change in the game, which is about to be drawn."""
        self.sound_for(before, after)

    def sound_for(self, before: Situation[State], after: Situation[State]) -> None:
        if isinstance(after.question, Refusal) and after.question != before.question:
            self.stack.sound("refusal")
        elif sum(after.match.result.scores) > sum(before.match.result.scores):
            self.stack.sound("serve")
        elif after.prompt.headline != before.prompt.headline:
            self.stack.sound("phase")

    # For a game's body.

    @property
    def state(self) -> State:
        return self.situation.match.state

    def act(self, intent: Intent, *, replaces_last: bool = False) -> None:
        """Make a move from a key on this page. It is stale if the game has since moved on."""
        serial = self.stack.seen_serial
        self.stack.send(commands.Play(intent=intent, replaces_last=replaces_last, serial=serial))

    def may(self, command: commands.Command) -> bool:
        """Say whether a command is this sender's to send."""
        return why_forbidden(self._session, command.replace(sender=self.stack.sender)) is None

    def for_seat(self, seat: int, key: Key, opacity: float = 0.45) -> Key:
        """Let a key that acts for one seat take no taps on another seat's phone."""
        if self.phone_seat not in (None, seat):
            key.action, key.opacity = None, opacity
        return key

    def open_ledger(self) -> None:
        self.stack.open(LedgerPage(self.stack, self.latest_match, self._own_amend_page))

    def _own_amend_page(self, line: int) -> Page | None:
        if self.stack.sender != commands.TABLE:
            match = self.latest_match()
            if (
                self.phone_seat is None
                or match.game.ledger(match.state)[line].seat != self.phone_seat
            ):
                return None
        return self.amend_page(line)

    def open_rules(self) -> None:
        match = self.situation.match
        self.stack.open(RulesPage(self.stack, partial(pages_of(match.game.name).rules, match)))

    def answer(self, index: int) -> None:
        self.stack.send(commands.Choose(index=index, serial=self.stack.seen_serial))

    @property
    def mat_picture(self) -> Pixels | None:
        """The mat as the camera sees it, once it has been found."""
        consumer = self.station.game_consumer
        return consumer.picture if consumer else None

    def answer_key(self, asked: Question, index: int, size: float = BODY) -> Key:
        answer = asked.answers[index]
        colors = MAIN if index == self.situation.chosen else PAPER
        words = Text(self.voice.say(answer.label), size, colors.ink, "bold")
        face = row(*self.answer_icons(answer), words, pad=(2, 3), gap=3)
        action = partial(self.answer, index) if self.may(commands.Choose(index=index)) else None
        return Key(face, action, colors, name=f"answer-{index}")

    def live_view(self, **sizing: Any) -> Widget | None:
        """The mat as the camera sees it, or why it does not. None if no camera was asked for."""
        picture, status = self.mat_picture, self.station.snapshot.camera
        if status == "not-asked":
            return None
        if picture is not None:
            return Picture(picture, name="live-view", **sizing)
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
        middle = self.middle()
        return column(self._head(), middle, self._foot())

    def middle(self) -> Widget:
        """Build the game as it is now, or the sender's question. Phones show this part too."""
        self.catch_up()
        question = self.situation.question
        return self._ask(question) if question else self.body()

    def press(self, press: Press) -> None:
        self.push(press.button, press.held)

    def push(self, button: str, held: bool) -> None:
        """Do what one of the three buttons does, whether it was pressed or tapped on the page."""
        serial, send = self.stack.seen_serial, self.stack.send
        if button == "next":
            send(commands.Advance(whole_round=held, serial=serial))
        elif button == "undo":
            # The table's own Undo may be pressed faster than its views are drawn.
            checked = None if self.stack.sender == commands.TABLE else serial
            send(commands.Redo(serial=checked) if held else commands.Undo(serial=checked))
        elif not held:
            send(commands.LightNextAnswer())
        elif consumer := self.station.game_consumer:
            send(commands.LookAgain())
            consumer.read_now()

    @property
    def waits_for_next(self) -> bool:
        return self.situation.next is not None

    @property
    def serial(self) -> int:
        session = self.station.snapshot.session
        return session.serial_for(self.stack.sender) if session else 0

    @property
    def is_outdated(self) -> bool:
        return self.station.snapshot.game_number != self._game_number

    def latest_match(self) -> Match[State]:
        """The match as it is now, for a page above this one."""
        session = self.station.snapshot.session
        return session.match if session and not self.is_outdated else self.situation.match

    def catch_up(self) -> None:
        session, before = self.station.snapshot.session, self.situation
        if session is None or session is self._session:
            return
        self._session, self.situation = session, session.situation(self.stack.sender)
        self.moved(before, self.situation)
        if session.match.result.over and not before.match.result.over:
            # Rematch takes the place of Next, where a finger may be about to land again.
            self._just_ended = True
            self.after(_REMATCH_AFTER_S, partial(self.set, _just_ended=False))

    def _head(self) -> Widget:
        headline = self.voice.say(self.situation.prompt.headline)
        title = Text(headline, LARGE + 2, palette.GOLD, "title", "left", name="headline")
        keys = row(
            Key(None, self.stack.go_home, icon="home", w=TOUCH, name="home"),
            space(w=2),
            space() if portrait() else title,
            reading(self.station),
            not_saved(self.station.snapshot),
            *signs(self.station.snapshot),
            Key(_("Rules"), self.open_rules, size=18, w=74, name="open-rules"),
            Key(_("Ledger"), self.open_ledger, size=18, w=80, name="ledger"),
            Key(None, partial(turn_screen, self.station, 180), icon="flip", w=TOUCH, name="flip"),
            Key(_("More"), self._open_menu, size=18, w=66, name="more"),
            h=TOUCH,
        )
        return column(keys, title, h=TOUCH + 46) if portrait() else keys

    def _open_menu(self) -> None:
        self.stack.open(MenuPage(self.stack, self._menu))

    def _menu(self) -> list[MenuItem]:
        now = self.situation
        may_skip = now.next is not None and now.next == now.prompt.next
        sees = self.station.snapshot.camera == "ready"
        items: list[MenuItem] = [
            *self.menu_items(),
            (
                "read-now",
                _("Read the table now"),
                partial(self.push, "who", True) if sees else None,
            ),
        ]
        if self.skips_rounds():
            skip = partial(self._skip_round, now.serial) if may_skip else None
            items.insert(-1, ("next-round", _("Skip to the next round"), skip))
        if self.station.phones.open_server:
            items.append(("phones", _("Invite phones"), partial(invite_phones, self.stack)))
        return items

    def _skip_round(self, serial: int) -> None:
        self.stack.send(commands.Advance(whole_round=True, serial=serial))

    def _foot(self) -> Widget:
        now = self.situation
        forward: str | Key | None = self.next_does()
        if now.match.result.over and not now.question:
            rematch = None if self._just_ended else self.rematch
            forward = Key(_("Rematch"), rematch, MAIN, size=LARGE, name="rematch")
        middle = [] if now.question else [self.footer_key(), self._bg_stats_key()]
        return foot(
            self.push,
            undo=self.undo_does(),
            can_redo=bool(now.redo and not now.question),
            forward=forward,
            middle=[key for key in middle if key],
            undo_title=self.undo_title(),
        )

    def _bg_stats_key(self) -> Key | None:
        match, stored = self.situation.match, self.station.stored_game
        if stored is None or not counts(match.result):
            return None
        header, seconds = stored
        return bg_stats_key(self.stack, header, match, seconds, w=None if portrait() else 130)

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
