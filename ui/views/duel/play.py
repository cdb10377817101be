"""The duel's table: the turn between two galleons, above the keys of the player to move."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from companion import commands
from companion.duel.cards import ACTIONS
from companion.duel.intents import EndEarly, GoFirst, MatchTable, Play
from companion.duel.proposals import Seen
from companion.duel.state import SEATS, OpeningRolled, Pair, Played, Ships, State
from companion.duel.turn import DiceEntry, Turn
from companion.game import Answer, Proposal, Refusal
from companion.session import Situation
from ui.art import palette
from ui.text import _
from ui.text.duel import DuelVoice, set_up
from ui.views.common.menu import MenuItem
from ui.views.common.play import PlayPage
from ui.views.duel import stage
from ui.views.duel.dice import dice_pad
from ui.views.duel.match_table import MatchTablePage
from ui.views.duel.sides import key_strip, kind_key, ship_panel
from ui.views.library import Teacher
from ui.views.page import PageStack
from ui.views.theme import (
    BODY,
    CHOSEN,
    DARK_GREEN,
    DARK_RED,
    LARGE,
    MAIN,
    PAPER,
    PLAIN,
    TOUCH,
    portrait,
)
from ui.views.widgets import (
    DieFace,
    Key,
    Picture,
    Text,
    Widget,
    column,
    grid,
    meeple,
    row,
    sheet,
    space,
)

_MOST_ANSWERS_BESIDE_SHIPS = 8


class DuelPage(PlayPage[State]):
    voice: DuelVoice

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        self._entry: DiceEntry | None = None
        self._keys_for: tuple[int, int] | None = None  # a serial, and the seat that asked for them
        self._teacher = Teacher(self)

    @property
    def turn(self) -> Turn:
        return Turn(self.situation)

    def body(self) -> Widget:
        middle = sheet(*self._stage(), gap=4, pad=8, grow=1.7)
        if len(self.turn.other_answers) > _MOST_ANSWERS_BESIDE_SHIPS:
            return middle
        first, second = (self._panel(seat, self.state.ships) for seat in SEATS)
        keys = self._scores() if self.state.ended else self.keys()
        if portrait():
            return column(row(first, second), middle, keys)
        return column(row(first, middle, second), keys)

    # The ships, and the keys below them.

    def _panel(self, seat: int, ships: Ships) -> Widget:
        lit = seat == (self.state.ended.winner if self.state.ended else self.turn.seat)
        return ship_panel(self.voice.name(seat), self.players[seat], ships[seat], seat, lit=lit)

    def _scores(self) -> Widget | None:
        """Victory points mean nothing in a duel that was fought to its end."""
        if self.state.ended and self.state.ended.how != "points":
            return None
        words = _("Victory points: {points}")
        scores = (
            Text(words.format(points=points), LARGE, palette.GOLD, "bold", name=f"score-{seat}")
            for seat, points in enumerate(self.situation.match.result.scores)
        )
        return row(*scores, h=TOUCH)

    def keys(self) -> Widget | None:
        """Lay out the kinds of the player to move. The other player's meeple borrows them."""
        if self.state.mover is None:
            return row(*map(self._first_key, SEATS), h=TOUCH)
        seat = self.turn.seat if self.phone_seat is None else self.phone_seat
        if self._keys_for and self._keys_for[0] == self.situation.serial:
            seat = self._keys_for[1]
        kinds = [self._kind_key(Pair(seat=seat, action=action)) for action in ACTIONS]
        if self.phone_seat is not None:
            return key_strip(kinds)
        return key_strip(kinds, *(self._seat_key(one, lit=one == seat) for one in SEATS))

    def _first_key(self, seat: int) -> Key:
        words, go = self.voice.say_goes_first(seat), partial(self.act, GoFirst(seat))
        return self.for_seat(seat, Key(words, go, name=f"first-{seat}"))

    def _seat_key(self, seat: int, *, lit: bool) -> Key:
        borrow = partial(self.set, _keys_for=(self.situation.serial, seat))
        face = meeple(self.players[seat], opacity=1 if lit else 0.5)
        key = Key(face, borrow, MAIN if lit else PLAIN, w=TOUCH + 6, name=f"keys-{seat}")
        key.label = _("{name}’s keys").format(name=self.voice.name(seat))
        return key

    def _kind_key(self, pair: Pair) -> Key:
        turn = self.turn
        colors = CHOSEN if pair == turn.seen.pair else PAPER
        if pair in turn.kind_answers and turn.kind_answers[pair] == self.situation.chosen:
            colors = MAIN

        def tap() -> None:
            self.stack.send(turn.for_kind(pair, self.stack.seen_serial))

        action = tap if self.may(turn.for_kind(pair, self.situation.serial)) else None
        return kind_key(self.state.setup.box, pair.seat, pair.action, action, colors)

    # The turn.

    def _stage(self) -> list[Widget | None]:
        state, proposal, turn = self.state, self.situation.proposal, self.turn
        if self.entry and (played := turn.correctable):
            head = stage.card(state.setup.box, played.pair.action, None)
            return [head, Text(_("What did the dice show?"), LARGE - 2, font="bold"), self._pad()]
        if proposal and proposal.note.code == "unknown-card" and (ask := self._teacher.picker()):
            others = (self._answer_key(proposal, index) for index in turn.other_answers)
            return [ask, row(self._teacher.teach_key(), *others, h=TOUCH)]
        if proposal and (proposal.answers or turn.seen.pair):
            return self._proposed(proposal)
        if played := state.last_play:
            return self._played(played)
        if state.ended:
            return [self._ending()]
        if not state.history:
            return self._set_up()
        return [
            self._opening_roll(),
            self._todo(),
            self._pad() if self._shows_pad else self.picture(grow=1.6),
        ]

    def _set_up(self) -> list[Widget | None]:
        chores = stage.instructions(set_up(self.state.setup.box.crew), "set-up")
        if self._shows_pad:
            return [chores, self._todo(h=56 if portrait() else 30), self._pad()]
        return [chores, row(self._todo(), self.picture(grow=0.8), grow=1.1)]

    def _opening_roll(self) -> Widget | None:
        steps = self.situation.match.steps
        rolled = steps[-1][0] if steps else None
        if not isinstance(rolled, OpeningRolled):
            return None
        return stage.dice_alone(stage.dice_key(rolled.dice, None), self.players[rolled.seat])

    def _proposed(self, proposal: Proposal) -> list[Widget | None]:
        turn, seen = self.turn, self.turn.seen
        words = Text(self.voice.say(proposal.note), LARGE - 2, font="bold", name="seen")
        dice = self._dice(seen, self._enter if turn.wants_roll else None)
        head: list[Widget | None] = [words]
        if seen.pair:
            head = [stage.card(self.state.setup.box, seen.pair.action, dice), words]
        elif dice:
            head = [row(words, dice)]
        if not proposal.answers or self.entry:
            if self._shows_pad:
                return [*head, self._pad()]
            return [*head[:-1], row(head[-1], self.picture(grow=2))]
        keys = [self._answer_key(proposal, index) for index in turn.other_answers]
        if len(keys) > _MOST_ANSWERS_BESIDE_SHIPS:
            return [*head, grid(keys, 3 if portrait() else 5, TOUCH - 1)]
        if len(keys) <= 2 and seen.pair:
            return [head[0], row(words, self.picture(grow=0.7)), row(*keys, h=TOUCH + 4)]
        if len(keys) <= 2:
            return [*head, self.picture(grow=1.4), row(*keys, h=TOUCH + 4) if keys else None]
        if len(keys) == 3:
            return [*head, self._counted(proposal), row(*keys, h=TOUCH + 22)]
        # With a pair on show, the answers are only dice. Without one they need more words.
        rows = 2 if seen.pair or len(keys) == 4 else 3
        return [*head, grid(keys, ceil(len(keys) / rows), TOUCH + 2)]

    def _dice(self, seen: Seen, correct: Callable[[], object] | None) -> Widget | None:
        return (
            stage.dice_key(seen.faces, correct, seen.unread) if seen.faces or seen.unread else None
        )

    def _counted(self, proposal: Proposal) -> Widget | None:
        played = self.state.last_play
        if not (played and proposal.note.code == "second-roll"):
            return None
        words = _("Counted so far: {play}").format(play=self.voice.say_played(played))
        return Text(words, BODY, palette.DARK_WOOD, "bold", h=52, name="counted")

    def _answer_key(self, proposal: Proposal, index: int) -> Key:
        key, label = self.answer_key(proposal, index), proposal.answers[index].label
        if label.code == "other-die":
            key.children, key.label = [DieFace(label.facts["face"])], self.voice.say(label)
        return key

    def _played(self, played: Played) -> list[Widget | None]:
        color = DARK_RED if played.effect == "miss" else DARK_GREEN
        verdict = Text(self.voice.verdict(played), LARGE + 2, color, "bold", "left", name="verdict")
        own = self.phone_seat in (None, played.pair.seat)
        dice = stage.dice_key(played.dice, self._enter if own else None)
        head = stage.card(self.state.setup.box, played.pair.action, dice, verdict)
        if self.state.ended:
            return [head, self._ending()]
        chores = self.voice.chores(played)
        todo = self._todo(h=56 if len(chores) < 5 or portrait() else 26)
        return [head, self.beside_chores(stage.instructions(chores, "move")), todo]

    def beside_chores(self, chores: Widget) -> Widget:
        """Lay out what is to be moved on the table, with whatever belongs beside it."""
        return chores

    def _todo(self, h: float | None = None) -> Widget:
        """A word about cards that are no pair takes the place of the prompt."""
        proposal = self.situation.proposal
        words = self.voice.say(proposal.note if proposal else self.situation.prompt.todo)
        if h is None:
            return Text(words, LARGE, DARK_RED if proposal else palette.INK, "bold", name="todo")
        color = DARK_RED if proposal else palette.DARK_WOOD
        return Text(words, BODY + 2, color, "bold", h=h, name="todo")

    def _ending(self) -> Widget | None:
        if (ended := self.state.ended) is None:
            return None
        return stage.trophy(self.voice.say_ended(ended), won=ended.winner is not None)

    def picture(self, grow: float = 1) -> Widget | None:
        """Show the mat or, without one, the dice on the table."""
        if (consumer := self.station.game_consumer) is None:
            return None
        frame = consumer.dice_picture if consumer.picture is None else consumer.picture
        if frame is None:
            return None
        picture = Picture(frame, name="live-view", grow=grow)
        if not consumer.restless:
            return picture
        words = _("The picture does not come to rest. Steady the camera.")
        return row(picture, Text(words, BODY, DARK_RED, "bold", name="restless"), grow=grow)

    # Dice by touch.

    @property
    def entry(self) -> DiceEntry | None:
        return self._entry and self._entry.at(self.situation.serial)

    @property
    def _may_roll(self) -> bool:
        return self.turn.wants_roll and self.phone_seat in (None, self.turn.seat)

    @property
    def _shows_pad(self) -> bool:
        asked = self.situation.proposal and self.situation.proposal.answers
        return self._may_roll and bool(self.entry or not (asked or self.picture()))

    def _enter(self) -> None:
        self._entry = None if self.entry else self.turn.entry()

    def _pad(self) -> Widget:
        return dice_pad((self.entry or self.turn.entry()).faces, self._pick)

    def _pick(self, die: int, face: int) -> None:
        self._entry = (self.entry or self.turn.entry()).with_face(die, face)
        if dice := self._entry.dice:
            self._entry = None
            self.stack.send(self.turn.for_dice(dice, self.stack.seen_serial))

    # The frame's hooks.

    def footer_key(self) -> Widget | None:
        if not (self.entry or (self._may_roll and not self._shows_pad)):
            return None
        label = _("Cancel") if self.entry else _("Enter the dice")
        return Key(label, self._enter, w=None if portrait() else 170, name="enter-dice")

    def exhibit(self, thing: object) -> Widget | None:
        """The ships stay in sight, whatever is asked."""
        ships = thing.ships if isinstance(thing, MatchTable) else self.state.ships
        first, second = (self._panel(seat, ships) for seat in SEATS)
        if not isinstance(thing, Play):
            return row(first, None if portrait() else space(), second)
        card = stage.card(self.state.setup.box, thing.pair.action, stage.dice_key(thing.dice, None))
        if portrait():
            return column(card, row(first, second))
        return row(first, column(space(), card, space()), second)

    def photo_exhibit(self, proposal: Proposal, photo: Widget) -> Widget:
        seen = proposal.exhibit if isinstance(proposal.exhibit, Seen) else Seen()
        dice = self._dice(seen, None)
        if seen.pair:
            return column(stage.card(self.state.setup.box, seen.pair.action, dice), photo)
        return column(dice and stage.dice_alone(dice), photo)

    def photo_words(self, proposal: Proposal) -> str:
        if proposal.note.code != "roll-kept":
            return super().photo_words(proposal)
        if any(answer.intent for answer in proposal.answers):
            return _("Which pair is this roll for?")
        # Only the table's camera can keep a roll.
        return _("Tap the kind of your pair first, and then photograph the dice.")

    def answer_icons(self, answer: Answer) -> Sequence[Widget]:
        facts = answer.label.facts
        if answer.label.code == "raise-from":
            return [meeple(self.players[facts["seat"]], w=34)]
        if answer.label.code == "again":
            return [meeple(self.players[facts["pair"].seat], w=22)]
        return ()

    def menu_items(self) -> list[MenuItem]:
        def match_table() -> None:
            self.stack.open(MatchTablePage(self.stack, self.latest_match().state))

        end_early = (
            None if self.state.ended else partial(self.stack.send, commands.Play(intent=EndEarly()))
        )
        return [
            ("match-table", _("Match the table"), match_table),
            ("end-early", self.voice.say_end_early(), end_early),
            self._teacher.menu_item(),
        ]

    def skips_rounds(self) -> bool:
        return False

    def sound_for(self, before: Situation[State], after: Situation[State]) -> None:
        is_new = after.match.entries[len(before.match.entries) :]
        events = [event for entry in is_new if isinstance(entry, tuple) for event in entry]
        if isinstance(after.question, Refusal) and after.question != before.question:
            self.stack.sound("refusal")
        elif events and after.match.result.over:
            self.stack.sound("serve")
        elif any(isinstance(event, Played | OpeningRolled) for event in events):
            self.stack.sound("roll")
