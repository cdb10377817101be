"""The duel's table: a galleon and its card kinds at each side, and the turn between them."""

from collections.abc import Sequence
from functools import partial

from companion import commands
from companion.duel.cards import ACTIONS
from companion.duel.intents import EndEarly, GoFirst, MatchTable, NamePair, Play, RollForFirst
from companion.duel.proposals import Seen
from companion.duel.state import SEATS, Dice, OpeningRolled, Pair, Played, Ships, State
from companion.game import Answer, Proposal, Refusal
from companion.session import Situation
from ui.art import palette
from ui.text import _
from ui.text.duel import DuelVoice
from ui.views.common.menu import MenuItem
from ui.views.common.play import PlayPage
from ui.views.duel import stage
from ui.views.duel.dice import dice_pad
from ui.views.duel.match_table import MatchTablePage
from ui.views.duel.sides import KEYS_ACROSS, KEYS_H, SIDE_W, kind_key, ship_panel
from ui.views.page import PageStack
from ui.views.theme import (
    BODY,
    DARK_GREEN,
    DARK_RED,
    MAIN,
    PAPER,
    SMALL,
    TOUCH,
    portrait,
)
from ui.views.widgets import DieFace, Key, Text, Widget, column, grid, meeple, row, sheet, space


class DuelPage(PlayPage[State]):
    voice: DuelVoice

    def __init__(self, stack: PageStack) -> None:
        super().__init__(stack)
        # The faces tapped so far, and the view they were tapped on. They lapse if it moves on.
        self._picked: list[int | None] = [None, None]
        self._entering_at: int | None = None

    def body(self) -> Widget:
        first, second = map(self._side, SEATS)
        if portrait():
            return column(row(first, second, h=296, gap=18), self._stage())
        return row(first, self._stage(), second)

    # The ships.

    def _side(self, seat: int) -> Widget:
        keys = self._score(seat) if self.state.ended else self.side_keys(seat)
        return column(self._panel(seat, self.state.ships), keys, w=None if portrait() else SIDE_W)

    def _panel(self, seat: int, ships: Ships) -> Widget:
        lit = seat == (self.state.ended.winner if self.state.ended else self.acting)
        return ship_panel(self.voice.name(seat), self.players[seat], ships[seat], seat, lit=lit)

    def _score(self, seat: int) -> Widget | None:
        """Victory points mean nothing in a duel that was fought to its end."""
        if self.state.ended and self.state.ended.how != "points":
            return None
        words = _("Victory points: {points}").format(
            points=self.situation.match.result.scores[seat]
        )
        return Text(words, BODY, palette.GOLD, "bold", h=KEYS_H / 2, name=f"score-{seat}")

    def side_keys(self, seat: int) -> Widget:
        """A tap on a kind names the pair, and a second takes it back."""
        if self.state.mover is None:
            words = self.voice.say_goes_first(seat)
            first = Key(words, partial(self.act, GoFirst(seat)), h=KEYS_H / 2, name=f"first-{seat}")
            return self.for_seat(seat, first)
        keys = []
        for action in ACTIONS:
            pair = Pair(seat=seat, action=action)
            name = partial(self.act, NamePair(None if pair == self.state.named else pair))
            keys.append(
                self.for_seat(seat, kind_key(seat, action, name, lit=pair == self.seen.pair))
            )
        return grid(keys, KEYS_ACROSS, h=KEYS_H)

    @property
    def acting(self) -> int:
        """Whose move it is, as far as the table has shown."""
        exhibit = self.situation.question and self.situation.question.exhibit
        if pair := exhibit.pair if isinstance(exhibit, Play) else self.seen.pair:
            return pair.seat
        return self.state.opener if self.state.mover is None else self.state.mover

    # The turn.

    @property
    def seen(self) -> Seen:
        exhibit = self.situation.proposal and self.situation.proposal.exhibit
        return exhibit if isinstance(exhibit, Seen) else Seen()

    def _stage(self) -> Widget:
        state, proposal, seen = self.state, self.situation.proposal, self.seen
        if self.entering and self._correcting():
            parts = self._correction()
        elif proposal and (proposal.answers or seen.pair):
            parts = self._proposed(proposal)
        elif played := state.last_play:
            parts = self._played(played)
        else:
            parts = [self._opening_roll(), self._ending() or self._todo(grow=True)]
            parts.append(self._dice_or_mat() or self._no_mat())
        return sheet(*parts, gap=4, pad=8)

    def _opening_roll(self) -> Widget | None:
        steps = self.situation.match.steps
        rolled = steps[-1][0] if steps else None
        if not isinstance(rolled, OpeningRolled):
            return None
        return stage.dice_alone(stage.dice_key(rolled.dice, None), self.players[rolled.seat])

    def _proposed(self, proposal: Proposal) -> list[Widget | None]:
        seen = self.seen
        words = partial(Text, self.voice.say(proposal.note), 22, font="bold", name="seen")
        dice = None
        if seen.faces:
            dice = stage.dice_key(seen.faces, self._enter if self.roll_wanted else None)
        head: Widget | None
        if seen.pair:
            head = stage.card(self.state.setup.box, seen.pair.action, seen.faces, dice)
        else:
            head = dice and stage.dice_alone(dice)
        if not proposal.answers or self.entering:
            return [head, words(h=46), self._dice_or_mat()]
        count, played = len(proposal.answers), self.state.last_play
        keys = [self._answer_key(proposal, index) for index in range(count)]
        between = self.mat() if count <= 2 else None
        if played and proposal.note.code == "second-roll" and count == 3:
            counted = _("Counted so far: {play}").format(play=self.voice.say_played(played))
            between = Text(counted, SMALL, palette.FADED_INK, "bold")
        columns = 1 if count == 3 and not seen.pair else {1: 1, 2: 2, 4: 2, 7: 4}.get(count, 3)
        return [head, words(h=46 if between else None), between, grid(keys, columns, TOUCH)]

    def _answer_key(self, proposal: Proposal, index: int) -> Key:
        label = proposal.answers[index].label
        if label.code != "other-die":
            return self.answer_key(proposal, index, SMALL + 2)
        colors = MAIN if index == self.situation.chosen else PAPER
        face = DieFace(label.facts["face"])
        return Key(face, partial(self.answer, index), colors, name=f"answer-{index}")

    def _played(self, played: Played) -> list[Widget | None]:
        voice, missed = self.voice, played.effect == "miss"
        dice = stage.dice_key(played.dice, self._enter)
        head = stage.card(self.state.setup.box, played.pair.action, played.dice, dice)
        color = DARK_RED if missed else DARK_GREEN
        verdict = Text(voice.verdict(played), 26, color, "bold", h=34, name="verdict")
        if ending := self._ending():
            return [head, verdict, ending]
        chores = Text(voice.what_to_move(played), 22, font="bold", name="move")
        return [head, *self.outcome(verdict, chores), self._todo()]

    def outcome(self, verdict: Widget, chores: Widget) -> list[Widget]:
        """Lay out how a play went, and what is now to be moved on the table."""
        return [verdict, chores]

    def _correction(self) -> list[Widget | None]:
        played = self._correcting()
        assert played
        head = stage.card(self.state.setup.box, played.pair.action, played.dice, None)
        return [head, Text(_("What did the dice show?"), font="bold"), self._pad()]

    def _todo(self, *, grow: bool = False) -> Widget:
        """A word about cards that are no pair takes the place of the prompt."""
        proposal = self.situation.proposal
        words = self.voice.say(proposal.note if proposal else self.situation.prompt.todo)
        if grow:
            return Text(words, 23, DARK_RED if proposal else palette.INK, "bold", name="todo")
        color = DARK_RED if proposal else palette.DARK_WOOD
        return Text(words, SMALL + 2, color, "bold", h=42 if proposal else 24, name="todo")

    def _ending(self) -> Widget | None:
        if (ended := self.state.ended) is None:
            return None
        return stage.trophy(self.voice.say_ended(ended), won=ended.winner is not None)

    def mat(self, grow: float = 1) -> Widget | None:
        return self.live_view(grow=grow) if self.mat_picture is not None else None

    def _no_mat(self) -> Widget | None:
        """Only a hint, as a table that taps its pairs needs no mat."""
        if self.state.ended or self.station.camera.status != "ready":
            return None
        return Text(self.voice.say_no_mat(), SMALL, palette.FADED_INK, h=24)

    def _dice_or_mat(self) -> Widget | None:
        mat = None if self.state.ended else self.mat(grow=2)
        if (
            self.roll_wanted
            and (mat is None or self.entering)
            and self.phone_seat in (None, self.acting)
        ):
            return column(space(), self._pad(), gap=0)
        return mat

    # Dice by touch.

    @property
    def roll_wanted(self) -> bool:
        return not self.state.ended and (self.seen.pair is not None or self.state.mover is None)

    @property
    def entering(self) -> bool:
        return self._entering_at == self.situation.serial

    def _correcting(self) -> Played | None:
        return None if self.roll_wanted else self.state.last_play

    def _enter(self) -> None:
        at = None if self.entering else self.situation.serial
        self.set(_entering_at=at, _picked=[None, None])

    def _pad(self) -> Widget:
        return dice_pad(self._picked, self._pick)

    def _pick(self, die: int, face: int) -> None:
        self._picked[die], self._entering_at = face, self.situation.serial
        first, second = self._picked
        if first and second:
            self._roll((first, second))
            self._picked, self._entering_at = [None, None], None

    def _roll(self, dice: Dice) -> None:
        if played := self._correcting():
            play = Play(played.pair, dice, played.raised_from)
            self.act(play, replaces_last=True)
        else:
            self.act(Play(self.seen.pair, dice) if self.seen.pair else RollForFirst(dice))

    # The frame's hooks.

    def footer_key(self) -> Widget | None:
        proposal = self.situation.proposal
        pad_hidden = (proposal and proposal.answers) or self.mat_picture is not None
        if not (self.entering or (self.roll_wanted and pad_hidden)):
            return None
        label = _("Cancel") if self.entering else _("Enter the dice")
        return Key(label, self._enter, w=None if portrait() else 170, name="enter-dice")

    def exhibit(self, thing: object) -> Widget | None:
        """The ships stay in sight, whatever is asked."""
        ships = thing.ships if isinstance(thing, MatchTable) else self.state.ships
        first, second = (self._panel(seat, ships) for seat in SEATS)
        if not isinstance(thing, Play):
            return row(first, second)
        dice = stage.dice_key(thing.dice, None)
        card = stage.card(self.state.setup.box, thing.pair.action, thing.dice, dice)
        if portrait():
            return column(card, row(first, second))
        return row(first, column(space(), card, space(), grow=1.6), second)

    def photo_exhibit(self, proposal: Proposal, photo: Widget) -> Widget:
        seen = proposal.exhibit if isinstance(proposal.exhibit, Seen) else Seen()
        dice = stage.dice_key(seen.faces, None) if seen.faces else None
        if seen.pair:
            return column(
                stage.card(self.state.setup.box, seen.pair.action, seen.faces, dice), photo
            )
        return column(dice and stage.dice_alone(dice), photo)

    def photo_words(self, proposal: Proposal) -> str:
        if proposal.note.code == "roll-kept":  # as only the table's camera can keep one
            return _("Tap the kind of your pair first, and then photograph the dice.")
        return super().photo_words(proposal)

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
        ]

    def skips_rounds(self) -> bool:
        return False

    def sound_for(self, before: Situation[State], after: Situation[State]) -> None:
        if after.serial != before.serial:
            self._picked = [None, None]
        is_new = after.match.entries[len(before.match.entries) :]
        events = [event for entry in is_new if isinstance(entry, tuple) for event in entry]
        if isinstance(after.question, Refusal) and after.question != before.question:
            self.stack.sound("refusal")
        elif events and after.match.result.over:
            self.stack.sound("serve")
        elif any(isinstance(event, Played | OpeningRolled) for event in events):
            self.stack.sound("roll")
